//! Sudoku at any box size: read it as people write it, solve it, count its solutions, check it.
//!
//! ```
//! use csp_sudoku::{Puzzle, Verdict};
//!
//! let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
//! let Verdict::Unique(solution) = puzzle.solve() else { panic!("not a proper puzzle") };
//! assert_eq!(solution.to_string(), "1243342143122134");
//! # Ok::<(), csp_sudoku::ReadError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | read files and streams, on all cores | [`Reader`] |
//! | solve or count, in batches and with limits | [`Solver`] |
//! | find the clues that conflict, or that are not needed | [`Solver::conflict`], [`Solver::redundancy`] |
//! | check a grid or a move | [`Puzzle::faults`], [`Grid::blockers`], [`Grid::successors`] |
//! | give hints, explanations and ratings | [`logic`] |
//! | add cages, lines and other variant rules, or your own | [`rules`] |
//! | make puzzles | [`generate`] |
//! | add constraints, or watch the search | [`PuzzleModel`] |
//! | follow a search cell by cell, or replay it | [`Puzzle::watch`], [`Replay`] |
//! | draw or print puzzles | [`Puzzle::to_svg`], [`Booklet`] |
//! | build an editor or a game | [`worksheet`] |

mod bits;
mod check;
mod draw;
mod english;
mod formats;
pub mod generate;
mod grid;
mod kernel;
pub mod logic;
mod model;
mod packed;
mod puzzle;
mod relay;
mod rows;
pub mod rules;
mod solve;
mod standing;
mod stream;
mod watch;
pub mod worksheet;

pub use check::Fault;
pub use csp_core::{Cancel, Count, Estimate, Note as ReadError};
pub use draw::{Booklet, BookletEntry};
pub use formats::{
    Notation, ReadOptions, Reader, Ruling, is_link, is_puzzle_text, looks_like_cells,
};
pub use grid::{Cell, Digit, Digits, Grid, House, InvalidValue, Shape, Symbols};
pub use model::{Order, PuzzleModel};
pub use packed::Packed;
pub use puzzle::{Heading, Puzzle, Unread};
pub use rows::Rows;
pub use solve::{Candidates, Conflict, Engine, Redundancy, Solver, Statement, Verdict};
pub use standing::Standing;
pub use watch::{Method, Replay, ReplayLimits, Scene, SearchStep};
