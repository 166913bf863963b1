//! Two views with the same value, and so with the same domain.

use crate::constraints::ENUMERABLE;
use crate::propagation::{Attachment, Context, On, Priority, Propagator};
use crate::state::Conflict;
use crate::terms::View;

pub(super) struct Equality(pub(super) View, pub(super) View);

impl Propagator for Equality {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch([self.0, self.1], On::Domain).priority(Priority::Fast);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        make_equal(cx, self.0, self.1)
    }
}

/// Gives two views the same bounds, and the same holes if they are small enough to go through.
/// Large domains with holes may need it again.
pub(in crate::constraints) fn make_equal(
    cx: &mut Context,
    a: View,
    b: View,
) -> Result<(), Conflict> {
    for (ours, theirs) in [(a, b), (b, a)] {
        cx.set_min(ours, cx.min(theirs))?;
        cx.set_max(ours, cx.max(theirs))?;
    }
    let smaller_first = if cx.size(a) <= cx.size(b) { [(a, b), (b, a)] } else { [(b, a), (a, b)] };
    for (ours, theirs) in smaller_first {
        let has_holes = cx.size(theirs) <= cx.max(theirs).abs_diff(cx.min(theirs));
        if has_holes && cx.size(ours) <= ENUMERABLE {
            cx.retain(ours, |domains, value| domains.contains(theirs, value))?;
        }
    }
    Ok(())
}
