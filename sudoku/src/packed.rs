//! The form in which a million classic puzzles travel from the reader to the kernel.

use crate::{Grid, Puzzle};

/// Classic 9x9 puzzles that are nothing but their givens, side by side in memory.
///
/// An easy one is solved in about the time that it takes to build, move and drop a [`Puzzle`] and
/// its [`Verdict`](crate::Verdict). [`Reader::in_packed_batches`](crate::Reader::in_packed_batches)
/// and [`Solver::solve_to_lines`](crate::Solver::solve_to_lines) do without both.
#[derive(Clone, Debug, Default)]
pub struct Packed {
    /// The cells of each in reading order: a digit, or 0.
    pub(crate) givens: Vec<[u8; 81]>,
}

impl Packed {
    /// How many puzzles there are.
    pub fn len(&self) -> usize {
        self.givens.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.givens.is_empty()
    }

    /// The puzzles, in order.
    #[inline]
    pub fn puzzles(&self) -> impl ExactSizeIterator<Item = Puzzle> {
        self.givens.iter().map(|&givens| Puzzle::new(Grid::classic(givens)))
    }
}
