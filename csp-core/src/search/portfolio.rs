//! One question on several threads.
//!
//! The calling thread runs the usual search, with the user's callbacks. Each other thread runs a
//! learner with its own seed and mix of styles. Between turns they trade, through one board, the
//! best solution and the bounds that they have proved. The first to finish ends them all.

use std::sync::Mutex;
use std::thread;

use super::learning::Learner;
use super::race::{Race, TURN};
use super::shift::{Halt, Shift};
use super::{Callbacks, Cancel, Options, Stats, Stop};
use crate::model::Model;
use crate::terms::{Lit, View};

/// What the threads share. Every fact holds in all solutions better than `best`.
#[derive(Default)]
struct Board {
    /// The objective, and the values of all variables, of the best solution so far.
    best: Option<(i64, Vec<i64>)>,
    facts: Vec<Lit>,
    /// Set once the search is complete, to the assumptions that stood in its way.
    finished: Option<Vec<Lit>>,
}

/// A question for a solution, or for the one with the least sum of some terms.
pub(super) struct Portfolio<'a> {
    model: &'a Model,
    options: &'a Options,
    minimize: Option<&'a [View]>,
    board: Mutex<Board>,
}

/// What one thread has seen of the board.
#[derive(Default)]
struct Seen {
    cost: Option<i64>,
    facts: usize,
}

impl<'a> Portfolio<'a> {
    pub(super) fn new(
        model: &'a Model,
        options: &'a Options,
        minimize: Option<&'a [View]>,
    ) -> Self {
        Self { model, options, minimize, board: Mutex::default() }
    }

    /// Searches until it is complete, and returns the failed assumptions. `report` gets each
    /// better solution's values, and a lower bound.
    pub(super) fn run(
        &self,
        race: &mut Race,
        callbacks: &mut Callbacks,
        mut report: impl FnMut(&mut Callbacks, &[i64], Option<i64>),
    ) -> Result<Vec<Lit>, Stop> {
        let over = Cancel::new();
        thread::scope(|scope| {
            let seats = 1..self.options.threads as u64;
            // If the system has no more threads to give, fewer will do.
            let helpers: Vec<_> = seats
                .map_while(|seat| {
                    let over = over.clone();
                    thread::Builder::new().spawn_scoped(scope, move || self.help(seat, over)).ok()
                })
                .collect();
            // Also if a callback panics, for the scope waits for every thread.
            let guard = CancelOnDrop(&over);
            let outcome = self.lead(race, callbacks, &mut report);
            drop(guard);
            for helper in helpers {
                race.retired +=
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            outcome
        })
    }

    fn lead(
        &self,
        race: &mut Race,
        callbacks: &mut Callbacks,
        report: &mut impl FnMut(&mut Callbacks, &[i64], Option<i64>),
    ) -> Result<Vec<Lit>, Stop> {
        let (mut seen, mut reported) = (Seen::default(), None);
        loop {
            let outcome = race.take_turn(self.options, callbacks);
            match outcome {
                Ok(true) => self.post(race.domains().minima(), &mut seen),
                Ok(false) => self.finish(race.failed_assumptions(self.options)),
                Err(_) => {}
            }
            if let Some(learner) = race.learner.as_mut().filter(|_| self.options.threads > 1) {
                let mut shift =
                    Shift { callbacks, budget: &mut race.budget, others_work: 0, until: 0 };
                self.trade(learner, &mut seen, &mut shift);
            }
            let (news, finished) = {
                let board = self.board();
                (
                    board.best.as_ref().filter(|best| Some(best.0) != reported).cloned(),
                    board.finished.clone(),
                )
            };
            if let Some((cost, values)) = news {
                reported = Some(cost);
                report(callbacks, &values, race.lower_bound());
            }
            match (finished, outcome) {
                (Some(failed), _) => return Ok(failed),
                (None, Err(Halt::Stop(stop))) => return Err(stop),
                _ => {}
            }
        }
    }

    fn help(&self, seat: u64, over: Cancel) -> Stats {
        let mut learner = Learner::new(self.model, self.options, self.minimize, &[], seat);
        let (callbacks, mut seen) = (&mut Callbacks::default(), Seen::default());
        let budget = &mut super::Limits { cancel: Some(over), ..Default::default() }.start(0);
        loop {
            let mut shift =
                Shift { callbacks, budget, others_work: 0, until: learner.effort() + TURN };
            self.trade(&mut learner, &mut seen, &mut shift);
            match learner.advance(&mut shift) {
                Ok(true) => self.post(learner.domains().minima(), &mut seen),
                Ok(false) => self.finish(learner.failed.clone()),
                Err(Halt::EndOfShift) => {}
                Err(Halt::Stop(_)) => break,
            }
            if self.board().finished.is_some() {
                break;
            }
        }
        Stats { solutions: 0, ..learner.stats() }
    }

    fn post(&self, values: Vec<i64>, seen: &mut Seen) {
        let terms = self.minimize.unwrap_or_default();
        let cost =
            terms.iter().map(|term| i128::from(term.image(values[term.var.slot()]))).sum::<i128>()
                as i64;
        seen.cost = Some(cost);
        let mut board = self.board();
        if board.best.as_ref().is_none_or(|best| cost < best.0) {
            board.best = Some((cost, values));
        }
        if self.minimize.is_none() {
            board.finished = Some(Vec::new());
        }
    }

    fn finish(&self, failed: Vec<Lit>) {
        self.board().finished.get_or_insert(failed);
    }

    fn trade(&self, learner: &mut Learner, seen: &mut Seen, shift: &mut Shift) {
        let mut board = self.board();
        if let Some((cost, values)) = board.best.as_ref().filter(|best| Some(best.0) != seen.cost) {
            seen.cost = Some(*cost);
            learner.adopt(values.clone(), shift);
        }
        let own = learner.trade_facts(&board.facts[seen.facts..]);
        board.facts.extend(own);
        seen.facts = board.facts.len();
    }

    fn board(&self) -> std::sync::MutexGuard<'_, Board> {
        self.board.lock().expect("another thread of the search has panicked")
    }
}

struct CancelOnDrop<'a>(&'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
