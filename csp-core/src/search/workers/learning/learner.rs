//! A learner: a series of runs from the root, each with its own strategy. All of them add to one
//! clause database, so what one strategy finds out, every other knows.

use super::cdcl::Cdcl;
use super::cores::Cores;
use super::neighbourhoods::Neighbourhoods;
use super::relaxing::Relaxing;
use super::run::{Assumption, Run};
use super::strategies::{Ending, Rotation, Strategy};
use crate::search::branching::Branching;
use crate::search::observer::Event;
use crate::search::options::Options;
use crate::search::problem::Problem;
use crate::search::worker::{Halt, Slice};
use crate::search::workers::branch_and_bound::BranchAndBound;
use crate::state::Domains;
use crate::terms::{Lit, Relation, Var};
use crate::tuning::IS_COMPACT;
use crate::tuning::search::learning::OVERFULL;
use crate::tuning::search::neighbourhoods::MOST_CONFLICTS;

pub(super) struct Learner<'t> {
    pub(super) problem: &'t Problem<'t>,
    pub(super) cdcl: Cdcl<'t>,
    pub(super) objective: Option<BranchAndBound>,
    /// The value of each variable in the best solution so far. One that local search has found
    /// says nothing of the helpers.
    best: Vec<Option<i64>>,
    assumptions: Vec<Lit>,
    /// After a search that found nothing, the assumptions that are to blame.
    pub(super) failed: Vec<Lit>,
    rotation: Rotation,
    neighbourhoods: Option<Neighbourhoods>,
    cores: Option<Cores>,
    relaxing: Relaxing<'t>,
    /// How many variables every learner of this problem has. Cores add more.
    pub(super) shared: usize,
    /// `None` between runs, at the root.
    run: Option<Run>,
    is_at_solution: bool,
}

impl<'t> Learner<'t> {
    /// Learners on different lanes have different seeds and shares.
    pub(super) fn new(problem: &'t Problem<'t>, options: &Options, lane: u64) -> Self {
        let (model, terms) = (problem.model(), problem.terms());
        let mut builder = problem.lower(options.strength, true);
        let sketch = std::mem::take(&mut builder.sketch);
        let objective = BranchAndBound::new(problem, &mut builder);
        let engine = builder.finish();
        let seed = options.seed.wrapping_add(lane);
        let mut branching = Branching::new(model, &problem.steering, seed, &engine.domains);
        let summands = terms.map(|terms| model.summands(terms)).unwrap_or_default();
        branching.favour_low(&summands.terms);
        branching.favour_low(terms.unwrap_or_default());
        // A core that rests on an assumption would not bound the objective.
        let cores = (!IS_COMPACT && summands.terms.len() > 1 && options.assumptions.is_empty())
            .then(|| Cores::new(&summands));
        let shared = engine.domains.len();
        let mut cdcl = Cdcl::new(engine, branching, problem);
        cdcl.passive = objective.as_ref().map(|objective| objective.view.var);
        let relaxing = Relaxing::new(model, sketch, objective.as_ref().map(|it| it.view), summands);
        Self {
            problem,
            cdcl,
            objective,
            best: Vec::new(),
            assumptions: options.assumptions.iter().map(|&lit| problem.lit(lit)).collect(),
            failed: Vec::new(),
            rotation: Rotation::new(&problem.steering, lane, cores.is_some()),
            cores,
            relaxing,
            shared,
            neighbourhoods: None,
            run: None,
            is_at_solution: false,
        }
    }

    pub(super) fn domains(&self) -> &Domains {
        &self.cdcl.engine.domains
    }

    /// Starts again under other assumptions, with all that has been learned.
    pub(super) fn assume(&mut self, assumptions: Vec<Lit>, slice: &mut Slice) {
        self.end_run(Ending::Spent, slice);
        (self.assumptions, self.is_at_solution) = (assumptions, false);
        self.failed.clear();
    }

