//! A problem, stated: variables and the constraints on them.

mod choice;
mod probe;
mod solution;
mod summands;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use choice::Choice;
pub use probe::Probe;
pub use solution::{Evaluate, Solution};

use crate::constraints::{Builder, Constraint, ConstraintId, Lowering, Strength, iff};
use crate::propagation::Engine;
use crate::terms::{Bool, Domain, Lit, MAX_VALUE, Var, View};
use choice::Codes;

/// Variables and constraints. Solving never changes a model, so it can be asked one question
/// after another, extended in between, cloned, and shared between threads.
#[derive(Clone, Default)]
pub struct Model {
    domains: Vec<Domain>,
    names: BTreeMap<Var, String>,
    constraints: Vec<Posted>,
    constraint_names: BTreeMap<ConstraintId, String>,
    codes: Codes,
    pub(crate) preferences: Vec<crate::local::Preference>,
}

#[derive(Clone)]
struct Posted {
    constraint: Arc<dyn Constraint>,
    scope: Vec<View>,
}

impl Model {
    /// A model with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an integer variable: `model.var(1..=9)`, or `model.var([2, 3, 5, 7])`.
    #[track_caller]
    pub fn var(&mut self, domain: impl Into<Domain>) -> Var {
        self.domains.push(domain.into());
        Var(u32::try_from(self.domains.len()).expect("a model has fewer than 2^32 variables"))
    }

    /// Adds an integer variable with a name.
    #[track_caller]
    pub fn named_var(&mut self, name: impl Into<String>, domain: impl Into<Domain>) -> Var {
        let var = self.var(domain);
        self.set_name(var, name);
        var
    }

    /// Adds `count` variables with the same domain.
    #[track_caller]
    pub fn vars(&mut self, count: usize, domain: impl Into<Domain>) -> Vec<Var> {
        let domain = domain.into();
        (0..count).map(|_| self.var(&domain)).collect()
    }

    /// Adds variables with the same domain, to take apart: `let [x, y] = model.array(0..5)`.
    #[track_caller]
    pub fn array<const N: usize>(&mut self, domain: impl Into<Domain>) -> [Var; N] {
        let domain = domain.into();
        std::array::from_fn(|_| self.var(&domain))
    }

    /// Adds a Boolean variable.
    pub fn bool(&mut self) -> Bool {
        Bool(self.var(0..=1).into())
    }

    /// Adds `count` Boolean variables.
    pub fn bools(&mut self, count: usize) -> Vec<Bool> {
        (0..count).map(|_| self.bool()).collect()
    }

    /// A Boolean that is true exactly when the literal is, to count or weigh in a sum.
    ///
    /// ```
    /// # use csp_core::prelude::*;
    /// let mut model = Model::new();
    /// let dice = model.vars(3, 1..=6);
    /// let sixes: Expr = dice.iter().map(|die| model.indicator(die.is(6))).sum();
    /// model.post(equal(sixes, 2));
    /// assert_eq!(model.count(), 3 * 5);
    /// ```
    pub fn indicator(&mut self, lit: Lit) -> Bool {
        let flag = self.bool();
        self.post(iff(flag, lit));
        flag
    }

    /// Names a variable of any kind, for graphs and traces.
    ///
    /// # Panics
    /// If it is a constant, or is shifted, scaled or negated: the name would be misleading.
    #[track_caller]
    pub fn set_name(&mut self, var: impl Into<View>, name: impl Into<String>) {
        let view = var.into();
        let var = view
            .var()
            .filter(|&var| view == var.into())
            .expect("only a variable itself can be named");
        self.names.insert(var, name.into());
    }

    /// A variable's name. One that was given none is `x0`, `x1` and so on.
    pub fn name(&self, var: Var) -> String {
        self.names.get(&var).cloned().unwrap_or_else(|| format!("{var:?}"))
    }

    /// A literal in words, such as `S = 9`.
    pub fn describe(&self, lit: Lit) -> String {
        match lit.var() {
            Some(var) => format!("{} {} {}", self.name(var), lit.relation.symbol(), lit.value),
            None => lit.accepts(0).to_string(),
        }
    }

