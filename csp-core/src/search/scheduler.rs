//! The scheduler: runs a portfolio of workers on one question, and checks what they find.
//!
//! The calling thread runs the first lane, with the user's callbacks and the budget. Each further
//! thread runs a lane of its own. They meet only in the shared state.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::answers::Stats;
use super::budget::{Budget, Cancel, Meter, Stop};
use super::clock::Stopwatch;
use super::lane::Lane;
use super::options::Learning;
use super::shared::{Incumbent, Shared};
use super::task::Task;
use super::threads::side_by_side;
use super::worker::{Callbacks, Difficulty, Halt};
use crate::model::Solution;
use crate::terms::Lit;
use crate::tuning::search::scheduler::{ALWAYS_CHECKED, CHECKING_INTERVAL, LISTED_AND_CHECKED};

pub(super) struct Scheduler<'t> {
    task: Task<'t>,
    shared: Shared,
    lane: Lane<'t>,
    /// The solutions that have been listed, and that another worker may find again.
    listed: BTreeSet<Solution>,
    /// The present one, if it has been needed yet: a count needs hardly any.
    found: Option<Solution>,
    /// The time, the solutions handed out, and the effort of the other threads.
    stats: Stats,
}

/// How a search for the best solution stands after a turn.
#[derive(Clone, Copy)]
pub(super) struct Progress<'a> {
    pub(super) best: Option<&'a Incumbent>,
    pub(super) is_improved: bool,
    pub(super) bound: i128,
    pub(super) work: u64,
}

/// Hears of each turn, and may end the search.
pub(super) type Report<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

/// How a search for a first or a best solution ended.
pub(super) struct Verdict {
    pub(super) best: Option<Arc<Incumbent>>,
    /// No solution costs less. It is at most the cost of the best.
    pub(super) bound: i128,
    /// `None` after a proof.
    pub(super) stop: Option<Stop>,
    /// If there is no solution, the assumptions that are to blame.
    pub(super) core: Vec<Lit>,
}

impl Verdict {
    pub(super) fn into_first(self) -> Result<Option<Solution>, Stop> {
        match (self.best, self.stop) {
            (None, Some(stop)) => Err(stop),
            (best, _) => Ok(best.map(|best| best.solution.clone())),
        }
    }
}

impl<'t> Scheduler<'t> {
    pub(super) fn new(task: Task<'t>, budget: Budget) -> Self {
        let shared = Shared::new(if task.objective.is_some() { i128::MIN } else { 0 });
        let lane = Lane::new(task, 0, budget);
        Self { task, shared, lane, listed: BTreeSet::new(), found: None, stats: Stats::default() }
    }

    pub(super) fn stats(&self) -> Stats {
        let mut stats = Stats { solutions: 0, ..self.lane.stats() };
        stats += self.stats;
        stats
    }

    /// Adds the effort that another thread has spent on the same question.
    pub(super) fn credit(&mut self, helper: Stats) {
        self.stats += Stats { solutions: 0, ..helper };
    }

