//! Implication, reification and negation of any constraint (Feydy, Somogyi and Stuckey, "Half
//! reification and flattening", 2011).

use super::{Builder, Constraint};
use crate::terms::{Lit, View};

/// See [`implies`].
#[derive(Clone, Debug)]
pub struct Implies<C> {
    condition: Lit,
    constraint: C,
}

/// If the literal, or Boolean, is true, then the constraint holds.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let ([x, y], strict) = (model.array(1..=3), model.bool());
/// model.post(implies(strict, less(x, y)));
/// assert_eq!(model.count(), 9 + 3);
/// ```
pub fn implies<C: Constraint>(condition: impl Into<Lit>, constraint: C) -> Implies<C> {
    Implies { condition: condition.into(), constraint }
}

impl<C: Constraint> Constraint for Implies<C> {
    fn scope(&self) -> Vec<View> {
        [vec![self.condition.var.into()], self.constraint.scope()].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        !self.condition.accepts(values[0]) || self.constraint.holds(&values[1..])
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.when(self.condition, |builder| self.constraint.lower(builder));
    }
}

/// See [`not`].
pub struct Not<C> {
    constraint: C,
    negation: Option<Box<dyn Constraint>>,
}

/// The constraint does not hold. Unless it has a [`negation`](Constraint::negation), as literals,
/// clauses and linear comparisons do, this is propagated from its check alone.
pub fn not<C: Constraint>(constraint: C) -> Not<C> {
    Not { negation: constraint.negation(), constraint }
}

impl<C: Constraint> Constraint for Not<C> {
    fn scope(&self) -> Vec<View> {
        self.constraint.scope()
    }

    fn holds(&self, values: &[i64]) -> bool {
        !self.constraint.holds(values)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        match &self.negation {
            Some(negation) => negation.lower(builder),
            None => builder.add_check(),
        }
    }
}

/// See [`reify`].
pub struct Reify<C> {
    truth: Lit,
    opposite: Not<C>,
}

/// The literal, or Boolean, is true if and only if the constraint holds. Where one direction is
/// enough, [`implies`] is faster.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let ([x, y], tied) = (model.array(1..=3), model.bool());
/// model.post(reify(tied, equal(x, y)));
/// assert_eq!(model.solutions().filter(|solution| solution.value(tied)).count(), 3);
/// ```
pub fn reify<C: Constraint>(truth: impl Into<Lit>, constraint: C) -> Reify<C> {
    Reify { truth: truth.into(), opposite: not(constraint) }
}

impl<C: Constraint> Constraint for Reify<C> {
    fn scope(&self) -> Vec<View> {
        [vec![self.truth.var.into()], self.opposite.scope()].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.truth.accepts(values[0]) != self.opposite.holds(&values[1..])
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.when(self.truth, |builder| self.opposite.constraint.lower(builder));
        builder.when(!self.truth, |builder| self.opposite.lower(builder));
    }
}
