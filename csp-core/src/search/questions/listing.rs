//! Satisfaction and enumeration: a first solution, a second, or all of them lazily.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use self_cell::self_cell;

use super::search::{Limits, Search};
use super::splitting::list_on_threads;
use crate::model::{Model, Solution};
use crate::presolve::Keeps;
use crate::search::answers::{Count, Stats, Uniqueness};
use crate::search::budget::Stop;
use crate::search::options::Options;
use crate::search::problem::Problem;
use crate::search::scheduler::{Progress, Scheduler};
use crate::search::task::Task;
use crate::search::worker::Callbacks;

/// A lazy iterator over a search's solutions, each once.
///
/// If a limit stops the search, the last item is an `Err` that says so.
#[must_use = "the search runs only as solutions are taken"]
pub struct Solutions<'a> {
    running: Running<'a>,
    callbacks: Callbacks<'a>,
    limits: Limits,
    is_stopped: bool,
}

// Propagators borrow from the presolved model, which borrows from the user's.
self_cell! {
    struct Prepared<'a> {
        owner: (Cow<'a, Model>, Options),
        #[covariant]
        dependent: Problem,
    }
}

self_cell! {
    struct Running<'a> {
        owner: Prepared<'a>,
        #[not_covariant]
        dependent: Scheduler,
    }
}

impl<'a> Search<'a> {
    /// A solution; `Ok(None)` if it is proved that there is none.
    pub fn first(&mut self) -> Result<Option<Solution>, Stop> {
        let report = &mut |_: Progress| ControlFlow::Continue(());
        let mut verdict =
            self.session(|model, session, budget| session.satisfy(model, budget, report));
        self.failed = std::mem::take(&mut verdict.core);
        verdict.into_first()
    }

    /// Whether there are no solutions, one, or several.
    pub fn uniqueness(&mut self) -> Uniqueness {
        self.queries(None, None, |scheduler, callbacks| match scheduler.next_solution(callbacks) {
            Err(stop) => Uniqueness::Stopped(None, stop),
            Ok(None) => Uniqueness::None,
            Ok(Some(first)) => match scheduler.next_solution(callbacks) {
                Err(stop) => Uniqueness::Stopped(Some(first), stop),
                Ok(None) => Uniqueness::One(first),
                Ok(Some(second)) => Uniqueness::Several(first, second),
            },
        })
    }

    /// Every solution, lazily.
    pub fn solutions(self) -> Solutions<'a> {
        let Self { model, options, callbacks, limits, .. } = self;
        let budget = limits.start();
        let prepared = Prepared::new((model, options), |(model, options)| {
            Problem::new(model, model, None, Keeps::Solutions, options)
        });
        let running = Running::new(prepared, |prepared| {
            let (model, options) = prepared.borrow_owner();
            Scheduler::new(Task::satisfy(model, options, prepared.borrow_dependent()), budget)
        });
        Solutions { running, callbacks, limits, is_stopped: false }
    }
}

impl Solutions<'_> {
    /// Renews the limits on time and work, so that the iterator goes on from where it stopped. A
    /// [budget](Search::budget) is not renewed.
    pub fn resume(&mut self) {
        self.running.with_dependent_mut(|_, scheduler| scheduler.renew(self.limits.start()));
        self.is_stopped = false;
    }

    /// Counts all the solutions afresh, up to a limit, with the search's tree shared out among its
    /// [threads](Search::threads), and gives one of them. The iterator stays where it is, so a
    /// [work limit](Search::work_limit), which does not apply here, can first tell a hard problem
    /// from an easy one. `None` with one thread, or without a brancher that can
    /// [fork](crate::Brancher::fork).
    pub fn count_on_threads(&mut self, limit: u64) -> Option<(Count, Option<Solution>)> {
        let (budget, any) = (self.limits.start_without_steps(), OnceLock::new());
        let visit = |solution: &mut dyn FnMut() -> Solution| _ = any.get_or_init(solution);
        let count = self.running.with_dependent_mut(|_, scheduler| {
            scheduler.timed(|it| list_on_threads(it, &self.callbacks, &budget, limit, &visit))
        })?;
        Some((count, any.into_inner()))
    }

    /// The effort so far.
    pub fn stats(&self) -> Stats {
        self.running.with_dependent(|_, scheduler| scheduler.stats())
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_stopped {
            return None;
        }
        let Self { running, callbacks, .. } = self;
        let next = running
            .with_dependent_mut(|_, scheduler| scheduler.timed(|it| it.next_solution(callbacks)));
        self.is_stopped = next.is_err();
        next.transpose()
    }
}

const UNLIMITED: &str = "a search with no limits cannot be stopped";

impl Model {
    /// A solution, if there is one.
    pub fn solve(&self) -> Option<Solution> {
        self.search().first().expect(UNLIMITED)
    }

    /// Every solution, lazily.
    pub fn solutions(&self) -> impl Iterator<Item = Solution> {
        self.search().solutions().map(|solution| solution.expect(UNLIMITED))
    }
}
