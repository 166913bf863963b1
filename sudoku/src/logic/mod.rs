//! Solving as a person does: one named deduction at a time.
//!
//! A [`Strategy`] looks at the pencil [`Marks`] and returns a [`Step`]. [`Logic`] applies a set of
//! [`Strategies`], easiest first. Hints, explanations and ratings are all that one loop. A [`Coach`]
//! checks the puzzle and the work on it first.
//!
//! ```
//! use csp_sudoku::logic::{Level, Logic, Strategies};
//! use csp_sudoku::{Grid, Puzzle};
//!
//! let values = [1, 0, 0, 0, 0, 0, 1, 2, 0, 1, 0, 3, 4, 0, 0, 0];
//! let puzzle = Puzzle::new(Grid::from_values("2x2".parse()?, &values).unwrap());
//! let strategies = Strategies::all();
//! let logic = Logic::new(&strategies);
//!
//! assert_eq!(logic.rate(&puzzle)?.rating.level(), Level::Easy);
//! for step in logic.explain(&puzzle).steps {
//!     println!("{}: {}", step.strategy(), step.text());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aim;
mod board;
mod coach;
mod drawing;
mod guessing;
mod mistake;
mod paragraphs;
mod patterns;
mod rating;
mod route;
mod scan;
mod solver;
mod statements;
mod step;
mod strategies;
mod strategy;
mod strategy_names;
mod strategy_set;
mod strong_links;
mod words;
mod work;

pub use board::{Candidate, Contradiction, Marks};
pub use coach::{Advice, Coach, Halt, Walkthrough};
pub use drawing::{Drawing, Style};
pub use guessing::Solutions;
pub use mistake::Mistake;
pub use rating::{Level, Rating};
pub use route::Route;
pub use scan::Scan;
pub use solver::{Difficulty, Explanation, Logic, Unsolved};
pub use step::{Draft, Step};
pub use strategy::Strategy;
pub use strategy_names::UnknownStrategy;
pub use strategy_set::Strategies;
pub use words::Words;
pub use work::{Flaw, Work};
