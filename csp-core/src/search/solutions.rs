//! Solutions, one at a time.

use super::tree::Tree;
use super::{Search, Stats, Stop};
use crate::model::Solution;

/// A lazy iterator over a search's solutions, each once.
///
/// If a limit stops the search, the last item is an `Err` that says so.
#[must_use = "the search runs only as solutions are taken"]
pub struct Solutions<'a> {
    search: Search<'a>,
    tree: Tree<'a>,
    stopped: bool,
}

impl<'a> Search<'a> {
    /// Every solution, lazily.
    pub fn solutions(self) -> Solutions<'a> {
        Solutions { tree: Tree::new(&self, None), search: self, stopped: false }
    }
}

impl Solutions<'_> {
    /// Renews the limits on time and work, so that the iterator goes on from where it stopped.
    pub fn resume(&mut self) {
        self.tree.budget = self.search.options.limits.start(self.tree.stats.work());
        self.stopped = false;
    }

    /// The effort so far.
    pub fn stats(&self) -> Stats {
        self.tree.stats
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stopped {
            return None;
        }
        let next = self.tree.timed(|tree| tree.next_solution(&mut self.search.callbacks));
        self.stopped = next.is_err();
        next.transpose()
    }
}
