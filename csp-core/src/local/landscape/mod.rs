//! A model compiled for local search.
//!
//! Costs on one or two narrow variables merge into one table, with a row for each variable and an
//! entry for each value. Variables that must be equal become one. Rules about bins form a family
//! for each set of bins, and whatever is left is tracked one constraint at a time.

mod graph;
mod packing;
mod price;
mod terms;

use std::sync::Arc;

pub(super) use graph::{Chunk, Graph, LANES, bits};
pub(super) use packing::{Packing, Piece};
pub(super) use price::{BINS, FORBIDDEN, ONE_VIOLATION, Price, TRACKED, Weights};
pub(super) use terms::{Term, Tracked};

use super::preference::weighed;
use crate::{Domain, Model, Solution, Var};
use graph::Matrix;
use terms::{Edge, Terms};

/// Only a variable whose values lie from 0 up to this can have a row.
pub(super) const NARROW: usize = 4096;

#[derive(Default)]
pub(super) struct Variable {
    /// The first entry of its row, and the number of entries: none if no table mentions it.
    pub(super) row: u32,
    pub(super) width: u32,
    /// If it has a row, the values that it may take.
    pub(super) options: Vec<u16>,
    /// The tracked terms that it is in, each with its place in their scope.
    pub(super) tracked: Vec<(u32, u32)>,
}

/// Variables are numbered as the engine numbers them, with the constant 0 first.
pub(super) struct Landscape<'m> {
    pub(super) model: &'m Model,
    leaders: Vec<usize>,
    pub(super) vars: Vec<Variable>,
    /// The variables that moves start from: not those that are fixed, that follow an equal one,
    /// or whose values the bins choose.
    pub(super) movable: Vec<u32>,
    /// What each value costs by itself. The rows of variables with neighbours come first, for only
    /// they change: they take `linked` chunks.
    pub(super) table: Vec<Chunk>,
    pub(super) linked: usize,
    pub(super) graph: Graph,
    pub(super) packings: Vec<Packing<'m>>,
    pub(super) tracked: Vec<Tracked<'m>>,
}

impl<'m> Landscape<'m> {
    /// `None` if some variable has no value that it may take.
    pub(super) fn new(model: &'m Model) -> Option<Self> {
        if model.variables().any(|var| model.domain(var).is_empty()) {
            return None;
        }
        let mut terms = Terms::of(model);
        let leaders = std::mem::take(&mut terms.leaders);
        let mut landscape = Self {
            model,
            vars: leaders.iter().map(|_| Variable::default()).collect(),
            leaders,
            movable: Vec::new(),
            table: Vec::new(),
            linked: 0,
            graph: Graph::default(),
            packings: Vec::new(),
            tracked: std::mem::take(&mut terms.tracked),
        };
        let loops = landscape.link(&mut terms);
        landscape.fill_rows(&terms, &loops)?;
        landscape.pack(&terms);
        for (number, Tracked { term, .. }) in (0..).zip(&landscape.tracked) {
            for (position, view) in (0..).zip(term.scope) {
                landscape.vars[landscape.leaders[view.var.slot()]].tracked.push((number, position));
            }
        }
        Some(landscape)
    }

    /// The variable that the search moves in place of this one.
    pub(super) fn leader(&self, var: Var) -> usize {
        self.leaders[var.slot()]
    }

