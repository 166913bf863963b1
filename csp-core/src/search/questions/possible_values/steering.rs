//! Value ordering for a query: of the variable that a brancher picks, a value with no support yet
//! goes first, so that one solution supports many.

use crate::search::observer::{Brancher, Snapshot};
use crate::state::Domains;
use crate::terms::Lit;
use crate::tuning::search::probing::STEERED_CONFLICTS;

/// For each variable by its slot, a window of the values that are wanted, and where it starts.
pub(super) type Wanted = Vec<(i64, u64)>;

pub(super) struct Steered<'a> {
    pub(super) brancher: &'a mut dyn Brancher,
    pub(super) wanted: Wanted,
    pub(super) conflicts: u64,
}

impl Brancher for Steered<'_> {
    fn decide(&mut self, domains: &Domains) -> Option<Lit> {
        let lit = self.brancher.decide(domains)?;
        // A long query is likely to be a refutation, for which the brancher knows best.
        let wanted = self.wanted.get(lit.var.slot()).filter(|_| self.conflicts < STEERED_CONFLICTS);
        let better = wanted.and_then(|&(first, wanted)| {
            let values = domains.window(lit.var, first) & wanted;
            (values != 0).then(|| lit.var.is(first + i64::from(values.trailing_zeros())))
        });
        better.or(Some(lit))
    }

    fn on_conflict(&mut self, state: &Snapshot) {
        self.conflicts += 1;
        self.brancher.on_conflict(state);
    }

    fn on_restart(&mut self) {
        self.brancher.on_restart();
    }
}
