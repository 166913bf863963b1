//! Propagation without search: what follows at once from some literals.

use super::Model;
use crate::constraints::Strength;
use crate::propagation::{Checkpoint, Engine};
use crate::state::Domains;
use crate::terms::Lit;

/// A model's propagators, kept ready to answer one "what if" after another.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let [a, b] = model.array(1..=5);
/// model.post(less(a, b));
/// let mut probe = model.probe();
/// assert_eq!(probe.suppose([a.at_least(3)]).map(|domains| domains.min(b)), Some(4));
/// assert!(probe.suppose([b.is(1)]).is_none());
/// ```
pub struct Probe<'m> {
    engine: Engine<'m>,
    /// The first fixpoint, unless propagation alone refutes the model.
    root: Option<Checkpoint>,
}

impl Model {
    /// Prepares to propagate, with no search.
    pub fn probe(&self) -> Probe<'_> {
        let mut engine = self.lower(Strength::Full, false, &[]).finish();
        let root = engine.settle().is_ok().then(|| engine.checkpoint());
        Probe { engine, root }
    }
}

impl Probe<'_> {
    /// The domains once these literals are true and propagated, or `None` if that ends in a clash.
    /// Earlier suppositions are forgotten.
    pub fn suppose(&mut self, literals: impl IntoIterator<Item = Lit>) -> Option<&Domains> {
        self.engine.backtrack(self.root?, drop);
        literals.into_iter().try_for_each(|lit| self.engine.enforce(lit)).ok()?;
        self.engine.settle().is_ok().then_some(&self.engine.domains)
    }
}
