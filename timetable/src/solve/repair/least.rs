//! The search for a solution that breaks the fewest stays. Complete search proves bounds, and is
//! quick where a few moves will do; annealing finds the long chains of moves, and packs rooms.

use csp_core::prelude::*;
use csp_core::{Cancel, Status};

use super::stages::SMALL;
use super::stay::{Stay, broken};
use crate::solve::Options;

pub(super) struct Least<'a> {
    stays: &'a [Stay],
    /// Where the next search starts.
    pub(super) hint: Vec<Lit>,
    pub(super) best: Option<Solution>,
    /// Proved: no solution breaks fewer. `usize::MAX` if there is none.
    pub(super) bound: usize,
}

impl<'a> Least<'a> {
    pub(super) fn new(stays: &'a [Stay], hint: Vec<Lit>) -> Self {
        Self { stays, hint, best: None, bound: 0 }
    }

    /// How many the best solution breaks.
    pub(super) fn count(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |best| broken(self.stays, best))
    }

    pub(super) fn is_settled(&self) -> bool {
        self.count() <= self.bound
    }

    /// Takes a solution, which may have more variables than the model, if it is the best so far.
    pub(super) fn offer(&mut self, model: &Model, solution: &Solution) {
        if broken(self.stays, solution) < self.count() {
            self.hint = model.variables().map(|var| var.is(solution.value(var))).collect();
            self.best = Some(model.variables().map(|var| solution.value(var)).collect());
        }
    }

    /// Every solution that counts must be one of this model's, or the bound would be wrong.
    pub(super) fn prove(&mut self, model: &Model, options: &Options) {
        if self.is_settled() || options.is_spent(0) {
            return;
        }
        // A rule on rooms looks at every sitting when it runs, so its steps are far longer.
        let slowness = 1 + (model.variables().len() - self.stays.len()) as u64 / 50;
        let options = Options {
            work_limit: options.work_limit.map(|work| work / slowness),
            ..options.clone()
        };
        let mut counting = model.clone();
        let moves: Vec<_> = self.stays.iter().map(|stay| stay.indicator(&mut counting)).collect();
        let total: Expr = moves.into_iter().sum();
        if self.best.is_some() {
            counting.post(less(total.clone(), self.count() as i64));
        }
        // With threads that share their bounds, the answer would not repeat.
        let threads = if options.work_limit.is_some() || self.stays.len() <= SMALL {
            1
        } else {
            options.threads
        };
        let mut search =
            options.complete_search(&counting).threads(threads).hint(self.hint.clone());
        let (optimum, bound) = (search.minimize(total), search.bound());
        let bound = bound.map_or(usize::MAX, |bound| bound.max(0) as usize);
        self.bound = self.bound.max(bound.min(self.count()));
        optimum.best().iter().for_each(|best| self.offer(model, best));
    }

    /// Anneals a model, which may be narrower than the whole, until it meets the bound.
    pub(super) fn anneal(&mut self, model: &Model, options: &Options) {
        if self.is_settled() || options.is_spent(0) {
            return;
        }
        let mut priced = model.clone();
        self.stays
            .iter()
            .flat_map(|stay| stay.costs(model))
            .for_each(|costs| priced.prefer(costs, 1));
        let (enough, hint) = (Cancel::new(), self.hint.clone());
        let observer = |status: Status| {
            status
                .best
                .iter()
                .filter(|_| status.is_improved)
                .for_each(|(best, _)| self.offer(model, best));
            if self.is_settled() || options.cancel.is_cancelled() {
                enough.cancel();
            }
        };
        _ = options.search(&priced).cancel_on(&enough).hint(hint).observe(observer).minimize();
    }
}
