//! Variant rules: cages, lines, dots, clues outside the grid, and rules for the whole of it.
//!
//! A [`Rule`] posts constraints, words a breach, and returns shapes to draw. Solving, checking,
//! hints and generating all follow from what it posts, so a rule of your own has them too.
//!
//! ```
//! use csp_sudoku::{Cell, Grid, Puzzle, Verdict, rules};
//!
//! let mut puzzle = Puzzle::new(Grid::empty("2x2".parse()?));
//! puzzle.add(rules::diagonals())?;
//! puzzle.add(rules::thermo(Cell::list("r1c1 r1c2 r1c3 r1c4")?))?;
//! puzzle.add(rules::cage(Cell::list("r2c1 r3c1")?, 7))?;
//! let Verdict::Unique(solution) = puzzle.solve() else { panic!("not a proper puzzle") };
//! assert_eq!(solution.to_string(), "1234341243212143");
//! # Ok::<(), csp_sudoku::InvalidValue>(())
//! ```

mod adjacency;
mod catalogue;
mod clue;
pub(crate) mod digit_sets;
pub(crate) mod kinds;
mod machine;
mod marks;
mod names;
mod pattern;
mod schema;
mod typed;
mod values;

pub use catalogue::{Field, RuleKind};
pub use clue::Clue;
pub(crate) use clue::{Kind, Value};
pub use kinds::constructors::*;
pub(crate) use machine::BREAK;
pub use names::RuleNames;
pub(crate) use names::suggestion;
pub use schema::Extent;
pub(crate) use schema::{Exchange, Holds, Key};

pub use crate::puzzle::{Colour, Figure, Point, Poster, Rule};
