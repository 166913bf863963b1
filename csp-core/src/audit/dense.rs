//! Views for constraints that the usual, sparse ones would hardly ever satisfy.

use std::ops::RangeInclusive;

use rand::Rng;

use super::Case;
use crate::terms::View;

impl Case {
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
}
