//! A search's options, as the user sets them, and the session in which each question runs.

use std::borrow::Cow;
use std::time::Duration;

use super::minimization::Session;
use crate::language::{Expr, Variable};
use crate::lowering::Strength;
use crate::model::Model;
use crate::presolve::{Keeps, Presolve};
use crate::search::answers::{Improvement, Stats, Status};
use crate::search::branching::{Phase, Restarts, ValueOrder, VarOrder};
use crate::search::budget::{Budget, Cancel};
use crate::search::observer::{Brancher, Event, Snapshot};
use crate::search::options::{Learning, Options};
use crate::search::problem::Problem;
use crate::search::scheduler::Scheduler;
use crate::search::task::Task;
use crate::search::worker::Callbacks;
use crate::state::Domains;
use crate::terms::{Lit, View};
use crate::tuning::search::work::PROPAGATION;

/// A search of a model, with its options. Set those that you need, then ask it a question.
///
/// With the same options, one thread and no time limit, it gives the same answer on every machine.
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
    pub(super) model: Cow<'a, Model>,
    pub(super) options: Options,
    pub(super) limits: Limits,
    pub(super) callbacks: Callbacks<'a>,
    pub(super) listeners: Listeners<'a>,
    stats: Stats,
    pub(super) bounds: Vec<i64>,
    pub(super) failed: Vec<Lit>,
}

/// The part of a budget that each question gets.
#[derive(Default)]
pub(super) struct Limits {
    budget: Budget,
    time: Option<Duration>,
    pub(super) steps: Option<u64>,
    cancel: Option<Cancel>,
}

impl Limits {
    pub(super) fn start(&self) -> Budget {
        self.steps.into_iter().fold(self.start_without_steps(), |it, steps| it.work_limit(steps))
    }

    pub(super) fn start_without_steps(&self) -> Budget {
        let budget = self.cancel.iter().fold(self.budget.clone(), |it, on| it.cancel_on(on));
        self.time.into_iter().fold(budget, |it, time| it.time_limit(time))
    }
}

type OnImprovement<'a> = dyn FnMut(&Improvement) + 'a;
type OnStatus<'a> = dyn FnMut(Status) + 'a;

#[derive(Default)]
pub(super) struct Listeners<'a> {
    pub(super) improvement: Option<Box<OnImprovement<'a>>>,
    pub(super) status: Option<Box<OnStatus<'a>>>,
}

impl Model {
    /// Starts a search that takes options, limits and an observer.
    pub fn search(&self) -> Search<'_> {
        Search::new(Cow::Borrowed(self))
    }

    /// Starts a search that owns its model. It, and its [`solutions`](Search::solutions), can be
    /// stored and returned with no lifetime to mind.
    pub fn into_search(self) -> Search<'static> {
        Search::new(Cow::Owned(self))
    }
}

impl<'a> Search<'a> {
    fn new(model: Cow<'a, Model>) -> Self {
        Self {
            model,
            options: Options::default(),
            limits: Limits::default(),
            callbacks: Callbacks::default(),
            listeners: Listeners::default(),
            stats: Stats::default(),
            bounds: Vec::new(),
            failed: Vec::new(),
        }
    }

    /// The model that it searches.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// How much to infer after each try.
    pub fn strength(mut self, strength: Strength) -> Self {
        self.options.strength = strength;
        self
    }

    /// Whether to learn from conflicts.
    pub fn learning(mut self, learning: Learning) -> Self {
        self.options.learning = learning;
        self
    }

    /// Whether to simplify the model first. Local search never does, and nor does a search with a
    /// brancher, an observer, a weaker strength, or its own variable or value order.
    pub fn presolve(mut self, presolve: Presolve) -> Self {
        self.options.presolve = presolve;
        self
    }

    /// The model that a search for a first solution, or for the best by this objective, works on.
    pub fn presolved(&self, objective: Option<&Expr>) -> Model {
        let Self { model, options, .. } = self;
        Problem::new(model, model, objective, Keeps::OneSolution, options).model().clone()
    }

    /// Looks for a first or a best solution on this many threads, which search in different ways
    /// and share their bounds. A brancher, an observer and a work limit apply to the calling
    /// thread alone, and the others learn whatever it does. [`Self::possible_values`] and
    /// [`Solutions::count_on_threads`](crate::Solutions::count_on_threads) share out their work, and
    /// other questions use one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// Adds a phase: the search branches on these views, in these orders, until all are fixed, and
    /// then goes on to the next phase or to the other variables. A search that learns takes turns
    /// between your phases and its own ideas.
    #[track_caller]
    pub fn branch_on(
        mut self,
        views: impl IntoIterator<Item: Variable>,
        var_order: VarOrder,
        value_order: ValueOrder,
    ) -> Self {
        let views: Vec<View> = views.into_iter().map(Variable::into_view).collect();
        for &view in &views {
            self.model.assert_fits(view);
        }
        self.options.steering.phases.push(Phase { views, var_order, value_order });
        self
    }

    /// Has a search that learns keep to your brancher, phases and orders, and not restart unless
    /// you ask it to.
    pub fn strictly(mut self) -> Self {
        self.options.steering.is_strict = true;
        self
    }

    /// Answers each question as if these literals had been posted. They replace any earlier ones.
    /// Where they leave no solution, [`Self::failed_assumptions`] says which are to blame.
    #[track_caller]
    pub fn assume(mut self, literals: impl IntoIterator<Item: Into<Lit>>) -> Self {
        self.options.assumptions = literals.into_iter().map(Into::into).collect();
        self.model.assert_has_all(self.options.assumptions.iter().map(|lit| lit.var));
        self
    }

