//! The order of the work: a listing, which is quickest where solutions are few, and then a query for
//! each gap between the values that are settled. Either moves to all threads once it proves long.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::steering::Steered;
use super::supports::Supports;
use crate::model::Solution;
use crate::search::answers::{Count, PossibleValues};
use crate::search::budget::{Budget, Stop};
use crate::search::observer::Brancher;
use crate::search::questions::splitting::{forks, list_on_threads};
use crate::search::scheduler::Scheduler;
use crate::search::threads::side_by_side;
use crate::search::worker::Callbacks;
use crate::tuning::search::probing::{FEW_SOLUTIONS, FIRST_EFFORT, GROWTH};
use crate::tuning::search::splitting::OPENING;

pub(super) type Listener<'a> = dyn FnMut(&PossibleValues) + 'a;

pub(super) struct Survey<'a> {
    supports: Mutex<Supports<'a>>,
    /// The views that no thread has in hand, by their places, each with the effort of its next turn.
    turns: Mutex<VecDeque<(usize, u64)>>,
    budget: &'a Budget,
}

impl<'a> Survey<'a> {
    pub(super) fn new(supports: Supports<'a>, budget: &'a Budget) -> Self {
        let turns = (0..supports.views.len()).map(|place| (place, FIRST_EFFORT)).collect();
        Self { supports: Mutex::new(supports), turns: Mutex::new(turns), budget }
    }

    pub(super) fn supports(&self) -> MutexGuard<'_, Supports<'a>> {
        self.supports.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn turns(&self) -> MutexGuard<'_, VecDeque<(usize, u64)>> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn run(
        &self,
        scheduler: &mut Scheduler,
        callbacks: &mut Callbacks,
        mut listener: Option<&mut Listener>,
    ) -> Result<(), Stop> {
        let mut told = 0;
        let tell = &mut || {
            let mut supports = self.supports();
            let before = std::mem::replace(&mut told, supports.progress());
            let is_news = before < told;
            if let Some(listener) = listener.as_mut().filter(|_| is_news) {
                let so_far = supports.answer(false, None);
                drop(supports);
                listener(&so_far);
            }
        };
        if self.list(scheduler, callbacks, tell)? {
            return Ok(());
        }
        self.probe_until(OPENING, scheduler, callbacks, tell)?;
        let task = scheduler.task();
        let others = forks(task, callbacks, self.budget).into_iter().take(self.turns().len());
        let helpers = others.map(|brancher| {
            move || {
                let brancher = brancher.map(|it| it as Box<dyn Brancher>);
                let callbacks = &mut Callbacks { brancher, observer: None };
                let mut own = Scheduler::new(task, self.budget.clone());
                (self.probe_until(u64::MAX, &mut own, callbacks, &mut || {}), own.stats())
            }
        });
        let (outcome, helpers) =
            side_by_side(|| self.probe_until(u64::MAX, scheduler, callbacks, tell), helpers);
        helpers.into_iter().fold(outcome, |outcome, (own, stats)| {
            scheduler.credit(stats);
            outcome.and(own)
        })
    }

    /// Lists some solutions, and says whether they were all. The first is that of this thread's own
    /// search, however many others there are.
    fn list(
        &self,
        scheduler: &mut Scheduler,
        callbacks: &mut Callbacks,
        tell: &mut dyn FnMut(),
    ) -> Result<bool, Stop> {
        // Under a limit, a listing that cannot end must leave something for the queries.
        let budget = self.budget.share(0.5);
        scheduler.renew(budget.work_limit(OPENING));
        let (mut listed, mut on_threads, any) = (0, None, OnceLock::new());
        loop {
            let is_enough = match on_threads {
                Some(_) => self.supports().first.is_some(),
                None => listed == FEW_SOLUTIONS || self.supports().are_most_supported(),
            };
            if is_enough {
                return Ok(matches!(on_threads, Some(Count::Exactly(_))));
            }
            match scheduler.advance(callbacks) {
                Ok(true) => {
                    let (solution, mut supports) = (scheduler.solution(), self.supports());
                    supports.note(&solution);
                    supports.first.get_or_insert(solution);
                    listed += 1;
                }
                Ok(false) => return Ok(true),
                Err(_) if budget.check().is_err() => {
                    let mut supports = self.supports();
                    supports.first = supports.first.take().or(any.into_inner());
                    return self.budget.check().map(|()| false);
                }
                Err(_) => {
                    let visit = |solution: &mut dyn FnMut() -> Solution| {
                        let solution = solution();
                        self.supports().note(&solution);
                        _ = any.set(solution);
                    };
                    on_threads =
                        list_on_threads(scheduler, callbacks, &budget, FEW_SOLUTIONS, &visit);
                    if let Some(Count::Exactly(0 | 1)) = on_threads {
                        self.supports().first = any.into_inner();
                        return Ok(true);
                    }
                    scheduler.renew(budget.clone());
                }
            }
            tell();
        }
    }

    /// Takes turns at the views until none is left, or the scheduler has done so much work. Under a
    /// limit a turn is short, so that one hard query does not leave all the others open.
    fn probe_until(
        &self,
        work: u64,
        scheduler: &mut Scheduler,
        callbacks: &mut Callbacks,
        tell: &mut dyn FnMut(),
    ) -> Result<(), Stop> {
        let budget = self.budget;
        let is_limited = budget.time_left().is_some() || budget.work_left().is_some();
        while scheduler.work() < work {
            let Some((place, effort)) = self.turns().pop_front() else { break };
            scheduler.renew(if is_limited { budget.effort(effort) } else { budget.clone() });
            if self.probe(place, scheduler, callbacks, tell).is_err() {
                budget.check()?;
                self.turns().push_back((place, effort.saturating_mul(GROWTH)));
            }
        }
        Ok(())
    }

    /// Asks for a solution in each gap between a view's settled values, from the lowest up.
    fn probe(
        &self,
        place: usize,
        scheduler: &mut Scheduler,
        callbacks: &mut Callbacks,
        tell: &mut dyn FnMut(),
    ) -> Result<(), Stop> {
        loop {
            let mut supports = self.supports();
            let Some((from, to)) = supports.next_gap(place) else { return Ok(()) };
            scheduler.establish(supports.facts[scheduler.established()..].iter().copied());
            let view = supports.views[place];
            let brancher = callbacks.brancher.as_deref_mut().map(|brancher| {
                Box::new(Steered { brancher, wanted: supports.wanted(), conflicts: 0 }) as Box<_>
            });
            drop(supports);
            let observer = callbacks.observer.as_deref_mut().map(|it| Box::new(it) as Box<_>);
            let gap = vec![view.at_least(from), view.at_most(to)];
            let answer = scheduler.ask(gap, &mut Callbacks { brancher, observer }).into_first()?;
            let mut supports = self.supports();
            match answer {
                Some(solution) => {
                    supports.note(&solution);
                    supports.first.get_or_insert(solution);
                }
                None => supports.refute(place, (from, to)),
            }
            drop(supports);
            tell();
        }
    }
}
