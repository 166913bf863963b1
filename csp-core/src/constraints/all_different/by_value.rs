//! An assigned value leaves every other domain.

use crate::propagation::{Attachment, Context, On, Priority, Propagator};
use crate::state::Conflict;
use crate::terms::View;

pub(super) struct ByValue<'m>(pub(super) &'m [View]);

impl Propagator for ByValue<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.0, On::Fixed).list_changes().priority(Priority::Fast);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        for assigned in cx.changed() {
            let Some(value) = cx.value(self.0[assigned]) else { continue };
            for others in [&self.0[..assigned], &self.0[assigned + 1..]] {
                others.iter().try_for_each(|other| cx.remove(other, value))?;
            }
        }
        Ok(())
    }
}
