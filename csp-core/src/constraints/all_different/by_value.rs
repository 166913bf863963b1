//! An assigned value leaves every other domain.

use crate::propagation::{Attachment, Context, Explanation, On, Priority, Propagator};
use crate::state::Conflict;
use crate::terms::{Lit, View};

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

    fn explain(&self, lit: Lit, why: &mut Explanation) {
        if !blame_holder(self.0, lit, why) {
            why.blame_scope();
        }
    }
}

/// Explains a removal, or a failure, by the view that has the value, if there is one.
pub(super) fn blame_holder(scope: &[View], lit: Lit, why: &mut Explanation) -> bool {
    for (at, &view) in scope.iter().enumerate().filter(|(_, view)| view.var == lit.var) {
        let Some(value) = lit.excluded(view) else { continue };
        let mut others = scope[..at].iter().chain(&scope[at + 1..]);
        if let Some(holder) = others.find(|&other| why.had_value(*other, value)) {
            why.add(holder.is(value));
            return true;
        }
    }
    false
}
