//! From a flat model to an engine.

use super::Model;
use super::data::Posted;
use crate::constraints::add_implied;
use crate::lowering::{Builder, Constraint, ConstraintId, Lowering, Strength};
use crate::propagation::Engine;
use crate::tuning::IS_COMPACT;

impl Model {
    /// Starts an engine for one search.
    pub(crate) fn lower(
        &self,
        strength: impl Fn(ConstraintId) -> Strength,
        learns: bool,
    ) -> Builder<'_> {
        let mut builder =
            Builder::new(Engine::new(self.domains.len(), self.constraints.len(), learns));
        for domain in &self.domains {
            builder.declare(domain);
        }
        for (id, Posted { condition, scope }) in self.constraints().zip(&self.constraints) {
            let on_every_pair = condition.on_every_pair();
            let lowering = Lowering { id, constraint: condition, on_every_pair, scope };
            builder.lower(lowering, strength(id), |builder| condition.lower(builder));
        }
        if !IS_COMPACT && self.constraints().all(|id| strength(id) == Strength::Full) {
            add_implied(self.constraints.iter().map(|posted| &posted.condition), &mut builder);
        }
        builder
    }
}
