//! A list of allowed tuples.

mod compact;
mod supports;

use super::tuples::Tuples;
use super::{Builder, Constraint, views};
use crate::state::Domains;
use crate::terms::View;

/// See [`table`].
#[derive(Clone, Debug)]
pub struct Table {
    scope: Vec<View>,
    tuples: Tuples,
}

/// The views take the values of one of the tuples. Domain-consistent.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let [hand, beaten] = model.array(0..3);
/// model.post(table([hand, beaten], [[0, 2], [1, 0], [2, 1]]));
/// assert_eq!(model.count(), 3);
/// ```
///
/// # Panics
/// If a tuple does not have one value for each view.
#[track_caller]
pub fn table(
    scope: impl IntoIterator<Item: Into<View>>,
    tuples: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Table {
    let scope = views(scope);
    Table { tuples: Tuples::new(scope.len(), tuples), scope }
}

impl Table {
    /// The tuples that fit the domains, and that agree wherever a variable has two columns.
    fn possible_tuples(&self, domains: &Domains) -> Vec<&[i64]> {
        let mut by_var: Vec<_> = self.scope.iter().copied().zip(0..).collect();
        by_var.sort_unstable();
        let possible = |tuple: &&[i64]| {
            self.scope.iter().zip(*tuple).all(|(view, &value)| domains.contains(view, value))
                && by_var.array_windows().all(|&[(a, i), (b, j)]: &[(View, usize); 2]| {
                    a.var != b.var || a.preimage(tuple[i]) == b.preimage(tuple[j])
                })
        };
        self.tuples.iter().filter(possible).collect()
    }
}

impl Constraint for Table {
    fn scope(&self) -> Vec<View> {
        self.scope.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.tuples.contains(values)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        let tuples = self.possible_tuples(builder.domains());
        if !(builder.learns() && supports::add(&self.scope, &tuples, builder)) {
            compact::add(&self.scope, &tuples, builder);
        }
    }
}
