//! Chooses the workers for one objective, or for a first solution, and runs them.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::constraints::costs::Shape;
use crate::language::Expr;
use crate::local::Landscape;
use crate::lowering::ConstraintId;
use crate::model::{Model, Solution};
use crate::presolve::Keeps;
use crate::search::answers::Stats;
use crate::search::budget::Budget;
use crate::search::cost_bound::CostAtMost;
use crate::search::formulation::{Objective, Split};
use crate::search::options::{Learning, Options};
use crate::search::problem::Problem;
use crate::search::scheduler::{Progress, Report, Scheduler, Verdict};
use crate::search::shared::{INFINITE, Incumbent};
use crate::search::task::{Local, Task};
use crate::search::worker::Callbacks;
use crate::tuning::IS_COMPACT;
use crate::tuning::search::annealing::PROVABLE;
use crate::tuning::search::hybrid::*;
use crate::tuning::search::work::PROPAGATION;

/// What the runs of one question have in common.
pub(super) struct Session<'s, 'a> {
    pub(super) options: &'s Options,
    pub(super) callbacks: &'s mut Callbacks<'a>,
    pub(super) stats: Stats,
}

/// A size that setting up a search is in proportion to.
pub(super) fn size(model: &Model) -> u64 {
    let soft = model.preferences.iter().map(|soft| soft.scope.len());
    model.constraints().map(|id| model.scope(id).len()).chain(soft).sum::<usize>() as u64
}

/// Complete search cannot be stopped while it is being set up.
pub(super) fn has_time_to_set_up(model: &Model, budget: &Budget) -> bool {
    budget
        .time_left()
        .is_none_or(|left| left.as_nanos() > (SETTING_UP * size(model) * 3 / 2).into())
}

/// The most variables that a constraint on bins has. It looks at them all whenever it runs.
pub(super) fn packing_size(model: &Model) -> usize {
    let is_packing = |&id: &ConstraintId| matches!(Shape::of(model.posted(id)), Shape::Bins(_));
    model.constraints().filter(is_packing).map(|id| model.scope(id).len()).fold(0, usize::max)
}

