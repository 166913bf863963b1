//! Embarrassingly parallel search (Régin, Rezgui and Malapert, 2013): the tree is cut into many more
//! cubes than there are threads, and each thread takes the next cube that is left.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::model::Solution;
use crate::search::answers::{Count, Stats};
use crate::search::branching::Restarts;
use crate::search::budget::{Budget, Stop};
use crate::search::observer::Brancher;
use crate::search::scheduler::Scheduler;
use crate::search::task::Task;
use crate::search::threads::side_by_side;
use crate::search::worker::Callbacks;
use crate::terms::Lit;
use crate::tuning::search::splitting::{CUBES_PER_THREAD, SLICE};

/// Hears of a solution, which it need not ask for.
type Visit<'a> = dyn Fn(&mut dyn FnMut() -> Solution) + Sync + 'a;

/// A brancher for each further thread, unless the search must stay on the caller's: because it is
/// observed, has a brancher that cannot fork, or is to stop after the same work on every run.
pub(super) fn forks(
    task: Task,
    callbacks: &Callbacks,
    budget: &Budget,
) -> Vec<Option<Box<dyn Brancher + Send>>> {
    let may_spread = callbacks.observer.is_none() && budget.work_left().is_none();
    let fork = |_| callbacks.brancher.as_ref().map_or(Some(None), |own| own.fork().map(Some));
    (1..task.options.threads).take_while(|_| may_spread).map_while(fork).collect()
}

/// Counts a scheduler's solutions afresh on all threads, and visits them in no particular order.
/// `None` if it has no threads to spread to, or no brancher to cut the tree with.
pub(super) fn list_on_threads(
    scheduler: &mut Scheduler,
    callbacks: &Callbacks,
    budget: &Budget,
    limit: u64,
    visit: &Visit,
) -> Option<Count> {
    let task = scheduler.task();
    let others: Vec<_> = forks(task, callbacks, budget).into_iter().flatten().collect();
    // Two cubes could hold solutions that differ only in variables that were not chosen.
    (!others.is_empty() && task.options.steering.chosen.is_none()).then_some(())?;
    let mut own = callbacks.brancher.as_ref()?.fork()?;
    let cubes = cut(task, &mut *own, CUBES_PER_THREAD * task.options.threads, budget);
    let (next, found) = (AtomicUsize::new(0), AtomicU64::new(0));
    let conquest = &Conquest { task, budget, limit, visit, cubes, next, found };
    let helpers = others.into_iter().map(|brancher| move || conquest.run(brancher));
    let (first, rest) = side_by_side(|| conquest.run(own), helpers);
    let mut stop = None;
    for (stats, outcome) in [first].into_iter().chain(rest) {
        scheduler.credit(stats);
        stop = stop.or(outcome.err());
    }
    Some(match (conquest.found.load(Relaxed), stop) {
        (found, _) if found >= limit => Count::AtLeast(limit),
        (found, Some(stop)) => Count::Stopped(found, stop),
        (found, None) => Count::Exactly(found),
    })
}

struct Cube {
    literals: Vec<Lit>,
    /// The logarithm of the product of the sizes of its domains.
    volume: f64,
    /// How the brancher would split it.
    decision: Option<Lit>,
}

/// Splits the largest cube until there are enough. They hold each solution once, and are in the order
/// of the tree, so that what a brancher learns in one is of use in the next.
fn cut(task: Task, brancher: &mut dyn Brancher, wanted: usize, budget: &Budget) -> Vec<Cube> {
    let mut probe = task.model.probe();
    let mut cube = |literals: Vec<Lit>| {
        let domains = probe.suppose(literals.iter().copied())?;
        let volume = task.model.variables().map(|var| (domains.size(var) as f64).ln()).sum();
        // A constraint's own helper means nothing outside this engine.
        let is_open = |lit: &Lit| {
            domains.truth(*lit).is_none() && lit.var.index() < task.model.variables().len()
        };
        Some(Cube { literals, volume, decision: brancher.decide(domains).filter(is_open) })
    };
    let mut cubes = Vec::from_iter(cube(task.options.assumptions.clone()));
    for _ in (1..wanted).take_while(|_| budget.check().is_ok()) {
        let open = cubes.iter().enumerate().filter_map(|(at, it)| Some((at, it, it.decision?)));
        let Some((at, parent, lit)) = open.max_by(|a, b| a.1.volume.total_cmp(&b.1.volume)) else {
            break;
        };
        let children = [lit, !lit].map(|lit| cube([&parent.literals[..], &[lit]].concat()));
        cubes.splice(at..=at, children.into_iter().flatten());
    }
    cubes
}

/// What the threads share.
struct Conquest<'a> {
    task: Task<'a>,
    budget: &'a Budget,
    limit: u64,
    visit: &'a Visit<'a>,
    cubes: Vec<Cube>,
    next: AtomicUsize,
    found: AtomicU64,
}

impl Conquest<'_> {
    /// One thread's part. Its brancher takes what it has learned from each cube to the next.
    fn run(&self, brancher: Box<dyn Brancher + Send>) -> (Stats, Result<(), Stop>) {
        let (mut stats, mut options) = (Stats::default(), self.task.options.clone());
        let callbacks = &mut Callbacks { brancher: Some(brancher), observer: None };
        options.steering.restarts = Some(Restarts::Never);
        let mut cubes = std::iter::from_fn(|| self.cubes.get(self.next.fetch_add(1, Relaxed)))
            .take_while(|_| self.is_wanted());
        let outcome = cubes.try_for_each(|cube| {
            options.assumptions.clone_from(&cube.literals);
            let task = Task { options: &options, ..self.task };
            let mut scheduler = Scheduler::new(task, self.budget.work_limit(SLICE));
            let outcome = self.exhaust(&mut scheduler, callbacks);
            stats += scheduler.stats();
            outcome
        });
        (stats, outcome)
    }

    fn exhaust(&self, scheduler: &mut Scheduler, callbacks: &mut Callbacks) -> Result<(), Stop> {
        while self.is_wanted() {
            match scheduler.advance(callbacks) {
                Ok(true) => {
                    self.found.fetch_add(1, Relaxed);
                    (self.visit)(&mut || scheduler.solution());
                }
                Ok(false) => break,
                Err(Stop::Work) => scheduler.renew(self.budget.work_limit(SLICE)),
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    fn is_wanted(&self) -> bool {
        self.found.load(Relaxed) < self.limit
    }
}
