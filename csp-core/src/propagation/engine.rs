//! The propagation loop.
//!
//! The trail doubles as the list of events: after each run, the engine reads the new entries and
//! queues the propagators that watch them. So a write does no scheduling, and a conflict discards
//! the unread events for free. Clauses are cheapest, and go before any propagator.

use super::agenda::Agenda;
use super::clauses::Clauses;
use super::statements::Statements;
use super::watches::{Watch, Watches};
use super::{Atom, Attachment, Context, On, Propagator, Role};
use crate::sorting::LeanSort;
use crate::state::{Cause, Conflict, Domains, Mark};
use crate::terms::{Lit, Var};
use crate::tuning::propagation::condensing::LONG_LEVEL;

/// Domains, propagators, and the queue between them. Propagators may borrow from the model, `'m`.
pub(crate) struct Engine<'m> {
    pub(crate) domains: Domains,
    pub(crate) clauses: Clauses,
    pub(super) propagators: Vec<Box<dyn Propagator + 'm>>,
    /// For each propagator, the number that its maker gave for its origin, and its size.
    pub(super) labels: Vec<(Option<u32>, u32)>,
    agenda: Agenda,
    watches: Watches,
    /// New watches until [`Self::seal`] files them, and after that scratch space.
    pub(super) scratch: Vec<(Var, On, Watch)>,
    /// For each variable, the last watch put on it, to notice a propagator that has it twice.
    last_watch: Vec<Option<Watch>>,
    /// How many trail entries have woken their watchers.
    read: usize,
    entailed: Vec<u32>,
    pub(super) statements: Statements,
    /// Whether to keep what [`Self::explain`] needs.
    pub(crate) is_explaining: bool,
    /// The sizes of all the propagators that have run.
    effort: u64,
    /// How many entries a level may have before it is suspected of creeping.
    pub(super) longest_level: usize,
}

/// What one call of [`Engine::step`] came to.
pub(crate) enum Progress {
    Ran,
    Fixpoint,
    Conflict(Cause),
}

/// A fixpoint to backtrack to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checkpoint {
    pub(crate) mark: Mark,
    entailed: usize,
    atoms: usize,
    statements: usize,
}

impl<'m> Engine<'m> {
    /// An engine with room for about this many variables and propagators.
    pub(crate) fn new(vars: usize, propagators: usize, is_explaining: bool) -> Self {
        Self {
            domains: Domains::with_capacity(vars),
            clauses: Clauses::default(),
            propagators: Vec::with_capacity(propagators),
            labels: Vec::with_capacity(propagators),
            agenda: Agenda::with_capacity(propagators),
            watches: Watches::default(),
            scratch: Vec::with_capacity(4 * vars),
            last_watch: Vec::new(),
            read: 0,
            entailed: Vec::new(),
            statements: Statements::default(),
            is_explaining,
            effort: 0,
            longest_level: LONG_LEVEL,
        }
    }

    /// Attaches a propagator, and queues its first run.
    pub(crate) fn add(&mut self, propagator: Box<dyn Propagator + 'm>, origin: Option<u32>) {
        let (id, first_watch) = (self.propagators.len() as u32, self.scratch.len());
        let mut attachment = Attachment::new(&mut self.scratch, id);
        propagator.attach(&mut attachment);
        let Attachment { watched, priority, idempotent, lists_changes, is_idle, .. } = attachment;
        let idempotent = idempotent && !self.watches_a_variable_twice(first_watch);
        self.agenda.add(priority, idempotent, lists_changes.then_some(watched));
        self.propagators.push(propagator);
        self.labels.push((origin, if is_idle { 0 } else { watched }));
    }

    /// Adds a clause of open literals, or returns one of them if they are all the same.
    /// The engine must be at the root.
    pub(crate) fn add_clause(&mut self, open: &[Lit], origin: Option<u32>) -> Option<Lit> {
        let mut atoms: Vec<_> = open.iter().map(|&lit| self.atom(lit)).collect();
        atoms.sort_lean();
        atoms.dedup();
        if atoms.len() == 1 {
            return Some(open[0]);
        }
        if !atoms.array_windows().any(|&[a, b]| a == !b) {
            self.clauses.add(&atoms, Role::Permanent(origin));
        }
        None
    }

    /// The atom of a literal that was open at the root.
    pub(crate) fn atom(&mut self, lit: Lit) -> Atom {
        self.clauses.atoms.intern(lit, &self.domains)
    }

