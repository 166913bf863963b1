//! Which cells must differ, for whatever reason: they "see" each other.

use csp_core::LeanSort;

use crate::bits::ones;
use crate::puzzle::{Fact, Sum};
use crate::{Cell, Digits, House, Shape};

pub(crate) struct Sight {
    shape: Shape,
    /// For each cell and each row, a bit for each column in which it sees a cell.
    seen: Vec<u64>,
}

/// Cells of a sum that all see each other, with their coefficient.
pub(super) type Group = (i64, Vec<Cell>);

impl Sight {
    pub(super) fn new<'a>(
        shape: Shape,
        houses: &[(House, Vec<Cell>)],
        facts: impl Iterator<Item = &'a Fact>,
    ) -> Self {
        let mut sight = Self { shape, seen: vec![0; shape.cell_count() * shape.size()] };
        houses.iter().for_each(|(_, cells)| sight.join(cells));
        for fact in facts {
            let allows_equal =
                |rows: &[Digits]| shape.digits().iter().any(|d| rows[d.index()].contains(d));
            match fact {
                Fact::House(_, cells) | Fact::Distinct(cells) | Fact::Sets(cells, _) => {
                    sight.join(cells)
                }
                Fact::Pair(cells, rows) if !allows_equal(rows) => sight.join(cells),
                _ => {}
            }
        }
        sight
    }

    fn join(&mut self, cells: &[Cell]) {
        // Any more cannot all differ, which the solver finds out without this.
        let cells = &cells[..cells.len().min(self.shape.size())];
        for &a in cells {
            let start = self.shape.index(a) * self.shape.size();
            let others = cells.iter().filter(|&&b| b != a);
            others.for_each(|b| self.seen[start + b.row()] |= 1 << b.column());
        }
    }

    #[inline]
    pub(crate) fn sees(&self, a: Cell, b: Cell) -> bool {
        self.seen[self.shape.index(a) * self.shape.size() + b.row()] >> b.column() & 1 == 1
    }

    /// The places in reading order of the cells that this one sees.
    pub(super) fn seen_from(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let size = self.shape.size();
        let rows = self.seen[self.shape.index(cell) * size..][..size].iter().enumerate();
        rows.flat_map(move |(row, &columns)| ones(columns).map(move |column| row * size + column))
    }

    /// A bit for each of up to 64 cells that this one sees.
    pub(super) fn among(&self, cell: Cell, cells: &[Cell]) -> u64 {
        let rows = &self.seen[self.shape.index(cell) * self.shape.size()..];
        cells
            .iter()
            .zip(0..64)
            .map(|(other, at)| (rows[other.row()] >> other.column() & 1) << at)
            .sum()
    }

    /// Splits a sum into few groups, greedily, the largest first.
    pub(super) fn groups(&self, sum: &Sum) -> Vec<Group> {
        let mut terms = sum.terms.clone();
        terms.sort_lean_by_key(|&(_, coefficient)| -coefficient);
        let mut groups = Vec::new();
        for alike in terms.chunk_by(|a, b| a.1 == b.1).flat_map(|alike| alike.chunks(64)) {
            let cells: Vec<_> = alike.iter().map(|term| term.0).collect();
            let sees: Vec<_> = cells.iter().map(|&cell| self.among(cell, &cells)).collect();
            let mut left = u64::MAX >> (64 - cells.len());
            while left != 0 {
                let group = largest_clique(&sees, left);
                groups.push((alike[0].1, ones(group).map(|at| cells[at]).collect()));
                left &= !group;
            }
        }
        groups
    }

    /// How far a sum's total is from the nearer of its least and its greatest. The less, the more
    /// it rules out.
    pub(super) fn slack(&self, sum: &Sum) -> i64 {
        self.slack_of_groups(&self.groups(sum), sum.total)
    }

    pub(super) fn slack_of_groups(&self, groups: &[Group], total: i64) -> i64 {
        let (mut min, mut max) = (0, 0);
        for (coefficient, cells) in groups {
            let count = cells.len() as i64;
            let low = count * (count + 1) / 2;
            let ends =
                [low, count * (self.shape.size() as i64 + 1) - low].map(|end| coefficient * end);
            (min, max) = (min + ends[0].min(ends[1]), max + ends[0].max(ends[1]));
        }
        (total - min).min(max - total)
    }
}

/// The first of the largest that grow from each seed.
fn largest_clique(sees: &[u64], among: u64) -> u64 {
    let (mut best, mut size) = (0, 0);
    for seed in ones(among) {
        if (sees[seed] & among).count_ones() >= size {
            let group = clique(sees, seed, among);
            if group.count_ones() > size {
                (best, size) = (group, group.count_ones());
            }
        }
    }
    best
}

/// Grows a group from a seed, each time by the cell that leaves the most to choose from.
fn clique(sees: &[u64], seed: usize, among: u64) -> u64 {
    let (mut group, mut open) = (1 << seed, among & sees[seed]);
    while let Some(next) = ones(open).min_by_key(|&at| (open & !sees[at]).count_ones()) {
        (group, open) = (group | 1 << next, open & sees[next]);
    }
    group
}
