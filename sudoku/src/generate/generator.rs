//! A request for puzzles, and the threads that meet it.

use std::ops::{ControlFlow, Range};
use std::time::Duration;

use super::attempts::{Attempts, SIDE_BY_SIDE};
use super::demands::Demands;
use super::invent::{Family, Variant};
use super::{GenerateError, Made, Symmetry};
use crate::deadline;
use crate::logic::{Level, Strategies};
use crate::relay::in_order;
use crate::rules::Rule;
use crate::solve::Limits;
use crate::{Cancel, Shape};

/// Above this side, proving that a given is needed takes too long.
const LARGEST_MINIMAL: usize = 16;

/// An endless, numbered series of puzzles of one kind.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    pub(super) shape: Shape,
    pub(super) variant: Variant,
    pub(super) level: Option<Level>,
    pub(super) strategies: Option<Strategies>,
    pub(super) needs: Option<String>,
    pub(super) symmetry: Symmetry,
    pub(super) minimal: bool,
    pub(super) seed: u64,
    pub(super) attempts: Option<u64>,
    pub(super) time_limit: Option<Duration>,
    pub(super) cancel: Cancel,
}

impl Generator {
    /// Puzzles of this shape, of any difficulty, from seed 0.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            variant: Variant::default(),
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

    /// Gives every puzzle this rule. One that says that all dots are given, or all Xs and Vs, has
    /// those made up too.
    pub fn rule(mut self, rule: impl Rule) -> Self {
        self.variant.rules.push(std::sync::Arc::new(rule));
        self
    }

    /// Gives each puzzle clues of this kind, made up to fit its solution.
    pub fn clues(mut self, family: Family) -> Self {
        self.variant.families.push(family);
        self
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
        Attempts::new(self, &self.demands()?).make(&[number], &Cancel::new()).remove(0)
    }

    /// Makes some puzzles of the series on `threads` threads, and visits them in order, until the
    /// visitor breaks off or a puzzle cannot be made.
    pub fn each(
        &self,
        numbers: Range<u64>,
        threads: usize,
        mut visitor: impl FnMut(&[Made]) -> ControlFlow<()> + Send,
    ) -> Result<(), GenerateError> {
        let demands = self.demands()?;
        let is_quick = self.is_classic() && demands.are_none();
        let share = (numbers.end.saturating_sub(numbers.start)).div_ceil(threads.max(1) as u64);
        let size =
            if is_quick && self.time_limit.is_none() { share.clamp(1, SIDE_BY_SIDE) } else { 1 };
        let batches = numbers.clone().step_by(size as usize);
        // Set once no more puzzles are wanted, so that no thread starts on another round.
        let abandoned = Cancel::new();
        let make = |first: u64| {
            let numbers: Vec<_> = (first..numbers.end).take(size as usize).collect();
            Attempts::new(self, &demands).make(&numbers, &abandoned)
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

    pub(super) fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC && self.variant.is_plain()
    }

    fn demands(&self) -> Result<Demands, GenerateError> {
        if self.minimal && self.shape.size() > LARGEST_MINIMAL {
            let reason = "above 16x16, proving a puzzle minimal takes too long";
            return Err(GenerateError::Refused(reason.into()));
        }
        let (all, is_plain) = (Strategies::all(), self.variant.is_plain());
        match self.needs.as_deref().and_then(|name| all.get(name).ok()) {
            Some(needed) if is_plain && needed.needs_rules() => {
                let reason = format!("only a variant can need {}: add --rules", needed.name());
                return Err(GenerateError::Refused(reason));
            }
            Some(needed) if !is_plain && needed.needs_uniqueness() => {
                let reason = format!("{} is not sound under a variant's rules", needed.name());
                return Err(GenerateError::Refused(reason));
            }
            _ => {}
        }
        if !is_plain {
            let deadline = deadline::after(self.time_limit);
            let limits = Limits { cancel: &self.cancel, deadline, work: u64::MAX };
            self.variant.check(self.shape, limits)?;
        }
        Demands::new(self.shape, self.level, self.strategies.as_ref(), self.needs.as_deref())
    }
}
