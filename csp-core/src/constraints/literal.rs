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
        builder.add(*self);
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
        builder.add(Lit::from(*self));
    }
}

impl Propagator for Lit {
    // The first run, at the root, settles it for good.
    fn attach(&self, attachment: &mut Attachment) {
        attachment.priority(Priority::Fast);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        cx.enforce(*self)
    }
}
