//! The tour must be able to leave every part of the graph, so it lies in one strongly connected
//! component (after Schulte and Tack, "Weakly monotonic propagators", 2009).
//!
//! A depth-first search starts at a node that must be visited. Each subtree is a run of nodes in
//! order of arrival, and arcs leave it only for earlier nodes. Its two exits to the earliest nodes
//! tell whether it has no way out, just one, or none but through its parent.

use std::ops::Range;

use super::Graph;
use crate::constraints::backoff::Backoff;
use crate::propagation::{Attachment, Context, Explanation, On, Priority, Propagator};
use crate::state::{Conflict, Domains};

const UNSEEN: usize = usize::MAX;

pub(super) struct Reach<'m> {
    search: Search<'m>,
    backoff: Backoff,
}

struct Search<'m> {
    graph: Graph<'m>,
    /// Each node's successors as declared: the only arcs that are worth blaming.
    declared: Vec<Vec<usize>>,
    /// It moves on at each run, as different roots show different things.
    root: usize,
    /// The nodes in order of arrival, and each node's place in that order.
    arrived: Vec<usize>,
    place: Vec<usize>,
    path: Vec<Frame>,
    /// The arcs that the nodes on the path have yet to follow.
    untried: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Frame {
    node: usize,
    /// How many of `untried` belong to earlier frames.
    floor: usize,
    /// Of the arcs from the subtree so far, the two with the earliest targets, each as its target's
    /// place and its source.
    exits: [(usize, usize); 2],
    /// A node of the subtree that must be visited.
    required: Option<usize>,
}

impl Frame {
    fn note(&mut self, exit: (usize, usize)) {
        let [first, second] = self.exits;
        self.exits = [first.min(exit), second.min(first.max(exit))];
    }
}

impl<'m> Reach<'m> {
    pub(super) fn new(graph: Graph<'m>, domains: &Domains) -> Self {
        let count = graph.len();
        let successors = |&next| {
            if domains.size(next) > count as u64 {
                return (0..count).filter(|&to| domains.contains(next, to as i64)).collect();
            }
            domains
                .values(next)
                .filter_map(|to| to.try_into().ok())
                .filter(|&to| to < count)
                .collect()
        };
        let search = Search {
            graph,
            declared: graph.0.iter().map(successors).collect(),
            root: 0,
            arrived: Vec::new(),
            place: vec![UNSEEN; count],
            path: Vec::new(),
            untried: Vec::new(),
        };
        Self { search, backoff: Backoff::default() }
    }
}

impl Search<'_> {
    fn enter(&mut self, node: usize, domains: &Domains) {
        self.place[node] = self.arrived.len();
        self.arrived.push(node);
        let required = self.graph.must_visit(node, domains).then_some(node);
        self.path.push(Frame {
            node,
            floor: self.untried.len(),
            exits: [(UNSEEN, 0); 2],
            required,
        });
        self.untried.extend(domains.values(self.graph.0[node]).map(|to| to as usize));
    }

    /// Blames the nodes at some places for having no arcs to the rest, other than those `spared`.
    fn blame_cut(
        &self,
        inside: &Range<usize>,
        spared: impl Fn(usize, usize) -> bool,
        why: &mut Explanation,
    ) {
        for &from in &self.arrived[inside.clone()] {
            let leaves = |&&to: &&usize| !inside.contains(&self.place[to]) && !spared(from, to);
            let mut cut = self.declared[from].iter().filter(leaves);
            match why.value(self.graph.0[from]) {
                Some(_) if cut.next().is_none() => {}
                Some(to) => why.add(self.graph.0[from].is(to)),
                None => cut.for_each(|&to| why.add(!self.graph.arc(from, to))),
            }
        }
    }

    /// Leaves nodes out, as the tour goes through the root and cannot leave `closed`.
    fn leave_out(
        &self,
        mut nodes: impl Iterator<Item = usize>,
        closed: &Range<usize>,
        cx: &mut Context,
    ) -> Result<(), Conflict> {
        nodes.try_for_each(|node| {
            cx.deduce(!self.graph.visits(node), |why| {
                why.add(self.graph.visits(self.root));
                self.blame_cut(closed, |_, _| false, why);
            })
        })
    }

    /// Draws the conclusions from a finished subtree, which does not hold the root.
    fn judge(&self, subtree: Frame, parent: usize, cx: &mut Context) -> Result<(), Conflict> {
        let (graph, inside) = (self.graph, self.place[subtree.node]..self.arrived.len());
        let [(target, source), (second_target, _)] = subtree.exits;
        if target >= inside.start {
            let nodes = self.arrived[inside.clone()].iter().copied();
            return self.leave_out(subtree.required.into_iter().chain(nodes), &inside, cx);
        }
        if let Some(required) = subtree.required.filter(|_| second_target >= inside.start) {
            let exit = (source, self.arrived[target]);
            cx.deduce(graph.arc(exit.0, exit.1), |why| {
                why.add(graph.visits(self.root));
                why.add(graph.visits(required));
                self.blame_cut(&inside, |from, to| (from, to) == exit, why);
            })?;
        }
        // A first child's subtree that leads only back to the parent would close a cycle there.
        if target + 1 == inside.start && self.arrived[target] == parent {
            let around = target..inside.end;
            let elsewhere =
                |&n: &usize| !around.contains(&self.place[n]) && graph.must_visit(n, cx);
            if let Some(outside) = [self.root].into_iter().chain(0..graph.len()).find(elsewhere) {
                cx.deduce(!graph.arc(parent, subtree.node), |why| {
                    why.add(graph.visits(outside));
                    self.blame_cut(&inside, |_, to| to == parent, why);
                })?;
            }
        }
        Ok(())
    }

    fn run(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let (graph, count) = (self.graph, self.graph.len());
        graph.confine(cx)?;
        let mut in_turn = (1..=count).map(|step| (self.root + step) % count);
        let is_root = |&node: &usize| graph.must_visit(node, cx) && !cx.is_fixed(graph.0[node]);
        let Some(root) = in_turn.find(is_root) else { return Ok(()) };
        self.root = root;
        self.place.fill(UNSEEN);
        self.arrived.clear();
        self.path.clear();
        self.untried.clear();
        self.enter(root, cx);
        while let Some(frame) = self.path.last_mut() {
            if self.untried.len() > frame.floor
                && let Some(to) = self.untried.pop()
            {
                match self.place[to] {
                    UNSEEN => self.enter(to, cx),
                    place => frame.note((place, frame.node)),
                }
                continue;
            }
            let subtree = *frame;
            self.path.pop();
            if let Some(parent) = self.path.last_mut() {
                subtree.exits.into_iter().for_each(|exit| parent.note(exit));
                parent.required = parent.required.or(subtree.required);
                let parent = parent.node;
                self.judge(subtree, parent, cx)?;
            }
        }
        let unseen = (0..count).filter(|&node| self.place[node] == UNSEEN);
        self.leave_out(unseen, &(0..self.arrived.len()), cx)
    }
}

impl Propagator for Reach<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.search.graph.0, On::Domain).priority(Priority::Slow);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        self.backoff.run(cx, |cx| self.search.run(cx))
    }
}
