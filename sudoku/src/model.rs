//! A puzzle as a `csp-core` model: a variable for each cell, and an all-different for each house.
//! Every puzzle can be solved this way, and it is the reference for the kernel.

use csp_core::prelude::*;
use csp_core::{ConstraintId, Domains, Search};

use crate::{Cell, Digit, Digits, Grid, House, Puzzle, Shape};

/// The order in which the textbook search fills cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Row by row, from the top left.
    Reading,
    /// The cell with the fewest legal digits first, and of those the first in reading order.
    FailFirst,
}

/// A puzzle's model, to search as you like or to post further constraints on.
///
/// ```
/// use csp_core::prelude::*;
/// use csp_sudoku::{Cell, Grid, Puzzle, PuzzleModel};
///
/// let mut sudoku = PuzzleModel::new(&Puzzle::new(Grid::empty("2x2".parse()?)));
/// assert_eq!(sudoku.model().count(), 288);
/// let diagonal: Vec<_> = (0..4).map(|i| sudoku.var(Cell::new(i, i))).collect();
/// sudoku.model_mut().post(all_different(diagonal));
/// assert_eq!(sudoku.model().count(), 48);
/// # Ok::<(), csp_sudoku::InvalidValue>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleModel {
    puzzle: Puzzle,
    model: Model,
    /// In reading order.
    cells: Vec<Var>,
}

impl PuzzleModel {
    /// Builds the model.
    pub fn new(puzzle: &Puzzle) -> Self {
        let (shape, mut model) = (puzzle.shape(), Model::new());
        let var = |cell| match puzzle.candidates(cell) {
            digits if digits == shape.digits() => model.var(1..=shape.size()),
            digits if let Some(given) = digits.only() => model.var(given.get()..=given.get()),
            digits => model.var(digits.iter().map(Digit::get).collect::<csp_core::Domain>()),
        };
        let cells: Vec<_> = shape.cells().map(var).collect();
        // Matching saves too few guesses on a small grid to pay for itself.
        let consistency =
            if shape.size() > 9 { Consistency::Domain } else { Consistency::Counting };
        for house in shape.houses() {
            let members = shape.cells_of(house).map(|cell| cells[shape.index(cell)]);
            model.post(all_different(members).consistency(consistency));
        }
        Self { puzzle: puzzle.clone(), model, cells }
    }

    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The model, to add to.
    pub fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    /// A cell's variable, whose value is the cell's digit.
    pub fn var(&self, cell: Cell) -> Var {
        self.cells[self.shape().index(cell)]
    }

    /// The cell that a variable stands for, if any.
    pub fn cell(&self, var: Var) -> Option<Cell> {
        (var.index() < self.cells.len()).then(|| self.shape().cell(var.index()))
    }

    /// The house that a constraint stands for, if any.
    pub fn house(&self, constraint: ConstraintId) -> Option<House> {
        self.shape().houses().nth(constraint.index())
    }

    /// The grid that a solution of the model fills.
    pub fn grid(&self, solution: &Solution) -> Grid {
        let values: Vec<_> = self.cells.iter().map(|var| solution.value(var) as u8).collect();
        Grid::from_values(self.shape(), &values).expect("the solution is of another model")
    }

    /// Plain backtracking, as textbooks have it: it tries every digit in a cell in ascending order,
    /// checks each against the cells filled so far, and infers nothing.
    pub fn textbook_search(&self, order: Order) -> Search<'_> {
        let search = self.model.search().strength(Strength::CheckOnly).var_order(VarOrder::Input);
        match order {
            Order::Reading => search,
            Order::FailFirst => search.branch_with(|domains| {
                self.most_constrained(domains).map(|var| var.is(domains.min(var)))
            }),
        }
    }

    /// With nothing inferred, the domains do not say which digits are legal, so this works it out.
    fn most_constrained(&self, domains: &Domains) -> Option<Var> {
        let shape = self.shape();
        let mut used = [[Digits::NONE; Shape::MAX_SIZE]; 3];
        let houses =
            |cell: Cell| [cell.row(), cell.column(), shape.box_index(cell)].into_iter().enumerate();
        for (cell, &var) in shape.cells().zip(&self.cells) {
            if let Some(digit) = domains.value(var).and_then(|value| Digit::new(value as u8)) {
                houses(cell).for_each(|(kind, index)| used[kind][index] |= digit);
            }
        }
        let legal = |cell| {
            houses(cell).fold(self.puzzle.candidates(cell), |legal, (kind, index)| {
                legal - used[kind][index]
            })
        };
        let open = shape.cells().zip(&self.cells).filter(|&(_, var)| !domains.is_fixed(var));
        open.min_by_key(|&(cell, _)| legal(cell).len()).map(|(_, &var)| var)
    }

    fn shape(&self) -> Shape {
        self.puzzle.shape()
    }
}
