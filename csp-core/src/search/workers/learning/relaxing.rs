//! A learner's linear relaxation: when it is set up, and how far it is trusted. It is dear, so its
//! share of the effort follows what it has been finding.

use super::cdcl::Cdcl;
use super::strategies::Ending;
use crate::language::Expr;
use crate::lowering::Sketch;
use crate::model::Model;
use crate::propagation::Progress;
use crate::relaxation::Relaxation;
use crate::search::worker::Slice;
use crate::terms::View;
use crate::tuning::IS_COMPACT;
use crate::tuning::relaxation::trust::*;
use crate::tuning::search::work::{EFFORT, PROPAGATION};

pub(super) struct Relaxing<'t> {
    /// Until it is set up: the rows, and a sum that equals the objective.
    plan: Option<(Sketch<'t>, Expr)>,
    /// The learner's effort at which it may be.
    due: u64,
    pub(super) relaxation: Option<Box<Relaxation>>,
    objective: Option<View>,
    /// The objective's lower bound before it was set up.
    floor: f64,
    /// The part of recent runs' conflicts that it led to.
    usefulness: f64,
    run: Tally,
}

/// The conflicts of one run.
#[derive(Default)]
struct Tally {
    /// The learner's, before it.
    start: u64,
    /// Those that came of the relaxation, and the number of the last.
    own: u64,
    last: u64,
}

impl<'t> Relaxing<'t> {
    pub(super) fn new(
        model: &Model,
        sketch: Sketch<'t>,
        objective: Option<View>,
        sum: Expr,
    ) -> Self {
        // A global constraint may have a column for each value of each of its variables.
        let size = |id| {
            let most = if model.constraint(id).inner().is_some() { COUNTED_VALUES } else { 1 };
            let values = |var| model.domain(var).size().min(most);
            model.scope(id).iter().map(|view| view.var().map_or(1, values)).sum::<u64>()
        };
        Self {
            plan: Some((sketch, sum)),
            due: EARLIEST + DELAY * model.constraints().map(size).sum::<u64>(),
            relaxation: None,
            objective,
            floor: 0.0,
            usefulness: PRIOR,
            run: Tally::default(),
        }
    }

    /// What the shares of the strategies that use it are multiplied by. The search must be at the root.
    pub(super) fn trust(&self, cdcl: &Cdcl) -> f64 {
        if IS_COMPACT || cdcl.effort() < self.due {
            return 0.0;
        }
        let [least, most] = RANGE;
        // A good bound is a promise, and counts for less as the runs show whether it is kept.
        let spent = self.relaxation.as_ref().map_or(0.0, |it| it.effort() as f64);
        let promise = PROMISE[1] + (PROMISE[0] - PROMISE[1]) / (1.0 + spent / PROBATION);
        let merit = self.usefulness + promise * (self.strength(cdcl) - self.usefulness);
        least * libm::pow(most / least, merit)
    }

    /// From 0 to 1: how much of the gap its bound has closed, but at least `LEADING`; and that
    /// times the square of how near its bound is to the search's own.
    fn strength(&self, cdcl: &Cdcl) -> f64 {
        let bound = self.relaxation.as_ref().and_then(|relaxation| relaxation.root_bound());
        let Some((bound, objective)) = bound.zip(self.objective) else { return self.usefulness };
        let domains = &cdcl.engine.domains;
        let [min, max] = [domains.min(objective), domains.max(objective)].map(|it| it as f64);
        if bound <= self.floor + 0.01 {
            return 0.0;
        }
        let closed = ((bound - self.floor) / (max + 1.0 - self.floor)).min(1.0);
        let lead = ((bound + 1.0 - self.floor) / (min - self.floor).max(1.0)).min(1.0);
        lead * lead * (LEADING + (1.0 - LEADING) * closed)
    }

    /// Returns the effort that a run may have. The search must be at a fixpoint at the root.
    pub(super) fn start_run(&mut self, cdcl: &mut Cdcl) -> u64 {
        if !IS_COMPACT && let Some((sketch, sum)) = self.plan.take() {
            let relaxation = Relaxation::new(sketch, &cdcl.engine, self.objective.zip(Some(&sum)));
            charge(relaxation.effort(), cdcl);
            self.relaxation = Some(Box::new(relaxation));
            self.floor = self.objective.map_or(0.0, |it| cdcl.engine.domains.min(it) as f64);
        }
        self.run = Tally { start: cdcl.stats.clashes, own: 0, last: u64::MAX };
        SHORTEST_RUN + (cdcl.effort() as f64 * (LONGEST_RUN * self.trust(cdcl)).min(0.5)) as u64
    }

    pub(super) fn end_run(&mut self, cdcl: &Cdcl, ending: Ending) {
        let conflicts = (cdcl.stats.clashes - self.run.start) as f64;
        // A run that ended early, or whose bound leads, says little by having few conflicts.
        let is_telling = conflicts >= TELLING_CONFLICTS
            || ending == Ending::Spent && self.strength(cdcl) < LEADING;
        let part = if is_telling {
            self.run.own as f64 / (conflicts + 1.0)
        } else {
            FADING * self.usefulness
        };
        self.usefulness += LEARNING_RATE * (part.min(1.0) - self.usefulness);
    }

    /// Lets it work at a fixpoint, and says whether the search is still at that one.
    pub(super) fn is_settled(&mut self, cdcl: &mut Cdcl, slice: &mut Slice) -> bool {
        let Some(relaxation) = self.relaxation.as_mut().filter(|_| !IS_COMPACT) else {
            return true;
        };
        let (effort, changes) = (relaxation.effort(), cdcl.engine.domains.trail().len());
        let is_root = cdcl.depth() == 0;
        let progress = relaxation.step(&mut cdcl.engine, is_root);
        charge(relaxation.effort() - effort, cdcl);
        // It is credited with the next conflict after any deduction.
        let has_deduced = !is_root && cdcl.engine.domains.trail().len() > changes;
        if has_deduced || matches!(progress, Progress::Conflict(_)) {
            let last = std::mem::replace(&mut self.run.last, cdcl.stats.clashes);
            self.run.own += u64::from(last != self.run.last);
        }
        if let Progress::Conflict(cause) = progress {
            cdcl.learn(cause, slice);
        }
        matches!(progress, Progress::Fixpoint)
    }
}

/// A budget counts propagations, and so the relaxation's effort counts as so many of those.
fn charge(effort: u64, cdcl: &mut Cdcl) {
    cdcl.branching.effort += effort;
    cdcl.stats.propagations += effort * EFFORT / PROPAGATION;
}
