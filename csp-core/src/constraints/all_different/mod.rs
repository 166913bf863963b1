//! No two views share a value. The stronger a propagator, the slower.

mod by_value;
mod hall;
mod matching;
mod permutation;
mod pigeonhole;

use super::costs::Distinctness;
use crate::language::{
    Builtin, Condition, Expr, Mistake, Operand, Reader, Witnesses, call, count_of, equal, term,
    terms,
};
use crate::lowering::{Builder, Constraint, LocalForm, Pricing, Relax, Rows};
use crate::sorting::LeanSort;
use crate::terms::{Lit, View};
use crate::tuning::propagation::all_different::{FEWEST_PIGEONS, MOST_COUNTED};
use by_value::ByValue;
use hall::Hall;
use matching::Matching;
use permutation::Permutation;
use pigeonhole::Pigeonhole;

pub(crate) struct AllDifferent {
    scope: Vec<View>,
    consistency: Consistency,
}

/// How hard [`all_different`] works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Consistency {
    /// An assigned value leaves the other domains.
    Value,
    /// Also, where there are no values to spare, each must be used: one that fits a single view
    /// goes there, and one that fits none is a conflict. So are any views that have too few values
    /// between them.
    #[default]
    Counting,
    /// Also, bounds skip any interval that holds as many views as it has values.
    Bounds,
    /// Every value left is part of some assignment with no repeats.
    Domain,
}

/// No two of the views have the same value.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let podium = model.vars(3, 1..=5);
/// model.post(all_different(&podium).consistency(Consistency::Domain));
/// assert_eq!(model.count(), 5 * 4 * 3);
/// ```
pub fn all_different(list: impl IntoIterator<Item: Operand>) -> Condition {
    call::<AllDifferent>("all_different", [terms(list)])
}

impl Condition {
    /// Chooses the propagators of an [`all_different`].
    pub fn consistency(self, consistency: Consistency) -> Self {
        self.amended(&["all_different"], "consistency", |_, arguments| {
            arguments.splice(1.., [term(consistency as u8)]);
        })
    }
}

impl AllDifferent {
    pub(super) fn new(scope: Vec<View>) -> Self {
        Self { scope, consistency: Consistency::default() }
    }
}

fn has_repeats<T: Ord + Copy>(items: &[T]) -> bool {
    if items.is_sorted_by(|a, b| a < b) {
        return false;
    }
    let mut sorted = items.to_vec();
    sorted.sort_lean();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

impl Builtin for AllDifferent {
    fn read(arguments: &mut Reader) -> Result<Self, Mistake> {
        use Consistency::{Bounds, Counting, Domain, Value};
        let usual = Self::new(arguments.views()?);
        if arguments.is_done() {
            return Ok(usual);
        }
        let chosen = arguments.number()?;
        let known = [Value, Counting, Bounds, Domain].into_iter().find(|&it| it as i64 == chosen);
        let consistency =
            known.ok_or_else(|| Mistake::Malformed(format!("{chosen} is no consistency")))?;
        Ok(Self { consistency, ..usual })
    }

    fn refutation(&self, witnesses: &mut Witnesses) -> Condition {
        witnesses.some_pair(self.scope.as_chunks().0, |[a], [b]| equal(a, b))
    }

    fn graded_violation(&self) -> Option<Option<Expr>> {
        let equals = |(place, view): (usize, &View)| count_of(&self.scope[..place], view);
        Some(
            (self.scope.len() <= MOST_COUNTED)
                .then(|| self.scope.iter().enumerate().map(equals).sum()),
        )
    }
}

impl Constraint for AllDifferent {
    fn scope(&self) -> Vec<View> {
        self.scope.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        !has_repeats(values)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.relax(self);
        // Propagation would only find this out by trying every value of the repeated view.
        if has_repeats(&self.scope) {
            return builder.clause([Lit::FALSE]);
        }
        let counts = self.consistency != Consistency::Value;
        let permutation =
            counts.then(|| Permutation::if_tight(&self.scope, builder.domains())).flatten();
        if permutation.as_ref().is_none_or(Permutation::is_costly) {
            builder.add(ByValue(&self.scope));
        }
        // In plain search, even one look at each house would slow a Sudoku down.
        let seeks_pigeons = counts && (permutation.is_none() || builder.learns());
        permutation.into_iter().for_each(|permutation| builder.add(permutation));
        if self.consistency == Consistency::Bounds {
            builder.add(Hall::new(self.scope.iter().copied()));
            builder.add(Hall::new(self.scope.iter().map(|view| -view)));
        }
        if self.consistency == Consistency::Domain {
            builder.add(Matching::new(&self.scope));
        } else if seeks_pigeons && self.scope.len() >= FEWEST_PIGEONS {
            builder.add(Pigeonhole::new(&self.scope, builder.learns()));
        }
    }

    fn on_every_pair(&self) -> Option<fn(i64, i64) -> bool> {
        Some(|a, b| a != b)
    }

    fn local_form(&self) -> LocalForm<'_> {
        LocalForm(Pricing::Structure(&Distinctness))
    }
}

/// Each value is taken at most once, and just once if there is none to spare.
impl Relax for AllDifferent {
    fn relax(&self, rows: &mut Rows) {
        let domains = rows.domains;
        let sizes = self.scope.iter().map(|view| domains.size(view));
        if !rows.has_room_for(sizes.fold(0, u64::saturating_add)) {
            return;
        }
        let choices = |&view: &View| domains.values(view).map(move |value| (value, view));
        let mut choices: Vec<_> = self.scope.iter().flat_map(choices).collect();
        choices.sort_lean();
        let by_value = || choices.chunk_by(|a, b| a.0 == b.0);
        let least = i128::from(by_value().count() <= self.scope.len());
        for takers in by_value() {
            rows.add(takers.iter().map(|&(value, view)| (1, view.is(value))).collect(), least..=1);
        }
    }
}
