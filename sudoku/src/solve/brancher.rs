//! Activity-based branching, on cells and on the places of a digit in a house.
//!
//! A decision is a digit of a cell, or one of the two places that a digit has in a house. The one
//! with the most [activity](super::activity) for its number of options comes next. Branching in
//! houses is an idea from Interactive Sudoku Solver.
//!
//! Every candidate is weighed at each decision, in vectors. Each lane does the same arithmetic in the
//! same order on every processor, so the decisions are the same too.

use csp_core::{Brancher, Domains, Lit, Snapshot, Var};
use fearless_simd::{Level, dispatch, f32x16, prelude::*, u32x16};

use super::activity::{Activity, LANES};
use crate::PuzzleModel;
use crate::bits::ones;

/// A bit for each cell of a grid of up to 16x16.
type Cells = [u64; 4];

/// What the mean activity of a digit's two places is divided by. A cell with two digits has 3.
const COST_OF_TWO: f32 = 2.7;

#[derive(Clone)]
pub(super) struct MostActive {
    size: usize,
    vars: Vec<Var>,
    houses: Vec<Cells>,
    /// For each cell, a bit for each of its houses.
    homes: Vec<u64>,
    activity: Activity,
    seed: u64,
    level: Level,

    /// Scratch space: the candidates, and what each cell is worth as a decision.
    digits: Vec<[u32; LANES]>,
    merits: Vec<[f32; LANES]>,
    /// For each vector of cells and each digit, its activity where it is open, and otherwise 0.
    open: Vec<[f32; LANES]>,
    /// The candidates that led to a conflict.
    fixed: Vec<(usize, usize)>,
}

/// A cell and a digit, both from 0, and how good a decision they are.
struct Decision {
    cell: usize,
    digit: usize,
    merit: f32,
}

impl MostActive {
    /// For a model with at most 64 houses.
    pub(super) fn new(sudoku: &PuzzleModel, seed: u64) -> Self {
        let (shape, vectors) = (sudoku.shape(), sudoku.shape().cell_count().div_ceil(LANES));
        let (mut houses, mut homes) = (Vec::new(), vec![0; shape.cell_count()]);
        for (at, cells) in sudoku.houses().enumerate() {
            let house = houses.push_mut(Cells::default());
            for cell in cells.iter().map(|&cell| shape.index(cell)) {
                house[cell / 64] |= 1 << (cell % 64);
                homes[cell] |= 1 << at;
            }
        }
        Self {
            size: shape.size(),
            vars: shape.cells().map(|cell| sudoku.var(cell)).collect(),
            houses,
            homes,
            activity: Activity::new(sudoku),
            seed,
            level: Level::new(),
            digits: vec![[0; LANES]; vectors],
            merits: vec![[0.0; LANES]; vectors],
            open: vec![[0.0; LANES]; vectors * shape.size()],
            fixed: Vec::new(),
        }
    }

    #[inline(always)]
    fn activity(&self, cell: usize, digit: usize) -> f32 {
        self.open[cell / LANES * self.size + digit][cell % LANES]
    }