    pub(super) fn task(&self) -> Task<'t> {
        self.task
    }

    pub(super) fn work(&self) -> u64 {
        self.lane.work
    }

    /// Goes on under another budget.
    pub(super) fn renew(&mut self, budget: Budget) {
        self.lane.meter = Meter::new(budget, self.lane.work);
    }

    /// Runs something, and adds its time to the statistics.
    pub(super) fn timed<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let watch = Stopwatch::start();
        let result = run(self);
        self.stats.time += watch.elapsed();
        result
    }

    /// Runs to a solution that has not been listed yet, and says whether there was one.
    pub(super) fn advance(&mut self, callbacks: &mut Callbacks) -> Result<bool, Stop> {
        loop {
            self.found = None;
            match self.lane.run(&self.shared, callbacks) {
                Ok(true) if self.is_repeat() => {}
                Ok(true) => break,
                Ok(false) => return Ok(false),
                Err(Halt::EndOfSlice) => {}
                Err(Halt::Stop(_)) if self.shared.lock().is_exhausted => return Ok(false),
                Err(Halt::Stop(stop)) => return Err(stop),
            }
        }
        if is_sampled(&mut self.stats) {
            let solution = self.solution();
            self.task.verify(self.found.insert(solution));
        }
        Ok(true)
    }

    /// The solution that [`Self::advance`] has come to.
    pub(super) fn solution(&mut self) -> Solution {
        self.found.take().unwrap_or_else(|| self.lane.finder().solution())
    }

    pub(super) fn next_solution(
        &mut self,
        callbacks: &mut Callbacks,
    ) -> Result<Option<Solution>, Stop> {
        if !self.advance(callbacks)? {
            return Ok(None);
        }
        let solution = self.solution();
        if (ALWAYS_CHECKED + 1..=LISTED_AND_CHECKED).contains(&self.stats.solutions) {
            self.task.verify(&solution);
        }
        Ok(Some(solution))
    }

    fn is_repeat(&mut self) -> bool {
        let may_be_found_again =
            self.task.learning == Learning::Auto && self.lane.difficulty != Difficulty::Plentiful;
        if !may_be_found_again && self.lane.started == 1 {
            return false;
        }
        let solution = self.solution();
        let values = match &self.task.options.steering.chosen {
            Some(chosen) => chosen.iter().map(|var| solution.value(var)).collect(),
            None => solution.clone(),
        };
        self.found = Some(solution);
        if may_be_found_again { !self.listed.insert(values) } else { self.listed.contains(&values) }
    }

    /// Has every later query take these literals to hold.
    pub(super) fn establish(&mut self, facts: impl IntoIterator<Item = Lit>) {
        self.lane.query.facts.extend(facts);
    }

    /// How many literals have been established.
    pub(super) fn established(&self) -> usize {
        self.lane.query.facts.len()
    }

    /// Looks for a solution under further assumptions, with all that earlier queries have taught.
    pub(super) fn ask(&mut self, assumptions: Vec<Lit>, callbacks: &mut Callbacks) -> Verdict {
        self.shared = Shared::new(0);
        self.lane.query.assumptions = assumptions;
        self.lane.announce_query();
        self.solve(None, callbacks, &mut |_| ControlFlow::Continue(()))
    }

    /// Searches until the bound meets the best solution, which may be given.
    pub(super) fn solve(
        &mut self,
        start: Option<&Solution>,
        callbacks: &mut Callbacks,
        report: &mut Report,
    ) -> Verdict {
        if let Some(solution) = start.cloned() {
            let cost = self.task.cost(&solution);
            self.shared.lock().offer(Incumbent { solution, cost, values: None });
        }
        let Self { task, ref shared, ref mut lane, ref mut stats, .. } = *self;
        let (over, known) = (&Cancel::new(), shared.lock().cost());
        let helpers = (1..task.lanes as u64).map(|number| move || help(task, number, shared, over));
        let lead = || {
            // Also if a callback panics, for the other threads are waited for.
            let _guard = CancelOnDrop(over);
            lead(task, lane, shared, known, stats, callbacks, report)
        };
        let (verdict, helpers) = side_by_side(lead, helpers);
        helpers.into_iter().for_each(|own| self.credit(own));
        verdict
    }
}

/// Runs the first lane, and reports each solution that is cheaper than the last one `reported`.
fn lead(
    task: Task,
    lane: &mut Lane,
    shared: &Shared,
    mut reported: i128,
    stats: &mut Stats,
    callbacks: &mut Callbacks,
    report: &mut Report,
) -> Verdict {
    let mut is_verified = true;
    loop {
        let stop = lane.improve(shared, callbacks);
        let (best, cost, bound, core) = {
            let state = shared.lock();
            (state.best.clone(), state.cost(), state.bound.min(state.cost()), state.core.clone())
        };
        let is_improved = cost < std::mem::replace(&mut reported, cost);
        let verify = || best.iter().for_each(|best| task.verify(&best.solution));
        if is_improved {
            is_verified = is_sampled(stats);
            is_verified.then(verify);
        }
        let flow = report(Progress { best: best.as_deref(), is_improved, bound, work: lane.work });
        let stop = stop.or(flow.is_break().then_some(Stop::Work)).filter(|_| bound < cost);
        if stop.is_some() || bound == cost {
            (!is_verified).then(verify);
            return Verdict { best, bound, stop, core };
        }
    }
}

fn help(task: Task, number: u64, shared: &Shared, over: &Cancel) -> Stats {
    let mut lane = Lane::new(task, number, Budget::unlimited().cancel_on(over));
    while !shared.lock().is_settled() && lane.improve(shared, &mut Callbacks::default()).is_none() {
    }
    lane.stats()
}

/// Counts a solution, and says whether it is one of those to be checked.
fn is_sampled(stats: &mut Stats) -> bool {
    stats.solutions += 1;
    cfg!(debug_assertions)
        || stats.solutions <= ALWAYS_CHECKED
        || stats.solutions.is_multiple_of(CHECKING_INTERVAL)
}

struct CancelOnDrop<'a>(&'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
