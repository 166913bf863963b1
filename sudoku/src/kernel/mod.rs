//! Classic 9x9, with one whole puzzle in each 32-bit lane of a vector.
//!
//! A [sweep](sweep) propagates in all lanes at once, with shifts and masks and no branch. Between
//! sweeps, scalar code serves only the [lanes](lanes) that have stopped: it guesses, backtracks,
//! or loads the next puzzle. The code is written once, for any vector width, and the instruction
//! set is chosen at run time. Everything under [`run`] is inlined into it, for only there may the
//! compiler use that instruction set.
//!
//! Lanes do not affect each other, so a puzzle gets the same solutions in the same order whatever
//! shares its batch.

mod board;
mod lanes;
mod sweep;

use fearless_simd::{Level, dispatch};

pub(crate) use board::Board;

/// The cells in reading order: a digit, or 0 for an empty cell.
pub(crate) type Cells = [u8; 81];

/// A supply of puzzles, and what to do with their solutions.
pub(crate) trait Jobs {
    /// What the supplier knows a puzzle by.
    type Ticket: Copy;

    /// The next puzzle. After a `None`, it is asked again whenever another puzzle has ended.
    fn next(&mut self) -> Option<(Self::Ticket, &Cells)>;

    /// Takes further candidates from a puzzle that has just been loaded.
    fn restrict(&self, ticket: Self::Ticket, board: &mut Board);

    /// Takes a solution, and says whether to look for another.
    fn solution(&mut self, ticket: Self::Ticket, cells: &Cells) -> bool;

    /// Says whether to go on with a long search. It is asked once in [`GUESSES_BETWEEN_ASKING`].
    fn keep_going(&mut self, ticket: Self::Ticket) -> bool;

    /// Learns that a puzzle has left its lane, and how many guesses it took.
    fn ended(&mut self, ticket: Self::Ticket, guesses: u64);
}

const GUESSES_BETWEEN_ASKING: u64 = 1024;

/// Searches every puzzle to its end, or until `jobs` has had enough of it.
pub(crate) fn run(jobs: &mut impl Jobs) {
    run_at(Level::new(), jobs);
}

fn run_at(level: Level, jobs: &mut impl Jobs) {
    dispatch!(level, simd => lanes::run(simd, jobs));
}

#[cfg(test)]
mod tests;
