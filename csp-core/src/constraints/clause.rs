//! A disjunction of literals. The engine propagates it together with the clauses that it learns.

use super::{Builder, Constraint};
use crate::terms::{Lit, View};

/// See [`clause`].
#[derive(Clone, Debug)]
pub struct Clause(Vec<Lit>);

/// At least one of the literals, or Booleans, is true.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let [x, y] = model.array(1..=3);
/// model.post(clause([x.is(1), y.at_least(3)]));
/// assert_eq!(model.count(), 5);
/// ```
pub fn clause(literals: impl IntoIterator<Item: Into<Lit>>) -> Clause {
    Clause(literals.into_iter().map(Into::into).collect())
}

impl Constraint for Clause {
    fn scope(&self) -> Vec<View> {
        self.0.iter().map(|lit| lit.var.into()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.0.iter().zip(values).any(|(lit, &value)| lit.accepts(value))
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.clause(self.0.iter().copied());
    }

    fn negation(&self) -> Option<Box<dyn Constraint>> {
        Some(Box::new(NoneOf(self.clone())))
    }
}

struct NoneOf(Clause);

impl Constraint for NoneOf {
    fn scope(&self) -> Vec<View> {
        self.0.scope()
    }

    fn holds(&self, values: &[i64]) -> bool {
        !self.0.holds(values)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        self.0.0.iter().for_each(|&lit| builder.clause([!lit]));
    }
}
