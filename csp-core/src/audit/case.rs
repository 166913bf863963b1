//! Random scopes for a constraint under test.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::model::Model;
use crate::terms::{Var, View};

/// Brute force goes through every assignment, so a case stops making variables beyond this many.
const MOST_ASSIGNMENTS: usize = 400;

/// One random case of an [`Audit`](super::Audit): draw the constraint's arguments from it.
///
/// Its views are the kind that bug reports are made of: domains with holes and negative values,
/// constants, scaled and reversed views, empty lists, and the same variable twice.
pub struct Case {
    pub(super) model: Model,
    pub(super) rng: Xoshiro256PlusPlus,
    pub(super) drawn: Vec<View>,
    assignments: usize,
}

impl Case {
    pub(super) fn new(seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { model: Model::new(), rng, drawn: Vec::new(), assignments: 1 }
    }

    /// A number in a range.
    pub fn number(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.rng.random_range(range)
    }

    /// A view, whose values mostly lie between -3 and 4.
    pub fn view(&mut self) -> View {
        let earlier = self.drawn.choose(&mut self.rng).map(|view| view.var);
        let repeat = self.assignments > MOST_ASSIGNMENTS || self.rng.random_ratio(1, 10);
        let var = earlier.filter(|_| repeat).unwrap_or_else(|| self.var());
        let view = match self.number(0..=15) {
            0 => self.number(-3..=4).into(),
            1 | 2 => var + self.number(-2..=2),
            3 | 4 => var * self.number(-2..=2) + self.number(-2..=2),
            _ => var.into(),
        };
        self.drawn.push(view);
        view
    }

    /// From none to six views.
    pub fn views(&mut self) -> Vec<View> {
        (0..self.number(0..=6)).map(|_| self.view()).collect()
    }

    /// A view of a new variable, with most of the values in a range and no others. Brute force
    /// goes through every assignment, so keep the product of the ranges to a few thousand.
    pub fn within(&mut self, range: RangeInclusive<i64>) -> View {
        let (kept, reversed) = (self.number(range.clone()), self.rng.random_ratio(1, 4));
        let values = range.filter(|&value| value == kept || self.rng.random_ratio(7, 8));
        let values: Vec<_> = values.map(|value| if reversed { 1 - value } else { value }).collect();
        let var = self.model.var(values);
        self.drawn.push(if reversed { 1 - var } else { var.into() });
        self.drawn[self.drawn.len() - 1]
    }

    fn var(&mut self) -> Var {
        let (min, max) = if self.rng.random() { (0, 3) } else { (-3, 4) };
        let mut values: Vec<_> = (0..self.number(1..=5)).map(|_| self.number(min..=max)).collect();
        // An outlier changes how the domain is stored: in several words, or as a list of gaps.
        values.extend([-100, 70, 1 << 40].get(self.number(0..=20) as usize));
        let var = self.model.var(values);
        self.assignments *= self.model.domain(var).values().count();
        var
    }
}
