//! The next step from where a user stands, once their own work has been checked.

use super::solver::Need;
use super::{Logic, Marks, Step, Unsolved};
use crate::{Cell, Digit, Grid, InvalidValue, Puzzle, Symbols};

/// What to tell a user who asks for help.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The easiest next step, found on [`Marks::with_entered`].
    Step(Step),
    /// Their mistakes, in reading order. No step is sound until these are undone.
    Mistakes(Vec<Mistake>),
    /// The grid is already finished.
    Solved,
}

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

impl Logic<'_> {
    /// The easiest step after the puzzle's entered digits and pencil marks.
    ///
    /// Pass the puzzle's only `solution` to have those checked first. Without it they are
    /// trusted, so a wrong one shows only if it has already led to a contradiction.
    ///
    /// # Panics
    /// If the solution is smaller than the puzzle.
    pub fn hint(&self, puzzle: &Puzzle, solution: Option<&Grid>) -> Result<Hint, Unsolved> {
        let mistakes = solution.map_or_else(Vec::new, |solution| mistakes(puzzle, solution));
        if !mistakes.is_empty() {
            return Ok(Hint::Mistakes(mistakes));
        }
        let marks = Marks::with_entered(puzzle);
        if marks.is_solved() {
            return Ok(Hint::Solved);
        }
        self.next_step(&marks, Need::Explained).map(Hint::Step)
    }
}

impl Puzzle {
    /// This grid as a user's work on `original`: its digits, other than the original's givens,
    /// become entered digits. It fails if the two cannot be the same puzzle.
    pub(crate) fn as_work_on(&self, original: &Self) -> Result<Self, InvalidValue> {
        let (shape, progress, symbols) = (self.shape(), self.progress(), self.symbols());
        // A grid on its own does not show a variant's regions.
        let is_alike = shape == original.shape()
            || original.is_variant() && shape.size() == original.shape().size();
        if !is_alike {
            let (size, other) = (shape.size(), original.shape().size());
            let sizes = format!("the grid is {size}x{size}, and the original {other}x{other}");
            return Err(InvalidValue(sizes));
        }
        let mut work = original.with_givens(original.givens().clone()).with_symbols(symbols);
        for cell in shape.cells() {
            let mut marks = original.candidates(cell);
            match (original.givens().get(cell), progress.get(cell)) {
                (Some(given), Some(digit)) if given != digit => {
                    let (digit, given) = (symbols.write(digit), symbols.write(given));
                    return Err(InvalidValue(format!(
                        "{cell} holds {digit}, where the original has a given {given}"
                    )));
                }
                (Some(_), _) => continue,
                (None, Some(digit)) => work.enter(cell, digit),
                (None, None) => marks &= self.candidates(cell),
            }
            if marks != shape.digits() {
                work.restrict(cell, marks);
            }
        }
        Ok(work)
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
