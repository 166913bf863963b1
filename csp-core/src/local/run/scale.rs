//! The scale of a model's costs, which sets the temperatures of a cooling.

use super::budget::Budget;
use crate::local::landscape::{NOTCH, Weights};
use crate::local::walk::Walker;

/// A cooling starts at this share of a large change in cost, and ends at this share of a small one.
const HOT: f64 = 0.5;
const COLD: f64 = 0.2;
/// Where "large" and "small" lie among the changes that random moves make, as quantiles.
const LARGE: f64 = 0.9;
const SMALL: f64 = 0.04;
/// The last part of a cooling, in which the temperature falls to 0.
const QUENCH: f64 = 0.02;
/// How many notches make the greatest stake.
const NOTCHES: f64 = 8192.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    hot: f64,
    cold: f64,
    /// The energy of the least multiplier.
    notch: f64,
}

impl Scale {
    /// Sets it, and the walker's stakes, by the moves from the solution that the walker stands on.
    pub(super) fn survey(walker: &mut Walker, budget: &Budget) -> Self {
        walker.weights = Weights { soft: 1.0, penalty: 1e20 };
        // However dear moves are to price, half of what is left goes to making them.
        let half = budget.half(walker.work);
        let changes =
            walker.survey(|work| half.progress(work) >= 1.0 || budget.check(work).is_err());
        let quantile = |share: f64| {
            changes.get((changes.len() as f64 * share) as usize).map_or(1.0, |&size| size as f64)
        };
        let cold = COLD * quantile(SMALL);
        let notch = walker.stakes.iter().copied().fold(1.0, f64::max) / NOTCHES;
        Self { hot: (HOT * quantile(LARGE)).max(4.0 * cold), cold, notch }
    }

    pub(super) fn temperature(self, progress: f64) -> f64 {
        let quench = ((1.0 - progress) / QUENCH).clamp(0.0, 1.0);
        quench * self.hot * libm::pow(self.cold / self.hot, progress)
    }

    /// Weights that make every broken constraint this many times as dear as its multiplier says.
    pub(super) fn weights(self, sternness: f64) -> Weights {
        Weights { soft: 1.0, penalty: sternness * self.notch / NOTCH as f64 }
    }
}
