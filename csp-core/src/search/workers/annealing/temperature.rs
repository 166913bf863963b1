//! Initial and final temperatures, from the changes in cost that random moves make.

use std::ops::Range;

use super::horizon::{Horizon, steps_left};
use crate::local::{PENALTY_UNIT, Walker, Weights};
use crate::search::budget::Meter;
use crate::tuning::search::temperature::*;

#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    hot: f64,
    cold: f64,
    /// The temperature at which even the small changes are seldom made.
    frozen: f64,
    /// The energy of the least multiplier.
    penalty_unit: f64,
}

impl Scale {
    /// Sets it, and the walker's impacts, by the moves from the solution that the walker stands on.
    pub(super) fn survey(walker: &mut Walker, meter: &Meter) -> Self {
        walker.weights = Weights { soft: 1.0, penalty: 1e20 };
        // However dear moves are to price, half of what is left goes to making them.
        let half = Horizon::new(meter, walker.work, steps_left(meter, walker.work) / 2);
        let changes =
            walker.survey(|work| half.progress(work) >= 1.0 || meter.check(work).is_err());
        let quantile = |share: f64| {
            changes.get((changes.len() as f64 * share) as usize).map_or(1.0, |&size| size as f64)
        };
        let cold = COLD * quantile(SMALL);
        let penalty_unit = walker.impacts.iter().copied().fold(1.0, f64::max) / UNITS_TO_AN_IMPACT;
        Self { hot: (HOT * quantile(LARGE)).max(4.0 * cold), cold, frozen: cold, penalty_unit }
    }

    /// Ends the slow part sooner where a variable is known to cost about this much even at best.
    /// Each holds up to one temperature's worth of energy, so colder than this there is little to gain.
    pub(super) fn expect(&mut self, cost_of_each: f64) {
        self.cold = (THERMAL * cost_of_each).min(self.hot / 4.0).max(self.frozen);
    }

    /// It falls geometrically, and at the very end straight to 0.
    pub(super) fn temperature(self, progress: f64) -> f64 {
        ((1.0 - progress) / QUENCH).clamp(0.0, 1.0) * self.geometric(progress)
    }

    /// How much the inverse temperature rises over a span of progress.
    pub(super) fn chill(self, span: &Range<f64>) -> f64 {
        1.0 / self.geometric(span.end) - 1.0 / self.geometric(span.start)
    }

    fn geometric(self, progress: f64) -> f64 {
        self.hot * libm::pow(self.cold / self.hot, progress)
    }

    /// Weights that make every broken constraint this many times as dear as its multiplier says.
    pub(super) fn weights(self, sternness: f64) -> Weights {
        Weights { soft: 1.0, penalty: sternness * self.penalty_unit / PENALTY_UNIT as f64 }
    }
}
