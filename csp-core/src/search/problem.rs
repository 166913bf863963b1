//! What complete workers search: the presolved model, with the user's options in its variables.

use std::collections::BTreeSet;

use super::answers::Stats;
use super::branching::Steering;
use super::options::{Learning, Options};
use crate::language::Expr;
use crate::lowering::{Builder, ConstraintId, Strength};
use crate::model::{Model, Solution};
use crate::presolve::{Interests, Keeps, Presolve, Presolved, Question, as_written, presolve};
use crate::sorting::LeanSort;
use crate::state::Domains;
use crate::terms::{Lit, View};
use crate::tuning::search::work::{EFFORT, PROPAGATION};

pub(super) struct Problem<'m> {
    presolved: Presolved<'m>,
    /// The model that solutions are of. The one that was presolved may have more variables.
    stated: &'m Model,
    is_extended: bool,
    pub(super) steering: Steering,
    /// Linear, and to be minimised.
    pub(super) objective: Option<Expr>,
    pub(super) pace: Pace,
}

impl<'m> Problem<'m> {
    /// `model` is the `stated` one, or extends it.
    pub(super) fn new(
        stated: &'m Model,
        model: &'m Model,
        objective: Option<&Expr>,
        keeps: Keeps,
        options: &Options,
    ) -> Self {
        let is_worthwhile = || options.presolve.applies_to(model, objective.is_some());
        let keeps = match keeps {
            Keeps::Variables => keeps,
            _ if options.keeps_variables() || !is_worthwhile() => Keeps::Variables,
            Keeps::Solutions if options.steering.chosen.is_some() => Keeps::OneSolution,
            keeps => keeps,
        };
        let objectives = objective.map_or(&[][..], std::slice::from_ref);
        let assumed = options.assumptions.iter().map(|lit| lit.var);
        let chosen = options.steering.chosen.iter().flatten().copied();
        let phased = options.steering.phases.iter().flat_map(|phase| phase.views.iter().copied());
        let mut observed = Vec::from_iter(assumed.chain(chosen).map(View::from));
        let mut branched = Vec::from_iter(phased);
        if options.steering.is_strict || options.learning == Learning::Never {
            observed.append(&mut branched);
        }
        let hint = &options.steering.hint;
        let interests = Interests { observed: &observed, branched: &branched, hint };
        let presolved = match options.strength {
            Strength::Full => presolve(model, Question { objectives, keeps, interests }),
            _ => as_written(model, objectives),
        };
        let (view, lit) = (|view| presolved.view(view), |lit| presolved.lit(lit));
        let mut steering = options.steering.translated(view, lit);
        if keeps != Keeps::Variables {
            // A Boolean that has become `x != 3` must not overwrite the hint `x = 5`.
            steering.hint.sort_lean_by_key(|lit| lit.assignment().is_some());
        }
        if keeps != Keeps::Variables
            || presolved.model.variables().len() != stated.variables().len()
        {
            let own = stated.variables().filter_map(|var| view(var.into()).var());
            steering.stated = Some(Vec::from_iter(own.collect::<BTreeSet<_>>()));
        }
        let objective = presolved.objectives.first().cloned().map(Expr::merged);
        let is_extended = model.variables().len() > stated.variables().len();
        Self { presolved, stated, is_extended, steering, objective, pace: Pace(PROPAGATION) }
    }

    /// The search for a first solution after all presolved, if that was put off and changes it.
    pub(super) fn simpler(&self, options: &Options) -> Option<Self> {
        let model = self.stated;
        (!options.keeps_variables() && options.presolve.is_put_off_for(model)).then_some(())?;
        let options = Options { presolve: Presolve::Always, ..options.clone() };
        let simpler = Self::new(model, model, None, Keeps::OneSolution, &options);
        let shape = |model: &Model| (model.variables().len(), model.constraints().len());
        (shape(simpler.model()) != shape(self.model())).then_some(simpler)
    }

    /// Has a decision or a propagation count as so many steps, if not as usual.
    pub(super) fn at_pace(self, steps: Option<u64>) -> Self {
        Self { pace: steps.map_or(self.pace, Pace), ..self }
    }

    pub(super) fn model(&self) -> &Model {
        &self.presolved.model
    }

    /// Starts an engine. A weaker strength is for the user's own constraints alone.
    pub(super) fn lower(&self, strength: Strength, learns: bool) -> Builder<'_> {
        self.model().lower(|id| self.origin(id).map_or(Strength::Full, |_| strength), learns)
    }

    pub(super) fn lit(&self, stated: Lit) -> Lit {
        self.presolved.lit(stated)
    }

    pub(super) fn terms(&self) -> Option<&[View]> {
        self.objective.as_ref().map(|objective| &objective.terms[..])
    }

    /// The user's solution, once every variable is fixed.
    pub(super) fn solution(&self, domains: &Domains) -> Solution {
        let solution = self.presolved.postsolve(&domains.minima());
        if !self.is_extended {
            return solution;
        }
        self.stated.solution(self.stated.variables().map(|var| solution.value(var)))
    }

    /// The user's constraint behind one of this model's, if there is one.
    pub(super) fn origin(&self, constraint: ConstraintId) -> Option<ConstraintId> {
        self.presolved.origin(constraint).filter(|id| id.index() < self.stated.constraints().len())
    }

    /// The values that the user's solution gives to this model's variables, by their slots.
    pub(super) fn values(&self, solution: &Solution) -> Vec<Option<i64>> {
        let mut values = vec![None; self.model().variables().len() + 1];
        for var in self.stated.variables() {
            let view = self.presolved.view(var.into());
            values[view.var.slot()] = view.preimage(solution.value(var));
        }
        values
    }
}

/// The steps that a decision or a propagation counts as.
#[derive(Clone, Copy)]
pub(super) struct Pace(u64);

impl Pace {
    /// What a budget is charged.
    #[inline]
    pub(super) fn work(self, stats: &Stats) -> u64 {
        self.0 * stats.work()
    }

    /// What turns are measured in: the engine's own finer count, and what it does not see.
    #[inline]
    pub(super) fn effort(self, stats: &Stats, counted: u64) -> u64 {
        EFFORT * counted + (self.0 - PROPAGATION) * stats.work()
    }
}
