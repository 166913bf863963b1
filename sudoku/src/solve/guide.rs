//! Where to guess in a variant: wherever digits were being written in just before recent clashes.
//!
//! A guess is a digit of a cell, or one of the two places that a digit has in a house. The one with
//! the most [heat](super::heat) for its number of options comes next. Guessing in houses is an idea
//! from Interactive Sudoku Solver.

use csp_core::{Domains, Event, Lit, Snapshot, Var};

use super::heat::Heat;
use crate::bits::ones;
use crate::{PuzzleModel, Shape};

pub(super) struct Guide {
    size: usize,
    vars: Vec<Var>,
    /// The cells of each house, one house after another.
    houses: Vec<usize>,
    /// For each cell, a bit for each of its houses.
    homes: Vec<u64>,
    /// A copy of the candidates.
    digits: Vec<u64>,
    heat: Heat,
    /// Scratch space for the candidates that led to a clash.
    filled: Vec<(usize, usize)>,
    seed: u64,
}

/// A cell and a digit, both from 0, and how good a guess they are.
struct Guess {
    cell: usize,
    digit: usize,
    merit: f32,
}

/// What the mean heat of a choice is divided by, for its number of options.
fn cost(options: f32) -> f32 {
    options + 1.0
}

impl Guide {
    /// For a model with at most 64 houses.
    pub(super) fn new(sudoku: &PuzzleModel, shape: Shape, seed: u64) -> Self {
        let houses: Vec<_> = sudoku.houses().flatten().map(|&cell| shape.index(cell)).collect();
        let mut homes = vec![0; shape.cell_count()];
        houses.iter().enumerate().for_each(|(at, &cell)| homes[cell] |= 1 << (at / shape.size()));
        Self {
            size: shape.size(),
            vars: shape.cells().map(|cell| sudoku.var(cell)).collect(),
            houses,
            homes,
            digits: vec![0; shape.cell_count()],
            heat: Heat::new(sudoku, shape),
            filled: Vec::new(),
            seed,
        }
    }

    /// The next guess, unless every cell is filled.
    pub(super) fn guess(&mut self, domains: &Domains) -> Option<Lit> {
        for (cell, &var) in self.vars.iter().enumerate() {
            self.digits[cell] = domains.window(var, 1);
        }
        let Guess { cell, digit, .. } = self.improve_in_houses(self.best_in_cells()?);
        Some(self.vars[cell].is(digit as i64 + 1))
    }

    fn best_in_cells(&self) -> Option<Guess> {
        let (mut best, mut most) = (None, 0.0);
        for (cell, &digits) in self.digits.iter().enumerate() {
            let count = digits.count_ones() as f32;
            if (count > 1.0) & (self.heat.ceiling(cell) > most * cost(count)) {
                let heat: f32 = ones(digits).map(|digit| self.heat.of(cell, digit)).sum();
                let merit = heat / (count * cost(count));
                if merit > most {
                    (best, most) = (Some(cell), merit);
                }
            }
        }
        let cell = best?;
        // The seed chooses only which digit goes first.
        let turn = self.seed.wrapping_mul(cell as u64 + 1) % self.size as u64;
        let digit =
            ones(self.digits[cell] >> turn << turn).chain(ones(self.digits[cell])).next()?;
        Some(Guess { cell, digit, merit: most })
    }

    /// The best digit with two places in a house, if that is better.
    fn improve_in_houses(&self, mut best: Guess) -> Guess {
        let mut hot_houses = 0;
        for (cell, &digits) in self.digits.iter().enumerate() {
            let is_hot =
                !digits.is_power_of_two() & (self.heat.ceiling(cell) > best.merit * cost(2.0));
            hot_houses |= self.homes[cell] * u64::from(is_hot);
        }
        for house in ones(hot_houses).map(|at| &self.houses[at * self.size..][..self.size]) {
            let (mut once, mut twice, mut more) = (0, 0, 0);
            for &cell in house {
                let digits = self.digits[cell];
                (once, twice, more) = (once | digits, twice | once & digits, more | twice & digits);
            }
            for digit in ones(twice & !more) {
                let mut places = 0_u64;
                for (at, &cell) in house.iter().enumerate() {
                    places |= (self.digits[cell] >> digit & 1) << at;
                }
                let (a, b) =
                    (house[places.trailing_zeros() as usize], house[places.ilog2() as usize]);
                let (of_a, of_b) = (self.heat.of(a, digit), self.heat.of(b, digit));
                let merit = (of_a + of_b) / (2.0 * cost(2.0));
                if merit > best.merit {
                    best = Guess { cell: if of_a >= of_b { a } else { b }, digit, merit };
                }
            }
        }
        best
    }

    pub(super) fn observe(&mut self, event: Event, state: &Snapshot) {
        let Event::Clash { .. } = event else { return };
        let cells =
            state.newly_fixed().map(|(var, _)| var).filter(|var| var.index() < self.vars.len());
        self.filled.clear();
        self.filled.extend(cells.map(|var| (var.index(), state.min(var) as usize - 1)));
        self.heat.note_clash(&self.filled);
    }
}