    /// Runs to the next solution, and says whether there was one.
    pub(super) fn advance(&mut self, slice: &mut Slice) -> Result<bool, Halt> {
        loop {
            self.cdcl.settle(slice)?;
            if self.cdcl.is_refuted || !self.failed.is_empty() {
                return Ok(false);
            }
            let Some(run) = &mut self.run else {
                self.start_run();
                continue;
            };
            if self.cdcl.stats.clashes >= run.last_conflict
                || run.relaxed_until.is_some_and(|until| self.cdcl.effort() >= until)
                || self.cdcl.fullness() > OVERFULL
            {
                self.end_run(Ending::Spent, slice);
                continue;
            }
            let (strategy, is_relaxed) = (run.strategy, run.relaxed_until.is_some());
            // The relaxation works at the root and after the assumptions, not between them.
            if strategy.is_relaxed()
                && self.cdcl.depth() == 0
                && !self.relaxing.is_settled(&mut self.cdcl, slice)
            {
                continue;
            }
            match run.next(&self.cdcl.engine.domains, self.cdcl.depth()) {
                Assumption::Decide(lit) => self.cdcl.decide(lit, slice),
                Assumption::Refuted(place) if place < self.assumptions.len() => {
                    self.failed = self.cdcl.decisions_behind(!self.assumptions[place]);
                    self.failed.push(self.assumptions[place]);
                }
                Assumption::Refuted(place) if strategy == Strategy::Cores => {
                    let refuted = run.assumptions[place];
                    let mut core = self.cdcl.decisions_behind(!refuted);
                    core.push(refuted);
                    self.end_run(Ending::Refuted, slice);
                    self.cores.iter_mut().for_each(|cores| cores.relax(&mut core, &mut self.cdcl));
                }
                Assumption::Refuted(_) => self.end_run(Ending::Refuted, slice),
                Assumption::Over
                    if is_relaxed && !self.relaxing.is_settled(&mut self.cdcl, slice) => {}
                Assumption::Over => match self.choose(strategy, is_relaxed, slice) {
                    Some(lit) => self.cdcl.decide(lit, slice),
                    None => {
                        self.found(slice);
                        return Ok(true);
                    }
                },
            }
        }
    }

    /// The next decision, unless every variable is fixed.
    fn choose(&mut self, strategy: Strategy, is_relaxed: bool, slice: &mut Slice) -> Option<Lit> {
        let is_guided = is_relaxed && strategy != Strategy::RelaxedVsids;
        let guide = self.relaxing.relaxation.as_mut().filter(|_| is_guided);
        if let Some(lit) = guide.and_then(|relaxation| relaxation.decision()) {
            return Some(lit);
        }
        let Cdcl { engine, activity, branching, .. } = &mut self.cdcl;
        let (atoms, domains) = (&engine.clauses.atoms, &engine.domains);
        if strategy.goes_by_activity()
            && let Some(atom) = activity.most_active(atoms)
        {
            let lit = atoms.literal(atom);
            let best = self.best.get(lit.var.slot()).copied().flatten();
            let agrees = best.is_none_or(|value| lit.accepts(value));
            return Some(if agrees { lit } else { !lit });
        }
        let lit = (slice.users_literal(domains))
            .or_else(|| match strategy {
                Strategy::Unphased => None,
                _ => branching.phase_literal(domains, strategy != Strategy::Own),
            })
            .or_else(|| branching.variable(domains).map(|var| branching.literal(domains, var)))?;
        // A bound teaches more than the value that it comes to.
        Some(match lit.relation {
            Relation::Equal if lit.value == domains.min(lit.var) => lit.var.at_most(lit.value),
            Relation::Equal if lit.value == domains.max(lit.var) => lit.var.at_least(lit.value),
            _ => lit,
        })
    }

