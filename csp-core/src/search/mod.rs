//! Backtracking search: its options here, the questions that it answers in [`queries`], and the
//! loop itself in [`tree`].

mod answers;
mod branching;
mod limits;
mod objective;
mod observer;
mod queries;
mod ranking;
mod restarts;
mod solutions;
mod tree;

use std::time::Duration;

pub use answers::{Count, Optimum, Stats, Uniqueness};
pub use branching::{ValueOrder, VarOrder};
pub use limits::{Cancel, Stop};
pub use observer::{Event, Reason, Snapshot};
pub use restarts::Restarts;
pub use solutions::Solutions;

use crate::constraints::Strength;
use crate::model::Model;
use crate::state::Domains;
use crate::terms::{Lit, Var, View};
use limits::Limits;

/// A search of a model, with its options. Set those that you need, then ask it a question.
///
/// With the same options and no time limit, it gives the same answer on every machine.
///
/// ```
/// # use csp_core::prelude::*;
/// # use std::time::Duration;
/// # let mut model = Model::new();
/// # let x = model.var(0..5);
/// let mut search = model.search().time_limit(Duration::from_secs(5)).seed(7);
/// match search.first() {
///     Ok(Some(solution)) => println!("x = {}", solution.value(x)),
///     Ok(None) => println!("proved: there is no solution"),
///     Err(stop) => println!("no answer: {stop}"),
/// }
/// println!("{}", search.stats());
/// ```
#[must_use = "a search does nothing until it is asked a question"]
pub struct Search<'a> {
    model: &'a Model,
    options: Options,
    callbacks: Callbacks<'a>,
    stats: Stats,
}

#[derive(Default)]
struct Options {
    strength: Strength,
    var_order: VarOrder,
    value_order: ValueOrder,
    restarts: Option<Restarts>,
    seed: u64,
    limits: Limits,
    hint: Vec<Lit>,
    chosen: Option<Vec<Var>>,
    /// Lets a wrong solution out, for the audit that is looking for one.
    unverified: bool,
}

type Brancher<'a> = dyn FnMut(&Domains) -> Option<Lit> + 'a;
type Observer<'a> = dyn FnMut(Event, &Snapshot) + 'a;

#[derive(Default)]
struct Callbacks<'a> {
    brancher: Option<Box<Brancher<'a>>>,
    observer: Option<Box<Observer<'a>>>,
}

impl Model {
    /// Starts a search that takes options, limits and an observer.
    pub fn search(&self) -> Search<'_> {
        Search {
            model: self,
            options: Options::default(),
            callbacks: Callbacks::default(),
            stats: Stats::default(),
        }
    }
}

impl<'a> Search<'a> {
    /// How much to infer after each try.
    pub fn strength(mut self, strength: Strength) -> Self {
        self.options.strength = strength;
        self
    }

    /// Which variable to branch on.
    pub fn var_order(mut self, order: VarOrder) -> Self {
        self.options.var_order = order;
        self
    }

    /// Which of its values to try first.
    pub fn value_order(mut self, order: ValueOrder) -> Self {
        self.options.value_order = order;
        self
    }

    /// Your own branching. It returns the literal to try next, and the search tries its negation
    /// if that fails. Where it returns `None`, or a literal that is already decided, the variable
    /// and value orders choose.
    pub fn branch_with(mut self, brancher: impl FnMut(&Domains) -> Option<Lit> + 'a) -> Self {
        self.callbacks.brancher = Some(Box::new(brancher));
        self
    }

    /// When to start again from the root. By default the search restarts if its orders would then
    /// choose differently: under fail-first or a random order, with no brancher of your own.
    ///
    /// No solution is ever found twice: except when optimising, restarts end with the first.
    pub fn restarts(mut self, restarts: Restarts) -> Self {
        self.options.restarts = Some(restarts);
        self
    }

    /// Seeds the random orders. Any seed but 0 also breaks fail-first's ties at random.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Tries these literals first, one for each variable, while they are possible. A hint may be
    /// partial or wrong: it changes the order of the solutions, never which there are.
    pub fn hint(mut self, literals: impl IntoIterator<Item: Into<Lit>>) -> Self {
        self.options.hint = literals.into_iter().map(Into::into).collect();
        self.options.hint.iter().for_each(|lit| self.model.assert_has(lit.var));
        self
    }

    /// Takes two solutions for the same if they agree on these variables, so that the others do
    /// not inflate a count.
    pub fn distinct_on(mut self, vars: impl IntoIterator<Item: Into<View>>) -> Self {
        self.options.chosen = Some(vars.into_iter().filter_map(|view| view.into().var()).collect());
        self.options.chosen.iter().flatten().for_each(|&var| self.model.assert_has(var));
        self
    }

    /// Stops each question after this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.options.limits.time = Some(limit);
        self
    }

    /// Stops each question after this much [`work`](Stats::work). Unlike a time limit, it stops
    /// at the same point on every machine.
    pub fn work_limit(mut self, limit: u64) -> Self {
        self.options.limits.work = Some(limit);
        self
    }

    /// Stops when the token is cancelled, from any thread or from the observer.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.options.limits.cancel = Some(cancel.clone());
        self
    }

    /// Calls the observer at each step of the search.
    pub fn observe(mut self, observer: impl FnMut(Event, &Snapshot) + 'a) -> Self {
        self.callbacks.observer = Some(Box::new(observer));
        self
    }

    /// The effort that the last question took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub(crate) fn unverified(mut self) -> Self {
        self.options.unverified = true;
        self
    }
}
