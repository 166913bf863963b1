//! A chain of fixed successors may not close while a node outside it must be visited (Caseau and
//! Laburthe, 1997). Once one has closed, every other node is left out.

use super::Graph;
use crate::propagation::{Attachment, Context, Explanation, On, Propagator};
use crate::state::Conflict;

pub(super) struct Prevent<'m> {
    graph: Graph<'m>,
    /// Each node's successor and predecessor, where fixed and not itself.
    after: Vec<Option<usize>>,
    before: Vec<Option<usize>>,
    /// The nodes that must be visited.
    required: Vec<usize>,
    /// For each node, the first of its chain.
    head: Vec<Option<usize>>,
    chain: Vec<usize>,
}

impl<'m> Prevent<'m> {
    pub(super) fn new(graph: Graph<'m>) -> Self {
        let none = vec![None; graph.len()];
        let (after, before) = (none.clone(), none.clone());
        Self { graph, after, before, required: Vec::new(), head: none, chain: Vec::new() }
    }

    fn link(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let graph = self.graph;
        self.before.fill(None);
        self.head.fill(None);
        self.required.clear();
        for node in 0..graph.len() {
            self.required.extend(graph.must_visit(node, cx).then_some(node));
            let next = cx.value(graph.0[node]).map(|next| next as usize);
            self.after[node] = next.filter(|&next| next != node);
            if let Some(next) = self.after[node]
                && let Some(rival) = self.before[next].replace(node)
            {
                return cx.fail(|why| {
                    [node, rival].into_iter().for_each(|n| why.add(graph.arc(n, next)))
                });
            }
        }
        Ok(())
    }

    /// Lists the chain from a node to its open end, or once around. Returns its last node.
    fn follow(&mut self, head: usize) -> usize {
        self.chain.clear();
        let nodes =
            std::iter::successors(Some(head), |&node| self.after[node].filter(|&n| n != head));
        self.chain.extend(nodes);
        self.chain.iter().for_each(|&node| self.head[node] = Some(head));
        self.chain[self.chain.len() - 1]
    }

    fn blame_chain(&self, why: &mut Explanation) {
        self.chain.array_windows().for_each(|&[from, to]| why.add(self.graph.arc(from, to)));
    }
}

impl Propagator for Prevent<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.graph.0, On::Fixed);
        for node in 0..self.graph.len() {
            attachment.watch_literal(self.graph.visits(node));
        }
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let graph = self.graph;
        graph.confine(cx)?;
        self.link(cx)?;
        for head in 0..graph.len() {
            if self.after[head].is_none() || self.before[head].is_some() {
                continue;
            }
            let tail = self.follow(head);
            if let Some(&outside) =
                self.required.iter().find(|&&node| self.head[node] != Some(head))
            {
                cx.deduce(!graph.arc(tail, head), |why| {
                    self.blame_chain(why);
                    why.add(graph.visits(outside));
                })?;
            }
        }
        // A node with a successor that is on no open chain is on a cycle.
        let on_cycle = |&node: &usize| self.after[node].is_some() && self.head[node].is_none();
        let Some(head) = (0..graph.len()).find(on_cycle) else { return Ok(()) };
        let tail = self.follow(head);
        (0..graph.len()).filter(|&node| self.head[node] != Some(head)).try_for_each(|node| {
            cx.deduce(!graph.visits(node), |why| {
                self.blame_chain(why);
                why.add(graph.arc(tail, head));
            })
        })
    }
}
