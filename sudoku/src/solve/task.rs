//! What is wanted of a batch's puzzles, and how far each has got. Every engine reports here.

use std::ops::ControlFlow;

use csp_core::{Count, Stop};

use super::Verdict;
use crate::{Grid, Puzzle};

/// One puzzle's search.
pub(super) struct Task<'a> {
    pub puzzle: &'a Puzzle,
    /// The puzzle's place in its batch.
    pub index: usize,
    pub found: u64,
    pub stop: Option<Stop>,
    /// Whether it is known that a second solution will follow the first.
    has_another: bool,
}

/// What is wanted of each puzzle.
pub(super) struct Goal<'a> {
    /// Stop at this many solutions.
    pub limit: u64,
    pub wanted: Wanted<'a>,
}

pub(super) enum Wanted<'a> {
    Number,
    /// Each puzzle's first solution. Until [`Task::settle`] every verdict is `Unique`, at first with
    /// a blank 9x9 grid for the kernel to fill.
    First(&'a mut [Verdict]),
    /// Every solution, for a visitor that may cancel the rest.
    Each(&'a mut dyn FnMut(&Grid) -> ControlFlow<()>),
}

impl Goal<'_> {
    /// Whether a search in any order can answer it: a count, or that there is just one solution.
    pub fn ignores_order(&self) -> bool {
        match self.wanted {
            Wanted::Number => true,
            Wanted::First(_) => self.limit > 1,
            Wanted::Each(_) => false,
        }
    }
}

impl<'a> Task<'a> {
    pub fn for_each(puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Self> {
        let task =
            |(index, puzzle)| Self { puzzle, index, found: 0, stop: None, has_another: false };
        puzzles.into_iter().enumerate().map(task).collect()
    }

    /// Takes a solution, and says whether to look for another.
    pub fn accept(&mut self, solution: Grid, goal: &mut Goal) -> bool {
        match &mut goal.wanted {
            Wanted::First(verdicts) if self.found == 0 => {
                verdicts[self.index] = Verdict::Unique(solution);
            }
            Wanted::Each(visit) => {
                self.stop = visit(&solution).is_break().then_some(Stop::Cancelled)
            }
            _ => {}
        }
        self.found += u64::from(self.has_another);
        self.tally(goal)
    }

    /// Takes the outcome of another search, in any order, and says whether that is the answer. It is
    /// not while there are several solutions and the task's own search has yet to say which is first.
    pub fn accept_count(&mut self, count: Count, any: Option<Grid>, goal: &mut Goal) -> bool {
        let (Count::Exactly(found) | Count::AtLeast(found) | Count::Stopped(found, _)) = count;
        if let Count::Stopped(_, stop) = count {
            self.stop = Some(stop);
        }
        if self.found == 0 && found > 1 && matches!(goal.wanted, Wanted::First(_)) {
            self.has_another = true;
            return false;
        }
        if let Some(solution) = any.filter(|_| self.found == 0) {
            self.accept(solution, goal);
        }
        self.found = self.found.max(found);
        true
    }

    /// Counts a solution, and says whether to look for another.
    #[inline]
    pub fn tally(&mut self, goal: &Goal) -> bool {
        self.found += 1;
        self.found < goal.limit && self.stop.is_none()
    }

    /// Corrects the verdict of a search that has ended. The usual one is left where it lies.
    #[inline]
    pub fn settle(&self, verdict: &mut Verdict, first_only: bool) {
        if self.found == 1 && self.stop.is_none() && !first_only {
            return;
        }
        let first = match std::mem::replace(verdict, Verdict::None) {
            Verdict::Unique(grid) if self.found > 0 => Some(grid),
            _ => None,
        };
        *verdict = match first {
            _ if self.stop.is_some() => Verdict::Unknown(first),
            None => Verdict::None,
            Some(grid) if first_only => Verdict::Solved(grid),
            Some(grid) => Verdict::Multiple(grid),
        };
    }

    pub fn count(&self, limit: u64) -> Count {
        match self.stop {
            Some(stop) => Count::Stopped(self.found, stop),
            None if self.found == limit => Count::AtLeast(limit),
            None => Count::Exactly(self.found),
        }
    }
}
