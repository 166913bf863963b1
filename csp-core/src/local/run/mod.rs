//! Local search as the user sees it: its options here, and its stages in [`stages`].

mod annealing;
mod bound;
mod budget;
mod repair;
mod scale;
mod stages;
mod team;

use std::time::Duration;

use crate::{Cancel, Lit, Model, Optimum, Solution, Var};

/// Each walk has a thread and tables of its own.
const MOST_THREADS: usize = 256;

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
    model: &'a Model,
    time_limit: Option<Duration>,
    work_limit: Option<u64>,
    threads: usize,
    seed: u64,
    cancel: Cancel,
    hint: Vec<(Var, i64)>,
    observer: Option<Observer<'a>>,
}

type Observer<'a> = Box<dyn FnMut(Status) + 'a>;

/// How a [`LocalSearch`] is getting on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Status<'a> {
    /// The cheapest solution so far, and its cost.
    pub best: Option<(&'a Solution, u64)>,
    /// Whether that is new since the last report.
    pub is_improved: bool,
    /// The work done so far, as a work limit counts it.
    pub work: u64,
}

impl Model {
    /// Starts a local search, on one thread and with no limits.
    pub fn local_search(&self) -> LocalSearch<'_> {
        LocalSearch {
            model: self,
            time_limit: None,
            work_limit: None,
            threads: 1,
            seed: 0,
            cancel: Cancel::new(),
            hint: Vec::new(),
            observer: None,
        }
    }
}

impl<'a> LocalSearch<'a> {
    /// Ends after this long. Beside a work limit it only cuts the run short: the cooling is fitted
    /// to the work.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Ends once each thread has taken this many steps, of about a nanosecond each.
    pub fn work_limit(self, limit: u64) -> Self {
        Self { work_limit: Some(limit), ..self }
    }

    /// How many walks to run side by side, up to 256. Now and then those that lag take up the
    /// leaders'. A model of 40 variables or fewer gets one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MOST_THREADS), ..self }
    }

    /// Seeds the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends when the token is cancelled, from any thread or from the observer.
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Starts from these literals `x = v` and Booleans, which may be partial or break constraints.
    /// If they make a solution, the answer is no worse. Other literals are ignored.
    ///
    /// # Panics
    /// If one names a variable that the model lacks.
    pub fn hint(self, literals: impl IntoIterator<Item: Into<Lit>>) -> Self {
        let assignment = |lit: Lit| {
            let var = lit.var()?;
            self.model.assert_has(var);
            let mut values = self.model.domain(var).values();
            match [(); 3].map(|()| values.next()) {
                [Some(low), Some(high), None] if lit.accepts(low) != lit.accepts(high) => {
                    Some((var, if lit.accepts(low) { low } else { high }))
                }
                _ => lit.assignment(),
            }
        };
        let hint = literals.into_iter().map(Into::into).filter_map(assignment).collect();
        Self { hint, ..self }
    }

    /// Calls the observer, on this thread, a few times a second and at the end.
    pub fn observe(self, observer: impl FnMut(Status) + 'a) -> Self {
        Self { observer: Some(Box::new(observer)), ..self }
    }

    /// The cheapest solution that it can find.
    pub fn minimize(self) -> Optimum {
        stages::minimize(self)
    }
}