    /// The search must be at a fixpoint at the root.
    fn start_run(&mut self) {
        if self.cdcl.fullness() >= 100 {
            self.cdcl.reduce_clause_database();
        }
        if let (Some(cores), Some(objective)) = (&self.cores, &self.objective) {
            let consequences = cores.consequences(objective.view, self.domains());
            if !consequences.is_empty() {
                return self.cdcl.inbox.extend(consequences);
            }
        }
        let trust = self.relaxing.trust(&self.cdcl);
        self.rotation.set_trust(trust);
        let Cdcl { engine, branching, stats, .. } = &mut self.cdcl;
        let mut is_relaxed = false;
        let leap =
            self.objective.as_mut().and_then(|objective| objective.take_leap(&engine.domains));
        let (strategy, mut conflicts) = self.rotation.next(!self.best.is_empty(), leap.is_some());
        let mut assumptions = self.assumptions.clone();
        match (strategy, &self.objective) {
            (Strategy::Neighbourhood, Some(objective)) if !IS_COMPACT => {
                let neighbourhoods = (self.neighbourhoods).get_or_insert_with(|| {
                    Neighbourhoods::new(
                        self.problem,
                        engine,
                        branching,
                        objective.view.var,
                        self.shared,
                    )
                });
                conflicts = MOST_CONFLICTS;
                is_relaxed = neighbourhoods.open(
                    &engine.domains,
                    &self.best,
                    self.relaxing.relaxation.as_deref().map(|it| (it, trust)),
                    &mut branching.rng,
                    &mut assumptions,
                );
            }
            (Strategy::Cores, _) => assumptions
                .extend(self.cores.iter().flat_map(|cores| cores.assumptions(&engine.domains))),
            (Strategy::Probe | Strategy::RelaxedProbe, Some(objective)) => {
                assumptions.push(objective.probe(&engine.domains))
            }
            _ => assumptions.extend(leap.filter(|_| self.rotation.restarts())),
        }
        if matches!(strategy, Strategy::Relaxed | Strategy::RelaxedProbe) {
            // It has no activities to gain from a restart, and a tree to lose.
            conflicts = u64::MAX;
        }
        let mut run = Run::new(strategy, assumptions, stats.clashes.saturating_add(conflicts));
        if is_relaxed || strategy.is_relaxed() {
            let effort = self.relaxing.start_run(&mut self.cdcl);
            run.relaxed_until =
                Some(self.cdcl.effort() + if is_relaxed { effort / 8 } else { effort });
        }
        self.run = Some(run);
    }

    fn end_run(&mut self, ending: Ending, slice: &mut Slice) {
        if !self.rotation.restarts() {
            self.cdcl.protect_path();
        }
        self.cdcl.restart(slice);
        self.cdcl.branching.restart();
        let Some(Run { strategy, assumptions, .. }) = self.run.take() else { return };
        if strategy.is_relaxed() {
            self.relaxing.end_run(&self.cdcl, ending);
        }
        self.cdcl.branching.effort += assumptions.len() as u64;
        let effort = self.rotation.finish(strategy, ending, self.cdcl.effort());
        match (strategy, &mut self.neighbourhoods, &mut self.objective) {
            (Strategy::Neighbourhood, Some(neighbourhoods), _) => {
                neighbourhoods.close(ending, effort)
            }
            (Strategy::Cores, ..) if ending != Ending::Refuted => {
                self.cores.iter_mut().for_each(|cores| cores.widen(&mut self.cdcl))
            }
            (Strategy::Probe | Strategy::RelaxedProbe, _, Some(objective)) => {
                objective.after_probe(ending != Ending::Spent)
            }
            _ => {}
        }
    }

    fn found(&mut self, slice: &mut Slice) {
        self.cdcl.stats.solutions += 1;
        self.is_at_solution = true;
        self.cdcl.tell(slice, Event::Solution);
    }

    /// If it is at a solution, leaves it in such a way that it cannot be found again.
    pub(super) fn move_on(&mut self, slice: &mut Slice) {
        if !std::mem::take(&mut self.is_at_solution) {
            return;
        }
        let values = self.domains().minima();
        self.end_run(Ending::Solved, slice);
        if let Some(BranchAndBound { view, .. }) = self.objective {
            let cost = view.image(values[view.var.slot()]);
            return self.adopt(cost, values.into_iter().map(Some).collect(), slice);
        }
        let variables = self.problem.model().variables();
        let chosen: Vec<Var> =
            variables.filter(|&var| self.cdcl.branching.is_chosen(var)).collect();
        self.cdcl.forbid(chosen.into_iter().map(|var| var.is(values[var.slot()])));
    }

    /// Takes a solution, perhaps another worker's, as the one to beat.
    pub(super) fn adopt(&mut self, cost: i64, mut values: Vec<Option<i64>>, slice: &mut Slice) {
        values.resize(self.shared, None);
        self.end_run(Ending::Spent, slice);
        let Some(objective) = &mut self.objective else { return };
        objective.improve(cost, self.cdcl.stats.clashes);
        self.cdcl.establish(objective.bound());
        self.cdcl.branching.follow(&values);
        self.best = values;
    }
}
