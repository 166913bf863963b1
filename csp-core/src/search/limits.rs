//! Limits on time and work, and cancellation.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Why a search ended without an answer either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit was reached.
    Time,
    /// The work limit was reached.
    Work,
    /// The search was cancelled.
    Cancelled,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Work => "the work limit was reached",
            Self::Cancelled => "the search was cancelled",
        })
    }
}

impl std::error::Error for Stop {}

/// Stops searches from outside. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this token.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the token has been cancelled.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Default)]
pub(super) struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) work: Option<u64>,
    pub(super) cancel: Option<Cancel>,
}

/// Limits that have started to run.
pub(super) struct Budget {
    deadline: Option<Instant>,
    last_work: u64,
    cancel: Option<Cancel>,
    /// The work at which to look at the clock again.
    next_look: u64,
    last_look: Option<Instant>,
    stride: u64,
}

/// Reading the clock costs about as much as one small propagation. So the work between looks
/// doubles up to this much while they come quickly, and a slow propagator sets it back to one.
const LONGEST_STRIDE: u64 = 32;
const QUICKLY: Duration = Duration::from_micros(200);

impl Limits {
    pub(super) fn start(&self, work_so_far: u64) -> Budget {
        Budget {
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            last_work: self.work.map_or(u64::MAX, |work| work.saturating_add(work_so_far)),
            cancel: self.cancel.clone(),
            next_look: work_so_far,
            last_look: None,
            stride: 1,
        }
    }
}

impl Budget {
    #[inline]
    pub(super) fn check(&mut self, work: u64) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Stop::Cancelled);
        }
        if work < self.next_look { Ok(()) } else { self.look(work) }
    }

    fn look(&mut self, work: u64) -> Result<(), Stop> {
        if work >= self.last_work {
            return Err(Stop::Work);
        }
        let Some(deadline) = self.deadline else {
            self.next_look = self.last_work;
            return Ok(());
        };
        let now = Instant::now();
        if now >= deadline {
            return Err(Stop::Time);
        }
        let came_quickly = self.last_look.replace(now).is_some_and(|last| now - last < QUICKLY);
        self.stride = if came_quickly { LONGEST_STRIDE.min(2 * self.stride) } else { 1 };
        self.next_look = self.last_work.min(work + self.stride);
        Ok(())
    }
}
