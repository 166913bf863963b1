//! The compiled model, which every walk reads and none changes.

use std::ops::Range;

use super::graph::{Block, Graph};
use super::matrix::Matrix;
use super::packing::Packing;
use super::terms::Tracked;
use crate::constraints::costs::Shape;
use crate::{Domain, Model, Solution, Var};

/// The own cost of a value that a variable may not take.
pub(crate) const FORBIDDEN: i64 = i64::MAX;

#[derive(Default)]
pub(crate) struct Variable {
    /// The first of its own costs, and their number: none if no table mentions it.
    pub(super) row: usize,
    pub(crate) width: u32,
    /// Its row in the walkers' tables, if it has neighbours or moves start from it.
    pub(crate) chunks: Range<u32>,
    /// Whether it is among [`Landscape::movable`].
    pub(crate) is_movable: bool,
    /// If it has a row, the values that it may take.
    pub(crate) options: Vec<u16>,
    /// The tracked terms that it is in, each with its place in their scope.
    pub(crate) tracked: Vec<(u32, u32)>,
}

/// Variables are numbered as the engine numbers them, with the constant 0 first.
pub(crate) struct Landscape<'m> {
    pub(crate) model: &'m Model,
    pub(super) leaders: Vec<usize>,
    pub(crate) vars: Vec<Variable>,
    /// The variables that moves start from: not those that are fixed, that follow an equal one,
    /// or whose values the bins choose.
    pub(crate) movable: Vec<u32>,
    /// What each value costs by itself.
    pub(super) own_costs: Vec<i64>,
    /// The size of a walker's table, and the most that an entry of it can cost.
    pub(crate) chunks: usize,
    pub(crate) heaviest_row: i64,
    pub(crate) matrices: Vec<Matrix>,
    /// The soft edges, and the hard ones.
    pub(crate) costs: Graph,
    pub(crate) bans: Graph,
    pub(crate) packings: Vec<Packing<'m>>,
    pub(crate) tracked: Vec<Tracked<'m>>,
    /// A walk charges no more for one tracked term, so that its sums stay within 64 bits. Any cost
    /// below this is exact.
    pub(crate) ceiling: i64,
}

impl<'m> Landscape<'m> {
    /// The variable that the search moves in place of this one.
    pub(crate) fn leader(&self, var: Var) -> usize {
        self.leaders[var.slot()]
    }

    pub(crate) fn domain(&self, var: usize) -> &'m Domain {
        self.model.domain(Var::at(var))
    }

    /// A value's entry in the table, before any neighbour is counted.
    #[inline]
    pub(crate) fn own_cost(&self, var: usize, value: i64) -> i64 {
        self.own_costs[self.vars[var].row + value as usize]
    }

    #[inline]
    pub(crate) fn allows(&self, var: usize, value: i64) -> bool {
        match self.vars[var].width {
            0 => self.domain(var).contains(value),
            width => (value as u64) < width.into() && self.own_cost(var, value) < FORBIDDEN,
        }
    }

    /// Whether the tables price everything.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.packings.is_empty() && self.tracked.is_empty()
    }

    /// Whether hard constraints tie variables together in ways that no neighbourhood knows of.
    pub(crate) fn has_ties(&self) -> bool {
        self.tracked.iter().any(|Tracked { term, .. }| {
            let is_general = matches!(Shape::of(term.constraint), Shape::Check | Shape::Tracked(_));
            term.weight.is_none()
                && is_general
                && term.scope.len() > 2
                && term.constraint.on_every_pair().is_none()
        })
    }

    /// The neighbours that may not have the same value as a variable.
    #[inline]
    pub(crate) fn rivals(&self, var: usize) -> impl Iterator<Item = &Block> {
        let fans = self.bans.fans(var).iter();
        let fans = fans.filter(|fan| self.matrices[fan.matrix as usize].has_diagonal);
        fans.flat_map(|fan| self.bans.blocks(fan))
    }

    /// Roughly the steps of local search that one of complete search is worth. The rules about bins
    /// look at every item and period when they run, which is once in some dozens of steps.
    pub(crate) fn propagation_effort(&self) -> u64 {
        let sizes = self.packings.iter().map(|packing| {
            packing.pieces.len() * (10 + packing.layout.capacities.len() / packing.layout.bins)
        });
        100 + sizes.sum::<usize>() as u64 / 10
    }

    /// The size of a walk, in variables: a hundred links take as much memory and time as one.
    pub(crate) fn bulk(&self) -> f64 {
        let packed =
            |packing: &Packing| packing.pieces.len() + packing.layout.capacities.len() / 25;
        let links = self.costs.others.len().max(self.bans.others.len());
        let bins: usize = self.packings.iter().map(packed).sum();
        (1 + self.movable.len() + bins + (links + 4 * self.chunks) / 100) as f64
    }

    /// No solution costs less: each variable has its cheapest value, and each edge its cheapest pair.
    pub(crate) fn least_cost(&self) -> u64 {
        let cheapest = |(var, Variable { options, .. }): (usize, &Variable)| {
            options.iter().map(|&value| self.own_cost(var, value.into())).min()
        };
        let edges = (0..self.vars.len()).map(|var| self.least_cost_of_edges(var));
        self.vars.iter().enumerate().filter_map(cheapest).chain(edges).sum::<i64>() as u64
    }

    /// That of a variable's soft edges to earlier ones.
    fn least_cost_of_edges(&self, var: usize) -> i64 {
        let spans = |matrix: &Matrix, other: usize| {
            let largest = self.vars[var].options.last().max(self.vars[other].options.last());
            largest.is_some_and(|&value| usize::from(value) < matrix.size())
        };
        let differs = |other: usize| {
            self.bans.fans(var).iter().any(|fan| {
                let matrix = &self.matrices[fan.matrix as usize];
                let rivals = &self.bans.others[fan.links.clone()];
                matrix.is_identity
                    && spans(matrix, other)
                    && rivals.binary_search(&(other as u32)).is_ok()
            })
        };
        let mut sum = 0;
        for fan in self.costs.fans(var) {
            let matrix = &self.matrices[fan.matrix as usize];
            for link in fan.links.clone().filter(|_| matrix.least_unequal > 0) {
                let other = self.costs.others[link] as usize;
                if other < var && spans(matrix, other) {
                    sum += self.costs.weights[link]
                        * if differs(other) { matrix.least_unequal } else { matrix.least };
                }
            }
        }
        sum
    }

    pub(crate) fn solution(&self, values: &[i64]) -> Solution {
        self.model.solution(self.leaders[1..].iter().map(|&leader| values[leader]))
    }
}
