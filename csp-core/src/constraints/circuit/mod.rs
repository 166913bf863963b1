//! Tours, as each node's successor (Francis and Stuckey, "Explaining circuit propagation", 2014).
//!
//! Successors all differ, so they form cycles. Two propagators see that there is just one. Both
//! serve either constraint: a node is *left out* when it is its own successor, and a circuit is a
//! subcircuit that leaves none out.

mod prevent;
mod reach;

use super::places::confine;
use super::{AllDifferent, Builder, Constraint, all_different, views};
use crate::propagation::Context;
use crate::state::{Conflict, Domains};
use crate::terms::{Lit, View};
use prevent::Prevent;
use reach::Reach;

/// See [`circuit`] and [`subcircuit`].
#[derive(Clone, Debug)]
pub struct Circuit {
    next: Vec<View>,
    distinct: AllDifferent,
    visits_all: bool,
}

/// Going from each node `i` to `next[i]` visits every node and returns. Nodes count from 0, and a
/// lone node is its own successor.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let next = model.vars(5, 0..5);
/// model.post(circuit(&next));
/// assert_eq!(model.count(), 4 * 3 * 2);
/// ```
pub fn circuit(next: impl IntoIterator<Item: Into<View>>) -> Circuit {
    Circuit { visits_all: true, ..subcircuit(next) }
}

/// As [`circuit`], but a node with `next[i] = i` is left out of the tour. All may be.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let next = model.vars(3, 0..3);
/// model.post(subcircuit(&next));
/// assert_eq!(model.count(), 1 + 3 + 2);
/// ```
pub fn subcircuit(next: impl IntoIterator<Item: Into<View>>) -> Circuit {
    let next = views(next);
    Circuit { distinct: all_different(&next), next, visits_all: false }
}

impl Constraint for Circuit {
    fn scope(&self) -> Vec<View> {
        self.next.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let nodes = 0..values.len() as i64;
        if !values.iter().all(|next| nodes.contains(next)) {
            return false;
        }
        let mut toured = nodes.filter(|&node| self.visits_all || values[node as usize] != node);
        let Some(first) = toured.next() else { return true };
        let walk = std::iter::successors(Some(first), |&node| Some(values[node as usize]));
        walk.skip(1).take(values.len()).position(|node| node == first) == Some(toured.count())
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        let graph = Graph(&self.next);
        if self.visits_all && graph.len() > 1 {
            (0..graph.len()).for_each(|node| builder.clause([graph.visits(node)]));
        }
        self.distinct.lower(builder);
        builder.add(Prevent::new(graph));
        builder.add(Reach::new(graph, builder.domains()));
    }
}

/// The successors, as literals about nodes.
#[derive(Clone, Copy)]
struct Graph<'m>(&'m [View]);

impl Graph<'_> {
    fn len(self) -> usize {
        self.0.len()
    }

    fn arc(self, from: usize, to: usize) -> Lit {
        self.0[from].is(to as i64)
    }

    fn visits(self, node: usize) -> Lit {
        !self.arc(node, node)
    }

    fn must_visit(self, node: usize, domains: &Domains) -> bool {
        !domains.contains(self.0[node], node as i64)
    }

    /// Makes every successor a node.
    fn confine(self, cx: &mut Context) -> Result<(), Conflict> {
        self.0.iter().try_for_each(|&next| confine(next, self.len(), cx))
    }
}
