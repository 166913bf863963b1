//! The propagation loop.
//!
//! The trail doubles as the list of events: after each run, the engine reads the new entries and
//! queues the propagators that watch them. So a write does no scheduling, and a conflict discards
//! the unread events for free.

use std::collections::VecDeque;

use super::watches::{Watch, Watches};
use super::{Attachment, Context, On, Priority, Propagator};
use crate::state::{Cause, Conflict, Domains, Mark};
use crate::terms::{Lit, Var};

/// Domains, propagators, and the queue between them. Propagators may borrow from the model, `'m`.
pub(crate) struct Engine<'m> {
    pub(crate) domains: Domains,
    propagators: Vec<Box<dyn Propagator + 'm>>,
    agenda: Agenda,
    watches: Watches,
    /// The watches so far, until [`Self::seal`] sorts them.
    unsorted: Vec<(Var, On, Watch)>,
    /// For each variable, the last watch put on it, to notice a propagator that has it twice.
    last_watch: Vec<Option<Watch>>,
    /// How many trail entries have woken their watchers.
    read: usize,
    entailed: Vec<u32>,
}

/// What one call of [`Engine::step`] came to.
pub(crate) enum Progress {
    Ran,
    Fixpoint,
    /// This propagator failed.
    Conflict(Cause),
}

/// A fixpoint to backtrack to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checkpoint {
    pub(crate) mark: Mark,
    entailed: usize,
}

#[derive(Default)]
struct Agenda {
    queues: [VecDeque<u32>; 3],
    schedules: Vec<Schedule>,
    /// For each propagator that asked, the positions that changed since its last run.
    changed: Vec<Vec<u32>>,
    /// Whether a position is in its propagator's list.
    listed: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Schedule {
    /// Queued or entailed: either way, not to be queued.
    held: bool,
    idempotent: bool,
    priority: Priority,
    /// Where the propagator's positions start in `listed`, if it lists its changes.
    listed_from: Option<u32>,
}

impl Agenda {
    #[inline]
    fn wake(&mut self, Watch { propagator, position }: Watch, cause: Cause) {
        let schedule = &mut self.schedules[propagator as usize];
        if schedule.idempotent && cause == Cause(propagator) {
            return;
        }
        if let Some(start) = schedule.listed_from
            && !std::mem::replace(&mut self.listed[(start + position) as usize], true)
        {
            self.changed[propagator as usize].push(position);
        }
        if !std::mem::replace(&mut schedule.held, true) {
            self.queues[schedule.priority as usize].push_back(propagator);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        self.queues.iter_mut().find_map(VecDeque::pop_front)
    }

    /// Lets a propagator be woken again, with no changes on its list.
    #[inline]
    fn release(&mut self, propagator: u32) {
        let schedule = &mut self.schedules[propagator as usize];
        schedule.held = false;
        if let Some(start) = schedule.listed_from {
            for position in self.changed[propagator as usize].drain(..) {
                self.listed[(start + position) as usize] = false;
            }
        }
    }
}

impl<'m> Engine<'m> {
    /// An engine with room for about this many variables and propagators.
    pub(crate) fn new(vars: usize, propagators: usize) -> Self {
        Self {
            domains: Domains::with_capacity(vars),
            propagators: Vec::with_capacity(propagators),
            agenda: Agenda {
                schedules: Vec::with_capacity(propagators),
                changed: Vec::with_capacity(propagators),
                ..Agenda::default()
            },
            watches: Watches::default(),
            unsorted: Vec::with_capacity(4 * vars),
            last_watch: Vec::new(),
            read: 0,
            entailed: Vec::new(),
        }
    }

    /// Attaches a propagator, and queues its first run.
    pub(crate) fn add(&mut self, propagator: Box<dyn Propagator + 'm>) {
        let (id, first_watch) = (self.propagators.len() as u32, self.unsorted.len());
        let mut attachment = Attachment {
            watches: &mut self.unsorted,
            propagator: id,
            watched: 0,
            priority: Priority::default(),
            idempotent: false,
            lists_changes: false,
        };
        propagator.attach(&mut attachment);
        let Attachment { watched, priority, idempotent, lists_changes, .. } = attachment;
        let idempotent = idempotent && !self.watches_a_variable_twice(first_watch);

        let agenda = &mut self.agenda;
        let listed_from = lists_changes.then_some(agenda.listed.len() as u32);
        let listed = if lists_changes { watched } else { 0 };
        agenda.listed.extend((0..listed).map(|_| true));
        agenda.changed.push((0..listed).collect());
        agenda.schedules.push(Schedule { held: true, idempotent, priority, listed_from });
        agenda.queues[priority as usize].push_back(id);
        self.propagators.push(propagator);
    }

    fn watches_a_variable_twice(&mut self, first_watch: usize) -> bool {
        self.last_watch.resize(self.domains.len(), None);
        self.unsorted[first_watch..].iter().filter(|(var, ..)| *var != Var::ZERO).any(
            |&(var, _, watch)| {
                let last = self.last_watch[var.slot()].replace(watch);
                last.is_some_and(|last| {
                    last.propagator == watch.propagator && last.position != watch.position
                })
            },
        )
    }

    /// Ends the adding of variables and propagators.
    pub(crate) fn seal(&mut self) {
        self.watches = Watches::new(self.domains.len(), &std::mem::take(&mut self.unsorted));
    }

    /// Makes a literal true on the search's own authority.
    pub(crate) fn enforce(&mut self, lit: Lit) -> Result<(), Conflict> {
        self.domains.cause = Cause::SEARCH;
        self.domains.enforce(lit)
    }

    /// Runs the next propagator that is due.
    #[inline]
    pub(crate) fn step(&mut self) -> Progress {
        self.wake_watchers();
        let Some(id) = self.agenda.pop() else { return Progress::Fixpoint };

        self.domains.cause = Cause(id);
        let changed = &self.agenda.changed[id as usize];
        let mut cx = Context { domains: &mut self.domains, changed, entailed: false };
        let result = self.propagators[id as usize].propagate(&mut cx);
        if cx.entailed {
            self.entailed.push(id);
        } else {
            self.agenda.release(id);
        }
        if result.is_ok() { Progress::Ran } else { Progress::Conflict(Cause(id)) }
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { mark: self.domains.mark(), entailed: self.entailed.len() }
    }

    pub(crate) fn backtrack(&mut self, checkpoint: Checkpoint) {
        while let Some(id) = self.agenda.pop() {
            self.agenda.release(id);
        }
        for id in self.entailed.drain(checkpoint.entailed..) {
            self.agenda.release(id);
        }
        self.domains.undo_to(checkpoint.mark);
        self.domains.emptied = None;
        self.read = checkpoint.mark.entries;
    }

    /// Frees the history of the changes so far, which can then never be undone.
    pub(crate) fn forget_history(&mut self) {
        self.wake_watchers();
        self.domains.forget_history();
        self.read = 0;
    }

    #[inline]
    fn wake_watchers(&mut self) {
        for entry in &self.domains.trail()[self.read..] {
            for list in self.watches.woken(entry) {
                list.iter().for_each(|&watch| self.agenda.wake(watch, entry.cause));
            }
        }
        self.read = self.domains.trail().len();
    }
}
