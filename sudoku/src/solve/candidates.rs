//! What a setter asks of a puzzle with several solutions: where they differ, and which digits each
//! cell can still hold.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use csp_core::{Budget, Leads, PossibleValues};

use super::{Count, Formulation, Solver, Verdict, budget};
use crate::{Cell, Digits, Grid, Puzzle, PuzzleModel, Shape};

/// If a puzzle has no more solutions than this, listing them is the quickest way.
const FEW: u64 = 200;

/// How many solutions a solver remembers, the latest first.
const MOST_WITNESSES: usize = 1000;

/// The digits that each cell holds in some solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidates {
    /// [`Verdict::Unknown`] if a limit came before every digit was decided.
    pub verdict: Verdict,
    /// For each cell, in reading order.
    pub digits: Vec<Digits>,
    /// For each cell, the digits that a limit left open. Any that is in neither list is ruled out.
    pub undecided: Vec<Digits>,
}

impl Candidates {
    /// As yet with no verdict.
    fn new(sudoku: &PuzzleModel, possible: &PossibleValues, open: &Open) -> Self {
        let set = |values: &Vec<i64>| Digits(values.iter().map(|value| 1 << (value - 1)).sum());
        let digits: Vec<_> = possible.values.iter().map(set).collect();
        let undecided = |(at, from): (usize, &Option<i64>)| {
            from.map_or(Digits::NONE, |from| {
                (Digits::between(from, i64::MAX) & open[at]) - digits[at]
            })
        };
        let undecided = possible.undecided_from.iter().enumerate().map(undecided).collect();
        let verdict = Verdict::Unknown(possible.solution.as_ref().map(|it| sudoku.grid(it)));
        Self { verdict, digits, undecided }
    }

    /// Gives the verdict, if no digit is undecided.
    fn concluded(self) -> Self {
        let is_whole = self.undecided.iter().all(|digits| digits.is_empty());
        let verdict = match self.verdict.solution().cloned() {
            first if !is_whole => Verdict::Unknown(first),
            None => Verdict::None,
            Some(only) if self.digits.iter().all(|it| it.len() == 1) => Verdict::Unique(only),
            Some(first) => Verdict::Multiple(first),
        };
        Self { verdict, ..self }
    }
}

/// For each cell, the digits that propagation leaves.
type Open<'a> = LazyCell<Vec<Digits>, &'a dyn Fn() -> Vec<Digits>>;

impl Solver {
    /// Exactly the digits that occur in some solution. The time limit is for the whole of it.
    ///
    /// The solver remembers the solutions that it finds here, and next time starts from those that
    /// still hold. So keep one solver while a puzzle is edited. That changes no digit of the answer,
    /// but may change which of several solutions its verdict has.
    pub fn candidates(&mut self, puzzle: &Puzzle) -> Candidates {
        self.candidates_with(puzzle, |_| {})
    }

    /// The same, and `progress` hears of what is known so far, whenever that grows.
    pub fn candidates_with(
        &mut self,
        puzzle: &Puzzle,
        mut progress: impl FnMut(&Candidates),
    ) -> Candidates {
        let (shape, budget) = (puzzle.shape(), budget(self.time_limit, &self.cancel));
        let mut listed = Vec::new();
        // Here probing has a slower engine than listing has.
        if (shape.size() > 9 || shape == Shape::CLASSIC && !puzzle.has_rules())
            && self.list_few(puzzle, &budget, &mut listed)
        {
            let mut digits = vec![Digits::NONE; shape.cell_count()];
            for (cell, digit) in listed.iter().flat_map(Grid::filled) {
                digits[shape.index(cell)] |= digit;
            }
            let (verdict, undecided) =
                (Verdict::Unknown(listed.into_iter().next()), vec![Digits::NONE; digits.len()]);
            return Candidates { verdict, digits, undecided }.concluded();
        }

        let formulation = Formulation::for_probing(puzzle);
        let sudoku = &formulation.sudoku;
        let vars: Vec<_> = shape.cells().map(|cell| sudoku.var(cell)).collect();
        let propagate = || {
            let mut probe = sudoku.model().probe();
            let domains = probe.suppose([]);
            vars.iter().map(|var| Digits(domains.map_or(0, |it| it.window(var, 1)))).collect()
        };
        let open: Open = LazyCell::new(&propagate);
        let values = |grid: &Grid| grid.values().iter().map(|&value| value.into()).collect();
        let solutions = listed.iter().map(values).chain(self.witnesses.iter().cloned()).collect();
        let mut leads = Leads { solutions, symmetries: sudoku.symmetries() };
        let mut search = formulation.search(self.seed, self.threads).budget(&budget);
        let possible = search.possible_values_from(&vars, &mut leads, |so_far| {
            progress(&Candidates::new(sudoku, so_far, &open))
        });
        self.stats += search.stats();
        let found = leads.solutions.split_off(listed.len() + self.witnesses.len());
        self.witnesses = found.into_iter().chain(leads.solutions).take(MOST_WITNESSES).collect();
        Candidates::new(sudoku, &possible, &open).concluded()
    }

    /// Lists some solutions, and says whether they are all.
    fn list_few(&mut self, puzzle: &Puzzle, budget: &Budget, listed: &mut Vec<Grid>) -> bool {
        let count = self.within(&budget.share(0.5), |solver| {
            solver.each_solution(puzzle, FEW, |solution| {
                listed.push(solution.clone());
                ControlFlow::Continue(())
            })
        });
        matches!(count, Count::Exactly(_))
    }

    /// A solution other than this one, and the cells in which the two differ. `None` if there is no
    /// other, or a limit comes first.
    pub fn another(&mut self, puzzle: &Puzzle, solution: &Grid) -> Option<(Grid, Vec<Cell>)> {
        let mut other = None;
        self.each_solution(puzzle, 2, |grid| {
            other = Some(grid).filter(|&grid| grid != solution).cloned();
            if other.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let other = other?;
        let differing =
            puzzle.shape().cells().filter(|&cell| other.get(cell) != solution.get(cell)).collect();
        Some((other, differing))
    }
}
