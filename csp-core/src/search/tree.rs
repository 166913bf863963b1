//! The search loop: propagate, try a literal, and on a conflict undo it and assert its negation.
//!
//! The path is a stack of our own, so depth costs no call stack, and the loop can stop between
//! any two propagator runs and carry on later.

use std::time::Instant;

use super::branching::Branching;
use super::limits::Budget;
use super::objective::Objective;
use super::restarts::Schedule;
use super::{
    Callbacks, Event, Options, Restarts, Search, Snapshot, Stats, Stop, ValueOrder, VarOrder,
};
use crate::constraints::{ConstraintId, Strength};
use crate::model::{Model, Solution};
use crate::propagation::{Checkpoint, Engine, Progress};
use crate::terms::{Lit, Relation, Var, View};

/// How many changes at the root are remembered. Bounds that creep toward each other make any
/// number of them, and nothing but an observer's question needs their history.
const ROOT_HISTORY: usize = 1 << 20;

pub(super) struct Tree<'m> {
    model: &'m Model,
    engine: Engine<'m>,

    branching: Branching,
    objective: Option<Objective>,
    path: Vec<Try>,
    next: Step,
    /// Whether to stay with a variable until its values run out, as textbook backtracking does.
    persistent: bool,
    verify: bool,
    schedule: Schedule,
    probe_due: bool,
    pub(super) budget: Budget,
    pub(super) stats: Stats,
}

struct Try {
    lit: Lit,
    before: Checkpoint,
    /// The literal is the negation of one that has failed, so there is no other branch left.
    is_last: bool,
}

#[derive(Clone, Copy)]
enum Step {
    Propagate(Change),
    Branch(Change),
    Backtrack,
    /// A solution has been handed out.
    MoveOn,
    Done,
}

/// What the search did last.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Started,
    Tried,
    Refuted(Var),
}

impl<'m> Tree<'m> {
    /// A tree for a search, minimising the sum of some terms if it is given them.
    pub(super) fn new(search: &Search<'m>, minimize: Option<&[View]>) -> Self {
        let Search { model, options, callbacks, .. } = search;
        let budget = options.limits.start(0);
        let mut builder = model.lower(options.strength, &[]);
        let objective = minimize.map(|terms| Objective::new(terms, &mut builder));
        let engine = builder.finish();
        let mut branching = Branching::new(model, options, &engine.domains);
        branching.favour_low(minimize.unwrap_or_default());
        let restarts = options.restarts.unwrap_or_else(|| default_restarts(options, callbacks));
        Self {
            model,
            engine,
            branching,
            objective,
            path: Vec::new(),
            next: Step::Propagate(Change::Started),
            persistent: options.strength != Strength::Full,
            verify: cfg!(debug_assertions) && !options.unverified,
            schedule: Schedule::new(restarts),
            probe_due: false,
            budget,
            stats: Stats::default(),
        }
    }

    /// Runs to the next solution, and says whether there was one.
    pub(super) fn advance(&mut self, callbacks: &mut Callbacks) -> Result<bool, Stop> {
        loop {
            self.next = match self.next {
                Step::Propagate(change) => self.propagate(change, callbacks)?,
                Step::Branch(change) => self.branch(change, callbacks)?,
                Step::Backtrack => self.backtrack(callbacks),
                Step::MoveOn => self.move_on(callbacks),
                Step::Done => return Ok(false),
            };
            if matches!(self.next, Step::MoveOn) {
                return Ok(true);
            }
        }
    }

