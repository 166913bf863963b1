//! A puzzle as a `csp-core` model: a variable for each cell, an all-different for each house, the
//! constraints of its rules, and those that they [imply](implied). Every puzzle can be solved this
//! way, and it is the reference for the kernel.

mod analysis;
mod board;
mod cases;
mod facts;
mod implied;
mod lowering;
mod part;
mod sight;
mod symmetries;

use std::sync::Arc;

use csp_core::prelude::*;
use csp_core::{ConstraintId, Domains, Search, Symmetry};

pub(crate) use analysis::Analysis;
pub(crate) use implied::{HiddenSum, Source};
pub(crate) use part::{Narrower, Origin, Part};

use crate::puzzle::{Fact, Rule};
use crate::{Cell, Digit, Digits, Grid, House, Puzzle, Shape};
use board::{Board, Layout};
use facts::Facts;
use lowering::Lowering;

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
#[derive(Clone)]
pub struct PuzzleModel {
    puzzle: Puzzle,
    analysis: Arc<Analysis>,
    model: Model,
    /// In reading order.
    cells: Vec<Var>,
    /// For each rule, how many constraints there are up to its last.
    rule_ends: Vec<usize>,
}

impl PuzzleModel {
    /// Builds the model, with all that can be worked out from the rules before a search.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::bare(puzzle).with_each_house().with_rules(puzzle.has_rules())
    }

    /// The model of the rules just as they are stated, for the textbook search.
    pub(crate) fn as_stated(puzzle: &Puzzle) -> Self {
        Self::bare(puzzle).with_each_house().with_rules(false)
    }

    /// A faster model, in which the houses and most clues are one constraint, unless the grid is too
    /// large for it.
    pub(crate) fn fused(puzzle: &Puzzle) -> Option<Self> {
        let mut sudoku = Self::bare(puzzle);
        let (shape, analysis) = (puzzle.shape(), &sudoku.analysis);
        Layout::suits(&analysis.facts).then_some(())?;
        let layout = puzzle.derived(|| Layout::new(analysis));
        sudoku.model.post(Board { layout: layout.clone(), vars: sudoku.cells.clone() });
        let (var, sight) = (|cell| Some(sudoku.cells[shape.index(cell)]), analysis.facts.sight());
        let mut lowering =
            Lowering { model: &mut sudoku.model, shape, var: &var, sight: Some(sight) };
        layout.rest.chunks(1).for_each(|fact| lowering.rule(fact));
        analysis.implied().leftovers.iter().for_each(|it| lowering.same_digits(&it.sides));
        Some(sudoku)
    }

    /// The variables alone.
    fn bare(puzzle: &Puzzle) -> Self {
        let (shape, mut model) = (puzzle.shape(), Model::new());
        let var = |cell| match puzzle.candidates(cell) {
            digits if digits == shape.digits() => model.var(1..=shape.size()),
            digits if let Some(given) = digits.only() => model.var(given.get()..=given.get()),
            digits => model.var(digits.iter().map(Digit::get).collect::<csp_core::Domain>()),
        };
        let cells = shape.cells().map(var).collect();
        Self {
            puzzle: puzzle.clone(),
            analysis: Analysis::of(puzzle),
            model,
            cells,
            rule_ends: Vec::new(),
        }
    }

    fn with_each_house(mut self) -> Self {
        let shape = self.shape();
        // Matching saves too few guesses on a small grid to pay for itself.
        let consistency =
            if shape.size() > 9 { Consistency::Domain } else { Consistency::Counting };
        for (_, members) in &self.analysis.facts.houses {
            let members = members.iter().map(|&cell| self.cells[shape.index(cell)]);
            self.model.post(all_different(members).consistency(consistency));
        }
        self
    }

    fn with_rules(mut self, infers: bool) -> Self {
        let (shape, facts) = (self.shape(), &self.analysis.facts);
        let (var, sight) =
            (|cell| Some(self.cells[shape.index(cell)]), infers.then(|| facts.sight()));
        let mut lowering = Lowering { model: &mut self.model, shape, var: &var, sight };
        for (_, stated) in &facts.rules {
            lowering.rule(stated);
            self.rule_ends.push(lowering.model.constraints().len());
        }
        if infers {
            let implied = self.analysis.implied();
            implied.sums.iter().for_each(|hidden| lowering.sum(&hidden.sum));
            implied.leftovers.iter().for_each(|leftovers| lowering.same_digits(&leftovers.sides));
        }
        self
    }

    /// The cells of each house.
    pub(crate) fn houses(&self) -> impl Iterator<Item = &[Cell]> {
        self.analysis.facts.houses.iter().map(|(_, cells)| &cells[..])
    }

    /// The cells of each fact, stated or implied, but for one that only says that a clue's cells differ.
    pub(crate) fn scopes(&self) -> impl Iterator<Item = Vec<Cell>> {
        let (facts, implied) = (&self.analysis.facts, self.analysis.implied());
        let stated = facts.rules.iter().flat_map(|(_, facts)| match &facts[..] {
            [Fact::Distinct(_), rest @ ..] if matches!(rest, [Fact::Sum(_)]) => rest,
            all => all,
        });
        (stated.map(Fact::cells))
            .chain(implied.sums.iter().map(|hidden| hidden.sum.cells()))
            .chain(implied.leftovers.iter().map(|leftovers| leftovers.sides.concat()))
    }

    /// The maps that may take one solution to another, for the cells' variables in reading order.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        symmetries::find(&self.puzzle, &self.analysis.facts)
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
    pub(crate) fn house(&self, constraint: ConstraintId) -> Option<House> {
        self.analysis.facts.houses.get(constraint.index()).map(|(house, _)| *house)
    }

    /// The rule that states a constraint, unless that is a house's or only implied.
    pub(crate) fn rule(&self, constraint: ConstraintId) -> Option<&Arc<dyn Rule>> {
        let place = self.rule_ends.partition_point(|&end| end <= constraint.index());
        let (rule, _) = self.analysis.facts.rules.get(place)?;
        self.house(constraint).is_none().then_some(rule)
    }

    /// The grid that a solution of the model fills.
    pub fn grid(&self, solution: &Solution) -> Grid {
        let values: Vec<_> = self.cells.iter().map(|var| solution.value(var) as u8).collect();
        Grid::from_values(self.shape(), &values).expect("the solution is of another model")
    }

    /// A search that tries the digits of this grid first.
    pub(crate) fn search_near(&self, grid: &Grid) -> Search<'_> {
        let digits = grid.filled().map(|(cell, digit)| self.var(cell).is(digit.get().into()));
        self.model.search().hint(digits)
    }

    /// Plain backtracking, as textbooks have it: it tries every digit in a cell in ascending order,
    /// checks each against the cells filled so far, and infers nothing.
    pub(crate) fn textbook_search(&self, order: Order) -> Search<'_> {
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
        // A variant's rules make further cells differ.
        let sight = self.puzzle.has_rules().then(|| self.analysis.facts.sight());
        let mut seen = vec![Digits::NONE; sight.map_or(0, |_| shape.cell_count())];
        for (cell, &var) in shape.cells().zip(&self.cells) {
            if let Some(digit) = domains.value(var).and_then(|value| Digit::new(value as u8)) {
                match sight {
                    Some(sight) => sight.seen_from(cell).for_each(|at| seen[at] |= digit),
                    None => houses(cell).for_each(|(kind, index)| used[kind][index] |= digit),
                }
            }
        }
        let legal = |cell| {
            let own = self.puzzle.candidates(cell);
            match sight {
                Some(_) => own - seen[shape.index(cell)],
                None => houses(cell).fold(own, |legal, (kind, index)| legal - used[kind][index]),
            }
        };
        let open = shape.cells().zip(&self.cells).filter(|&(_, var)| !domains.is_fixed(var));
        open.min_by_key(|&(cell, _)| legal(cell).len()).map(|(_, &var)| var)
    }

    pub(crate) fn shape(&self) -> Shape {
        self.puzzle.shape()
    }
}

impl std::fmt::Debug for PuzzleModel {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("PuzzleModel").field(&self.puzzle).field(&self.model).finish()
    }
}
