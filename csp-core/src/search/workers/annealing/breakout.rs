//! The breakout method, for a first solution (Morris, 1993). It ignores the costs, and raises the
//! weight of whatever stays broken until the walk breaks out.

use crate::local::{PENALTY_UNIT, Reweighting, Walker, Weights};
use crate::search::budget::Meter;
use crate::tuning::search::breakout::*;

/// Sets a new walker to work on the hard constraints alone.
pub(super) fn prepare(walker: &mut Walker) {
    walker.weights =
        Weights { soft: 0.0, penalty: 1.0 / (UNITS_TO_A_VIOLATION * PENALTY_UNIT as f64) };
    (walker.temperature, walker.focus) = (TEMPERATURE, FOCUS);
    walker.reweight(Reweighting::level(1.0));
}

/// Walks until it has a solution, or for this many steps.
pub(super) fn run(walker: &mut Walker, steps: u64, meter: &Meter) {
    let until = walker.work + steps;
    let period = sweep(walker);
    while walker.best.cost.is_none() && walker.work < until && meter.check(walker.work).is_ok() {
        let before = walker.work;
        walker.batch();
        let has_passed = |period: u64| before / period != walker.work / period;
        if has_passed(period) {
            let keep = if has_passed(EASING.0 * period) { EASING.1 } else { 1.0 };
            walker.reweight(Reweighting { rise: RISE, on_bins: 1.0, keep, floor: 1.0 });
        }
    }
}

/// The work between two rises of the multipliers.
pub(super) fn sweep(walker: &Walker) -> u64 {
    SWEEP * (walker.landscape.movable.len() as u64 + 100)
}
