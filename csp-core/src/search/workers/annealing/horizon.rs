//! The horizon of a cooling: the part of the budget that its schedule is fitted to.

use std::time::Duration;

use crate::search::budget::Meter;
use crate::search::clock::Stopwatch;
use crate::tuning::search::annealing::ROUND;

/// From one point of a run to a later one.
#[derive(Clone, Copy)]
pub(super) enum Horizon {
    Work { start: u64, length: u64 },
    Time { start: Stopwatch, length: Duration },
}

/// The work that is left, or a guess at it.
pub(super) fn steps_left(meter: &Meter, done: u64) -> u64 {
    let by_time = || u64::try_from(meter.budget.time_left()?.as_nanos()).ok();
    meter.work_left(done).or_else(by_time).unwrap_or(u64::MAX)
}

impl Horizon {
    /// One of as many equal parts of what is left as can each be this long; or else all of it.
    pub(super) fn equal_part(meter: &Meter, done: u64, shortest: u64) -> Self {
        let left = steps_left(meter, done);
        Self::new(meter, done, left / (left / shortest).max(1))
    }

    /// Work is the measure where there is a choice, for it repeats.
    pub(super) fn new(meter: &Meter, done: u64, length: u64) -> Self {
        match (meter.work_left(done), meter.budget.time_left()) {
            (None, Some(_)) => Self::lasting(length),
            _ => Self::Work { start: done, length },
        }
    }

    /// How much of it has passed: 1 or more once it is over.
    pub(super) fn progress(&self, work: u64) -> f64 {
        match *self {
            Self::Work { start, length } => (work - start + 1) as f64 / length as f64,
            Self::Time { start, length } => {
                (start.elapsed().as_secs_f64() + 1e-9) / length.as_secs_f64()
            }
        }
    }

    /// The first of so many equal turns, which last from now until this much has passed.
    pub(super) fn turn(&self, until: f64, turns: u32, work: u64) -> Self {
        let left = (until - self.progress(work)) * self.length() as f64;
        let length = ((left / f64::from(turns)) as u64).max(1);
        match self {
            Self::Work { .. } => Self::Work { start: work, length },
            Self::Time { .. } => Self::lasting(length),
        }
    }

    fn lasting(nanoseconds: u64) -> Self {
        Self::Time { start: Stopwatch::start(), length: Duration::from_nanos(nanoseconds) }
    }

    /// In steps, or a guess at them.
    pub(super) fn length(&self) -> u64 {
        match *self {
            Self::Work { length, .. } => length,
            Self::Time { length, .. } => length.as_nanos() as u64,
        }
    }

    /// How many rounds to cut it into, for the shared state to be seen between.
    pub(super) fn rounds(&self) -> u64 {
        self.length() / ROUND + 1
    }
}
