//! Time limits that several searches share.

use std::time::{Duration, Instant};

/// When a limit that starts now ends, if it ever does.
pub(crate) fn after(limit: Option<Duration>) -> Option<Instant> {
    Instant::now().checked_add(limit?)
}

/// How long there is until then.
pub(crate) fn time_left(deadline: Option<Instant>) -> Duration {
    deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()))
}
