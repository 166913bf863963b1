//! Attempts at a puzzle, until one meets the request.
//!
//! Attempt `j` at puzzle `k` has its own random numbers, and puzzle `k` is the first of its
//! attempts that succeeds. So it does not depend on threads, on batches, or on the other puzzles.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use super::demands::Demands;
use super::full_grid::full_grids;
use super::reduction::{Reduction, Terms, usual_work};
use super::{GenerateError, Made, Random, Symmetry, random_for};
use crate::logic::{Level, Strategies};
use crate::relay::in_order;
use crate::solve::{Limits, pursue};
use crate::{Cancel, Puzzle, Shape};

/// So many attempts at once keep the kernel's lanes full.
const SIDE_BY_SIDE: u64 = 128;
/// Above this side, proving that a given is needed takes too long.
const LARGEST_MINIMAL: usize = 16;

/// An endless, numbered series of puzzles of one kind.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    shape: Shape,
    level: Option<Level>,
    strategies: Option<Strategies>,
    needs: Option<String>,
    symmetry: Symmetry,
    minimal: bool,
    seed: u64,
    attempts: Option<u64>,
    time_limit: Option<Duration>,
    cancel: Cancel,
}

impl Generator {
    /// Puzzles of this shape, of any difficulty, from seed 0.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            level: None,
            strategies: None,
            needs: None,
            symmetry: Symmetry::None,
            minimal: false,
            seed: 0,
            attempts: None,
            time_limit: None,
            cancel: Cancel::new(),
        }
    }

    /// Only puzzles at this level, when rated with every built-in strategy and any of your own.
    pub fn level(self, level: impl Into<Option<Level>>) -> Self {
        Self { level: level.into(), ..self }
    }

    /// Only puzzles that these strategies solve alone.
    pub fn strategies(self, strategies: impl Into<Option<Strategies>>) -> Self {
        Self { strategies: strategies.into(), ..self }
    }

    /// Only puzzles whose explanation uses the strategy of this name, and that cannot be solved
    /// by the other chosen [`strategies`](Self::strategies).
    ///
    /// If none were chosen, the easier ones cannot solve it; and this one is its hardest step,
    /// unless a higher [`level`](Self::level) is asked for.
    pub fn needs<'a>(self, name: impl Into<Option<&'a str>>) -> Self {
        Self { needs: name.into().map(String::from), ..self }
    }

    /// Only puzzles whose givens make this pattern.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Whether to make only puzzles that are [minimal](Made::minimal), whatever else is asked.
    pub fn minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// Chooses the series.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up on a puzzle after this many attempts. The default depends on the shape.
    pub fn attempts(self, attempts: impl Into<Option<u64>>) -> Self {
        Self { attempts: attempts.into(), ..self }
    }

    /// Gives up on a puzzle after this long. Above 9x9, one that was asked for no difficulty and
    /// need not be minimal is made all the same, with the givens that it still has.
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Gives up once the token is cancelled, as at a time limit.
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// The puzzle at this place in the series. [`each`](Self::each) makes many much faster.
    pub fn puzzle(&self, number: u64) -> Result<Made, GenerateError> {
        self.rounds(&self.demands()?, vec![number], &Cancel::new()).remove(0)
    }

    /// Makes some puzzles of the series on `threads` threads, and visits them in order, until the
    /// visitor breaks off or a puzzle cannot be made.
    pub fn each(
        &self,
        numbers: Range<u64>,
        threads: usize,
        mut visitor: impl FnMut(&[Made]) -> ControlFlow<()>,
    ) -> Result<(), GenerateError> {
        let demands = self.demands()?;
        let is_quick = self.shape == Shape::CLASSIC && demands.are_none();
        let share = (numbers.end.saturating_sub(numbers.start)).div_ceil(threads.max(1) as u64);
        let size =
            if is_quick && self.time_limit.is_none() { share.clamp(1, SIDE_BY_SIDE) } else { 1 };
        let batches = numbers.clone().step_by(size as usize);
        // Set once no more puzzles are wanted, so that no thread starts on another round.
        let abandoned = Cancel::new();
        let make = |first: u64| {
            let numbers = (first..numbers.end).take(size as usize).collect();
            self.rounds(&demands, numbers, &abandoned)
        };
        let deliver = |results: Vec<Result<Made, GenerateError>>| {
            let error = results.iter().find_map(|result| result.as_ref().err().cloned());
            let made: Vec<_> = results.into_iter().map_while(Result::ok).collect();
            let outcome = match (visitor(&made), error) {
                (ControlFlow::Break(()), _) => Ok(()),
                (_, Some(error)) => Err(error),
                (_, None) => return ControlFlow::Continue(()),
            };
            abandoned.cancel();
            ControlFlow::Break(outcome)
        };
        in_order(batches, threads, make, deliver).break_value().unwrap_or(Ok(()))
    }

    fn demands(&self) -> Result<Demands, GenerateError> {
        if self.minimal && self.shape.size() > LARGEST_MINIMAL {
            let reason = "above 16x16, proving a puzzle minimal takes too long";
            return Err(GenerateError::Refused(reason.into()));
        }
        Demands::new(self.shape, self.level, self.strategies.as_ref(), self.needs.as_deref())
    }

    /// Makes attempts in rounds: first one for each puzzle, then ever more for those that are left.
    fn rounds(
        &self,
        demands: &Demands,
        numbers: Vec<u64>,
        abandoned: &Cancel,
    ) -> Vec<Result<Made, GenerateError>> {
        let limits = Limits {
            cancel: &self.cancel,
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            work: if self.minimal { u64::MAX } else { usual_work(self.shape) },
        };
        let stop = || limits.are_up() || abandoned.is_cancelled();
        let most = self.attempts.unwrap_or_else(|| usual_attempts(self.shape));
        let in_lanes = self.shape == Shape::CLASSIC && !self.is_guided(demands);
        let (mut found, mut tried) = (vec![None; numbers.len()], 0);
        loop {
            let open: Vec<_> = (0..numbers.len()).filter(|&place| found[place].is_none()).collect();
            if open.is_empty() || tried == most || stop() {
                break;
            }
            let room = if in_lanes { SIDE_BY_SIDE.div_ceil(open.len() as u64) } else { 1 };
            let attempts = tried..tried + room.min(3 * tried + 1).min(most - tried);
            tried = attempts.end;
            let (places, mut streams): (Vec<_>, Vec<_>) = (open.iter())
                .flat_map(|&place| attempts.clone().map(move |attempt| (place, attempt)))
                .map(|(place, attempt)| (place, random_for([self.seed, numbers[place], attempt])))
                .unzip();
            for (place, made) in places.into_iter().zip(self.attempt(demands, &mut streams, limits))
            {
                // A small puzzle is unsettled only if it was cut short, and is then not worth having.
                let is_whole = made.settled || self.shape.size() > 9;
                let fits = found[place].is_none() && is_whole && (made.minimal || !self.minimal);
                if fits && demands.are_met(&made.puzzle, &stop) {
                    found[place] = Some(made);
                }
            }
        }
        let error = if stop() { GenerateError::Stopped } else { GenerateError::NotFound(most) };
        found.into_iter().map(|made| made.ok_or_else(|| error.clone())).collect()
    }

    /// Whether to keep each puzzle easy enough while its givens go. Where most attempts are easy
    /// enough anyway, or few are hard enough, it is faster to make many with no such care.
    fn is_guided(&self, demands: &Demands) -> bool {
        let is_strict = self.strategies.is_some() || self.level == Some(Level::Easy);
        let pays = self.shape != Shape::CLASSIC || (is_strict && self.needs.is_none());
        pays && demands.have_ceiling() && !self.minimal
    }

    /// A puzzle from each stream.
    fn attempt(&self, demands: &Demands, streams: &mut [Random], limits: Limits) -> Vec<Made> {
        let allow = |puzzle: &Puzzle| demands.allow(puzzle, &|| limits.are_up());
        let guide = self.is_guided(demands).then_some(&allow as _);
        let terms = Terms { symmetry: self.symmetry, guide, first_only: false, limits };
        let mut reductions: Vec<_> =
            (full_grids(self.shape, streams).into_iter().zip(&mut *streams))
                .map(|(grid, random)| Reduction::new(&grid.clone().into(), grid, terms, random))
                .collect();
        pursue(&mut reductions, limits);
        let mut made: Vec<_> = reductions.into_iter().map(Reduction::finish).collect();

        if self.minimal && self.symmetry != Symmetry::None {
            // No pair can go, but half of one might.
            let terms = Terms { symmetry: Symmetry::None, first_only: true, ..terms };
            let mut checks: Vec<_> = (made.iter().zip(streams))
                .map(|(made, random)| {
                    Reduction::new(&made.puzzle, made.solution.clone(), terms, random)
                })
                .collect();
            pursue(&mut checks, limits);
            for (made, check) in made.iter_mut().zip(checks) {
                made.minimal = !check.removed_any && check.finish().minimal;
            }
        }
        made
    }
}

/// Enough to find all but the rarest kinds, and few enough to end soon if there is no such puzzle.
fn usual_attempts(shape: Shape) -> u64 {
    match shape.size() {
        _ if shape == Shape::CLASSIC => 100_000,
        ..=4 => 1000,
        5..=9 => 3000,
        10..=12 => 100,
        13..=16 => 20,
        _ => 5,
    }
}
