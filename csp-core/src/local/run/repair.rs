//! The search for a first solution. It ignores the costs, and raises the multiplier of whatever
//! stays broken until the walk breaks out (Morris, "The breakout method", 1993).

use super::budget::Budget;
use crate::local::landscape::{Landscape, NOTCH, Weights};
use crate::local::walk::{Pressure, Walker, knob};

/// Energies here are in broken constraints, before any multiplier has risen.
const NOTCHES_TO_A_BREACH: f64 = 64.0;

/// Sets a new walker to work on the hard constraints alone.
pub(super) fn prepare(walker: &mut Walker) {
    walker.weights = Weights { soft: 0.0, penalty: 1.0 / (NOTCHES_TO_A_BREACH * NOTCH as f64) };
    (walker.temperature, walker.focus) = (knob("RT", 0.12), knob("RF", 0.5));
    walker.press(Pressure::level(1.0));
}

/// Walks until it has a solution, or has done this much work in all.
pub(super) fn repair(walker: &mut Walker, landscape: &Landscape, until: u64, budget: &Budget) {
    let (rise, keep, sweep) = (knob("RR", 0.05), knob("RKE", 0.9), knob("RS", 200.0) as u64);
    let period = sweep * (landscape.movable.len() as u64 + 100);
    while walker.best.cost.is_none() && walker.work < until && budget.check(walker.work).is_ok() {
        let before = walker.work;
        walker.batch();
        let has_passed = |period: u64| before / period != walker.work / period;
        if has_passed(period) {
            let keep = if has_passed(32 * period) { keep } else { 1.0 };
            walker.press(Pressure { growth: 1.0, rise, keep, floor: 1.0 });
        }
    }
}
