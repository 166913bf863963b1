//! The ways in which a grid can be seen to have no solution.

use crate::{Cell, Digit, House, Symbols};

/// Why the marks admit no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contradiction {
    /// Two cells that see each other hold the same digit.
    Clash(Cell, Cell, Digit),
    /// A cell has no candidate left.
    NoCandidate(Cell),
    /// A house has no place left for a digit.
    NoPlace(House, Digit),
    /// The grid is full, and breaks a variant's clue that has this cell.
    BrokenClue(Cell),
}

impl Contradiction {
    /// The contradiction as a clause, such as `row 3 has no place left for 7`.
    pub fn text(self, symbols: Symbols) -> String {
        match self {
            Self::Clash(a, b, digit) => {
                format!("{a} and {b} see each other and both hold {}", symbols.write(digit))
            }
            Self::NoCandidate(cell) => format!("{cell} has no candidate left"),
            Self::BrokenClue(cell) => format!("a clue at {cell} is broken"),
            Self::NoPlace(house, digit) => {
                format!("{house} has no place left for {}", symbols.write(digit))
            }
        }
    }
}
