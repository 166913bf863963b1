//! A literal is a constraint, and its own propagator.

use super::{Builder, Constraint};
use crate::propagation::{Attachment, Context, Priority, Propagator};
use crate::state::Conflict;
use crate::terms::{Bool, Lit, View};

impl Constraint for Lit {
    fn scope(&self) -> Vec<View> {
        vec![self.var.into()]
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.accepts(values[0])
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.clause([*self]);
    }

    fn negation(&self) -> Option<Box<dyn Constraint>> {
        Some(Box::new(!*self))
    }
}

impl Constraint for Bool {
    fn scope(&self) -> Vec<View> {
        vec![self.into()]
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0] == 1
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.clause([*self]);
    }

    fn negation(&self) -> Option<Box<dyn Constraint>> {
        Some(Box::new(!*self))
    }
}

impl Propagator for Lit {
    // The first run settles it for good.
    fn attach(&self, attachment: &mut Attachment) {
        attachment.priority(Priority::Fast);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        cx.deduce(*self, |_| {})
    }
}