    /// Every variable, in the order made.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Var> + use<> {
        (1..self.domains.len() as u32 + 1).map(Var)
    }

    /// The values that a variable was declared with.
    pub fn domain(&self, var: Var) -> &Domain {
        &self.domains[var.index()]
    }

    /// Adds a constraint.
    ///
    /// # Panics
    /// If one of its views can exceed [`MAX_VALUE`], or names a variable that this model lacks.
    #[track_caller]
    pub fn post(&mut self, constraint: impl Constraint) -> ConstraintId {
        let scope = constraint.scope();
        for &view in &scope {
            self.assert_fits(view);
        }
        self.constraints.push(Posted { constraint: Arc::new(constraint), scope });
        ConstraintId(self.constraints.len() as u32 - 1)
    }

    /// Adds a constraint with a name, by which [`Self::minimal_conflict`] can report it.
    #[track_caller]
    pub fn post_named(
        &mut self,
        name: impl Into<String>,
        constraint: impl Constraint,
    ) -> ConstraintId {
        let id = self.post(constraint);
        self.constraint_names.insert(id, name.into());
        id
    }

    /// The name that a constraint was posted with.
    pub fn constraint_name(&self, constraint: ConstraintId) -> Option<&str> {
        self.constraint_names.get(&constraint).map(String::as_str)
    }

    /// Every constraint, in the order posted.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = ConstraintId> + use<> {
        (0..self.constraints.len() as u32).map(ConstraintId)
    }

    /// The views that a constraint is about.
    pub fn scope(&self, constraint: ConstraintId) -> &[View] {
        &self.constraints[constraint.index()].scope
    }

    pub(crate) fn posted(&self, constraint: ConstraintId) -> &dyn Constraint {
        &*self.constraints[constraint.index()].constraint
    }

    /// The constraints that an assignment breaks, by their plain checks alone.
    pub fn violations(&self, assignment: &Solution) -> impl Iterator<Item = ConstraintId> {
        self.constraints().filter(|id| {
            let Posted { constraint, scope } = &self.constraints[id.index()];
            !constraint.holds(&assignment.values(scope))
        })
    }

    #[track_caller]
    pub(crate) fn assert_has(&self, var: Var) {
        assert!(var.slot() <= self.domains.len(), "that variable belongs to another model");
    }

    /// The one place where overflow is ruled out: see [`MAX_VALUE`].
    #[track_caller]
    pub(crate) fn assert_fits(&self, view: View) {
        self.assert_has(view.var);
        if (view.scale, view.offset) == (1, 0) {
            return;
        }
        let bounds = view.var().map_or([0, 0], |var| [self.domain(var).min, self.domain(var).max]);
        let (scale, offset) = (i128::from(view.scale), i128::from(view.offset));
        let [low, high] = bounds.map(|bound| scale * i128::from(bound) + offset);
        let largest = [low, high, scale, offset].map(i128::abs).into_iter().fold(0, i128::max);
        assert!(
            largest <= MAX_VALUE.into(),
            "a term can reach {largest}, beyond the largest value, {MAX_VALUE}"
        );
    }

    /// Starts an engine for one search. Each constraint that is `switched` applies only if a
    /// helper of its own is 1: these helpers come straight after the model's variables.
    pub(crate) fn lower(
        &self,
        strength: Strength,
        learns: bool,
        switched: &[ConstraintId],
    ) -> Builder<'_> {
        let mut builder =
            Builder::new(Engine::new(self.domains.len(), self.constraints.len(), learns));
        for domain in &self.domains {
            builder.declare(domain);
        }
        let switches: BTreeMap<_, Lit> =
            switched.iter().map(|&id| (id, builder.bool().into())).collect();
        for (id, Posted { constraint, scope }) in self.constraints().zip(&self.constraints) {
            let enabled = switches.get(&id).copied().unwrap_or(Lit::TRUE);
            builder.lower(Lowering { id, constraint: &**constraint, scope, enabled }, strength);
        }
        builder
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Model({} variables, {} constraints)", self.domains.len(), self.constraints.len())
    }
}
