//! Classic 9x9, with one whole puzzle in each 16-bit lane of a vector. `docs/kernel.md` draws it.
//!
//! A [sweep](sweep) propagates in all lanes at once, with no shuffle and no branch. Once enough
//! lanes have stopped, a [guess](guess) is chosen in all of them, the vectors are [turned](turn) to
//! bring each lane's words together, and the [search](search) serves the lanes one by one.
//!
//! The code is written once, for any vector width, and the instruction set is chosen at run time.
//! The compiler may use that set only under `vectorize`, so all that is called there is inlined.
//!
//! A puzzle gets the same solutions in the same order, whatever shares its batch and however many
//! lanes there are.

mod board;
mod guess;
mod lanes;
mod search;
mod sets;
mod sweep;
mod turn;

use fearless_simd::{Level, dispatch};

/// The cells in reading order: a digit, or 0 for an empty cell.
pub(crate) type Cells = [u8; 81];

/// A supply of puzzles, and what to do with their solutions.
pub(crate) trait Jobs {
    /// What the supplier knows a puzzle by.
    type Ticket: Copy + Default;

    /// The next puzzle. After a `None`, it is asked again whenever another puzzle has ended.
    fn next(&mut self) -> Option<(Self::Ticket, &Cells)>;

    /// Takes further candidates from a puzzle that has just been loaded, by calling `exclude` with
    /// a cell and a digit. Both count from 0.
    fn restrict(&self, ticket: Self::Ticket, exclude: impl FnMut(usize, usize));

    /// Whether solutions are only counted, so that neither their cells nor their order matter.
    fn only_counts(&self) -> bool;

    /// Takes a solution, with its cells unless it is only counted. Says whether to look for another.
    fn solution(&mut self, ticket: Self::Ticket, cells: Option<&Cells>) -> bool;

    /// Says whether to go on with a long search. It is asked once in [`GUESSES_BETWEEN_ASKING`].
    fn keep_going(&mut self, ticket: Self::Ticket) -> bool;

    /// Learns that a puzzle has left the lanes, and how many guesses it took.
    fn ended(&mut self, ticket: Self::Ticket, guesses: u64);
}

const GUESSES_BETWEEN_ASKING: u64 = 1024;

/// Searches every puzzle to its end, or until `jobs` has had enough of it.
pub(crate) fn run(jobs: &mut impl Jobs) {
    run_at(Level::new(), jobs);
}

/// The same with a given instruction set. Returns the number of sweeps times the number of lanes.
pub(crate) fn run_at(level: Level, jobs: &mut impl Jobs) -> u64 {
    dispatch!(level, simd => search::run(simd, jobs))
}

#[cfg(test)]
mod tests;
