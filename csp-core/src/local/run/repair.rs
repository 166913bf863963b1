//! The search for a first solution: annealing on the violations alone, over and over, each time
//! more slowly.

use super::budget::Budget;
use crate::local::landscape::{BINS, Landscape, Weights};
use crate::local::walk::{Walker, knob};

/// In broken constraints.
const HOT: f64 = 0.3;
const COLD: f64 = 0.08;
/// The work of the first cooling, for each variable.
const FIRST_COOLING: u64 = 20_000;

/// Weights under which a typical violation of each family counts as 1.
pub(super) fn even_weights(landscape: &Landscape) -> Weights {
    let mut hard = [1.0; 3];
    let typical = landscape.packings.iter().map(|packing| packing.typical_violation);
    hard[BINS] = 1.0 / typical.max().unwrap_or(1) as f64;
    Weights { soft: 0.0, hard }
}

/// Walks until it has a solution, or has done this much work in all.
pub(super) fn repair(walker: &mut Walker, landscape: &Landscape, until: u64, budget: &Budget) {
    walker.weights = even_weights(landscape);
    let first = FIRST_COOLING * (landscape.movable.len() as u64 + 10);
    let (hot, cold) = (knob("RH", HOT), knob("RC", COLD));
    while walker.best.cost.is_none() && walker.work < until && budget.check(walker.work).is_ok() {
        // The first of all is a plain descent, which keeps what is good in a hint.
        let coolings = libm::log2(walker.work as f64 / first as f64);
        let progress = if coolings < 0.0 { 1.0 } else { coolings.fract() };
        walker.temperature = hot * libm::pow(cold / hot, progress);
        walker.batch();
    }
}