    /// A cell is worth the mean activity of its digits, over one more than their number.
    #[inline(always)]
    fn best_in_cells<S: Simd>(&mut self, simd: S) -> Option<Decision> {
        let (none, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let mut most = none;
        for vector in 0..self.digits.len() {
            let digits = u32x16::from_slice(simd, &self.digits[vector]);
            let digits = (digits & (digits - 1)).simd_eq(0).select(u32x16::splat(simd, 0), digits);
            let (mut sum, mut count) = (none, none);
            for digit in 0..self.size {
                let is_open = (digits & (1 << digit)).simd_ne(0);
                let activity = is_open.select(self.activity.of(simd, vector, digit), none);
                activity.store_slice(&mut self.open[vector * self.size + digit]);
                sum += activity;
                count += is_open.select(one, none);
            }
            let merits = sum / (count * (count + one)).max(one);
            merits.store_slice(&mut self.merits[vector]);
            most = most.max(merits);
        }
        let (merit, mut cell) = (most.reduce_max(), 0);
        for (vector, merits) in self.merits.iter().enumerate().rev() {
            let best = f32x16::from_slice(simd, merits).simd_eq(merit).to_bitmask();
            cell = if best == 0 { cell } else { vector * LANES + best.trailing_zeros() as usize };
        }
        (merit > 0.0).then_some(())?;
        // The seed chooses only which digit goes first.
        let digits = u64::from(self.digits.as_flattened()[cell]);
        let turn = self.seed.wrapping_mul(cell as u64 + 1) % self.size as u64;
        let digit = ones(digits >> turn << turn).chain(ones(digits)).next()?;
        Some(Decision { cell, digit, merit })
    }

    /// The best digit with two places in a house, if that is better.
    #[inline(always)]
    fn improve_in_houses<S: Simd>(&self, simd: S, mut best: Decision) -> Decision {
        for digit in 0..self.size {
            // One of the two places must be more active than their mean needs to be.
            let (mut places, mut active) = (Cells::default(), Cells::default());
            for vector in 0..self.digits.len() {
                let activity = f32x16::from_slice(simd, &self.open[vector * self.size + digit]);
                let (word, shift) = (vector / 4 % 4, vector % 4 * LANES);
                places[word] |= activity.simd_gt(0.0).to_bitmask() << shift;
                active[word] |= activity.simd_gt(best.merit * COST_OF_TWO).to_bitmask() << shift;
            }
            if active == [0; 4] {
                continue;
            }
            let (mut houses, mut with_two) = (0, 0);
            for (word, &active) in active.iter().enumerate() {
                for bit in ones(active) {
                    houses |= self.homes[64 * word + bit];
                }
            }
            for house in ones(houses) {
                let mut count = 0;
                for (cells, places) in self.houses[house].iter().zip(places) {
                    count += (cells & places).count_ones();
                }
                with_two |= u64::from(count == 2) << house;
            }
            for house in ones(with_two) {
                let (mut a, mut b) = (usize::MAX, 0);
                for (word, (cells, places)) in self.houses[house].iter().zip(places).enumerate() {
                    let both = cells & places;
                    let low = 64 * word + both.trailing_zeros() as usize;
                    let high = 64 * word + (both | 1).ilog2() as usize;
                    (a, b) = if both == 0 { (a, b) } else { (a.min(low), high) };
                }
                let (of_a, of_b) = (self.activity(a, digit), self.activity(b, digit));
                let merit = (of_a + of_b) / (2.0 * COST_OF_TWO);
                if merit > best.merit {
                    best = Decision { cell: if of_a >= of_b { a } else { b }, digit, merit };
                }
            }
        }
        best
    }

    #[inline(always)]
    fn best<S: Simd>(&mut self, simd: S) -> Option<Decision> {
        let in_cells = self.best_in_cells(simd)?;
        Some(self.improve_in_houses(simd, in_cells))
    }
}

impl Brancher for MostActive {
    fn decide(&mut self, domains: &Domains) -> Option<Lit> {
        for (digits, &var) in self.digits.as_flattened_mut().iter_mut().zip(&self.vars) {
            *digits = domains.window(var, 1) as u32;
        }
        let Decision { cell, digit, .. } = dispatch!(self.level, simd => self.best(simd))?;
        Some(self.vars[cell].is(digit as i64 + 1))
    }

    fn on_conflict(&mut self, state: &Snapshot) {
        let cells =
            state.newly_fixed().map(|(var, _)| var).filter(|var| var.index() < self.vars.len());
        self.fixed.clear();
        self.fixed.extend(cells.map(|var| (var.index(), state.min(var) as usize - 1)));
        self.activity.bump(&self.fixed);
    }

    fn fork(&self) -> Option<Box<dyn Brancher + Send>> {
        Some(Box::new(self.clone()))
    }
}
