//! Dynamic local search near the hint, where the costs are those of leaving it.
//!
//! Annealing forgets where it started. This is the breakout method with the costs left on, so a
//! variable strays only once a broken constraint has come to weigh more. The multipliers rise ever
//! faster while no walk touches a solution, and ease once one does, which keeps the walks at the
//! edge of feasibility (Glover's strategic oscillation).

use super::breakout;
use super::population::Population;
use crate::local::{Reweighting, Walker};
use crate::model::Solution;
use crate::search::answers::Stats;
use crate::search::budget::Meter;
use crate::search::task::{Local, Task};
use crate::search::worker::{Halt, Kind, Slice, Worker};
use crate::tuning::search::anchored::*;

pub(in crate::search::workers) const KIND: Kind = Kind {
    share: |task, _| f64::from(task.local.is_some() && task.options.is_anchored),
    start: |task, _| {
        let local = task.local.expect("it has a share only with a landscape");
        let population = Population::default();
        Box::new(Anchored { task, local, population, rise: GENTLEST_RISE, work: 0, found: None })
    },
};

struct Anchored<'t> {
    task: Task<'t>,
    local: Local<'t>,
    population: Population<'t>,
    /// How fast the multipliers of broken constraints rise.
    rise: f64,
    work: u64,
    found: Option<Solution>,
}

impl Worker for Anchored<'_> {
    fn run(&mut self, slice: &mut Slice) -> Result<bool, Halt> {
        let (Local { landscape, offset, .. }, meter) = (self.local, &*slice.meter);
        if self.population.is_empty() {
            self.population = Population::new(landscape, self.task.options, meter);
            self.population.walks.iter_mut().for_each(|walk| walk.walker.weights.soft = PULL);
            slice.shared.lock().raise_bound(offset + i128::from(landscape.least_cost()));
        }
        let (known, start) = (slice.shared.lock().cost(), slice.others_work + self.work);
        self.population.set_work(start);
        let is_hurried = slice.shared.lock().best.is_none();
        let rise = self.rise;
        self.population.each(|walk| wander(&mut walk.walker, rise, is_hurried, meter));
        let has_touched = self.population.walks.iter().any(|walk| walk.walker.has_been_feasible);
        self.rise = if has_touched { rise / HASTE } else { rise * HASTE }
            .clamp(GENTLEST_RISE, STEEPEST_RISE);
        self.work += self.population.work() - start;

        let best = self.population.best().filter(|best| offset + i128::from(best.0) < known);
        self.found = best.map(|(_, values)| landscape.solution(values));
        if self.found.is_some() {
            return Ok(true);
        }
        Err(meter.check(self.population.work()).map_or_else(Halt::Stop, |()| Halt::EndOfSlice))
    }

    fn solution(&self) -> Solution {
        self.found.clone().expect("it has found one")
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn stats(&self) -> Stats {
        Stats { steps: self.work, ..Stats::default() }
    }
}

/// Walks for one round, or if it `is_hurried` to any solution, and then eases the multipliers.
fn wander(walker: &mut Walker, rise: f64, is_hurried: bool, meter: &Meter) {
    walker.has_been_feasible = walker.price.is_feasible();
    for _ in 0..SWEEPS {
        let until = walker.work + breakout::sweep(walker);
        while walker.work < until {
            if is_hurried && walker.best.cost.is_some() || meter.check(walker.work).is_err() {
                return;
            }
            walker.batch();
        }
        walker.reweight(Reweighting { rise, on_bins: 1.0, keep: 1.0, floor: 1.0 });
    }
    let keep = if walker.has_been_feasible { KEPT_IF_FEASIBLE } else { KEPT_OTHERWISE };
    walker.reweight(Reweighting { rise, on_bins: 1.0, keep, floor: 1.0 });
}
