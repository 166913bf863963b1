//! The course of a run: a first solution, some quick coolings, and then one slow one.
//!
//! The threads work in rounds and meet only between them, so a work limit repeats exactly.

use std::time::{Duration, Instant};

use super::annealing::{Annealer, Cooling, Temperatures};
use super::bound::CostAtMost;
use super::budget::{Budget, Stretch};
use super::repair::{prepare, repair};
use super::{LocalSearch, Status};
use crate::local::landscape::Landscape;
use crate::local::walk::{Dice, Walker, knob};
use crate::{MAX_VALUE, Optimum, Solution, Stop};

/// The work of a round of the race for a first solution, and complete search's part in it.
const RACE_ROUND: u64 = 30_000_000;
const RACE_PROPAGATIONS: u64 = 200_000;
const LONGEST_TURN: Duration = Duration::from_millis(100);
/// The work of the first cooling, for each variable.
const FIRST_COOLING: u64 = 30_000;
/// Complete search tries to prove an optimum where moves start from this many variables or fewer.
const PROVABLE: usize = 40;
/// How often in one cooling the threads that lag take up the leader's assignment.
const MEETINGS: u64 = 30;

struct Run<'a, 's> {
    search: LocalSearch<'s>,
    landscape: &'a Landscape<'a>,
    budget: &'a Budget,
    annealers: Vec<Annealer<'a>>,
    /// The work that each thread has done, or had the chance to.
    work: u64,
    best: Option<(Solution, i64)>,
}

pub(super) fn minimize(search: LocalSearch) -> Optimum {
    let budget = Budget {
        start: Instant::now(),
        time: search.time_limit,
        work: search.work_limit,
        cancel: search.cancel.clone(),
    };
    let Some(landscape) = Landscape::new(search.model) else { return Optimum::Infeasible };
    let hint = search.hint.iter().filter_map(|lit| lit.assignment());
    let hint: Vec<_> = hint.map(|(var, value)| (landscape.leader(var), value)).collect();
    // A small model gets one walk, so that its answer does not depend on the machine's cores.
    let threads = if landscape.movable.len() <= PROVABLE { 1 } else { search.threads };
    let walker = |stream| Walker::new(&landscape, &hint, Dice::new(search.seed, stream));
    let annealers = (0..threads).map(walker).map(Annealer::new).collect();

    let mut run =
        Run { search, landscape: &landscape, budget: &budget, annealers, work: 0, best: None };
    let end = run.find_first().and_then(|is_found| if is_found { run.improve() } else { Ok(()) });
    run.report(false);
    let best = run.best.map(|(solution, cost)| {
        let model = landscape.model;
        assert!(
            model.violations(&solution).next().is_none() && model.cost(&solution) == cost as u64,
            "a constraint's check, violation and tracker disagree"
        );
        solution
    });
    match end {
        Ok(()) => best.map_or(Optimum::Infeasible, Optimum::Proved),
        Err(stop) => Optimum::Stopped(best, stop),
    }
}

