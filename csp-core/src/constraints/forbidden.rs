//! A list of tuples that are ruled out. Each is one clause: the direct encoding of Walsh, "SAT v
//! CSP", 2000.

use super::tuples::Tuples;
use super::{Builder, Constraint, views};
use crate::terms::View;

/// See [`forbidden`].
#[derive(Clone, Debug)]
pub struct Forbidden {
    scope: Vec<View>,
    tuples: Tuples,
}

/// The views take the values of none of the tuples.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let [shirt, tie] = model.array(0..3);
/// model.post(forbidden([shirt, tie], [[0, 2], [1, 1]]));
/// assert_eq!(model.count(), 9 - 2);
/// ```
///
/// # Panics
/// If a tuple does not have one value for each view.
#[track_caller]
pub fn forbidden(
    scope: impl IntoIterator<Item: Into<View>>,
    tuples: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Forbidden {
    let scope = views(scope);
    Forbidden { tuples: Tuples::new(scope.len(), tuples), scope }
}

impl Constraint for Forbidden {
    fn scope(&self) -> Vec<View> {
        self.scope.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        !self.tuples.contains(values)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        for tuple in self.tuples.iter() {
            builder.clause(self.scope.iter().zip(tuple).map(|(view, &value)| view.is_not(value)));
        }
    }
}
