//! What a search can answer. Each answer keeps "proved" apart from "stopped".

use std::fmt;
use std::time::Duration;

use super::Stop;
use crate::model::Solution;

/// How many solutions there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// All were counted.
    Exactly(u64),
    /// The count reached the number that it was asked to go up to.
    AtLeast(u64),
    /// This many were found before a limit stopped the search.
    Stopped(u64, Stop),
}

/// Whether there are no solutions, one, or several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// Proved: there is none.
    None,
    /// Proved: there is just this one.
    One(Solution),
    /// There are these two, and perhaps more.
    Several(Solution, Solution),
    /// A limit stopped the search, before or after a first solution.
    Stopped(Option<Solution>, Stop),
}

/// The end of a minimisation or maximisation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Optimum {
    /// Proved: there is no solution.
    Infeasible,
    /// Proved: no solution is better than this one.
    Proved(Solution),
    /// A limit stopped the search, with the best solution so far if it found any.
    Stopped(Option<Solution>, Stop),
}

impl Optimum {
    /// The best solution found, proved or not.
    pub fn best(self) -> Option<Solution> {
        match self {
            Self::Infeasible => None,
            Self::Proved(solution) => Some(solution),
            Self::Stopped(best, _) => best,
        }
    }
}

/// A better solution, on the way to the best.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Improvement {
    /// The solution.
    pub solution: Solution,
    /// Its objective.
    pub value: i64,
    /// Proved: no solution has a better objective than this.
    pub bound: i64,
}

/// The effort of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Literals tried: one for each [`Event::Try`](super::Event::Try).
    pub tries: u64,
    /// Conflicts: one for each [`Event::Clash`](super::Event::Clash).
    pub clashes: u64,
    /// Runs of a propagator.
    pub propagations: u64,
    /// Returns to the root.
    pub restarts: u64,
    /// Clauses learned.
    pub learned: u64,
    /// Solutions found.
    pub solutions: u64,
    /// The most tries that were in force at once.
    pub max_depth: usize,
    /// The time spent searching.
    pub time: Duration,
}

impl Stats {
    /// What a work limit counts: tries and propagations.
    pub fn work(&self) -> u64 {
        self.tries + self.propagations
    }
}

/// Totals the effort of several searches.
impl std::ops::AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.tries += other.tries;
        self.clashes += other.clashes;
        self.propagations += other.propagations;
        self.restarts += other.restarts;
        self.learned += other.learned;
        self.solutions += other.solutions;
        self.max_depth = self.max_depth.max(other.max_depth);
        self.time += other.time;
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { tries, clashes, propagations, restarts, max_depth, time, .. } = self;
        write!(f, "tries: {tries}, clashes: {clashes}, propagations: {propagations}, ")?;
        write!(f, "restarts: {restarts}, depth: {max_depth}, time: {time:.2?}")
    }
}
