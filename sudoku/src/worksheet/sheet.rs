//! A puzzle as it was set, kept apart from what its player has written.

use csp_core::LeanSort;

use crate::rules::{Clue, Extent, kinds::region::REGION};
use crate::{Cell, Digits, Grid, InvalidValue, Notation, Puzzle, Shape};

/// A puzzle with built-in rules, and its player's digits and pencil marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worksheet {
    /// With no entered digit, and its rules in the order of its TOML.
    pub(super) puzzle: Puzzle,
    pub(super) entered: Grid,
    /// For each cell.
    pub(super) marks: Vec<Digits>,
}

impl Worksheet {
    /// The entered digits and a saved game's marks become the player's. It fails if TOML cannot hold
    /// the puzzle.
    pub fn new(puzzle: &Puzzle) -> Result<Self, InvalidValue> {
        let shape = puzzle.shape();
        if puzzle.write(Notation::Toml).is_none() {
            return Err(InvalidValue("this puzzle has a rule that cannot be written down".into()));
        }
        let mut entered = Grid::empty(shape);
        puzzle.entered().iter().for_each(|&(cell, digit)| entered.set(cell, Some(digit)));
        let own =
            |cell| Some(puzzle.pencil_marks(cell)).filter(|&it| it != puzzle.candidates(cell));
        let marks = shape.cells().map(|cell| own(cell).unwrap_or(Digits::NONE)).collect();
        let givens = puzzle.givens().clone();
        let mut set = rebuilt(puzzle, givens, puzzle.clues().cloned().collect(), &[])?;
        set.annotate(puzzle.unread().to_vec(), puzzle.stored_solution().cloned());
        Ok(Self { puzzle: set, entered, marks })
    }

    /// An empty grid with the usual boxes for its size, or with none if it can have none.
    pub fn blank(size: usize) -> Result<Self, InvalidValue> {
        let plain = Shape::without_boxes(size)?;
        Self::new(&Grid::empty(Shape::for_size(size).unwrap_or(plain)).into())
    }

    /// The puzzle as it was set.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The digits that the player entered.
    pub fn entered(&self) -> &Grid {
        &self.entered
    }

    /// The player's pencil marks in a cell. They stay under an entered digit.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn marks(&self, cell: Cell) -> Digits {
        self.marks[self.puzzle.shape().index(cell)]
    }

    /// The digits that the setter restricts a cell to: none, if it is free or holds a given.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn allowed(&self, cell: Cell) -> Digits {
        let digits = self.puzzle.candidates(cell);
        let is_free = digits == self.puzzle.shape().digits();
        if is_free || self.puzzle.givens().get(cell).is_some() { Digits::NONE } else { digits }
    }

    /// The puzzle with the player's digits entered, to ask for its [faults](Puzzle::faults).
    pub fn played(&self) -> Puzzle {
        let mut played = self.puzzle.clone();
        self.entered.filled().for_each(|(cell, digit)| played.enter(cell, digit));
        played
    }

    /// The puzzle as it was set, as a TOML document with its heading.
    pub fn to_toml(&self) -> String {
        let body = self.puzzle.write(Notation::Toml).expect("a worksheet holds no other puzzle");
        self.puzzle.heading().to_toml() + &body
    }
}

/// A puzzle with other givens and rules, and with no restriction on the `freed` cells. It forgets its
/// stored solution, which was that of another puzzle.
pub(super) fn rebuilt(
    old: &Puzzle,
    givens: Grid,
    mut clues: Vec<Clue>,
    freed: &[Cell],
) -> Result<Puzzle, InvalidValue> {
    let (shape, unmarked) = (givens.shape(), Puzzle::new(old.givens().clone()));
    let mut puzzle = Puzzle::new(givens).with_symbols(old.symbols());
    for cell in shape.cells().filter(|cell| !freed.contains(cell)) {
        if old.candidates(cell) != unmarked.candidates(cell) {
            puzzle.restrict(cell, old.candidates(cell));
        }
    }
    // Regions come before the rules that speak of them.
    clues.sort_lean_by_key(|clue| match clue.kind.extent {
        _ if clue.kind == &REGION => (0, clue.cells.first().copied()),
        Extent::Grid => (1, None),
        _ => (2, None),
    });
    clues.dedup_by(|a, b| a.kind.extent == Extent::Grid && a == b);
    clues.into_iter().try_for_each(|clue| puzzle.add(clue))?;
    puzzle.set_heading(old.heading().clone());
    puzzle.annotate(old.unread().to_vec(), None);
    Ok(puzzle)
}
