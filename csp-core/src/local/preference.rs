//! Constraints that may be broken, at a price.

use std::sync::Arc;

use crate::{Constraint, Model, Solution, View};

/// No one violation counts for more, so that weighted sums of them stay within 64 bits.
pub(super) const LARGEST_COST: i64 = 1 << 56;

#[derive(Clone)]
pub(crate) struct Preference {
    pub(super) constraint: Arc<dyn Constraint>,
    pub(super) scope: Vec<View>,
    pub(super) weight: i64,
}

/// A weight times a violation.
pub(super) fn weighed(weight: i64, violation: u64) -> i64 {
    (i128::from(weight) * i128::from(violation)).min(LARGEST_COST.into()) as i64
}

impl Model {
    /// Adds a soft constraint, which costs `weight` times its [`violation`](Constraint::violation).
    /// [`local_search`](Self::local_search) minimises the total; other searches ignore it.
    ///
    /// # Panics
    /// As [`post`](Self::post) does.
    #[track_caller]
    pub fn prefer(&mut self, constraint: impl Constraint, weight: u64) {
        let scope = constraint.scope();
        scope.iter().for_each(|&view| self.assert_fits(view));
        if weight > 0 {
            let (constraint, weight) = (Arc::new(constraint), weighed(1, weight));
            self.preferences.push(Preference { constraint, scope, weight });
        }
    }

    /// What the soft constraints cost, by their plain checks alone.
    pub fn cost(&self, assignment: &Solution) -> u64 {
        let costs = self.preferences.iter().map(|Preference { constraint, scope, weight }| {
            weighed(*weight, constraint.violation(&assignment.values(scope))) as u64
        });
        costs.fold(0, u64::saturating_add)
    }
}
