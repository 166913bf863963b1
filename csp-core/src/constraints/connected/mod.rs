//! The chosen nodes of a graph form one piece (Dooms, Deville and Dupont, "CP(Graph)", 2005).

mod one_piece;

use petgraph::unionfind::UnionFind;

use super::{Builder, Constraint};
use crate::terms::{Lit, View};
use one_piece::OnePiece;

/// See [`connected`].
#[derive(Clone, Debug)]
pub struct Connected {
    nodes: Vec<Lit>,
    edges: Vec<Edge>,
}

/// An edge for [`connected`]: `(a, b)`, or `(a, b, literal)` for one that is there only if the
/// literal holds. It has no direction.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    ends: [usize; 2],
    present: Lit,
}

impl From<(usize, usize)> for Edge {
    fn from((a, b): (usize, usize)) -> Self {
        (a, b, Lit::TRUE).into()
    }
}

impl<L: Into<Lit>> From<(usize, usize, L)> for Edge {
    fn from((a, b, present): (usize, usize, L)) -> Self {
        Self { ends: [a, b], present: present.into() }
    }
}

/// From any chosen node, any other can be reached along edges, through chosen nodes only. A node is
/// chosen if its literal holds, and none need be. An edge does not force its ends to be chosen.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let shaded = model.bools(4);
/// model.post(connected(shaded, [(0, 1), (1, 2), (2, 3)]));
/// assert_eq!(model.count(), 1 + 4 + 3 + 2 + 1);
/// ```
///
/// # Panics
/// If an edge ends at a node that is not there. Nodes count from 0.
#[track_caller]
pub fn connected(
    nodes: impl IntoIterator<Item: Into<Lit>>,
    edges: impl IntoIterator<Item: Into<Edge>>,
) -> Connected {
    let nodes: Vec<Lit> = nodes.into_iter().map(Into::into).collect();
    let edges: Vec<Edge> = edges.into_iter().map(Into::into).collect();
    if let Some(end) = edges.iter().flat_map(|edge| edge.ends).find(|&end| end >= nodes.len()) {
        panic!("an edge ends at node {end}, in a graph of {} nodes", nodes.len());
    }
    Connected { nodes, edges }
}

impl Connected {
    /// Those of the nodes, and then those of the edges.
    fn literals(&self) -> impl Iterator<Item = Lit> {
        self.nodes.iter().copied().chain(self.edges.iter().map(|edge| edge.present))
    }
}

impl Constraint for Connected {
    fn scope(&self) -> Vec<View> {
        self.literals().map(|lit| lit.var.into()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let truths: Vec<_> = self.literals().zip(values).map(|(lit, &v)| lit.accepts(v)).collect();
        let (chosen, present) = truths.split_at(self.nodes.len());
        let mut pieces = UnionFind::new(chosen.len());
        let joins =
            self.edges.iter().zip(present).filter(|&(&Edge { ends: [a, b], .. }, &present)| {
                present && chosen[a] && chosen[b] && pieces.union(a, b)
            });
        joins.count() + 1 >= chosen.iter().filter(|&&chosen| chosen).count()
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.add(OnePiece::new(self));
    }
}
