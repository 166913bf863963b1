//! What a search can come to.

use std::fmt;

use csp_core::Stop;

use crate::{Cause, Exam, Timetable};

/// Why a search gave no timetable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsolved {
    /// Proved: there is none.
    Infeasible(Reason),
    /// A limit was reached with no answer either way.
    Unknown(Stop),
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Infeasible(reason) => write!(f, "there is no timetable: {}", reason.text),
            Self::Unknown(stop) => write!(f, "{stop} before a timetable was found"),
        }
    }
}

impl std::error::Error for Unsolved {}

/// The cheapest timetable that was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solved {
    /// The timetable.
    pub timetable: Timetable,
    /// Its cost, counted from scratch by [`Problem::check`](crate::Problem::check).
    pub cost: f64,
    /// Why the search for a better one ended. `None` is a proof: no timetable has fewer
    /// [intruders](crate::Problem::intruders), and none that has as few is cheaper.
    pub stop: Option<Stop>,
    /// Proved: no timetable that has as few intruders costs less than this.
    pub least_cost: f64,
}

/// The shortest timetable that was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FewestSlots {
    /// The timetable, and its cost in that many slots.
    pub solved: Solved,
    /// How many slots it has.
    pub slots: usize,
    /// No timetable has fewer slots than this.
    pub lower_bound: usize,
    /// Why one slot fewer is too few, or why the search for that ended.
    pub proof: Result<Reason, Stop>,
}

/// How a search is getting on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The best timetable so far, and its cost. It has a clash only in a search for the fewest.
    pub best: Option<(&'a Timetable, f64)>,
    /// Whether that is new since the last report.
    pub is_improved: bool,
    /// How much of the limit has been used, from 0 to 1.
    pub fraction: f64,
}

impl Progress<'_> {
    /// Whether the best timetable so far has a clash.
    pub fn has_clashes(&self) -> bool {
        self.best.is_some_and(|(timetable, _)| !timetable.clashing.is_empty())
    }
}

/// Why there is no timetable in some number of slots.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// Exams that cannot be timetabled even by themselves, if the proof names any.
    pub exams: Vec<Exam>,
    /// The reason, in the problem's own names.
    pub text: String,
    /// The demands on those exams that cannot all be met.
    pub causes: Vec<Cause>,
    /// Whether it is proved that without any one of those exams or demands, the rest could be.
    pub is_minimal: bool,
}

impl Reason {
    /// A reason that does not go into its causes.
    pub(super) fn brief(exams: &[Exam], text: String) -> Self {
        Self { exams: exams.to_vec(), text, causes: Vec::new(), is_minimal: false }
    }
}
