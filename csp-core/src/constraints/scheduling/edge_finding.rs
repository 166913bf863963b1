//! Edge finding for tasks that run one at a time, with the windows of its explanations widened
//! (Vilím, "Computing explanations for the unary resource constraint", 2005).
//!
//! If some tasks and one more cannot all be done by the deadline of the former, the extra task
//! comes after them all. The tree holds the tasks that are due by a deadline, and offers the
//! later ones as *guests*, of which it counts the one that delays the finish most.

use super::overload::Sweep;
use super::task::{Span, Task};
use crate::constraints::backoff::Backoff;
use crate::constraints::theta_tree::{Load, Summary, ThetaTree};
use crate::propagation::{Attachment, Context, Explanation, Priority, Propagator};
use crate::state::Conflict;

/// A load, and the most that one guest can make of its work and of its finish.
#[derive(Clone, Copy)]
struct Hosting {
    load: Load,
    work: WithGuest,
    finish: WithGuest,
}

/// An amount, and the leaf of the guest that it counts, if any.
#[derive(Clone, Copy)]
struct WithGuest(i64, Option<u32>);

impl WithGuest {
    fn plus(self, amount: i64) -> Self {
        Self(self.0.saturating_add(amount), self.1)
    }

    fn max(self, other: Self) -> Self {
        if other.0 > self.0 { other } else { self }
    }
}

impl Hosting {
    const fn new(load: Load, most: Load, guest: Option<u32>) -> Self {
        Self { load, work: WithGuest(most.work, guest), finish: WithGuest(most.finish, guest) }
    }
}

impl Summary for Hosting {
    const EMPTY: Self = Self::new(Load::EMPTY, Load::EMPTY, None);

    #[inline]
    fn then(self, later: Self) -> Self {
        let guest_is_later = later.finish.max(later.work.plus(self.load.finish));
        Self {
            load: self.load.then(later.load),
            work: self.work.plus(later.load.work).max(later.work.plus(self.load.work)),
            finish: guest_is_later.max(self.finish.plus(later.load.work)),
        }
    }
}

impl From<Load> for Hosting {
    fn from(load: Load) -> Self {
        Self::new(load, load, None)
    }
}

impl From<Hosting> for Load {
    fn from(hosting: Hosting) -> Self {
        hosting.load
    }
}

pub(super) struct EdgeFinding {
    /// Each with a demand of 1.
    tasks: Vec<Task>,
    sweep: Sweep,
    tree: ThetaTree<Hosting>,
    backoff: Backoff,
}

impl EdgeFinding {
    pub(super) fn new(tasks: Vec<Task>) -> Self {
        Self { tasks, sweep: Sweep::default(), tree: ThetaTree::new(), backoff: Backoff::default() }
    }
}

fn delay(sweep: &Sweep, tree: &mut ThetaTree<Hosting>, cx: &mut Context) -> Result<(), Conflict> {
    sweep.check(tree, 1.into(), cx)?;
    for &[last_due, leaving] in sweep.by_deadline.array_windows().rev() {
        let (span, deadline) = (&sweep.spans[leaving], sweep.spans[last_due].deadline());
        let as_guest = Load::new(span.earliest, span.length);
        tree.set(leaving, Hosting::new(Load::EMPTY, as_guest, Some(leaving as u32)));
        while let Hosting { load, finish: WithGuest(finish, Some(at)), .. } = tree.root()
            && finish > deadline
        {
            let guest = &sweep.spans[at as usize];
            cx.deduce(guest.task.start.at_least(load.finish), |why| {
                blame_edge(sweep, guest, deadline, load.since, why);
            })?;
            tree.set(at as usize, Hosting::EMPTY);
        }
    }
    Ok(())
}

/// Blames a window for making the guest come last, and the tasks from `since` on for how late.
/// The guest is not among those due: if it were, the window would have been overloaded.
fn blame_edge(sweep: &Sweep, guest: &Span, deadline: i64, since: i64, why: &mut Explanation) {
    let delaying = sweep.due_by(deadline).take_while(|(span, _)| span.earliest >= since).count();
    let window = |((span, work), count): ((&Span, i64), usize)| {
        let from = span.earliest.min(guest.earliest);
        (from, from + work + guest.length - 1, count)
    };
    let (from, until, count) = (sweep.due_by(deadline).zip(1..).map(window))
        .find(|&(_, until, count)| count >= delaying && until >= deadline)
        .expect("the guest does not fit");
    why.add(guest.task.start.at_least(from));
    guest.blame_size(why);
    for (span, _) in sweep.due_by(deadline).take(count) {
        let earliest = if span.earliest >= since { since } else { from };
        span.blame_start(earliest, until - span.length, why);
    }
}

impl Propagator for EdgeFinding {
    fn attach(&self, attachment: &mut Attachment) {
        Task::watch(&self.tasks, attachment);
        attachment.priority(Priority::Slow);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        self.backoff.run(cx, |cx| {
            self.sweep.arrange(self.tasks.iter().map(|task| task.span(cx)));
            delay(&self.sweep, &mut self.tree, cx)?;
            self.sweep.arrange(self.tasks.iter().map(|task| task.span(cx).mirrored()));
            delay(&self.sweep, &mut self.tree, cx)
        })
    }
}
