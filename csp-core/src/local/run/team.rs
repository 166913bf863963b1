//! The threads of a run, and the best solution that any has found.
//!
//! They work in rounds and meet only between them, so a work limit repeats exactly.

use super::annealing::Annealer;
use super::budget::Budget;
use super::scale::Scale;
use super::{Observer, Status};
use crate::Solution;
use crate::local::landscape::Landscape;

pub(super) struct Team<'a, 's> {
    landscape: &'a Landscape<'a>,
    observer: Option<Observer<'s>>,
    pub(super) annealers: Vec<Annealer<'a>>,
    /// The work that each thread has done, or had the chance to.
    pub(super) work: u64,
    pub(super) best: Option<(Solution, u64)>,
}

impl<'a, 's> Team<'a, 's> {
    pub(super) fn new(
        landscape: &'a Landscape,
        annealers: Vec<Annealer<'a>>,
        observer: Option<Observer<'s>>,
    ) -> Self {
        Self { landscape, observer, annealers, work: 0, best: None }
    }

    /// Runs a round, `first` on this thread and `rest` on the others, and takes note of the best
    /// that it found.
    pub(super) fn side_by_side<T>(
        &mut self,
        first: impl FnOnce(&mut Annealer<'a>) -> T,
        rest: impl Fn(&mut Annealer<'a>) + Sync,
    ) -> T {
        let result = std::thread::scope(|scope| {
            let (own, others) = self.annealers.split_at_mut(1);
            others.iter_mut().for_each(|other| _ = scope.spawn(|| rest(other)));
            first(&mut own[0])
        });
        self.catch_up(self.work);
        let bests = self.annealers.iter().map(|annealer| &annealer.walker.best);
        let found =
            bests.filter_map(|best| Some((best.cost?, &best.values))).min_by_key(|best| best.0);
        let better = found.filter(|&(cost, _)| self.is_bettered_by(cost as u64));
        let better = better.map(|(cost, values)| {
            let (solution, model) = (self.landscape.solution(values), self.landscape.model);
            let is_exact = cost < self.landscape.ceiling;
            let cost = if is_exact { cost as u64 } else { model.cost(&solution) };
            (solution, cost)
        });
        let is_improved = better.is_some_and(|(solution, cost)| self.offer(solution, cost));
        self.report(is_improved);
        result
    }

    /// Counts every thread as having done as much work as the busiest, and at least this much.
    pub(super) fn catch_up(&mut self, work: u64) {
        self.work = self.annealers.iter().map(|annealer| annealer.walker.work).fold(work, u64::max);
        self.annealers.iter_mut().for_each(|annealer| annealer.walker.work = self.work);
    }

    /// The worse half of the threads take up the walks of the better half.
    pub(super) fn follow_the_leaders(&mut self) {
        self.annealers.sort_by(|a, b| a.level().total_cmp(&b.level()));
        let staying = self.annealers.len().div_ceil(2);
        let (leaders, laggards) = self.annealers.split_at_mut(staying);
        for (leader, laggard) in leaders.iter().zip(laggards) {
            laggard.follow(leader);
        }
    }

    /// Puts every thread on the best solution.
    pub(super) fn gather(&mut self) {
        let vars = || self.landscape.model.variables();
        let values = self.best.iter().flat_map(|(best, _)| best.values(vars()));
        let values: Vec<_> = [0].into_iter().chain(values).collect();
        self.annealers.iter_mut().for_each(|annealer| annealer.walker.jump_to(&values));
    }

    /// Measures the costs on one thread, for all of them.
    pub(super) fn survey(&mut self, budget: &Budget) -> Scale {
        let (first, others) = self.annealers.split_at_mut(1);
        let scale = Scale::survey(&mut first[0].walker, budget);
        let stakes = &first[0].walker.stakes;
        others.iter_mut().for_each(|other| other.walker.stakes.clone_from(stakes));
        self.catch_up(0);
        scale
    }

    /// Takes a solution of complete search, which may have more variables than the model.
    pub(super) fn adopt(&mut self, solution: &Solution) {
        let model = self.landscape.model;
        let solution: Solution = model.variables().map(|var| solution.value(var)).collect();
        let cost = model.cost(&solution);
        if self.offer(solution, cost) {
            self.report(true);
        }
    }

    /// Keeps a solution if it is the best yet, and says whether it was.
    fn offer(&mut self, solution: Solution, cost: u64) -> bool {
        let is_better = self.is_bettered_by(cost);
        if is_better {
            self.best = Some((solution, cost));
        }
        is_better
    }

    fn is_bettered_by(&self, cost: u64) -> bool {
        self.best.is_none() || cost < self.cost()
    }

    pub(super) fn cost(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |&(_, cost)| cost)
    }

    pub(super) fn report(&mut self, is_improved: bool) {
        let best = self.best.as_ref().map(|(solution, cost)| (solution, *cost));
        if let Some(observer) = &mut self.observer {
            observer(Status { best, is_improved, work: self.work });
        }
    }
}
