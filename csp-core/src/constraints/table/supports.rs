//! A table as clauses, where that takes no new variable and loses no pruning: each value of one
//! column needs one of its supports in another (Gent, "Arc consistency in SAT", 2002). A search
//! that learns then has every reason ready made.

use crate::lowering::Builder;
use crate::propagation::{Attachment, Context, Explanation, Priority, Propagator};
use crate::sorting::LeanSort;
use crate::state::Conflict;
use crate::terms::{Lit, View};
use crate::tuning::propagation::table::{MOST_CELLS, MOST_IN_ALL, WIDEST};

/// Adds the clauses, if the table has two columns or one that tells its tuples apart.
pub(in crate::constraints) fn add(
    scope: &[View],
    tuples: &[&[i64]],
    builder: &mut Builder,
) -> bool {
    let is_narrow = |view: &View| builder.domains().size(view) <= WIDEST;
    let is_small = scope.len() * tuples.len() <= MOST_CELLS && builder.clause_size() <= MOST_IN_ALL;
    if scope.len() < 2 || !is_small || !scope.iter().all(is_narrow) {
        return false;
    }
    let pairs = |from: usize, to: usize| {
        let mut pairs: Vec<_> = tuples.iter().map(|tuple| (tuple[from], tuple[to])).collect();
        pairs.sort_lean();
        pairs
    };
    let is_key = |&at: &usize| scope.len() == 2 || pairs(at, at).is_sorted_by(|a, b| a < b);
    let Some(key) = (0..scope.len()).find(is_key) else { return false };
    for other in (0..scope.len()).filter(|&other| other != key) {
        for (from, to) in [(key, other), (other, key)] {
            let pairs = pairs(from, to);
            let by_value = || pairs.chunk_by(|a, b| a.0 == b.0);
            builder.add(Among(scope[from], by_value().map(|same| same[0].0).collect()));
            for same in by_value() {
                let supports = same.iter().map(|pair| scope[to].is(pair.1));
                builder.clause(supports.chain([scope[from].is_not(same[0].0)]));
            }
        }
    }
    true
}

/// Removes the values that have no support at all. The others are given in order.
struct Among(View, Vec<i64>);

impl Propagator for Among {
    // The first run settles it for good.
    fn attach(&self, attachment: &mut Attachment) {
        attachment.priority(Priority::Fast);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        cx.retain(self.0, |_, value| self.1.binary_search(&value).is_ok())
    }

    fn explain(&self, _: Lit, _: &mut Explanation) {}
}