    fn watches_a_variable_twice(&mut self, first_watch: usize) -> bool {
        self.last_watch.resize(self.domains.len(), None);
        self.scratch[first_watch..].iter().filter(|(var, ..)| *var != Var::ZERO).any(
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
        self.watches = Watches::new(self.domains.len(), &std::mem::take(&mut self.scratch));
        if self.is_explaining {
            self.domains.index_history();
        }
    }

    /// Lets more variables and propagators be added, at the root, until the next seal.
    pub(crate) fn unseal(&mut self) {
        self.scratch.clear();
        for (propagator, id) in self.propagators.iter().zip(0..) {
            propagator.attach(&mut Attachment::new(&mut self.scratch, id));
        }
        self.effort += self.scratch.len() as u64;
    }

    /// The number that was given for the origin of a propagator or a clause.
    pub(crate) fn origin(&self, cause: Cause) -> Option<u32> {
        match cause {
            Cause::Clause(clause) => self.clauses.origin(clause),
            _ => self.labels[self.propagator(cause)? as usize].0,
        }
    }

    /// The variables of each propagator, and of each clause that was not learned.
    pub(crate) fn scopes(&self) -> Vec<Vec<Var>> {
        let scope = |propagator: &dyn Propagator| {
            let mut watches = Vec::new();
            propagator.attach(&mut Attachment::new(&mut watches, 0));
            watches.dedup_by_key(|&mut (var, ..)| var);
            watches.into_iter().map(|(var, ..)| var).collect()
        };
        let clauses = self
            .clauses
            .permanent()
            .map(|clause| self.clauses.literals(clause).map(|lit| lit.var).collect());
        self.propagators.iter().map(|propagator| scope(&**propagator)).chain(clauses).collect()
    }

    /// A count of steps that grows about as time does, but is the same on every machine.
    pub(crate) fn effort(&self) -> u64 {
        self.effort + self.clauses.visits
    }

    /// Makes a literal true on the search's own authority.
    pub(crate) fn enforce(&mut self, lit: Lit) -> Result<(), Conflict> {
        self.domains.cause = Cause::Search;
        self.domains.enforce(lit)
    }

    /// Makes literals true for a reason that they share. Each comes with how many of the first
    /// literals of that reason it can do without. There must be one at least.
    pub(crate) fn deduce_all(
        &mut self,
        reason: impl Iterator<Item = Lit>,
        mut deductions: impl Iterator<Item = (Lit, usize)>,
    ) -> Result<(), Cause> {
        let start = self.statements.literals.len();
        self.statements.literals.extend(reason);
        deductions.try_for_each(|(lit, needless)| {
            self.domains.cause = self.statements.close(None, start + needless);
            self.domains.enforce(lit).map_err(|_| self.domains.cause)
        })
    }

    /// Stores a clause that is false but for its first atom, and makes that true.
    pub(crate) fn assert_clause(&mut self, atoms: &[Atom], role: Role) -> Result<(), Cause> {
        let clause = self.clauses.add(atoms, role);
        self.clauses.imply(atoms[0], clause, &mut self.domains)
    }

    /// Runs the clauses to their fixpoint, or else the next propagator that is due.
    #[inline]
    pub(crate) fn step(&mut self) -> Progress {
        self.read_trail();
        if self.clauses.has_news() {
            return self.run_clauses().map_or_else(Progress::Conflict, |()| Progress::Ran);
        }
        if self.is_explaining
            && let Some(cause) =
                self.agenda.long_streak().and_then(|runs| self.find_positive_cycle(runs))
        {
            return Progress::Conflict(cause);
        }
        if self.agenda.long_streak().is_some() {
            self.sweep_chains();
        }
        let Some(id) = self.agenda.pop() else { return Progress::Fixpoint };

        self.effort += 4 + u64::from(self.labels[id as usize].1);
        self.domains.cause = Cause::Propagator(id);
        let mut cx = Context {
            domains: &mut self.domains,
            changed: &self.agenda.changed[id as usize],
            statements: self.is_explaining.then_some(&mut self.statements),
            condition: None,
            entailed: false,
        };
        let result = self.propagators[id as usize].propagate(&mut cx);
        if cx.entailed {
            self.entailed.push(id);
        } else {
            self.agenda.release(id);
        }
        if result.is_ok() { Progress::Ran } else { Progress::Conflict(self.domains.cause) }
    }

    /// Runs to the fixpoint, with no limit, or names the cause of a conflict.
    pub(crate) fn settle(&mut self) -> Result<(), Cause> {
        loop {
            match self.step() {
                Progress::Ran => {}
                Progress::Fixpoint => return Ok(()),
                Progress::Conflict(cause) => return Err(cause),
            }
        }
    }

    fn run_clauses(&mut self) -> Result<(), Cause> {
        while self.clauses.has_news() {
            self.clauses.propagate_next(&mut self.domains)?;
            self.read_trail();
        }
        Ok(())
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            mark: self.domains.mark(),
            entailed: self.entailed.len(),
            atoms: self.clauses.mark(),
            statements: self.statements.list.len(),
        }
    }

    /// Returns to a checkpoint, and names each atom that was true and is now open.
    pub(crate) fn backtrack(&mut self, checkpoint: Checkpoint, opened: impl FnMut(Atom)) {
        while let Some(id) = self.agenda.pop() {
            self.agenda.release(id);
        }
        for id in self.entailed.drain(checkpoint.entailed..) {
            self.agenda.release(id);
        }
        self.clauses.undo_to(checkpoint.atoms, checkpoint.mark.entries, opened);
        self.statements.truncate(checkpoint.statements);
        self.domains.undo_to(checkpoint.mark);
        self.domains.refused = None;
        self.read = checkpoint.mark.entries;
    }

    /// Frees the history of the changes so far, which can then never be undone.
    pub(crate) fn forget_history(&mut self) {
        self.read_trail();
        self.domains.forget_history();
        self.clauses.forget_history();
        self.statements.truncate(0);
        self.read = 0;
    }

    /// Passes the new entries on to the atoms and propagators that they concern.
    #[inline]
    fn read_trail(&mut self) {
        for entry in &self.domains.trail()[self.read..] {
            self.effort += 4;
            self.clauses.atoms.follow(entry, &self.domains);
            let author = self.propagator(entry.cause);
            for list in self.watches.woken(entry) {
                list.iter().for_each(|&watch| self.agenda.wake(watch, author));
            }
        }
        self.read = self.domains.trail().len();
    }
}
