//! Constraints that may be broken, at a price.

use std::sync::Arc;

use crate::{Constraint, Model, Solution, View};

#[derive(Clone)]
pub(crate) struct Preference {
    pub(super) constraint: Arc<dyn Constraint>,
    pub(super) scope: Vec<View>,
    weight: u64,
}

impl Preference {
    /// Its weight, or as much of it as a search can count.
    pub(super) fn weight(&self) -> i64 {
        weighed(1, self.weight)
    }
}

/// A weight times a violation, or `i64::MAX` if that is less.
pub(super) fn weighed(weight: i64, violation: u64) -> i64 {
    (i128::from(weight) * i128::from(violation)).min(i64::MAX.into()) as i64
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
            self.preferences.push(Preference { constraint: Arc::new(constraint), scope, weight });
        }
    }

    /// What the soft constraints cost, by their plain checks alone. It saturates at `u64::MAX`.
    pub fn cost(&self, assignment: &Solution) -> u64 {
        let costs = self.preferences.iter().map(|Preference { constraint, scope, weight }| {
            weight.saturating_mul(constraint.violation(&assignment.values(scope)))
        });
        costs.fold(0, u64::saturating_add)
    }
}
