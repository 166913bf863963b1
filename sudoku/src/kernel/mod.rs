//! Classic 9x9, with one whole puzzle in each 16-bit lane of a vector. `docs/kernel.md` draws it.
//!
//! A [sweep] propagates in all lanes at once, with no shuffle and no branch. After every second
//! one, a [guess] is chosen in all lanes, the vectors are [turned](turn) to bring each lane's words
//! together, and the [search] serves the lanes that have stopped, one by one.
//!
//! The code is written once, for any [vector], and the instruction set is chosen at run time.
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
mod vector;

use fearless_simd::{Level, dispatch};

use vector::Portable;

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
    InstructionSet::best().run(jobs);
}

/// Vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    Portable(Level),
    #[cfg(target_arch = "x86_64")]
    Skylake(vector::Skylake),
    #[cfg(target_arch = "x86_64")]
    IceLake(vector::IceLake),
}

impl InstructionSet {
    fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(zero) = vector::IceLake::zero() {
            return Self::IceLake(zero);
        } else if let Some(zero) = vector::Skylake::zero() {
            return Self::Skylake(zero);
        }
        Self::Portable(Level::new())
    }

    /// Each one by name, for tests and benchmarks.
    #[allow(dead_code)]
    pub(crate) fn all() -> Vec<(&'static str, Self)> {
        #[cfg(target_arch = "x86_64")]
        let better = [
            ("SSE4.2", Level::new().as_sse4_2().map(Level::Sse4_2).map(Self::Portable)),
            ("AVX2", Level::new().as_avx2().map(Level::Avx2).map(Self::Portable)),
            ("Skylake", vector::Skylake::zero().map(Self::Skylake)),
            ("AVX-512", vector::IceLake::zero().map(Self::IceLake)),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let better = [("best", Some(Self::best()))];
        let all = [("baseline", Some(Self::Portable(Level::baseline())))].into_iter().chain(better);
        all.filter_map(|(name, set)| Some((name, set?))).collect()
    }

    /// As [`run`]. Returns the number of sweeps times the number of lanes.
    pub(crate) fn run(self, jobs: &mut impl Jobs) -> u64 {
        match self {
            Self::Portable(level) => {
                dispatch!(level, simd => search::run(Portable::zero(simd), jobs))
            }
            #[cfg(target_arch = "x86_64")]
            Self::Skylake(zero) => search::run(zero, jobs),
            #[cfg(target_arch = "x86_64")]
            Self::IceLake(zero) => search::run(zero, jobs),
        }
    }
}

#[cfg(test)]
mod tests;
