//! Local search as the user sees it: a search in which the annealing worker leads.

use std::time::Duration;

use super::search::Search;
use crate::language::{Expr, Term};
use crate::model::Model;
use crate::search::answers::{Optimum, Status};
use crate::search::budget::{Budget, Cancel};
use crate::terms::Lit;

/// Simulated annealing on a model, with complete search beside it to prove what can be proved.
///
/// It first looks for any solution, and then lowers the cost of the
/// [preferences](Model::prefer). The cooling is fitted to the limit, so give it one: without, it
/// ends only on a proof. With a work limit, and the same seed and number of threads, the answer is
/// the same on every machine.
///
/// ```
/// # use csp_core::prelude::*;
/// # use std::time::Duration;
/// let mut model = Model::new();
/// let [x, y] = model.array(0..10);
/// model.post(less(x, y));
/// model.prefer(equal(x, 9), 3);
/// model.prefer(equal(y, 2), 1);
/// let search = model.local_search().time_limit(Duration::from_secs(5)).threads(2);
/// let Optimum::Proved(best) = search.minimize() else { panic!("this is small enough to prove") };
/// assert_eq!((best.values([x, y]), model.cost(&best)), (vec![8, 9], 10));
/// ```
#[must_use = "a search does nothing until it is asked to minimize"]
pub struct LocalSearch<'a> {
    search: Search<'a>,
    objective: Option<Expr>,
}

impl Model {
    /// Starts a local search, on one thread and with no limits.
    pub fn local_search(&self) -> LocalSearch<'_> {
        self.search().local()
    }
}

impl<'a> Search<'a> {
    /// Has local search lead, with the options so far.
    pub fn local(mut self) -> LocalSearch<'a> {
        self.options.is_local = true;
        LocalSearch { search: self, objective: None }
    }
}

impl<'a> LocalSearch<'a> {
    /// Ends after this long. Beside a work limit it only cuts the run short: the cooling is fitted
    /// to the work.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { search: self.search.time_limit(limit), ..self }
    }

    /// Ends once each thread has taken this many steps, of about a nanosecond each.
    pub fn work_limit(mut self, limit: u64) -> Self {
        self.search.limits.steps = Some(limit);
        self
    }

    /// Draws on a budget, and fits the cooling to what is left of it.
    pub fn budget(self, budget: &Budget) -> Self {
        Self { search: self.search.budget(budget), ..self }
    }

    /// How many threads its walks share, up to 256. A model of 40 variables or fewer gets one.
    pub fn threads(self, threads: usize) -> Self {
        Self { search: self.search.threads(threads), ..self }
    }

    /// Seeds the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { search: self.search.seed(seed), ..self }
    }

    /// Ends when the token is cancelled, from any thread or from the observer.
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { search: self.search.cancel_on(cancel), ..self }
    }

    /// Starts from these literals `x = v` and Booleans, which may be partial or break constraints.
    /// If they make a solution, the answer is no worse. The walks ignore other literals.
    ///
    /// # Panics
    /// If one names a variable that the model lacks.
    pub fn hint(self, literals: impl IntoIterator<Item: Into<Lit>>) -> Self {
        Self { search: self.search.hint(literals), ..self }
    }

    /// Calls the observer, on this thread, a few times a second and at the end.
    pub fn observe(self, observer: impl FnMut(Status) + 'a) -> Self {
        Self { search: self.search.on_status(observer), ..self }
    }

    /// Adds an expression to the cost, in place of the model's own objective. To maximise one,
    /// negate it.
    pub fn objective(self, objective: impl Term) -> Self {
        Self { objective: Some(objective.into_expr()), ..self }
    }

    /// The cheapest solution that it can find.
    pub fn minimize(mut self) -> Optimum {
        match self.objective {
            Some(objective) => self.search.minimize(objective),
            None => self.search.optimize(),
        }
    }

    /// The same workers and options, to ask for a [first](Search::first) solution, for objectives
    /// [in order](Search::minimize_in_order), or for bounds and statistics.
    pub fn into_search(self) -> Search<'a> {
        self.search
    }
}
