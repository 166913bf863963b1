//! What the two kinds of search have in common: a turn to work, within limits and under the eye of
//! the user's callbacks.

use super::limits::Budget;
use super::{Callbacks, Event, Snapshot, Stats, Stop};
use crate::model::{Model, Solution};
use crate::propagation::Engine;
use crate::state::Domains;
use crate::terms::Lit;

/// How many changes at the root are remembered. Bounds that creep toward each other make any
/// number of them, and nothing but an observer's question needs their history.
pub(super) const ROOT_HISTORY: usize = 1 << 20;

/// Why a search has put down its work. It can take it up again.
pub(super) enum Halt {
    Stop(Stop),
    EndOfShift,
}

pub(super) struct Shift<'s, 'a> {
    pub(super) callbacks: &'s mut Callbacks<'a>,
    pub(super) budget: &'s mut Budget,
    /// What other searches have used of the same budget.
    pub(super) others_work: u64,
    /// The search's own effort at which the shift ends.
    pub(super) until: u64,
}

impl Shift<'_, '_> {
    #[inline]
    pub(super) fn check(&mut self, stats: &Stats, effort: u64) -> Result<(), Halt> {
        self.budget.check(self.others_work + stats.work()).map_err(Halt::Stop)?;
        if effort < self.until { Ok(()) } else { Err(Halt::EndOfShift) }
    }

    /// What the user's brancher wants, unless it is decided.
    #[inline]
    pub(super) fn users_literal(&mut self, domains: &Domains) -> Option<Lit> {
        self.callbacks.brancher.as_mut()?(domains).filter(|&lit| domains.truth(lit).is_none())
    }

    pub(super) fn is_observed(&self) -> bool {
        self.callbacks.observer.is_some()
    }

    #[inline]
    pub(super) fn tell(
        &mut self,
        event: Event,
        engine: &Engine,
        depth: usize,
        level_start: usize,
        stats: &Stats,
    ) {
        if let Some(observer) = &mut self.callbacks.observer {
            let (domains, origin) = (&engine.domains, &|cause| engine.origin(cause));
            observer(event, &Snapshot { domains, origin, depth, level_start, stats });
        }
    }
}

pub(super) fn solution(model: &Model, domains: &Domains) -> Solution {
    model.variables().map(|var| domains.min(var)).collect()
}

/// Panics unless the constraints' plain checks accept what their propagators have.
pub(super) fn verify(model: &Model, domains: &Domains) {
    let solution = solution(model, domains);
    if let Some(broken) = model.violations(&solution).next() {
        let (place, values) = (broken.index(), solution.values(model.scope(broken)));
        panic!("the propagators of constraint {place} accept {values:?}, but its check does not");
    }
}
