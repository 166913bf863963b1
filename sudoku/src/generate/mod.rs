//! Making puzzles: fill a grid at random, then take givens away while one solution remains.
//!
//! A [`Reducer`] does the second half for a puzzle that you have. A [`Generator`] does both, again
//! and again, until a puzzle is as hard as was asked.
//!
//! ```
//! use csp_sudoku::generate::{Generator, Symmetry};
//! use csp_sudoku::logic::Level;
//! use csp_sudoku::{Shape, Verdict};
//!
//! let generator = Generator::new(Shape::CLASSIC).level(Level::Hard).symmetry(Symmetry::Rotational);
//! let made = generator.seed(7).puzzle(0)?;
//! assert_eq!(made.puzzle.solve(), Verdict::Unique(made.solution));
//! # Ok::<(), csp_sudoku::generate::GenerateError>(())
//! ```

mod attempts;
mod demands;
mod error;
mod full_grid;
mod generator;
mod givens;
mod invent;
mod recipe;
mod reducer;
mod reduction;
mod series;
mod spare_clues;
mod symmetry;

use rand::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus as Random};

pub use error::{GenerateError, ReduceError};
pub use full_grid::full_grid;
pub use generator::Generator;
pub use invent::Family;
pub use recipe::Recipe;
pub use reducer::Reducer;
pub use symmetry::Symmetry;

use crate::{Grid, Puzzle};

/// A puzzle that is proved to have exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Made {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its solution.
    pub solution: Grid,
    /// Whether it is proved that, without any one of its givens, it would have several solutions.
    pub minimal: bool,
    /// Whether every given that is left was shown to be needed: for uniqueness, for the symmetry,
    /// or by the strategies. If not, some question met a limit, and its given was kept.
    pub settled: bool,
}

/// A stream of random numbers of its own for each list of keys.
fn random_for(keys: impl IntoIterator<Item = u64>) -> Random {
    let mix = |state: u64, key: u64| SplitMix64::seed_from_u64(state ^ key).next_u64();
    Random::seed_from_u64(keys.into_iter().fold(0, mix))
}
