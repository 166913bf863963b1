//! Propagates long chains of differences in linear time, by a topological scan (Goldberg and Radzik,
//! "A heuristic improvement of the Bellman-Ford algorithm", 1993).
//!
//! The queue is Bellman-Ford: against its order, each pass moves every bound of `x1 < x2 < ... < xn`
//! by one step, so it takes `n` passes. Once propagation has gone on for longer than the model is
//! large, the engine can afford to sort the short sums by who pushes whom, and to push in that order.
//! Each push is one that the sum's own propagator would make, and is credited to it.

use super::Engine;
use crate::sorting::LeanSort;
use crate::state::{Cause, Domains};
use crate::terms::{Lit, View};
use crate::tuning::propagation::chains::MOST_TERMS;

/// What a propagator enforces, if it is this: under a condition, some terms add up to at most a total.
#[derive(Clone, Copy)]
pub struct Inequality<'a> {
    pub(crate) condition: Lit,
    pub(crate) terms: &'a [View],
    pub(crate) total: i128,
}

impl Inequality<'_> {
    fn slack(self, domains: &Domains) -> i128 {
        self.total - self.terms.iter().map(|term| i128::from(domains.min(term))).sum::<i128>()
    }
}

/// A rise in the least value of one term would lower the greatest value of another.
struct Arc {
    from: usize,
    propagator: u32,
    pushed: View,
    /// Whether that value is too great already.
    is_due: bool,
}

/// The node for the least value of a view. Each variable has two.
fn node(view: View) -> usize {
    2 * view.var.slot() + usize::from(view.scale < 0)
}

impl Engine<'_> {
    /// One scan. It stops short of a conflict, and leaves that to the propagator.
    #[cold]
    pub(super) fn sweep_chains(&mut self) {
        let mut arcs = self.tight_arcs();
        if !arcs.iter().any(|arc| arc.is_due) {
            return;
        }
        arcs.sort_lean_by_key(|arc| arc.from);
        for at in postorder(&arcs, 2 * self.domains.len()).into_iter().rev() {
            let Arc { propagator, pushed, .. } = arcs[at];
            let Some(sum) = self.propagators[propagator as usize].inequality() else { continue };
            let (slack, (min, width)) =
                (sum.slack(&self.domains), self.domains.min_and_width(pushed));
            if slack < 0 {
                return;
            } else if slack < width.into() {
                self.domains.cause = Cause::Propagator(propagator);
                self.domains
                    .enforce(pushed.at_most(min + slack as i64))
                    .expect("its minimum stays");
            }
        }
    }

    fn tight_arcs(&self) -> Vec<Arc> {
        let (domains, mut arcs) = (&self.domains, Vec::new());
        for (sum, propagator) in self.propagators.iter().map(|it| it.inequality()).zip(0..) {
            let applies = |sum: &Inequality| {
                sum.terms.len() <= MOST_TERMS && domains.truth(sum.condition) == Some(true)
            };
            let Some(sum) = sum.filter(applies) else { continue };
            let open = || sum.terms.iter().copied().filter(|&term| !domains.is_fixed(term));
            let slack = sum.slack(domains);
            for pushed in open() {
                let excess = i128::from(domains.min_and_width(pushed).1) - slack;
                let pushers = open().filter(|&term| excess >= 0 && term != pushed);
                let is_due = excess > 0;
                arcs.extend(pushers.map(|it| Arc { from: node(it), propagator, pushed, is_due }));
            }
        }
        arcs
    }
}

/// The arcs that can be reached from those that are due. They are sorted by their source, and those
/// of one node come after those of all the nodes that it leads to, but for cycles.
fn postorder(arcs: &[Arc], nodes: usize) -> Vec<usize> {
    let leaving = |node: usize| {
        arcs.partition_point(|arc| arc.from < node)..arcs.partition_point(|arc| arc.from <= node)
    };
    let (mut is_seen, mut path, mut order) = (vec![false; nodes], Vec::new(), Vec::new());
    for root in arcs.iter().filter(|arc| arc.is_due) {
        let mut next = Some(root.from);
        loop {
            if let Some(node) = next.filter(|&node| !std::mem::replace(&mut is_seen[node], true)) {
                path.push((node, leaving(node)));
            }
            let Some((from, untried)) = path.last_mut() else { break };
            next = untried.next().map(|at| node(-arcs[at].pushed));
            if next.is_none() {
                order.extend(leaving(*from));
                path.pop();
            }
        }
    }
    order
}