impl<'a> Run<'a, '_> {
    /// Races the walkers against complete search. `false` is a proof that there is no solution.
    fn find_first(&mut self) -> Result<bool, Stop> {
        let (landscape, budget) = (self.landscape, self.budget);
        self.annealers.iter_mut().for_each(|annealer| prepare(&mut annealer.walker));
        let mut prover = None;
        let mut length = RACE_ROUND.min(FIRST_COOLING * landscape.vars.len() as u64);
        for round in 0.. {
            let until = self.work + length;
            self.side_by_side(|annealer| repair(&mut annealer.walker, landscape, until, budget));
            // Starting complete search takes about as long as a first descent does.
            let is_due = self.work > FIRST_COOLING * landscape.movable.len() as u64 || round > 30;
            if self.best.is_none() && is_due {
                budget.check(self.work)?;
                let search =
                    landscape.model.search().seed(self.search.seed).cancel_on(&budget.cancel);
                let turn = if budget.work.is_some() { Duration::MAX } else { LONGEST_TURN };
                let prover = prover.get_or_insert_with(|| {
                    search.work_limit(RACE_PROPAGATIONS).time_limit(turn).solutions()
                });
                prover.resume();
                match prover.next() {
                    None => return Ok(false),
                    Some(Ok(solution)) => self.adopt(solution),
                    Some(Err(_)) => {}
                }
            }
            if self.best.is_some() {
                break;
            }
            budget.check(self.work)?;
            length = RACE_ROUND.min(2 * length);
        }
        Ok(true)
    }

    /// `Ok` is a proof that the best cannot be bettered.
    fn improve(&mut self) -> Result<(), Stop> {
        let (landscape, budget) = (self.landscape, self.budget);
        let floor = landscape.least_cost();
        if self.cost() <= floor {
            return Ok(());
        }
        let first = self.best_values();
        self.annealers.iter_mut().for_each(|annealer| annealer.walker.jump_to(&first));
        let temperatures = Temperatures::sample(&mut self.annealers[0].walker);
        let stakes = self.annealers[0].walker.stakes.clone();
        self.annealers.iter_mut().for_each(|annealer| annealer.walker.stakes.clone_from(&stakes));
        self.catch_up();

        // Quick coolings give a good answer early, and complete search a bound to start from.
        let is_provable = landscape.movable.len() <= PROVABLE;
        let quick =
            budget.expected_work().map_or(u64::MAX, |work| work / if is_provable { 6 } else { 50 });
        let mut length = FIRST_COOLING * (landscape.movable.len() as u64 + 1);
        loop {
            let is_last = length > quick;
            if is_last {
                let count = knob("NC", 1.0) as u64;
                for left in (1..=count).rev() {
                    let Stretch::Work { start, length } = budget.rest(self.work) else {
                        self.cool(Cooling {
                            budget,
                            stretch: budget.rest(self.work),
                            temperatures,
                            floor,
                            head_start: 0.0,
                        });
                        break;
                    };
                    let head_start =
                        if count - left >= knob("NF", 1.0) as u64 { knob("HS", 0.0) } else { 0.0 };
                    if head_start > 0.0 {
                        let best = self.best_values();
                        self.annealers
                            .iter_mut()
                            .for_each(|annealer| annealer.walker.jump_to(&best));
                    }
                    self.cool(Cooling {
                        budget,
                        stretch: Stretch::Work { start, length: length / left },
                        temperatures,
                        floor,
                        head_start,
                    });
                }
            } else {
                self.cool(Cooling {
                    budget,
                    stretch: Stretch::Work { start: self.work, length },
                    temperatures,
                    floor,
                    head_start: 0.0,
                });
            }
            if self.cost() <= floor || is_provable && !is_last && self.prove(length) {
                return Ok(());
            }
            budget.check(self.work)?;
            length = length.saturating_mul(if is_provable { 3 } else { 8 });
        }
    }

    fn cool(&mut self, cooling: Cooling) {
        self.annealers.iter_mut().for_each(|annealer| annealer.reheat(&cooling));
        let rounds = cooling.stretch.rounds();
        let meetings = knob("ME", MEETINGS as f64) as u64;
        for round in 1..=rounds {
            self.side_by_side(|annealer| annealer.cool(&cooling, round as f64 / rounds as f64));
            if knob("DBG", 0.0) > 0.0 && round * 20 / rounds != (round - 1) * 20 / rounds {
                let a = &self.annealers[0];
                eprintln!(
                    "{:.2}s w{} T {:.2} level {:.0} soft {} pen {:.0} best {} urg {:.1}",
                    self.budget.start.elapsed().as_secs_f64(),
                    self.work / 1000000,
                    a.walker.temperature,
                    a.level,
                    a.walker.price.soft,
                    a.walker.price.penalty as f64 * a.walker.weights.penalty,
                    self.cost(),
                    a.urgency
                );
            }
            if self.cost() <= cooling.floor || self.budget.check(self.work).is_err() {
                return;
            }
            if round * meetings / rounds != (round - 1) * meetings / rounds {
                self.follow_the_leaders();
            }
        }
    }

    /// The worse half of the threads take up the assignments of the better half.
    fn follow_the_leaders(&mut self) {
        self.annealers.sort_by(|a, b| a.level.total_cmp(&b.level));
        let staying = self.annealers.len().div_ceil(2);
        let (leaders, laggards) = self.annealers.split_at_mut(staying);
        for (leader, laggard) in leaders.iter().zip(laggards) {
            laggard.follow(leader);
        }
    }

    /// Gives complete search about this much work to find a cheaper solution, or show that there
    /// is none.
    fn prove(&mut self, work: u64) -> bool {
        let mut model = self.landscape.model.clone();
        let total = model.var(0..self.cost().min(MAX_VALUE));
        model.post(CostAtMost::new(&model, total));
        let each = 50 + CostAtMost::effort(&model) / 20;
        let search =
            model.search().cancel_on(&self.budget.cancel).time_limit(self.budget.time_left());
        let optimum = search.work_limit(2 * work / each).minimize(total);
        let is_proved = !matches!(optimum, Optimum::Stopped(..));
        self.work += work;
        self.catch_up();
        optimum.best().into_iter().for_each(|better| self.adopt(better));
        is_proved
    }

    /// Runs a round on every thread, and takes note of the best that it found.
    fn side_by_side(&mut self, round: impl Fn(&mut Annealer<'a>) + Sync) {
        std::thread::scope(|scope| {
            let (own, others) = self.annealers.split_at_mut(1);
            others.iter_mut().for_each(|other| _ = scope.spawn(|| round(other)));
            round(&mut own[0]);
        });
        self.catch_up();
        let bests = self.annealers.iter().map(|annealer| &annealer.walker.best);
        let found =
            bests.filter_map(|best| Some((best.cost?, &best.values))).min_by_key(|best| best.0);
        let better = found.filter(|&(cost, _)| cost < self.cost());
        if let Some((cost, values)) = better {
            self.best = Some((self.landscape.solution(values), cost));
        }
        self.report(better.is_some());
    }

    fn catch_up(&mut self) {
        self.work =
            self.annealers.iter().map(|annealer| annealer.walker.work).fold(self.work, u64::max);
        self.annealers.iter_mut().for_each(|annealer| annealer.walker.work = self.work);
    }

    /// Takes a solution of complete search, which may have more variables than the model.
    fn adopt(&mut self, solution: Solution) {
        let model = self.landscape.model;
        let solution: Solution = model.variables().map(|var| solution.value(var)).collect();
        let cost = model.cost(&solution) as i64;
        self.best = Some((solution, cost));
        self.report(true);
    }

    fn best_values(&self) -> Vec<i64> {
        let values =
            self.best.iter().flat_map(|(best, _)| best.values(self.landscape.model.variables()));
        [0].into_iter().chain(values).collect()
    }

    fn cost(&self) -> i64 {
        self.best.as_ref().map_or(i64::MAX, |&(_, cost)| cost)
    }

    fn report(&mut self, is_improved: bool) {
        let best = self.best.as_ref().map(|(solution, cost)| (solution, *cost as u64));
        if let Some(observer) = &mut self.search.observer {
            observer(Status { best, is_improved, work: self.work });
        }
    }
}
