//! Simulated annealing with constraint weighting, as a worker: a first solution, some quick
//! coolings, and then slow ones.

mod anchored;
mod breakout;
mod cooling;
mod horizon;
mod population;
mod temperature;

use crate::local::Landscape;
use crate::model::Solution;
use crate::search::answers::Stats;
use crate::search::budget::Meter;
use crate::search::task::{Local, Task};
use crate::search::worker::{Halt, Job, Kind, Slice, Worker};
use crate::tuning::search::annealing::*;
pub(super) use anchored::KIND as ANCHORED;
use cooling::Cooling;
use horizon::Horizon;
use population::{Population, is_small};
use temperature::Scale;

pub(super) const KIND: Kind = Kind {
    // Unless it was asked for, it stays no longer than complete search does.
    share: |task, standing| {
        let is_wanted = task.options.is_local || !standing.is_exhausted;
        f64::from(task.local.is_some() && is_wanted && !task.options.is_anchored)
    },
    start: |task, _| Box::new(Annealing::new(task)),
};

struct Annealing<'t> {
    task: Task<'t>,
    local: Local<'t>,
    /// It is set up in the first slice, whose budget may cut that short.
    population: Population<'t>,
    stage: Stage,
    work: u64,
    found: Option<Solution>,
}

enum Stage {
    /// Looking for any solution, in rounds of this length.
    Breakout(u64),
    Cooling(Schedule),
}

struct Schedule {
    cooling: Cooling,
    /// How many of its rounds are over.
    round: u64,
    /// Its length if it is quick, and the most that a quick one may have.
    length: u64,
    quick: u64,
}

impl<'t> Annealing<'t> {
    fn new(task: Task<'t>) -> Self {
        let local = task.local.expect("it has a share only with a landscape");
        let (population, stage) = (Population::default(), longest_round(local.landscape) / 10);
        Self { task, local, population, stage: Stage::Breakout(stage), work: 0, found: None }
    }

    /// Surveys the moves from a solution, and starts the first cooling. That one keeps to
    /// solutions, so that even the shortest run has a fair one.
    fn first_cooling(&mut self, solution: &Solution, meter: &Meter) -> Schedule {
        let (landscape, population) = (self.local.landscape, &mut self.population);
        population.gather(solution, landscape.model);
        let scale: Scale = population.survey(meter);
        let length = OPENING * (landscape.movable.len() as u64 + 1);
        let part = if is_small(landscape) { SMALL_QUICK_PART } else { QUICK_PART };
        let quick = horizon::steps_left(meter, population.work()) / part;
        let horizon = Horizon::Work { start: population.work(), length: length.min(quick) };
        let floor = landscape.least_cost();
        let cooling = Cooling { horizon, scale, is_strict: true, is_quick: true, floor };
        population.reheat(&cooling);
        Schedule { cooling, round: 0, length, quick }
    }

    /// Runs one round, after which the walks may meet.
    fn step(&mut self, meter: &Meter) {
        let (landscape, population) = (self.local.landscape, &mut self.population);
        let Schedule { cooling, round, length, quick } = match &mut self.stage {
            Stage::Breakout(length) => {
                let steps = std::mem::replace(length, longest_round(landscape).min(2 * *length));
                return population.each(|walk| breakout::run(&mut walk.walker, steps, meter));
            }
            Stage::Cooling(schedule) => schedule,
        };
        if *round == population.rounds(cooling) {
            let growth = if is_small(landscape) { SMALL_GROWTH } else { GROWTH };
            let vars = landscape.movable.len() as u64;
            let slowest = SLOWEST.saturating_mul((vars + 10).saturating_pow(2));
            (*length, *round, cooling.is_strict) = (length.saturating_mul(growth), 0, false);
            if let Some((cost, _)) = population.best() {
                cooling.scale.expect(
                    (cost as u64).saturating_sub(cooling.floor) as f64 / vars.max(1) as f64,
                );
            }
            cooling.is_quick = *length <= *quick;
            cooling.horizon = match cooling.is_quick {
                true => Horizon::Work { start: population.work(), length: *length },
                false => Horizon::equal_part(meter, population.work(), slowest),
            };
            population.reheat(cooling);
        }
        let progress = |round: u64| round as f64 / population.rounds(cooling) as f64;
        population.cool(cooling, progress(*round)..progress(*round + 1), meter);
        *round += 1;
    }
}

impl Worker for Annealing<'_> {
    fn run(&mut self, slice: &mut Slice) -> Result<bool, Halt> {
        let (Local { landscape, offset, .. }, meter) = (self.local, &*slice.meter);
        if self.population.is_empty() {
            self.population = Population::new(landscape, self.task.options, meter);
            slice.shared.lock().raise_bound(offset + i128::from(landscape.least_cost()));
        }
        let (incumbent, start) = (slice.shared.lock().best.clone(), slice.others_work + self.work);
        self.population.set_work(start);
        if let (Stage::Breakout(_), Some(best)) = (&self.stage, &incumbent) {
            self.stage = Stage::Cooling(self.first_cooling(&best.solution, meter));
        }
        self.step(meter);
        self.work += self.population.work() - start;

        // Without an objective, the first solution is as good as any.
        let is_better =
            |cost: i64| incumbent.as_ref().is_none_or(|best| offset + i128::from(cost) < best.cost);
        if let Some((cost, values)) = self.population.best().filter(|best| is_better(best.0)) {
            let solution = landscape.solution(values);
            debug_assert!(
                cost >= landscape.ceiling || cost as u64 == landscape.model.cost(&solution),
                "a constraint's check, violation and tracker disagree"
            );
            self.found = Some(solution);
            // A cost past the ceiling is not exact, and may seem better for ever.
            if cost < landscape.ceiling || meter.check(start).is_ok() || incumbent.is_none() {
                return Ok(true);
            }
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

    fn background(&mut self, steps: u64, meter: &Meter) -> Vec<Job<'_>> {
        let is_breaking_out = matches!(self.stage, Stage::Breakout(_));
        let walks = self.population.walks.iter_mut().skip(1).filter(|_| is_breaking_out);
        let jobs = walks.map(|walk| {
            let meter = meter.clone();
            Box::new(move || breakout::run(&mut walk.walker, steps, &meter)) as Job
        });
        jobs.collect()
    }
}

fn longest_round(landscape: &Landscape) -> u64 {
    LONGEST_BREAKOUT_ROUND.min(10 * OPENING * landscape.vars.len() as u64)
}
