//! Two literals that are true together or false together.

use super::{Builder, Constraint};
use crate::terms::{Lit, View};

/// See [`iff`].
#[derive(Clone, Copy, Debug)]
pub struct Iff(Lit, Lit);

/// One literal, or Boolean, is true if and only if the other is. Domain-consistent.
pub fn iff(a: impl Into<Lit>, b: impl Into<Lit>) -> Iff {
    Iff(a.into(), b.into())
}

impl Constraint for Iff {
    fn scope(&self) -> Vec<View> {
        vec![self.0.var.into(), self.1.var.into()]
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.0.accepts(values[0]) == self.1.accepts(values[1])
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.clause([!self.0, self.1]);
        builder.clause([self.0, !self.1]);
    }

    fn negation(&self) -> Option<Box<dyn Constraint>> {
        Some(Box::new(Self(self.0, !self.1)))
    }
}