    /// Runs something, and adds its time to the statistics.
    pub(super) fn timed<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let start = Instant::now();
        let result = run(self);
        self.stats.time += start.elapsed();
        result
    }

    pub(super) fn next_solution(
        &mut self,
        callbacks: &mut Callbacks,
    ) -> Result<Option<Solution>, Stop> {
        Ok(self.advance(callbacks)?.then(|| self.solution()))
    }

    fn solution(&self) -> Solution {
        self.model.variables().map(|var| self.engine.domains.min(var)).collect()
    }

    fn propagate(&mut self, change: Change, callbacks: &mut Callbacks) -> Result<Step, Stop> {
        loop {
            self.budget.check(self.stats.work())?;
            if self.path.is_empty() && self.engine.domains.trail().len() > ROOT_HISTORY {
                self.engine.forget_history();
                self.branching.ranking.touch_all();
            }
            match self.engine.step() {
                Progress::Ran => self.stats.propagations += 1,
                Progress::Conflict(cause) => {
                    self.stats.propagations += 1;
                    return Ok(self.clash(
                        self.engine.origin(cause).map(ConstraintId),
                        change,
                        callbacks,
                    ));
                }
                Progress::Fixpoint => {
                    if change == Change::Tried {
                        self.tell(callbacks, Event::Deeper);
                    }
                    return Ok(Step::Branch(change));
                }
            }
        }
    }

    fn clash(
        &mut self,
        constraint: Option<ConstraintId>,
        change: Change,
        callbacks: &mut Callbacks,
    ) -> Step {
        let var = self.engine.domains.refused.and_then(Lit::var);
        self.stats.clashes += 1;
        self.branching.blame(constraint.map_or(&[], |id| self.model.scope(id)), var);
        self.tell(callbacks, Event::Clash { constraint, var });
        if let Change::Refuted(var) = change {
            self.tell(callbacks, Event::DeadEnd(var));
        }
        Step::Backtrack
    }

    fn branch(&mut self, change: Change, callbacks: &mut Callbacks) -> Result<Step, Stop> {
        self.budget.check(self.stats.work())?;
        let Some(best) = self.branching.variable(&self.engine.domains) else {
            self.found(callbacks);
            return Ok(Step::MoveOn);
        };
        if self.schedule.is_due(self.stats.clashes) {
            return Ok(self.restart(callbacks));
        }
        let lit = self
            .probe()
            .or_else(|| self.users_literal(best, callbacks))
            .unwrap_or_else(|| self.own_literal(best, change));
        Ok(self.attempt(lit, false, callbacks))
    }

    /// The objective's bid for a large gain, once after the restart that was made for it.
    fn probe(&mut self) -> Option<Lit> {
        let is_due = std::mem::take(&mut self.probe_due);
        let lit = self.objective.as_ref().filter(|_| is_due)?.probe(&self.engine.domains);
        self.engine.domains.truth(lit).is_none().then_some(lit)
    }

    /// What the user's brancher wants, unless it is decided or out of turn.
    fn users_literal(&self, best: Var, callbacks: &mut Callbacks) -> Option<Lit> {
        let lit = callbacks.brancher.as_mut()?(&self.engine.domains)?;
        // Chosen variables come before all others, or one solution could be reached twice.
        let is_in_turn = self.branching.is_chosen(lit.var) || !self.branching.is_chosen(best);
        (is_in_turn && self.engine.domains.truth(lit).is_none()).then_some(lit)
    }

    fn own_literal(&mut self, best: Var, change: Change) -> Lit {
        let var = match change {
            Change::Refuted(var) if self.persistent && !self.engine.domains.is_fixed(var) => var,
            _ => best,
        };
        self.branching.literal(&self.engine.domains, var)
    }

    fn attempt(&mut self, lit: Lit, is_last: bool, callbacks: &mut Callbacks) -> Step {
        self.path.push(Try { lit, before: self.engine.checkpoint(), is_last });
        self.stats.tries += 1;
        self.stats.max_depth = self.stats.max_depth.max(self.path.len());
        self.impose(lit, Event::Try(lit), Change::Tried, callbacks)
    }

    /// Makes a literal true, and the objective's bound with it: an undo may have taken that back.
    fn impose(
        &mut self,
        lit: Lit,
        event: Event,
        change: Change,
        callbacks: &mut Callbacks,
    ) -> Step {
        let result = self.engine.enforce(lit);
        self.tell(callbacks, event);
        let bound = self.objective.as_ref().map(Objective::bound);
        match result.and_then(|()| bound.map_or(Ok(()), |bound| self.engine.enforce(bound))) {
            Ok(()) => Step::Propagate(change),
            Err(_) => self.clash(None, change, callbacks),
        }
    }

    fn backtrack(&mut self, callbacks: &mut Callbacks) -> Step {
        let Some(Try { lit, is_last, .. }) = self.undo(callbacks) else { return Step::Done };
        let domains = &self.engine.domains;
        if is_last {
            self.tell(callbacks, Event::DeadEnd(lit.var));
            Step::Backtrack
        } else if lit.relation == Relation::Equal && domains.size(lit.var) == 2 {
            let other = domains.min(lit.var) + domains.max(lit.var) - lit.value;
            self.attempt(lit.var.is(other), true, callbacks)
        } else {
            self.impose(!lit, Event::Refute(!lit), Change::Refuted(lit.var), callbacks)
        }
    }

    fn undo(&mut self, callbacks: &mut Callbacks) -> Option<Try> {
        let undone = self.path.pop()?;
        self.return_to(undone.before);
        self.tell(callbacks, Event::Undo(undone.lit));
        Some(undone)
    }

    fn return_to(&mut self, checkpoint: Checkpoint) {
        self.branching.ranking.before_undo(&self.engine.domains, checkpoint.mark.entries);
        self.engine.backtrack(checkpoint, |_| {});
    }

    fn restart(&mut self, callbacks: &mut Callbacks) -> Step {
        if let Some(first) = self.path.first() {
            self.return_to(first.before);
        }
        self.path.clear();
        self.branching.restart();
        self.stats.restarts += 1;
        // There is nothing to impose but the objective's bound.
        self.impose(Lit::TRUE, Event::Restart, Change::Started, callbacks)
    }

    fn found(&mut self, callbacks: &mut Callbacks) {
        self.stats.solutions += 1;
        if self.verify {
            let solution = self.solution();
            if let Some(broken) = self.model.violations(&solution).next() {
                let (place, values) = (broken.index(), solution.values(self.model.scope(broken)));
                panic!(
                    "the propagators of constraint {place} accept {values:?}, but its check does not"
                );
            }
        }
        self.tell(callbacks, Event::Solution);
    }

    /// Leaves a solution in such a way that it cannot be found again.
    fn move_on(&mut self, callbacks: &mut Callbacks) -> Step {
        let Some(objective) = &mut self.objective else {
            // This tree has ruled out no solution but the ones handed out. Another would repeat them.
            self.schedule = Schedule::new(Restarts::Never);
            while self.path.last().is_some_and(|last| !self.branching.is_chosen(last.lit.var)) {
                self.undo(callbacks);
            }
            return Step::Backtrack;
        };
        self.branching.follow(&self.engine.domains);
        self.probe_due = objective.improve(&self.engine.domains, self.stats.clashes)
            && self.schedule.ever_restarts();
        if self.probe_due { self.restart(callbacks) } else { Step::Backtrack }
    }

    #[inline]
    fn tell(&self, callbacks: &mut Callbacks, event: Event) {
        if let Some(observer) = &mut callbacks.observer {
            let level_start = self.path.last().map_or(0, |last| last.before.mark.entries);
            let (domains, stats) = (&self.engine.domains, &self.stats);
            let origin = &|cause| self.engine.origin(cause);
            observer(
                event,
                &Snapshot { domains, origin, depth: self.path.len(), level_start, stats },
            );
        }
    }
}

/// Restarting is of use only if the next run would differ from the last.
fn default_restarts(options: &Options, callbacks: &Callbacks) -> Restarts {
    let varies = matches!(options.var_order, VarOrder::FailFirst | VarOrder::Random)
        || options.value_order == ValueOrder::Random;
    if varies && callbacks.brancher.is_none() { Restarts::USUAL } else { Restarts::Never }
}
