//! An automaton unrolled over a list of views: a layer of arcs for each view, in which the paths
//! from the root to the sink are the accepted words. Nodes with the same future are merged.

use std::collections::BTreeMap;

use super::Automaton;
use crate::propagation::Explanation;
use crate::sorting::LeanSort;
use crate::state::Domains;
use crate::terms::{Lit, View};

const SINK: u32 = 0;

pub(super) struct Diagram {
    pub(super) layers: Vec<Layer>,
    /// Nodes are numbered across all layers.
    pub(super) nodes: usize,
    /// How many classes of symbols each layer has.
    pub(super) classes: usize,
    root: u32,
}

pub(super) struct Layer {
    pub(super) view: View,
    /// For each class of symbols, those that the view was declared with.
    pub(super) classes: Vec<Vec<i64>>,
    pub(super) arcs: Vec<Arc>,
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub(super) from: u32,
    pub(super) class: u32,
    pub(super) to: u32,
}

impl Diagram {
    /// The diagram, unless no word fits the domains.
    pub(super) fn unroll(automaton: &Automaton, scope: &[View], domains: &Domains) -> Option<Self> {
        let mut layers: Vec<_> = scope.iter().map(|&v| Layer::new(v, automaton, domains)).collect();
        let mut states = vec![vec![automaton.start]];
        for (at, layer) in layers.iter().enumerate() {
            let moves = states[at].iter().flat_map(|&state| layer.moves(automaton, state));
            let mut next: Vec<_> = moves.map(|(_, to)| to).collect();
            next.sort_lean();
            next.dedup();
            next.shrink_to_fit();
            states.push(next);
        }

        let mut node_of: BTreeMap<_, _> = automaton.accepting.iter().map(|&s| (s, SINK)).collect();
        let mut nodes = 1;
        for (layer, states) in layers.iter_mut().zip(states).rev() {
            let (below, mut by_future) = (std::mem::take(&mut node_of), BTreeMap::new());
            for state in states {
                let moves = layer.moves(automaton, state);
                let future: Vec<_> = moves
                    .filter_map(|(class, to)| Some((class as u32, *below.get(&to)?)))
                    .collect();
                if !future.is_empty() {
                    let fresh = (nodes + by_future.len()) as u32;
                    node_of.insert(state, *by_future.entry(future).or_insert(fresh));
                }
            }
            nodes += by_future.len();
            for (future, from) in by_future {
                layer.arcs.extend(future.into_iter().map(|(class, to)| Arc { from, class, to }));
            }
        }
        let (classes, root) = (automaton.classes.len(), *node_of.get(&automaton.start)?);
        Some(Self { layers, nodes, classes, root })
    }

    /// Blames lost values that together cut every path on which `lit` is false (Gange, Stuckey and
    /// Szymanek, "MDD propagators with explanation", 2011).
    ///
    /// A pass from the sink finds the nodes that still lead there. A pass from the root then follows
    /// every arc that it safely can, lost or not, and blames only those that lead to such a node.
    pub(super) fn explain(&self, lit: Lit, why: &mut Explanation) {
        let (mut leads_on, mut reached) = (vec![false; self.nodes], vec![false; self.nodes]);
        (leads_on[SINK as usize], reached[self.root as usize]) = (true, true);
        let mut standings = Vec::with_capacity(self.layers.len() * self.classes);
        self.layers.iter().for_each(|layer| layer.add_standings(lit, why, &mut standings));
        for (layer, standings) in self.layers.iter().zip(standings.chunks(self.classes)).rev() {
            for arc in &layer.arcs {
                let open = standings[arc.class as usize] == Standing::Open;
                leads_on[arc.from as usize] |= open & leads_on[arc.to as usize];
            }
        }
        for (layer, standings) in self.layers.iter().zip(standings.chunks_mut(self.classes)) {
            for arc in if standings.contains(&Standing::Lost) { &layer.arcs[..] } else { &[] } {
                let is_lost = standings[arc.class as usize] == Standing::Lost;
                if is_lost & reached[arc.from as usize] & leads_on[arc.to as usize] {
                    layer.blame(arc.class as usize, lit, standings, why);
                }
            }
            let mut goes_on = false;
            for arc in &layer.arcs {
                let passable = standings[arc.class as usize] != Standing::Barred;
                let taken = passable & reached[arc.from as usize];
                reached[arc.to as usize] |= taken;
                goes_on |= taken;
            }
            if !goes_on {
                break;
            }
        }
    }
}

/// A class of symbols in one layer, while a literal is being explained.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// The view can take one of them.
    Open,
    /// It cannot, but the explanation does not say so.
    Lost,
    /// The explanation, with the literal's negation, rules them all out.
    Barred,
}

impl Layer {
    fn new(view: View, automaton: &Automaton, domains: &Domains) -> Self {
        let declared = |class: &Vec<i64>| {
            class.iter().copied().filter(|&symbol| domains.contains(view, symbol)).collect()
        };
        Self { view, classes: automaton.classes.iter().map(declared).collect(), arcs: Vec::new() }
    }

    fn moves(&self, automaton: &Automaton, state: usize) -> impl Iterator<Item = (usize, usize)> {
        automaton.moves_from(state).filter(|&(class, _)| !self.classes[class].is_empty())
    }

    /// The symbols of a class that would not make `lit` true.
    fn against(&self, class: usize, lit: Lit) -> impl Iterator<Item = i64> {
        self.classes[class].iter().copied().filter(move |&symbol| {
            lit.var != self.view.var || self.view.preimage(symbol).is_some_and(|x| !lit.accepts(x))
        })
    }

    fn add_standings(&self, lit: Lit, why: &Explanation, standings: &mut Vec<Standing>) {
        // The bounds dismiss most symbols, with no search of the history for each.
        let bounds = why.min(self.view)..=why.max(self.view);
        let was_there = |symbol| bounds.contains(&symbol) && why.contains(self.view, symbol);
        standings.extend((0..self.classes.len()).map(|class| {
            if self.against(class, lit).any(was_there) {
                Standing::Open
            } else if self.against(class, lit).next().is_some() {
                Standing::Lost
            } else {
                Standing::Barred
            }
        }));
    }

    /// Bars a lost class. Where that would take several literals, a fixed view bars all with one.
    fn blame(&self, class: usize, lit: Lit, standings: &mut [Standing], why: &mut Explanation) {
        standings[class] = Standing::Barred;
        match why.value(self.view) {
            Some(value) if self.against(class, lit).nth(1).is_some() => {
                why.add(self.view.is(value));
                let lost = standings.iter_mut().filter(|standing| **standing == Standing::Lost);
                lost.for_each(|standing| *standing = Standing::Barred);
            }
            _ => self.against(class, lit).for_each(|symbol| why.add(self.view.is_not(symbol))),
        }
    }
}
