//! A closure as a constraint.

use super::{Constraint, views};
use crate::terms::View;

/// See [`predicate`].
pub struct Predicate<F> {
    scope: Vec<View>,
    test: F,
}

/// Any rule at all: `test` gets the views' values, in order, and says whether they are allowed.
///
/// Values with no support are removed once the open variables have about a thousand combinations
/// left, so a rule on a few small variables propagates fully.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let [a, b, c] = model.array(1..=13);
/// model.post(predicate([a, b, c], |v| v[0] < v[1] && v[0] * v[0] + v[1] * v[1] == v[2] * v[2]));
/// assert_eq!(model.count(), 3); // 3 4 5, 6 8 10 and 5 12 13
/// ```
pub fn predicate<F>(scope: impl IntoIterator<Item: Into<View>>, test: F) -> Predicate<F>
where
    F: Fn(&[i64]) -> bool + Send + Sync + 'static,
{
    Predicate { scope: views(scope), test }
}

impl<F: Fn(&[i64]) -> bool + Send + Sync + 'static> Constraint for Predicate<F> {
    fn scope(&self) -> Vec<View> {
        self.scope.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        (self.test)(values)
    }
}
