//! Conflict activity with exponential decay, as in VSIDS.
//!
//! A conflict bumps the cells, the digits and the very candidates that were fixed since the last
//! decision. Weighing digits as well as cells is an idea from Interactive Sudoku Solver.

use fearless_simd::{f32x16, prelude::*};

use crate::PuzzleModel;

/// The cells of one vector.
pub(super) const LANES: usize = 16;

/// What a candidate gains from a conflict, and its digit, for each unit that its cell gains.
const CANDIDATE_GAIN: f32 = 5.0;
const DIGIT_GAIN: f32 = 0.1;

/// Each conflict counts this much more than the last, which is the same as all else decaying.
const GROWTH: f32 = 1.001;

/// A cell's activity at the start, and what a clue shares out among its cells besides.
const CELL_START: f32 = 2.0;
const CLUE_START: f32 = 4.0;

/// Activities are scaled down before they could overflow, but never to a subnormal number, which is slow.
const RANGE: f32 = 1e12;

#[derive(Clone)]
pub(super) struct Activity {
    cells: Vec<[f32; LANES]>,
    digits: Vec<f32>,
    /// For each vector of cells, digit by digit.
    candidates: Vec<[f32; LANES]>,
    /// What the next conflict is worth.
    unit: f32,
}

impl Activity {
    /// Until there are conflicts, the cells of small clues are the best bet.
    pub(super) fn new(sudoku: &PuzzleModel) -> Self {
        let (shape, size) = (sudoku.shape(), sudoku.shape().size());
        let mut cells = vec![[CELL_START; LANES]; shape.cell_count().div_ceil(LANES)];
        for scope in sudoku.scopes().filter(|scope| scope.len() <= 2 * size) {
            for &cell in &scope {
                cells.as_flattened_mut()[shape.index(cell)] += CLUE_START / scope.len() as f32;
            }
        }
        let candidates = vec![[0.0; LANES]; cells.len() * size];
        Self { cells, digits: vec![0.0; size], candidates, unit: 1.0 }
    }

    /// The activity of a digit from 0 in a vector of cells. It is never 0.
    #[inline(always)]
    pub(super) fn of<S: Simd>(&self, simd: S, vector: usize, digit: usize) -> f32x16<S> {
        let candidates = &self.candidates[vector * self.digits.len() + digit];
        f32x16::from_slice(simd, &self.cells[vector])
            + self.digits[digit]
            + f32x16::from_slice(simd, candidates)
    }

    /// Shares a conflict out among the cells and digits that led to it.
    pub(super) fn bump(&mut self, fixed: &[(usize, usize)]) {
        let share = self.unit / fixed.len() as f32;
        for &(cell, digit) in fixed {
            let (vector, lane) = (cell / LANES, cell % LANES);
            self.candidates[vector * self.digits.len() + digit][lane] += CANDIDATE_GAIN * share;
            self.cells[vector][lane] += share;
            self.digits[digit] += DIGIT_GAIN * share;
        }
        self.unit *= GROWTH;
        if self.unit > RANGE {
            let Self { cells, digits, candidates, unit } = self;
            let scores = cells.iter_mut().chain(candidates).flatten().chain(digits);
            scores.for_each(|score| *score = (*score / *unit).max(1.0 / RANGE));
            *unit = 1.0;
        }
    }
}
