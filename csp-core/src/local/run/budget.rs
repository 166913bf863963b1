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

    /// The work that the limit allows, or a guess at it that is the same on every machine.
    pub(super) fn expected_work(&self) -> Option<u64> {
        let steps = |time: Duration| u64::try_from(time.as_nanos()).unwrap_or(u64::MAX);
        self.work.or(self.time.map(steps))
    }

    /// All that is left. Work is the measure where there is a choice, for it repeats.
    pub(super) fn rest(&self, work: u64) -> Stretch {
        match self.work {
            Some(limit) => Stretch::Work { start: work, length: limit.saturating_sub(work) },
            None => Stretch::Time { start: Instant::now(), length: self.time_left() },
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
