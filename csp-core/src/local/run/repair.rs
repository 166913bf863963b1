//! The search for a first solution. It ignores the costs, and raises the multiplier of whatever
//! stays broken until the walk breaks out (Morris, "The breakout method", 1993).

use super::budget::Budget;
use crate::local::landscape::{Landscape, NOTCH, Weights};
use crate::local::walk::{Pressure, Walker};

/// Energies here are in broken constraints, before any multiplier has risen.
const NOTCHES_TO_A_BREACH: f64 = 64.0;
const TEMPERATURE: f64 = 0.12;
/// The share of the moves that start from a variable in a broken constraint.
const FOCUS: f64 = 0.5;
/// The work between two rises of the multipliers, for each variable, and the size of a rise.
const SWEEP: u64 = 200;
const RISE: f64 = 0.05;
/// Once in this many rises, every multiplier keeps only this share of its height.
const EASING: (u64, f64) = (32, 0.9);

/// Sets a new walker to work on the hard constraints alone.
pub(super) fn prepare(walker: &mut Walker) {
    walker.weights = Weights { soft: 0.0, penalty: 1.0 / (NOTCHES_TO_A_BREACH * NOTCH as f64) };
    (walker.temperature, walker.focus) = (TEMPERATURE, FOCUS);
    walker.press(Pressure::level(1.0));
}

/// Walks until it has a solution, or has done this much work in all.
pub(super) fn repair(walker: &mut Walker, landscape: &Landscape, until: u64, budget: &Budget) {
    let period = SWEEP * (landscape.movable.len() as u64 + 100);
    while walker.best.cost.is_none() && walker.work < until && budget.check(walker.work).is_ok() {
        let before = walker.work;
        walker.batch();
        let has_passed = |period: u64| before / period != walker.work / period;
        if has_passed(period) {
            let keep = if has_passed(EASING.0 * period) { EASING.1 } else { 1.0 };
            walker.press(Pressure { rise: RISE, keep, floor: 1.0 });
        }
    }
}
