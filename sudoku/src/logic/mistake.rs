//! Where a user's work departs from the solution.

use crate::{Cell, Digit, Grid, Puzzle, Symbols};

/// A place where a user's work departs from the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// They entered this digit, and it is wrong.
    WrongDigit(Cell, Digit),
    /// They rubbed out this candidate, and it is the right one.
    RubbedOut(Cell, Digit),
}

impl Mistake {
    /// The cell that is wrong.
    pub fn cell(self) -> Cell {
        let (Self::WrongDigit(cell, _) | Self::RubbedOut(cell, _)) = self;
        cell
    }

    /// The mistake as a sentence.
    pub fn text(self, symbols: Symbols) -> String {
        match self {
            Self::WrongDigit(cell, digit) => {
                format!("The {} in {cell} is wrong.", symbols.write(digit))
            }
            Self::RubbedOut(cell, digit) => {
                format!("{cell} needs its candidate {} back.", symbols.write(digit))
            }
        }
    }
}

pub(super) fn mistakes(puzzle: &Puzzle, solution: &Grid) -> Vec<Mistake> {
    let progress = puzzle.progress();
    let mistake = |cell| {
        let right = solution.get(cell)?;
        match progress.get(cell) {
            Some(digit) if digit != right => Some(Mistake::WrongDigit(cell, digit)),
            _ if !puzzle.candidates(cell).contains(right) => Some(Mistake::RubbedOut(cell, right)),
            _ => None,
        }
    };
    puzzle.shape().cells().filter_map(mistake).collect()
}