impl Session<'_, '_> {
    /// Looks for any solution.
    pub(super) fn satisfy(
        &mut self,
        model: &Model,
        budget: Budget,
        report: &mut Report,
    ) -> Verdict {
        let options = self.options;
        if !IS_COMPACT && options.is_local {
            let (mut model, expr) = (Cow::Borrowed(model), &Expr::default());
            if !model.preferences.is_empty() {
                model.to_mut().preferences.clear();
            }
            let objective = Objective { model: &model, expr, caps: &[] };
            return self.minimize(objective, None, budget, report);
        }
        let problem = Problem::new(model, model, None, Keeps::OneSolution, options);
        let (opening, mut simpler) = (BEFORE_PRESOLVE + SETTING_UP * size(model), None);
        let verdict = self.first_of(model, &problem, budget.clone(), &mut |progress| {
            report(progress)?;
            let is_hard = progress.work >= opening && progress.best.is_none();
            let simplify =
                || has_time_to_set_up(model, &budget).then(|| problem.simpler(options))?;
            match is_hard && simpler.get_or_insert_with(simplify).is_some() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        match simpler.flatten() {
            Some(simpler) if verdict.stop.is_some() => {
                self.first_of(model, &simpler, budget, report)
            }
            _ => verdict,
        }
    }

    fn first_of(
        &mut self,
        model: &Model,
        problem: &Problem,
        budget: Budget,
        report: &mut Report,
    ) -> Verdict {
        let options = self.options;
        let (lanes, may_jump) = (options.threads.max(1), options.is_left_to_us());
        let mut task = Task { lanes, may_jump, ..Task::satisfy(model, options, problem) };
        // Only a learner can say which assumptions fail.
        if task.learning == Learning::Auto && !options.assumptions.is_empty() {
            task.learning = Learning::Always;
        }
        self.run(task, None, budget, report)
    }

    /// Looks for the best solution, perhaps from one that is known.
    pub(super) fn minimize(
        &mut self,
        objective: Objective,
        start: Option<&Solution>,
        budget: Budget,
        report: &mut Report,
    ) -> Verdict {
        let (model, options, split) = (objective.model, self.options, objective.split());
        let is_opaque = !split.opaque.is_empty();
        let is_left_to_us = options.is_left_to_us();

        // Local search joins uninvited where complete search would be all but blind to the cost.
        let walked = (!IS_COMPACT && (options.is_local || is_opaque && is_left_to_us))
            .then(|| objective.for_local_search(&options.assumptions));
        let size = walked.as_ref().map_or(0, |(walked, _)| size(walked));
        let is_over = || budget.check().is_err();
        let give_up = || size > LARGE && is_over();
        let landscape = match &walked {
            Some((walked, _)) => match Landscape::new(walked, &is_over, &give_up) {
                None if give_up() => {
                    return self.unsearched(objective, walked, start, &budget, report);
                }
                None => {
                    let core = options.assumptions.clone();
                    return Verdict { best: None, bound: INFINITE, stop: None, core };
                }
                landscape => landscape,
            },
            None => None,
        };
        let local =
            landscape.as_ref().zip(walked.as_ref()).map(|(landscape, &(ref walked, offset))| {
                let has_time = has_time_to_set_up(walked, &budget);
                let head_start = if has_time { SETTING_UP * size } else { u64::MAX };
                Local {
                    landscape,
                    offset,
                    head_start,
                    rivals_share: rivals_share(landscape, &split, options),
                }
            });

        // Beside local search, the two must share one budget fairly.
        let usual = local.map(|local| local.landscape.propagation_effort());
        let bounding = CostAtMost::effort(&split.opaque) / PROPAGATIONS_TO_A_BOUND;
        let is_constant = model.preferences.is_empty() && objective.expr.summands().is_empty();
        let is_blind = local.is_some() && (is_opaque || is_constant || options.is_anchored);
        let satisfaction = (is_blind && start.is_none())
            .then(|| Problem::new(model, model, None, Keeps::OneSolution, options).at_pace(usual));
        let is_wanted = local.is_none_or(|local| local.rivals_share > 0.0 && !is_constant);
        let extended = is_wanted.then(|| objective.for_complete_search(split));
        let optimization = extended.as_ref().map(|(extended, expr)| {
            let problem = Problem::new(model, extended, Some(expr), Keeps::OneSolution, options);
            let packing = || Some(PROPAGATION + packing_size(model) as u64);
            problem.at_pace(usual.map(|usual| usual + bounding).or_else(packing))
        });
        let task = Task {
            objective: Some(objective),
            satisfaction: satisfaction.as_ref(),
            optimization: optimization.as_ref(),
            local,
            may_jump: is_left_to_us && local.is_none() && objective.caps.is_empty(),
            // Local search has a use for every thread. An inexact objective gives no facts to share.
            lanes: if local.is_some() || is_opaque { 1 } else { options.threads.max(1) },
            ..Task::new(model, options)
        };
        self.run(task, start, budget, report)
    }

    /// The answer where the budget has run out before a large model could be compiled.
    fn unsearched(
        &self,
        objective: Objective,
        walked: &Model,
        start: Option<&Solution>,
        budget: &Budget,
        report: &mut Report,
    ) -> Verdict {
        let solution = start.cloned().or_else(|| self.options.steering.hinted_solution(walked));
        let best = solution.map(|solution| {
            Arc::new(Incumbent { cost: objective.of(&solution), solution, values: None })
        });
        let (is_improved, bound) = (start.is_none() && best.is_some(), i128::MIN);
        _ = report(Progress { best: best.as_deref(), is_improved, bound, work: 0 });
        Verdict { best, bound, stop: budget.check().err(), core: Vec::new() }
    }

    fn run(
        &mut self,
        task: Task,
        start: Option<&Solution>,
        budget: Budget,
        report: &mut Report,
    ) -> Verdict {
        let mut scheduler = Scheduler::new(task, budget);
        let verdict = scheduler.timed(|scheduler| scheduler.solve(start, self.callbacks, report));
        self.stats += scheduler.stats();
        verdict
    }
}

/// How much complete search is worth beside local search, once there is a solution.
fn rivals_share(landscape: &Landscape, split: &Split, options: &Options) -> f64 {
    let is_small = landscape.movable.len() <= PROVABLE;
    let can_bound = landscape.has_ties() && CostAtMost::effort(&split.opaque) <= DEAREST_BOUND;
    match split.opaque.is_empty() {
        _ if options.is_anchored => 0.0,
        true if !landscape.is_plain() => 1.0,
        true => MINOR_SHARE,
        false if is_small || can_bound || !options.is_local => MINOR_SHARE,
        false => 0.0,
    }
}
