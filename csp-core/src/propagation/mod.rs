//! Propagators, and the engine that runs them until none has anything left to remove.

mod attachment;
mod context;
mod engine;
mod watches;

pub use attachment::{Attachment, On, Priority};
pub use context::Context;
pub(crate) use engine::{Checkpoint, Engine, Progress};

use crate::state::Conflict;

/// Removes values that can be in no solution of one constraint.
///
/// A propagator runs once at the start, and again whenever something that it watches changes. It
/// reads only the variables that it watches. It may remove as much or as little as it likes, under
/// two conditions, both of which [`Audit`](crate::Audit) tests:
///
/// - it never removes a value that is part of a solution of its constraint;
/// - once all of its variables are fixed, it fails if the constraint does not hold.
///
/// Its fields are not restored on backtracking. Use them for scratch space and for guesses that
/// may go stale, and keep anything else in a [`Reversible`](crate::Reversible).
pub trait Propagator {
    /// Says what to watch, and how to be scheduled.
    fn attach(&self, attachment: &mut Attachment);

    /// Narrows domains, or finds that the constraint cannot hold.
    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict>;
}