    pub(super) fn domain(&self, var: usize) -> &'m Domain {
        self.model.domain(Var(var as u32))
    }

    /// A value's entry in the table, before any neighbour is counted.
    #[inline]
    pub(super) fn own_cost(&self, var: usize, value: i64) -> i64 {
        self.table.as_flattened()[self.vars[var].row as usize + value as usize]
    }

    #[inline]
    pub(super) fn allows(&self, var: usize, value: i64) -> bool {
        match self.vars[var].width {
            0 => self.domain(var).contains(value),
            width => (value as u64) < width.into() && self.own_cost(var, value) < FORBIDDEN,
        }
    }

    /// No solution costs less.
    pub(super) fn least_cost(&self) -> i64 {
        let cheapest = |(var, Variable { options, .. }): (usize, &Variable)| {
            options.iter().map(|&value| self.own_cost(var, value.into())).min()
        };
        self.vars.iter().enumerate().filter_map(cheapest).sum()
    }

    pub(super) fn solution(&self, values: &[i64]) -> Solution {
        self.leaders[1..].iter().map(|&leader| values[leader]).collect()
    }

    /// Builds the graph, and returns the edges whose two ends have become one.
    fn link(&mut self, terms: &mut Terms) -> Vec<Edge> {
        self.graph.matrices = terms.tables.iter().flat_map(Matrix::both_ways).collect();
        let (mut strands, mut loops) = (vec![Vec::new(); self.vars.len()], Vec::new());
        for edge in std::mem::take(&mut terms.edges) {
            let [x, y] = edge.ends.map(|end| self.leader(end));
            if x == y {
                loops.push(edge);
            } else {
                strands[x].push((y as u32, (2 * edge.table, edge.weight)));
                strands[y].push((x as u32, (2 * edge.table + 1, edge.weight)));
            }
        }
        let mut cliques = vec![Vec::new(); self.vars.len()];
        for (number, (scope, _)) in (0u32..).zip(&terms.cliques) {
            scope.iter().for_each(|view| cliques[self.leader(view.var)].push((number, view.var)));
        }
        // Cliques overlap heavily, so a repeat of the last strand to a neighbour is dropped early.
        let mut last_seen = vec![(0, 0); self.vars.len()];
        for (var, (mut strands, cliques)) in strands.into_iter().zip(cliques).enumerate() {
            for (number, member) in cliques {
                let (scope, table) = terms.cliques[number as usize];
                for view in scope.iter().filter(|view| view.var != member) {
                    let other = self.leader(view.var);
                    if other == var {
                        loops.push(Edge { ends: [member; 2], table, weight: ONE_VIOLATION });
                    } else if std::mem::replace(&mut last_seen[other], (var, table)) != (var, table)
                    {
                        strands.push((other as u32, (2 * table, ONE_VIOLATION)));
                    }
                }
            }
            let sizes = strands.iter().map(|&(_, (at, _))| self.graph.matrices[at as usize].size());
            self.vars[var].width = sizes.map(|size| size.max(1)).max().unwrap_or(0) as u32;
            self.graph.push(strands);
        }
        loops
    }

    fn fill_rows(&mut self, terms: &Terms, loops: &[Edge]) -> Option<()> {
        let items = terms.bins.iter().flat_map(|(rule, _)| &rule.layout.items);
        let bins = items.flat_map(|(_, parts)| parts).map(|part| part.bin);
        let united = self.model.variables().filter(|&var| self.leaders[var.slot()] != var.slot());
        let unary = terms.unary.iter().flat_map(|(vars, ..)| vars).copied();
        for var in bins.chain(united).chain(unary).chain(loops.iter().map(|edge| edge.ends[0])) {
            let width = &mut self.vars[self.leaders[var.slot()]].width;
            *width = 1.max(*width);
        }
        let mut order: Vec<_> =
            (0..self.vars.len()).filter(|&var| self.vars[var].width > 0).collect();
        order.sort_by_key(|&var| self.graph.blocks(var).is_empty());
        for &var in &order {
            let (start, domain) = (self.table.len(), self.domain(var));
            let chunks =
                (self.vars[var].width as usize).max(domain.max as usize + 1).div_ceil(LANES);
            (self.vars[var].row, self.vars[var].width) =
                ((start * LANES) as u32, (chunks * LANES) as u32);
            self.table.resize(start + chunks, [FORBIDDEN; LANES]);
            domain
                .values()
                .for_each(|value| self.table[start..].as_flattened_mut()[value as usize] = 0);
            if !self.graph.blocks(var).is_empty() {
                self.linked = self.table.len();
            }
        }
        self.graph.locate_rows(|var| self.vars[var].row / LANES as u32);

        for var in self.model.variables() {
            let domain = self.model.domain(var);
            if self.leader(var) != var.slot() {
                self.charge(var, &|value| (!domain.contains(value)).into(), None);
            }
        }
        for (vars, cost, weight) in &terms.unary {
            vars.iter().for_each(|&var| self.charge(var, cost, *weight));
        }
        for &Edge { ends, table, weight } in loops {
            let cost = |value| terms.tables[table as usize].cost(value, value);
            self.charge(ends[0], &cost, (weight != ONE_VIOLATION).then_some(weight));
        }
        for var in order {
            let values = 0..self.vars[var].width.min(NARROW as u32) as u16;
            self.vars[var].options =
                values.filter(|&value| self.allows(var, value.into())).collect();
            self.vars[var].options.first()?;
        }
        Some(())
    }

    /// Adds a cost to each value that is still allowed; with no weight, forbids the costly ones.
    fn charge(&mut self, var: Var, cost: &dyn Fn(i64) -> u64, weight: Option<i64>) {
        let Variable { row, width, .. } = self.vars[self.leader(var)];
        let entries = &mut self.table.as_flattened_mut()[row as usize..][..width as usize];
        for (value, entry) in (0..).zip(entries).filter(|(_, entry)| **entry < FORBIDDEN) {
            match (cost(value), weight) {
                (0, _) => {}
                (cost, Some(weight)) => *entry += weighed(weight, cost),
                (_, None) => *entry = FORBIDDEN,
            }
        }
    }

    fn pack(&mut self, terms: &Terms<'m>) {
        let mut families: Vec<Vec<_>> = Vec::new();
        for &(rule, weight) in &terms.bins {
            let is_ours =
                |rules: &Vec<(&super::BinRule, _)>| Arc::ptr_eq(&rules[0].0.layout, &rule.layout);
            match families.iter_mut().find(|rules| is_ours(rules)) {
                Some(rules) => rules.push((rule, weight)),
                None => families.push(vec![(rule, weight)]),
            }
        }
        let mut uses = vec![0; self.vars.len()];
        for (item, parts) in families.iter().flat_map(|rules| &rules[0].0.layout.items) {
            uses[self.leader(item.time)] += 1;
            parts.iter().for_each(|part| uses[self.leader(part.bin)] += 1);
        }
        let packing = |rules: &Vec<_>| Packing::new(rules, self, |var| uses[var] == 1);
        self.packings = families.iter().map(packing).collect();

        let mut is_movable: Vec<_> =
            (0..self.vars.len()).map(|var| var > 0 && self.leaders[var] == var).collect();
        for piece in self.packings.iter().flat_map(|packing| &packing.pieces) {
            // A whole item that is always there has only its bin to be moved by.
            let follows = piece.parts.len() > 1 || piece.time != 0 && !piece.choices.is_empty();
            let vars = piece.parts.iter().flat_map(|&(bin, amount)| [Some(bin), amount]).flatten();
            vars.filter(|_| follows).for_each(|var| is_movable[var] = false);
        }
        let has_choice = |var: usize| match self.vars[var].options.len() {
            0 => self.domain(var).min < self.domain(var).max,
            count => count > 1,
        };
        let movable = (0..self.vars.len()).filter(|&var| is_movable[var] && has_choice(var));
        self.movable = movable.map(|var| var as u32).collect();
    }
}
