//! Solutions, one at a time.

use super::race::{Goal, Race};
use super::{Search, Stats, Stop};
use crate::model::Solution;

/// A lazy iterator over a search's solutions, each once.
///
/// If a limit stops the search, the last item is an `Err` that says so.
#[must_use = "the search runs only as solutions are taken"]
pub struct Solutions<'a> {
    search: Search<'a>,
    race: Race<'a>,
    stopped: bool,
}

impl<'a> Search<'a> {
    /// Every solution, lazily.
    pub fn solutions(self) -> Solutions<'a> {
        Solutions { race: Race::new(&self, Goal::Each), search: self, stopped: false }
    }
}

impl Solutions<'_> {
    /// Renews the limits on time and work, so that the iterator goes on from where it stopped.
    pub fn resume(&mut self) {
        self.race.budget = self.search.options.limits.start(self.race.stats().work());
        self.stopped = false;
    }

    /// The effort so far.
    pub fn stats(&self) -> Stats {
        self.race.stats()
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stopped {
            return None;
        }
        let next = self
            .race
            .timed(|race| race.next_solution(&self.search.options, &mut self.search.callbacks));
        self.stopped = next.is_err();
        next.transpose()
    }
}
