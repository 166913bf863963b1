//! What a model holds, and how it is read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::stamps::Stamps;
use crate::language::{Codes, Condition, Expr, Mistake, Ranges, Term};
use crate::lowering::{Constraint, ConstraintId};
use crate::terms::{Domain, Var, View};

/// Variables, constraints, preferences and an objective. It is data: it can be listed, printed,
/// and saved with serde.
///
/// Solving never changes a model, so it can be asked one question after another, extended in
/// between, cloned, and shared between threads.
pub struct Model {
    pub(crate) domains: Vec<Domain>,
    pub(super) stamps: Stamps,
    pub(super) names: BTreeMap<Var, String>,
    pub(super) codes: Codes,
    pub(super) constraints: Vec<Posted>,
    pub(super) constraint_names: BTreeMap<ConstraintId, String>,
    /// Whether every constraint [is flat](Condition::is_flat).
    pub(crate) is_flat: bool,
    pub(crate) preferences: Vec<Preference>,
    pub(super) objective: Option<Objective>,
}

#[derive(Clone)]
pub(super) struct Posted {
    pub(super) condition: Condition,
    pub(super) scope: Arc<[View]>,
}

/// A constraint that may be broken, at a price: see [`Model::prefer`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preference {
    /// What should hold.
    pub constraint: Condition,
    /// The cost of each unit of its [`violation`](Constraint::violation).
    pub weight: u64,
    pub(crate) scope: Arc<[View]>,
}

/// What a model asks to have as low or as high as it can be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Objective {
    /// Which of the two.
    pub sense: Sense,
    /// The expression. The cost of the preferences counts against it.
    pub expr: Expr,
}

/// The direction of an [`Objective`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// The less, the better.
    Minimize,
    /// The more, the better.
    Maximize,
}

impl Model {
    /// A model with nothing in it.
    pub fn new() -> Self {
        Self {
            domains: Vec::new(),
            stamps: Stamps::new(),
            names: BTreeMap::new(),
            codes: Codes::default(),
            constraints: Vec::new(),
            constraint_names: BTreeMap::new(),
            is_flat: true,
            preferences: Vec::new(),
            objective: None,
        }
    }

    /// A model with the same variables, and nothing else.
    pub(crate) fn variables_only(&self) -> Self {
        let stamps = self.stamps.renewed_after(self.domains.len());
        Self { domains: self.domains.clone(), stamps, codes: self.codes.clone(), ..Self::new() }
    }

    /// Every variable, in the order made.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Var> + use<> {
        let stamps = self.stamps.clone();
        (1..self.domains.len() + 1).map(move |slot| stamps.var(slot))
    }

    /// The values that a variable was declared with.
    ///
    /// # Panics
    /// If it belongs to another model.
    #[track_caller]
    pub fn domain(&self, var: Var) -> &Domain {
        self.assert_has(var);
        &self.domains[var.index()]
    }

    /// The name that a variable was given.
    pub fn var_name(&self, var: Var) -> Option<&str> {
        self.names.get(&var).map(String::as_str)
    }

    /// A variable's name. One that was given none is `x0`, `x1` and so on.
    pub fn name(&self, var: Var) -> String {
        self.var_name(var).map_or_else(|| format!("{var:?}"), String::from)
    }

    /// Every constraint, in the order posted.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = ConstraintId> + use<> {
        (0..self.constraints.len() as u32).map(ConstraintId)
    }

    /// A constraint, as it was posted.
    pub fn constraint(&self, constraint: ConstraintId) -> &Condition {
        &self.constraints[constraint.index()].condition
    }

    /// The name that a constraint was posted with.
    pub fn constraint_name(&self, constraint: ConstraintId) -> Option<&str> {
        self.constraint_names.get(&constraint).map(String::as_str)
    }

    /// The views that a constraint is about.
    pub fn scope(&self, constraint: ConstraintId) -> &[View] {
        &self.constraints[constraint.index()].scope
    }

    /// Every preference that has a weight, in the order stated.
    pub fn preferences(&self) -> &[Preference] {
        &self.preferences
    }

    /// The objective, if one has been [set](Self::set_objective).
    pub fn objective(&self) -> Option<&Objective> {
        self.objective.as_ref()
    }

    /// The least and greatest value that the declared domains allow a term, or bounds beyond them;
    /// or else why it cannot stand in this model.
    pub fn bounds(&self, term: impl Term) -> Result<(i64, i64), Mistake> {
        let range = self.of_expr(&term.into_expr())?.fitting()?;
        Ok((range.min as i64, range.max as i64))
    }

    /// What [`try_post`](Self::try_post) would find wrong with a condition, without posting it.
    pub fn validate(&self, condition: &Condition) -> Result<(), Mistake> {
        self.check(condition)
    }

    /// A constraint, with the fewest calls between it and its check.
    pub(crate) fn posted(&self, constraint: ConstraintId) -> &dyn Constraint {
        let condition = self.constraint(constraint);
        condition.inner().unwrap_or(condition)
    }

    /// The least and greatest value that an expression can have, or bounds beyond them.
    pub(crate) fn range(&self, expr: &Expr) -> (i128, i128) {
        self.of_expr(expr).map_or((i128::MIN, i128::MAX), |range| (range.min, range.max))
    }

    #[track_caller]
    pub(crate) fn assert_has(&self, var: Var) {
        refused(self.ends(var));
    }

    #[track_caller]
    pub(crate) fn assert_has_all(&self, mut vars: impl Iterator<Item = Var>) {
        refused(vars.try_for_each(|var| self.ends(var).map(drop)));
    }

    #[track_caller]
    pub(crate) fn assert_fits(&self, view: View) {
        refused(self.of_view(view));
    }
}

/// Panics, at the user's own line, on a mistake.
#[track_caller]
#[inline]
pub(crate) fn refused<T>(result: Result<T, Mistake>) -> T {
    match result {
        Ok(value) => value,
        Err(mistake) => panic!("{mistake}"),
    }
}

impl Ranges for Model {
    #[inline]
    fn ends(&self, var: Var) -> Result<[i64; 2], Mistake> {
        match self.domains.get(var.slot().wrapping_sub(1)) {
            Some(domain) if self.stamps.agree_with(var) => Ok([domain.min, domain.max]),
            _ if var == Var::ZERO => Ok([0, 0]),
            _ => Err(Mistake::of_unknown(var)),
        }
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Model {
    fn clone(&self) -> Self {
        Self {
            names: self.names.clone(),
            constraints: self.constraints.clone(),
            constraint_names: self.constraint_names.clone(),
            is_flat: self.is_flat,
            preferences: self.preferences.clone(),
            objective: self.objective.clone(),
            ..self.variables_only()
        }
    }
}
