//! Exam timetables in which no student has two exams at once, or the reason that there is none.
//!
//! ```
//! use csp_timetable::{Outcome, Problem, Solver};
//!
//! let problem: Problem = r#"
//!     conflicts = [["Maths", "Physics"], ["Physics", "Chemistry"]]
//! "#.parse()?;
//! let Outcome::Solved(timetable) = Solver::new(&problem).solve(2) else { panic!("two will do") };
//! assert!(problem.breaches(&timetable).is_empty());
//! print!("{}", timetable.to_csv(&problem));
//! # Ok::<(), csp_timetable::ReadError>(())
//! ```

mod check;
mod formats;
mod model;
mod problem;
mod solve;
mod timetable;
mod trace;
mod words;

pub use check::Breach;
pub use csp_core::{Cancel, GraphTooLarge, Stop, Strength};
pub use formats::{Loaded, Note, Place, ReadError, Source};
pub use problem::{Exam, Problem, Slot};
pub use solve::{Fewest, Outcome, Reason, Solver};
pub use timetable::Timetable;
pub use trace::{Step, StepKind};
