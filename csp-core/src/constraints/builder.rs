//! Turns constraints into an engine, and remembers which constraint each propagator came from.

use super::checking::{Checker, PairChecker};
use super::{Constraint, ConstraintId, Strength};
use crate::propagation::{Engine, Propagator};
use crate::state::{Domains, Reversible};
use crate::terms::{Domain, Lit, Var, View};

/// What [`Constraint::lower`] adds propagators and variables to. Propagators may borrow from the
/// constraint, for `'m`.
pub struct Builder<'m> {
    engine: Engine<'m>,
    origins: Vec<Option<ConstraintId>>,
    lowering: Option<(ConstraintId, &'m dyn Constraint, &'m [View])>,
}

impl<'m> Builder<'m> {
    pub(crate) fn new(var_count: usize, constraint_count: usize) -> Self {
        let engine = Engine::new(var_count, constraint_count);
        Self { engine, origins: Vec::with_capacity(constraint_count), lowering: None }
    }

    /// The domains as the model declared them: nothing has been propagated yet.
    pub fn domains(&self) -> &Domains {
        &self.engine.domains
    }

    /// Adds a propagator.
    pub fn add(&mut self, propagator: impl Propagator + 'm) {
        self.engine.add(Box::new(propagator));
        self.origins.push(self.lowering.map(|(id, ..)| id));
    }

    /// Adds a propagator that knows only the constraint's [`holds`](Constraint::holds), and tries
    /// every combination of values once there are few enough.
    pub fn add_check(&mut self) {
        self.add_checker(Strength::Full);
    }

    /// Adds a helper variable. It appears in no solution, and never adds to a count.
    pub fn var(&mut self, domain: impl Into<Domain>) -> Var {
        self.declare(&domain.into())
    }

    /// Adds a number that backtracking restores.
    pub fn reversible(&mut self, value: u64) -> Reversible {
        self.engine.domains.add_reversible(value)
    }

    pub(crate) fn declare(&mut self, domain: &Domain) -> Var {
        if domain.is_empty() {
            self.add(Lit::FALSE);
            return self.var(0..=0);
        }
        self.engine.domains.add(domain)
    }

    pub(crate) fn lower(
        &mut self,
        id: ConstraintId,
        constraint: &'m dyn Constraint,
        scope: &'m [View],
        strength: Strength,
    ) {
        self.lowering = Some((id, constraint, scope));
        match (strength, constraint.on_every_pair()) {
            (Strength::Full, _) => constraint.lower(self),
            (_, Some(relation)) => self.add(PairChecker { scope, relation, strength }),
            (_, None) => self.add_checker(strength),
        }
        self.lowering = None;
    }

    fn add_checker(&mut self, strength: Strength) {
        let (_, constraint, scope) = self.lowering.expect("a builder is only lent while lowering");
        self.add(Checker::new(constraint, scope, strength));
    }

    /// The engine, and for each of its propagators the constraint that it came from.
    pub(crate) fn finish(mut self) -> (Engine<'m>, Vec<Option<ConstraintId>>) {
        self.engine.seal();
        (self.engine, self.origins)
    }
}
