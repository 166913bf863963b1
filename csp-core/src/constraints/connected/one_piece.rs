//! Reachability, articulation points and bridges, by one depth-first search from a chosen node
//! (Hopcroft and Tarjan, 1973). Each deduction is blamed on the wall of missing nodes and edges
//! around one region (de Uña, Gange, Schachte and Stuckey, 2016).

use std::ops::Range;

use super::Connected;
use crate::propagation::{Attachment, Context, Explanation, Priority, Propagator};
use crate::state::{Conflict, Domains};
use crate::terms::Lit;

const UNSEEN: usize = usize::MAX;

pub(super) struct OnePiece<'m> {
    graph: &'m Connected,
    /// For each node: a neighbour, and the edge to it.
    neighbours: Vec<Vec<(usize, usize)>>,
    /// The nodes in order of arrival, so that a subtree is a range, and each node's place there.
    arrived: Vec<usize>,
    place: Vec<usize>,
    path: Vec<Frame>,
    gates: Vec<Gate>,
}

#[derive(Clone, Copy)]
struct Frame {
    node: usize,
    /// The edge from the parent.
    edge: Option<usize>,
    /// How many neighbours have been tried.
    tried: usize,
    /// The earliest place that another edge from the subtree leads to.
    low: usize,
    /// A chosen node of the subtree.
    chosen: Option<usize>,
}

/// A node or an edge that is the only way to a region with a chosen node.
struct Gate {
    open: Lit,
    region: Range<usize>,
    chosen: usize,
}

impl<'m> OnePiece<'m> {
    pub(super) fn new(graph: &'m Connected) -> Self {
        let mut neighbours = vec![Vec::new(); graph.nodes.len()];
        for (at, edge) in graph.edges.iter().enumerate() {
            let [a, b] = edge.ends;
            neighbours[a].push((b, at));
            neighbours[b].push((a, at));
        }
        let place = vec![UNSEEN; graph.nodes.len()];
        Self { graph, neighbours, arrived: Vec::new(), place, path: Vec::new(), gates: Vec::new() }
    }

    /// What must hold to go along an edge to a node.
    fn passage(&self, (node, edge): (usize, usize)) -> [Lit; 2] {
        [self.graph.nodes[node], self.graph.edges[edge].present]
    }

    fn enter(&mut self, node: usize, edge: Option<usize>, domains: &Domains) {
        let low = self.arrived.len();
        self.place[node] = low;
        self.arrived.push(node);
        let chosen = (domains.truth(self.graph.nodes[node]) == Some(true)).then_some(node);
        self.path.push(Frame { node, edge, tried: 0, low, chosen });
    }

    /// Finds all that can be reached from a node, and the gates on the way.
    fn explore(&mut self, root: usize, domains: &Domains) -> Range<usize> {
        let first = self.arrived.len();
        self.gates.clear();
        self.enter(root, None, domains);
        while let Some(mut frame) = self.path.pop() {
            if let Some(&(next, edge)) = self.neighbours[frame.node].get(frame.tried) {
                let open = |&lit: &Lit| domains.truth(lit) != Some(false);
                let passable =
                    frame.edge != Some(edge) && self.passage((next, edge)).iter().all(open);
                frame.tried += 1;
                frame.low = frame.low.min(if passable { self.place[next] } else { UNSEEN });
                self.path.push(frame);
                if passable && self.place[next] == UNSEEN {
                    self.enter(next, Some(edge), domains);
                }
            } else if let Some((parent, edge)) = self.path.last_mut().zip(frame.edge) {
                parent.low = parent.low.min(frame.low);
                parent.chosen = parent.chosen.or(frame.chosen);
                let (above, Some(chosen)) = (parent.node, frame.chosen) else { continue };
                let region = self.place[frame.node]..self.arrived.len();
                let is_gate = [frame.low >= self.place[above], frame.low > self.place[above]];
                for (open, is_gate) in self.passage((above, edge)).into_iter().zip(is_gate) {
                    if is_gate && domains.truth(open).is_none() {
                        self.gates.push(Gate { open, region: region.clone(), chosen });
                    }
                }
            }
        }
        first..self.arrived.len()
    }

    /// Blames whatever shuts each way out of a region, except the ways that need `gate`.
    fn blame_wall(&self, region: &Range<usize>, gate: Option<Lit>, why: &mut Explanation) {
        let ways = self.arrived[region.clone()].iter().flat_map(|&node| &self.neighbours[node]);
        for &way in ways.filter(|(next, _)| !region.contains(&self.place[*next])) {
            let passage @ [node, edge] = self.passage(way);
            if gate.is_none_or(|gate| !passage.contains(&gate)) {
                why.add(if why.truth(node) == Some(false) { !node } else { !edge });
            }
        }
    }
}

impl Propagator for OnePiece<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        for lit in self.graph.literals().map(|lit| !lit).chain(self.graph.nodes.iter().copied()) {
            attachment.watch_literal(lit);
        }
        attachment.priority(Priority::Slow);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let nodes = &self.graph.nodes;
        let Some(root) = nodes.iter().position(|&lit| cx.truth(lit) == Some(true)) else {
            return Ok(());
        };
        self.arrived.clear();
        self.place.fill(UNSEEN);
        self.explore(root, cx);
        for Gate { open, region, chosen } in &self.gates {
            cx.deduce(*open, |why| {
                why.add(nodes[root]);
                why.add(nodes[*chosen]);
                self.blame_wall(region, Some(*open), why);
            })?;
        }
        for stranded in 0..nodes.len() {
            if self.place[stranded] != UNSEEN || cx.truth(nodes[stranded]) == Some(false) {
                continue;
            }
            let island = self.explore(stranded, cx);
            for &node in &self.arrived[island.clone()] {
                cx.deduce(!nodes[node], |why| {
                    why.add(nodes[root]);
                    self.blame_wall(&island, None, why);
                })?;
            }
        }
        Ok(())
    }
}
