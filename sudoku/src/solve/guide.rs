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
    /// For each cell, a bit for each of its houses.
    homes: Vec<u64>,
    /// A copy of the candidates.
    digits: Vec<u64>,
    cell_heat: Vec<f32>,
    digit_heat: Vec<f32>,
    candidate_heat: Vec<f32>,
    /// For each cell, the greatest of its candidates' heats.
    peak: Vec<f32>,
    /// What a clash adds. It grows, which is the same as all else cooling.
    bump: f32,
    seed: u64,
    k: [f32; 8],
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
        let houses: Vec<_> = sudoku.houses().flatten().map(|&cell| shape.index(cell)).collect();
        let mut homes = vec![0; shape.cell_count()];
        houses.iter().enumerate().for_each(|(at, &cell)| homes[cell] |= 1 << (at / size));
        Self {
            size,
            vars: shape.cells().map(|cell| sudoku.var(cell)).collect(),
            houses,
            homes,
            peak: vec![0.0; shape.cell_count()],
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
                knob("HOT", 0) as f32,
                knob("SPLIT", 99) as f32,
                knob("OFF", 0) as f32 / 10.0,
                knob("SH", 0) as f32,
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
        for cell in 0..self.digits.len() {
            self.digits[cell] = domains.window(self.vars[cell], 1);
        }
        let hottest_digit = self.digit_heat.iter().fold(0.0, |most, &heat| heat.max(most));
        // No candidate of a cell is hotter than this, which spares most cells a closer look.
        let ceiling = |cell: usize| self.cell_heat[cell] + hottest_digit + self.peak[cell];
        let (mut best, mut most) = (None, 0.0);
        for (cell, &digits) in self.digits.iter().enumerate() {
            let count = digits.count_ones() as f32;
            let weight = (count + self.k[6]) * 2.0 / (2.0 + self.k[6]);
            if (count > 1.0) & (ceiling(cell) > most * weight) {
                let heat = ones(digits).map(|digit| self.heat(cell, digit)).sum::<f32>()
                    / (count * weight);
                if heat > most {
                    (best, most) = (Some(cell), heat);
                }
            }
        }
        let mut best = self.digit_of(best?);
        let mut houses = 0;
        for (cell, &digits) in self.digits.iter().enumerate() {
            let is_hot = !digits.is_power_of_two() & (ceiling(cell) * self.k[3] > 2.0 * most);
            houses |= self.homes[cell] * u64::from(is_hot);
        }
        for house in ones(houses).map(|at| &self.houses[at * self.size..][..self.size]) {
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
                let (of_a, of_b) = (self.heat(a, digit), self.heat(b, digit));
                let heat = (of_a + of_b) / 4.0 * self.k[3];
                if heat > most {
                    (best, most) =
                        (self.vars[if of_a >= of_b { a } else { b }].is(digit as i64 + 1), heat);
                }
            }
        }
        Some(best)
    }

    fn digit_of(&self, cell: usize) -> Lit {
        let digits = self.digits[cell];
        if digits.count_ones() as f32 >= self.k[5] {
            return self.vars[cell].at_most(
                ones(digits).nth(digits.count_ones() as usize / 2 - 1).unwrap() as i64 + 1,
            );
        }
        let turn = self.seed.wrapping_mul(cell as u64 + 1) % self.size as u64;
        let mut order = ones(digits >> turn << turn).chain(ones(digits));
        let digit = if self.k[4] == 0.0 {
            order.next()
        } else {
            order.reduce(|a, b| {
                if self.k[4] * self.heat(cell, b) > self.k[4] * self.heat(cell, a) { b } else { a }
            })
        };
        self.vars[cell].is(digit.unwrap_or(0) as i64 + 1)
    }

    pub(super) fn observe(&mut self, event: Event, state: &Snapshot) {
        let Event::Clash { .. } = event else { return };
        let filled = || {
            state.newly_fixed().map(|(var, _)| var).filter(|var| var.index() < self.digits.len())
        };
        let n = filled().count() as f32;
        let share = self.bump
            / if self.k[7] == 0.0 {
                n
            } else if self.k[7] == 1.0 {
                n.sqrt()
            } else {
                n * n.sqrt()
            };
        for (cell, digit) in filled().map(|var| (var.index(), state.min(var) as usize - 1)) {
            self.cell_heat[cell] += share;
            self.candidate_heat[cell * self.size + digit] += self.k[0] * share;
            self.peak[cell] = self.peak[cell].max(self.candidate_heat[cell * self.size + digit]);
            self.digit_heat[digit] += self.k[1] * share;
        }
        self.bump *= self.k[2];
        if self.bump > 1e12 {
            let heats = self
                .cell_heat
                .iter_mut()
                .chain(&mut self.digit_heat)
                .chain(&mut self.peak)
                .chain(&mut self.candidate_heat);
            // The floor keeps clear of subnormal numbers, which are slow.
            heats.for_each(|heat| *heat = (*heat / self.bump).max(1e-12));
            self.bump = 1.0;
        }
    }
}
