//! Branch and bound: after each solution, demand a better one.
//!
//! Over a wide range that could take a solution for every value. So while solutions come easily,
//! the search probes for a larger gain, twice as large each time.

use crate::constraints::{Builder, bounds_of_sum, equal};
use crate::state::Domains;
use crate::terms::{Expr, Lit, MAX_VALUE, View};

/// A solution came easily if it took fewer clashes than this.
const EASY: u64 = 16;
/// A probe costs a restart, so a gain smaller than this is not worth one.
const SMALLEST_PROBE: i64 = 8;

/// A view to minimise.
pub(super) struct Objective {
    view: View,
    best: i64,
    stride: i64,
    clashes_at_best: u64,
}

impl Objective {
    /// Takes the terms of an expression, whose constant does not matter.
    pub(super) fn new(terms: &[View], builder: &mut Builder) -> Self {
        let view = if let &[only] = terms {
            only
        } else {
            let Some((min, max)) = bounds_of_sum(terms, builder.domains()) else {
                panic!("the objective can pass the largest value, {MAX_VALUE}");
            };
            let total = builder.var(min..=max);
            equal(terms.iter().sum::<Expr>(), total).propagators(builder);
            total.into()
        };
        Self { view, best: i64::MAX, stride: 1, clashes_at_best: 0 }
    }

    /// What every solution from now on must satisfy.
    pub(super) fn bound(&self) -> Lit {
        self.view.at_most(self.best - 1)
    }

    /// Takes note of a solution, and says whether to restart and probe.
    pub(super) fn improve(&mut self, domains: &Domains, clashes: u64) -> bool {
        let easy = clashes - std::mem::replace(&mut self.clashes_at_best, clashes) < EASY;
        self.stride = if easy { MAX_VALUE.min(2 * self.stride) } else { 1 };
        self.best = domains.min(self.view);
        self.stride >= SMALLEST_PROBE
    }

    /// A bound to try at the root: a stride below the best, but no further than halfway down.
    pub(super) fn probe(&self, domains: &Domains) -> Lit {
        let halfway = (self.best - domains.min(self.view)) / 2;
        self.view.at_most(self.best - self.stride.min(halfway))
    }
}
