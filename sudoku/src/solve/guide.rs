//! Where to guess in a variant: wherever digits were being written in just before recent clashes.
//!
//! A guess is a digit of a cell, or one of the two places that a digit has in a house. Each clash
//! heats the cells, the digits and the very candidates that were filled in since the last guess,
//! and the hottest choice for its size comes next. Weighing digits as well as cells, and guessing
//! in houses, are ideas from Interactive Sudoku Solver.

use csp_core::{Domains, Event, Lit, Snapshot, Var};

use crate::logic::ones;
use crate::model::knob;
use crate::{PuzzleModel, Shape};

pub(super) struct Guide {
    size: usize,
    vars: Vec<Var>,
    /// The cells of each house, one house after another.
    houses: Vec<usize>,
    /// A copy of the candidates.
    digits: Vec<u64>,
    cell_heat: Vec<f32>,
    digit_heat: Vec<f32>,
    candidate_heat: Vec<f32>,
    /// What a clash adds. It grows, which is the same as all else cooling.
    bump: f32,
    seed: u64,
    k: [f32; 4],
}

impl Guide {
    pub(super) fn new(sudoku: &PuzzleModel, shape: Shape, seed: u64) -> Self {
        let (size, model) = (shape.size(), sudoku.model());
        // Until there are clashes, the cells of small clues are the best bet.
        let init = knob("INIT", 5) as f32;
        let mut cell_heat = vec![init; shape.cell_count()];
        for scope in
            model.constraints().map(|id| model.scope(id)).filter(|scope| scope.len() <= 2 * size)
        {
            for cell in scope.iter().filter_map(|view| sudoku.cell(view.var()?)) {
                cell_heat[shape.index(cell)] += 2.0 * init / scope.len() as f32;
            }
        }
        Self {
            size,
            vars: shape.cells().map(|cell| sudoku.var(cell)).collect(),
            houses: sudoku.houses().flatten().map(|&cell| shape.index(cell)).collect(),
            digits: vec![0; shape.cell_count()],
            cell_heat,
            digit_heat: vec![0.0; size],
            candidate_heat: vec![0.0; shape.cell_count() * size],
            bump: 1.0,
            seed,
            k: [
                knob("WL", 30) as f32 / 10.0,
                knob("WV", 10) as f32 / 100.0,
                1.0 + 1.0 / knob("DECAY", 2000) as f32,
                knob("HW", 100) as f32 / 100.0,
            ],
        }
    }

    #[inline]
    fn heat(&self, cell: usize, digit: usize) -> f32 {
        self.cell_heat[cell]
            + self.digit_heat[digit]
            + self.candidate_heat[cell * self.size + digit]
    }

    /// The choice whose options have the most heat on average, divided by their number.
    pub(super) fn guess(&mut self, domains: &Domains) -> Option<Lit> {
        self.digits
            .iter_mut()
            .zip(&self.vars)
            .for_each(|(digits, var)| *digits = domains.window(var, 1));
        let (mut best, mut most) = (None, -1.0);
        for (cell, &digits) in
            self.digits.iter().enumerate().filter(|(_, digits)| !digits.is_power_of_two())
        {
            let (heat, count) = ones(digits).fold((0.0, 0.0), |(heat, count), digit| {
                (heat + self.heat(cell, digit), count + 1.0)
            });
            if heat > most * count * count {
                let turn = self.seed.wrapping_mul(cell as u64 + 1) % self.size as u64;
                let digit = ones(digits >> turn << turn).chain(ones(digits)).next();
                (best, most) = (digit.map(|digit| (cell, digit)), heat / (count * count));
            }
        }
        for house in self.houses.chunks(self.size) {
            let (mut once, mut twice, mut more) = (0, 0, 0);
            for digits in house.iter().map(|&cell| self.digits[cell]) {
                (once, twice, more) = (once | digits, twice | once & digits, more | twice & digits);
            }
            for digit in ones(twice & !more) {
                let places: u64 = house
                    .iter()
                    .enumerate()
                    .map(|(at, &cell)| (self.digits[cell] >> digit & 1) << at)
                    .sum();
                let [a, b] = [places.trailing_zeros(), places.ilog2()].map(|at| house[at as usize]);
                let (of_a, of_b) = (self.heat(a, digit), self.heat(b, digit));
                let heat = (of_a + of_b) / 4.0 * self.k[3];
                if heat > most {
                    (best, most) = (Some((if of_a >= of_b { a } else { b }, digit)), heat);
                }
            }
        }
        best.map(|(cell, digit)| self.vars[cell].is(digit as i64 + 1))
    }

    pub(super) fn observe(&mut self, event: Event, state: &Snapshot) {
        let Event::Clash { .. } = event else { return };
        let filled = || {
            state.newly_fixed().map(|(var, _)| var).filter(|var| var.index() < self.digits.len())
        };
        let share = self.bump / filled().count() as f32;
        for (cell, digit) in filled().map(|var| (var.index(), state.min(var) as usize - 1)) {
            self.cell_heat[cell] += share;
            self.candidate_heat[cell * self.size + digit] += self.k[0] * share;
            self.digit_heat[digit] += self.k[1] * share;
        }
        self.bump *= self.k[2];
        if self.bump > 1e12 {
            let heats = self
                .cell_heat
                .iter_mut()
                .chain(&mut self.digit_heat)
                .chain(&mut self.candidate_heat);
            // The floor keeps clear of subnormal numbers, which are slow.
            heats.for_each(|heat| *heat = (*heat / self.bump).max(1e-12));
            self.bump = 1.0;
        }
    }
}
