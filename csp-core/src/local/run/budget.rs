//! The limits of a run, and the stretch of them that one cooling takes.

use std::time::{Duration, Instant};

use crate::{Cancel, Stop};

pub(super) struct Budget {
    pub(super) start: Instant,
    pub(super) time: Option<Duration>,
    pub(super) work: Option<u64>,
    pub(super) cancel: Cancel,
}

/// From one point of a run to a later one.
#[derive(Clone, Copy)]
pub(super) enum Stretch {
    Work { start: u64, length: u64 },
    Time { start: Instant, length: Duration },
}

/// About a quarter of a second.
const ROUND: u64 = 250_000_000;

impl Budget {
    pub(super) fn check(&self, work: u64) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.work.is_some_and(|limit| work >= limit) {
            Err(Stop::Work)
        } else if self.time_left().is_zero() {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub(super) fn time_left(&self) -> Duration {
        self.time.map_or(Duration::MAX, |limit| limit.saturating_sub(self.start.elapsed()))
    }

    /// The work that is left, or a guess at it.
    pub(super) fn expected_work(&self, done: u64) -> u64 {
        match self.work {
            Some(limit) => limit.saturating_sub(done),
            None => u64::try_from(self.time_left().as_nanos()).unwrap_or(u64::MAX),
        }
    }

    /// One of as many equal parts of what is left as can each be this long; or else all of it.
    pub(super) fn share(&self, done: u64, shortest: u64) -> Stretch {
        let left = self.expected_work(done);
        self.stretch(done, left / (left / shortest).max(1))
    }

    /// The first half of what is left.
    pub(super) fn half(&self, done: u64) -> Stretch {
        self.stretch(done, self.expected_work(done) / 2)
    }

    /// Work is the measure where there is a choice, for it repeats.
    fn stretch(&self, done: u64, length: u64) -> Stretch {
        match self.work {
            Some(_) => Stretch::Work { start: done, length },
            None => Stretch::Time { start: Instant::now(), length: Duration::from_nanos(length) },
        }
    }
}

impl Stretch {
    /// How much of it has passed: 1 or more once it is over.
    pub(super) fn progress(&self, work: u64) -> f64 {
        match *self {
            Self::Work { start, length } => (work - start + 1) as f64 / length as f64,
            Self::Time { start, length } => {
                (start.elapsed().as_secs_f64() + 1e-9) / length.as_secs_f64()
            }
        }
    }

    /// How many rounds to cut it into, for the threads to meet between.
    pub(super) fn rounds(&self) -> u64 {
        match *self {
            Self::Work { length, .. } => length / ROUND + 1,
            Self::Time { length, .. } => (length.as_nanos() / u128::from(ROUND)) as u64 + 1,
        }
    }
}
