//! Whether a grid or a move is legal, and if not, which cells are to blame. Nothing here searches:
//! a legal grid may still have no solution.

use crate::{Cell, Digit, Digits, Grid, House, Puzzle, Symbols};

/// Something that rules a grid out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A house holds a digit more than once.
    Clash {
        /// The house.
        house: House,
        /// The digit.
        digit: Digit,
        /// The cells of the house that hold it.
        cells: Vec<Cell>,
    },
    /// No digit fits this empty cell.
    NoDigitLeft(Cell),
}

impl Fault {
    /// The fault in words, such as "row 1 has 7 at r1c1 and r1c4".
    pub fn text(&self, symbols: Symbols) -> String {
        match self {
            Self::Clash { house, digit, cells } => {
                format!("{house} has {} at {}", symbols.write(*digit), Cell::listed(cells))
            }
            Self::NoDigitLeft(cell) => format!("{cell} has no digit left"),
        }
    }

    /// The cells to blame.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Clash { cells, .. } => cells,
            Self::NoDigitLeft(cell) => std::slice::from_ref(cell),
        }
    }
}

impl Grid {
    /// The other cells that hold this digit and share a house with this cell, in reading order.
    pub fn blockers(&self, cell: Cell, digit: Digit) -> Vec<Cell> {
        let mut cells: Vec<_> =
            self.shape().peers(cell).filter(|&peer| self.get(peer) == Some(digit)).collect();
        cells.sort_unstable();
        cells
    }

    /// The digits that no other cell blocks here, whatever the cell holds now.
    pub fn legal_digits(&self, cell: Cell) -> Digits {
        self.shape().digits()
            - self.shape().peers(cell).filter_map(|peer| self.get(peer)).collect::<Digits>()
    }

    /// The grids that follow from filling one cell in each legal way.
    ///
    /// ```
    /// # use csp_sudoku::{Cell, Puzzle};
    /// let puzzle: Puzzle = "12.. .... ...3 ....".parse()?;
    /// let next: Vec<_> = puzzle.givens().successors(Cell::new(0, 2)).map(|grid| grid.to_string()).collect();
    /// assert_eq!(next, ["123........3....", "124........3...."]);
    /// # Ok::<(), csp_sudoku::ReadError>(())
    /// ```
    pub fn successors(&self, cell: Cell) -> impl Iterator<Item = Grid> {
        self.legal_digits(cell).iter().map(move |digit| {
            let mut next = self.clone();
            next.set(cell, Some(digit));
            next
        })
    }
}

impl Puzzle {
    /// Every fault in the givens and entered digits: the clashes, then the cells that their peers
    /// and their pencil marks leave no digit.
    pub fn faults(&self) -> Vec<Fault> {
        let (shape, grid, mut faults) = (self.shape(), self.progress(), Vec::new());
        for house in shape.houses() {
            let (mut seen, mut repeated) = (Digits::NONE, Digits::NONE);
            for digit in shape.cells_of(house).filter_map(|cell| grid.get(cell)) {
                repeated |= seen & digit;
                seen |= digit;
            }
            faults.extend(repeated.iter().map(|digit| {
                let cells =
                    shape.cells_of(house).filter(|&cell| grid.get(cell) == Some(digit)).collect();
                Fault::Clash { house, digit, cells }
            }));
        }
        let is_dead = |&cell: &Cell| {
            grid.get(cell).is_none() && (grid.legal_digits(cell) & self.candidates(cell)).is_empty()
        };
        faults.extend(shape.cells().filter(is_dead).map(Fault::NoDigitLeft));
        faults
    }
}
