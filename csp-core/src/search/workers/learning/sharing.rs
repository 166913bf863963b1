//! Clause sharing: what one learner gives to those on other threads, and takes from them.

use crate::propagation::{Engine, Role};
use crate::search::clause_pool::SharedClause;
use crate::search::shared::State;
use crate::sorting::LeanSort;
use crate::state::Domains;
use crate::terms::{Lit, Relation};
use crate::tuning::search::sharing::{HIGHEST_LBD, LONGEST, SHORT};

/// Only literals on the variables that every learner has are passed on.
pub(super) struct Exchange {
    variables: usize,
    /// What has been found since the last trade.
    facts: Vec<Lit>,
    clauses: Vec<SharedClause>,
    /// The others' clauses, until the next fixpoint at the root.
    received: Vec<SharedClause>,
    seen_facts: usize,
    seen_clauses: usize,
}

impl Exchange {
    pub(super) fn new(variables: usize) -> Self {
        let (facts, clauses, received) = Default::default();
        Self { variables, facts, clauses, received, seen_facts: 0, seen_clauses: 0 }
    }

    /// Notes the changes on the trail, all of which must be at the root.
    pub(super) fn note_facts(&mut self, domains: &Domains) {
        for (at, entry) in domains.trail().iter().enumerate() {
            let var = entry.asked.var;
            if var.slot() >= self.variables {
                continue;
            }
            if domains.last_change(var) == Some(at) {
                self.facts.extend([var.at_least(domains.min(var)), var.at_most(domains.max(var))]);
            }
            let is_hole = entry.asked.relation == Relation::NotEqual
                && (domains.min(var)..domains.max(var)).contains(&entry.asked.value);
            if is_hole && domains.truth(entry.asked) == Some(true) {
                self.facts.push(entry.asked);
            }
        }
    }

    /// Notes the clause against a nogood, if it is worth another thread's time.
    pub(super) fn note_nogood(&mut self, nogood: &[(Lit, u32)], lbd: u32) {
        let is_good = nogood.len() <= SHORT || (lbd <= HIGHEST_LBD && nogood.len() <= LONGEST);
        if is_good && nogood.iter().all(|(lit, _)| lit.var.slot() < self.variables) {
            let lits = nogood.iter().map(|&(lit, _)| !lit).collect();
            self.clauses.push(SharedClause { lits, lbd });
        }
    }

    /// Gives and takes. The others' facts go to `inbox`.
    pub(super) fn trade(&mut self, state: &mut State, inbox: &mut Vec<Lit>) {
        inbox.extend(&state.facts[self.seen_facts..]);
        state.facts.append(&mut self.facts);
        self.seen_facts = state.facts.len();
        state.clauses.trade(&mut self.seen_clauses, &mut self.received, self.clauses.drain(..));
    }

    /// Stores the clauses that have come. What is left of one with fewer than two open literals goes
    /// to `inbox`. The engine must be at a fixpoint at the root.
    pub(super) fn import(&mut self, engine: &mut Engine, inbox: &mut Vec<Lit>) {
        for SharedClause { lits, lbd } in self.received.drain(..) {
            if lits.iter().any(|&lit| engine.domains.truth(lit) == Some(true)) {
                continue;
            }
            let mut open = Vec::from(lits);
            open.retain(|&lit| engine.domains.truth(lit).is_none());
            let mut atoms: Vec<_> = open.iter().map(|&lit| engine.atom(lit)).collect();
            atoms.sort_lean();
            atoms.dedup();
            if atoms.len() < 2 {
                inbox.push(open.first().copied().unwrap_or(Lit::FALSE));
            } else if !atoms.array_windows().any(|&[a, b]| a == !b) {
                // It has yet to show its worth here, and must not crowd out this thread's own.
                engine.clauses.add(&atoms, Role::Learned { lbd: lbd + 1 });
            }
        }
    }
}