    /// Which variable to branch on.
    pub fn var_order(mut self, order: VarOrder) -> Self {
        self.options.steering.var_order = order;
        self
    }

    /// Which of its values to try first.
    pub fn value_order(mut self, order: ValueOrder) -> Self {
        self.options.steering.value_order = order;
        self
    }

    /// Your own branching. It returns the literal to try next, and the search tries its negation
    /// if that fails. Where it returns `None`, or a literal that is already decided, the variable
    /// and value orders choose.
    pub fn branch_with(self, brancher: impl FnMut(&Domains) -> Option<Lit> + 'a) -> Self {
        self.brancher(brancher)
    }

    /// The same with a brancher that has state, and hears of conflicts and restarts.
    pub fn brancher(mut self, brancher: impl Brancher + 'a) -> Self {
        self.options.has_brancher = true;
        self.callbacks.brancher = Some(Box::new(brancher));
        self
    }

    /// When to start again from the root. By default the search restarts if it would then choose
    /// differently: when it learns, or under fail-first or a random order with no branching of
    /// your own. No solution is ever found twice.
    pub fn restarts(mut self, restarts: Restarts) -> Self {
        self.options.steering.restarts = Some(restarts);
        self
    }

    /// Seeds the random orders. Any seed but 0 also breaks fail-first's ties at random.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Tries these literals first, one for each variable, while they are possible. A hint may be
    /// partial or wrong: it changes the order of the solutions, never which there are.
    #[track_caller]
    pub fn hint(mut self, literals: impl IntoIterator<Item: Into<Lit>>) -> Self {
        self.options.steering.hint = literals.into_iter().map(Into::into).collect();
        self.model.assert_has_all(self.options.steering.hint.iter().map(|lit| lit.var));
        self
    }

    /// Takes two solutions for the same if they agree on these variables, so that the others do
    /// not inflate a count.
    #[track_caller]
    pub fn distinct_on(mut self, vars: impl IntoIterator<Item: Variable>) -> Self {
        self.options.steering.chosen =
            Some(vars.into_iter().filter_map(|view| view.into_view().var()).collect());
        self.model.assert_has_all(self.options.steering.chosen.iter().flatten().copied());
        self
    }

    /// Stops each question after this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Stops each question after this much [`work`](Stats::work). Unlike a time limit, it stops
    /// at the same point on every machine.
    pub fn work_limit(mut self, limit: u64) -> Self {
        self.limits.steps = Some(limit.saturating_mul(PROPAGATION));
        self
    }

    /// Has every question draw on a budget, besides any limits of its own.
    pub fn budget(mut self, budget: &Budget) -> Self {
        self.limits.budget = budget.clone();
        self
    }

    /// Stops when the token is cancelled, from any thread or from the observer.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.limits.cancel = Some(cancel.clone());
        self
    }

    /// Calls the observer at each step of the search.
    pub fn observe(mut self, observer: impl FnMut(Event, &Snapshot) + 'a) -> Self {
        self.options.has_observer = true;
        self.callbacks.observer = Some(Box::new(observer));
        self
    }

    /// When optimising, calls the listener with each better solution, on the calling thread.
    pub fn on_improvement(mut self, listener: impl FnMut(&Improvement) + 'a) -> Self {
        self.listeners.improvement = Some(Box::new(listener));
        self
    }

    /// When optimising, calls the listener a few times a second and at the end.
    pub fn on_status(mut self, listener: impl FnMut(Status) + 'a) -> Self {
        self.listeners.status = Some(Box::new(listener));
        self
    }

    /// If the last question was an optimisation: it is proved that no solution is better than
    /// this. `None` if it is proved that there is no solution.
    pub fn bound(&self) -> Option<i64> {
        self.bounds.first().copied()
    }

    /// The same for each objective [in order](Self::minimize_in_order) that was reached: among the
    /// solutions that are as good as the answer by the objectives before it.
    pub fn bounds(&self) -> &[i64] {
        &self.bounds
    }

    /// If the last question was for a first or a best solution, and there is none: assumptions
    /// that leave none. They may be more than are needed, and without learning they are all.
    pub fn failed_assumptions(&self) -> &[Lit] {
        &self.failed
    }

    /// The effort that the last question took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub(crate) fn unverified(mut self) -> Self {
        self.options.is_unverified = true;
        self
    }

    /// Runs one question, and keeps its statistics.
    pub(super) fn session<T>(&mut self, run: impl FnOnce(&Model, &mut Session, Budget) -> T) -> T {
        let Self { options, callbacks, .. } = self;
        let mut session = Session { options, callbacks, stats: Stats::default() };
        let answer = run(&self.model, &mut session, self.limits.start());
        (self.stats, self.bounds, self.failed) = (session.stats, Vec::new(), Vec::new());
        answer
    }

    /// Runs a question that is a series of queries to complete workers, about its own model or one
    /// that extends it.
    pub(super) fn queries<T>(
        &mut self,
        extended: Option<&Model>,
        learning: Option<Learning>,
        run: impl FnOnce(&mut Scheduler, &mut Callbacks) -> T,
    ) -> T {
        self.session(|own, session, budget| {
            let (model, options) = (extended.unwrap_or(own), session.options);
            // A query may be about any variable.
            let problem = Problem::new(model, model, None, Keeps::Variables, options);
            let task = Task::satisfy(model, options, &problem);
            let task = Task { learning: learning.unwrap_or(task.learning), ..task };
            let mut scheduler = Scheduler::new(task, budget);
            let answer = scheduler.timed(|scheduler| run(scheduler, session.callbacks));
            session.stats = scheduler.stats();
            answer
        })
    }
}
