//! One pass over a puzzle's givens in a random order, taking away each that can go.
//!
//! The puzzle has one solution throughout. So if it has a second once a cell is emptied, that one
//! differs in that cell. And fewer givens never mean fewer solutions, so a given that was needed
//! for uniqueness stays needed: one pass is enough.

use rand::seq::SliceRandom;

use super::givens::Givens;
use super::{Made, Random, Symmetry};
use crate::solve::{Inquiry, Limits, Question, Rival};
use crate::{Cell, Digits, Grid, Puzzle, Shape};

/// After this many questions have met the work limit, most of the rest would too.
const MOST_UNKNOWNS: usize = 24;

/// The work allowed for each question, when the puzzle need not be minimal.
pub(super) fn usual_work(shape: Shape, is_variant: bool) -> u64 {
    match shape.size() {
        10.. => 50_000,
        _ if is_variant => 2_000_000,
        _ => u64::MAX,
    }
}

/// What a puzzle must keep, besides its one solution.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub symmetry: Symmetry,
    /// A test of the puzzle, which is known to be unique.
    pub guide: Option<&'a dyn Fn(&Puzzle) -> bool>,
    /// Whether the first given that can go ends the pass.
    pub first_only: bool,
    pub limits: Limits<'a>,
}

pub(super) struct Reduction<'a> {
    terms: Terms<'a>,
    /// The puzzle that it started from, if that has rules.
    rules: Option<Box<Puzzle>>,
    givens: Givens,
    marks: Vec<(Cell, Digits)>,
    solution: Grid,
    /// One cell of each symmetric pair that is still to be tried.
    untried: Vec<Cell>,
    /// The pair on trial: the cell in question, and its partner if that has gone already.
    cell: Cell,
    emptied: Option<Cell>,
    pub(super) removed_any: bool,
    unknowns: usize,
}

impl<'a> Reduction<'a> {
    /// `solution` must be the puzzle's only one. Marks stay, but not those in a given's cell.
    pub(super) fn new(
        puzzle: &Puzzle,
        solution: Grid,
        terms: Terms<'a>,
        random: &mut Random,
    ) -> Self {
        let (shape, givens) = (puzzle.shape(), puzzle.givens());
        let leads = |&cell: &Cell| {
            let partner = terms.symmetry.partner(shape, cell);
            cell <= partner || givens.get(partner).is_none()
        };
        let mut untried = Vec::with_capacity(shape.cell_count());
        untried.extend(givens.filled().map(|(cell, _)| cell).filter(leads));
        untried.shuffle(random);
        let marks = (shape.cells().take_while(|_| puzzle.has_marks()))
            .map(|cell| (cell, puzzle.candidates(cell)))
            .filter(|&(cell, digits)| givens.get(cell).is_none() && digits != shape.digits());
        Self {
            terms,
            rules: puzzle.has_rules().then(|| Box::new(puzzle.clone())),
            givens: Givens::new(givens),
            marks: marks.collect(),
            solution,
            untried,
            cell: Cell::new(0, 0),
            emptied: None,
            removed_any: false,
            unknowns: 0,
        }
    }

    pub(super) fn finish(self) -> Made {
        let settled = self.unknowns == 0 && self.untried.is_empty();
        let is_plain = self.terms.symmetry == Symmetry::None && self.terms.guide.is_none();
        Made {
            puzzle: self.puzzle(),
            solution: self.solution,
            minimal: settled && is_plain,
            settled,
        }
    }

    fn puzzle(&self) -> Puzzle {
        let givens = self.givens.grid().clone();
        let mut puzzle = match &self.rules {
            Some(rules) => rules.with_givens(givens),
            None => givens.into(),
        };
        self.marks.iter().for_each(|&(cell, digits)| puzzle.restrict(cell, digits));
        puzzle
    }

    /// The partner of the cell in question, if it is still a given.
    #[inline]
    fn partner(&self) -> Option<Cell> {
        let partner = self.terms.symmetry.partner(self.solution.shape(), self.cell);
        self.givens.grid().get(partner).map(|_| partner)
    }
}

impl Inquiry for Reduction<'_> {
    #[inline]
    fn advance(&mut self) -> bool {
        loop {
            let next = match self.emptied {
                Some(_) => self.partner(),
                None if self.terms.first_only && self.removed_any => None,
                None if self.terms.limits.are_up() => None,
                None => self.untried.pop(),
            };
            let Some(cell) = next else { return false };
            self.cell = cell;
            self.givens.set(cell, None);
            if self.solution.get(cell).is_some_and(|digit| self.givens.force(cell, digit)) {
                self.answer(Rival::None);
            } else if self.unknowns >= MOST_UNKNOWNS {
                self.answer(Rival::Unknown);
            } else {
                return true;
            }
        }
    }

    #[inline]
    fn question(&self) -> Question<'_> {
        let Self { givens, marks, solution, cell, .. } = self;
        Question {
            rules: self.rules.as_deref(),
            givens: givens.grid(),
            marks,
            solution,
            cell: *cell,
        }
    }

    #[inline]
    fn answer(&mut self, rival: Rival) {
        if rival == Rival::None && self.partner().is_some() {
            self.emptied = Some(self.cell);
            return;
        }
        let emptied = self.emptied.take();
        if rival == Rival::None && self.terms.guide.is_none_or(|allows| allows(&self.puzzle())) {
            self.removed_any = true;
            return;
        }
        // A guide that was cut short has proved nothing.
        let is_open = rival == Rival::Unknown || rival == Rival::None && self.terms.limits.are_up();
        self.unknowns += usize::from(is_open);
        for cell in emptied.into_iter().chain([self.cell]) {
            self.givens.set(cell, self.solution.get(cell));
        }
    }
}
