//! Turns the terms on one and two variables into rows of costs, and graphs between the rows.

use super::compiled::{FORBIDDEN, Landscape, Variable};
use super::matrix::{LANES, Matrix};
use super::terms::{Edge, Terms};
use crate::Var;
use crate::constraints::costs::NARROW;
use crate::model::weighed;

impl Landscape<'_> {
    /// Builds the graphs, and returns the edges whose two ends have become one.
    pub(super) fn link(&mut self, terms: &mut Terms) -> Vec<Edge> {
        let add = |table| Matrix::add_to(&mut self.matrices, table);
        let views: Vec<_> = terms.tables.iter().map(add).collect();
        let mut strands = vec![(Vec::new(), Vec::new()); self.vars.len()];
        let mut loops = Vec::new();
        for edge in std::mem::take(&mut terms.edges) {
            let [x, y] = edge.ends.map(|end| self.leader(end));
            let [forth, back] = views[edge.table as usize];
            if x == y {
                loops.push(edge);
                continue;
            }
            for (own, matrix, other) in [(x, forth, y), (y, back, x)] {
                let (costs, bans) = &mut strands[own];
                let list = if edge.weight.is_some() { costs } else { bans };
                list.push((matrix, other as u32, edge.weight.unwrap_or(1)));
            }
        }
        let mut cliques = vec![Vec::new(); self.vars.len()];
        for (number, (scope, _)) in (0u32..).zip(&terms.cliques) {
            scope.iter().for_each(|view| cliques[self.leader(view.var)].push((number, view.var)));
        }
        // Cliques overlap heavily, so a repeat of the last strand to a neighbour is dropped early.
        let mut last_seen = vec![(0, 0); self.vars.len()];
        for (var, ((costs, mut bans), cliques)) in strands.into_iter().zip(cliques).enumerate() {
            for (number, member) in cliques {
                let (scope, table) = terms.cliques[number as usize];
                for view in scope.iter().filter(|view| view.var != member) {
                    let (other, seen) = (self.leader(view.var), (var, table));
                    if other == var {
                        loops.push(Edge { ends: [member; 2], table, weight: None });
                    } else if std::mem::replace(&mut last_seen[other], seen) != seen {
                        bans.push((views[table as usize][0], other as u32, 1));
                    }
                }
            }
            let sizes =
                costs.iter().chain(&bans).map(|&(at, ..)| self.matrices[at as usize].size());
            self.vars[var].width = sizes.map(|size| size.max(1)).max().unwrap_or(0) as u32;
            self.costs.push(costs);
            self.bans.push(bans);
        }
        loops
    }

    /// `None` if some variable has no value left.
    pub(super) fn fill_rows(&mut self, terms: &Terms, loops: &[Edge]) -> Option<()> {
        let items = terms.bins.iter().flat_map(|(rule, _)| &rule.layout.items);
        let bins = items.flat_map(|(_, parts)| parts).map(|part| part.bin);
        let united = self.model.variables().filter(|&var| self.leaders[var.slot()] != var.slot());
        let unary = terms.unary.iter().flat_map(|(vars, ..)| vars).copied();
        for var in bins.chain(united).chain(unary).chain(loops.iter().map(|edge| edge.ends[0])) {
            let width = &mut self.vars[self.leaders[var.slot()]].width;
            *width = 1.max(*width);
        }
        let tabled: Vec<_> = (0..self.vars.len()).filter(|&var| self.vars[var].width > 0).collect();
        for &var in &tabled {
            let (start, domain) = (self.own_costs.len(), self.domain(var));
            let width = (self.vars[var].width as usize).max(domain.max as usize + 1);
            (self.vars[var].row, self.vars[var].width) = (start, width as u32);
            self.own_costs.resize(start + width, FORBIDDEN);
            domain.values().for_each(|value| self.own_costs[start + value as usize] = 0);
        }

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
            self.charge(ends[0], &|value| terms.tables[table as usize].cost(value, value), weight);
        }
        for var in tabled {
            let values = 0..self.vars[var].width.min(NARROW as u32) as u16;
            let options = values.filter(|&value| self.allows(var, value.into()));
            self.vars[var].options = options.collect();
            self.vars[var].options.first()?;
        }
        Some(())
    }

    /// Adds a cost to each value that is still allowed; with no weight, forbids the costly ones.
    fn charge(&mut self, var: Var, cost: &dyn Fn(i64) -> u64, weight: Option<i64>) {
        let Variable { row, width, .. } = self.vars[self.leader(var)];
        let entries = &mut self.own_costs[row..][..width as usize];
        for (value, entry) in (0..).zip(entries).filter(|(_, entry)| **entry < FORBIDDEN) {
            match (cost(value), weight) {
                (0, _) => {}
                (cost, Some(weight)) => *entry += weighed(weight, cost),
                (_, None) => *entry = FORBIDDEN,
            }
        }
    }

    /// Gives a place in the walkers' tables to each row that they update or scan.
    pub(super) fn place_rows(&mut self) {
        for (var, variable) in self.vars.iter_mut().enumerate() {
            let is_linked = self.costs.degree(var) + self.bans.degree(var) > 0;
            if is_linked || variable.is_movable {
                let end = self.chunks + (variable.width as usize).div_ceil(LANES);
                (variable.chunks, self.chunks) = (self.chunks as u32..end as u32, end);
            }
        }
    }
}
