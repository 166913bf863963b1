//! Compiles a puzzle's facts for the board. It does not depend on the givens.

use super::cages::AT_ONCE;
use super::clues::{Block, Clue, Kind};
use super::houses::Houses;
use super::marks::LARGEST;
use super::pairs::Pairs;
use super::peers::Peers;
use super::sets::SetsBySum;
use super::sums::{GroupedSum, MOST_GROUPS};
use crate::model::analysis::Analysis;
use crate::model::facts::Facts;
use crate::puzzle::{Fact, Sum};
use crate::{Cell, Shape};

const MOST_HOUSES: usize = 64;

/// With more sets than this, a sum is cheaper to narrow by its range until few cells are open, and any
/// other cage by a propagator that skips the sets that have nothing to add.
const MOST_SETS: usize = 64;

/// Beyond this, a coefficient or a total could overflow a sum.
const LARGEST_NUMBER: u64 = 1 << 16;

pub(in crate::model) struct Layout {
    pub(super) shape: Shape,
    pub(super) peers: Peers,
    pub(super) houses: Houses,
    pub(super) pairs: Pairs,
    pub(super) blocks: Vec<Block>,
    /// The stated facts that the board enforces, houses among them.
    pub(super) facts: Vec<Fact>,
    /// Those that it leaves to propagators of their own.
    pub rest: Vec<Fact>,
}

impl Layout {
    pub(in crate::model) fn suits(facts: &Facts) -> bool {
        facts.shape.size() <= LARGEST && facts.houses.len() <= MOST_HOUSES
    }

    pub(in crate::model) fn new(analysis: &Analysis) -> Self {
        let (facts, shape) = (&analysis.facts, analysis.facts.shape);
        let mut compiler = Compiler { facts, pairs: Pairs::default(), clues: Vec::new() };
        let houses: Vec<_> = facts.houses.iter().map(|(_, cells)| compiler.places(cells)).collect();
        let mut own: Vec<_> =
            facts.houses.iter().map(|(_, cells)| Fact::Distinct(cells.clone())).collect();
        let mut rest = Vec::new();
        for (_, stated) in &facts.rules {
            for fact in stated {
                let is_taken = compiler.take(fact, stated.len() == 1);
                if is_taken { &mut own } else { &mut rest }.push(fact.clone());
            }
        }
        let implied = analysis.implied().sums.iter().map(|hidden| &hidden.sum);
        rest.extend(implied.filter(|sum| !compiler.take_sum(sum)).cloned().map(Fact::Sum));
        // Among sums, pointing and claiming cost more than they save.
        if facts.sums().next().is_none() {
            let region = |cells: &Vec<u8>| Clue { cells: cells.clone(), kind: Kind::Region };
            compiler.clues.extend(houses.iter().map(region));
        }
        Self {
            shape,
            peers: Peers::new(shape, facts.sight()),
            houses: Houses::new(shape, &houses),
            pairs: compiler.pairs,
            blocks: Block::all(compiler.clues),
            facts: own,
            rest,
        }
    }
}

struct Compiler<'a> {
    facts: &'a Facts,
    pairs: Pairs,
    clues: Vec<Clue>,
}

impl Compiler<'_> {
    fn places(&self, cells: &[Cell]) -> Vec<u8> {
        cells.iter().map(|&cell| self.facts.shape.index(cell) as u8).collect()
    }

    /// Says whether the board can enforce the fact.
    fn take(&mut self, fact: &Fact, is_whole_rule: bool) -> bool {
        let (sight, size) = (self.facts.sight(), self.facts.shape.size());
        let can_differ = |cells: &[Cell]| {
            (1..=size).contains(&cells.len()) && Cell::each_once(cells).len() == cells.len()
        };
        match fact {
            // Its cells are peers. Where a rule says more of them, that does better than counting.
            Fact::Distinct(cells) if can_differ(cells) => {
                if cells.len() > 2 && is_whole_rule {
                    self.clues.push(Clue { cells: self.places(cells), kind: Kind::Region });
                }
            }
            Fact::Sets(cells, sets) if can_differ(cells) && sets.len() <= MOST_SETS => {
                let all = self.facts.shape.digits();
                let sets = sets.iter().filter(|&&set| set.len() == cells.len() && set & all == set);
                self.cage(self.places(cells), sets.map(|set| set.0 as u16).collect());
            }
            Fact::Pair([a, b], stated) => {
                let (mut rows, differ) = ([0; LARGEST], u16::from(sight.sees(*a, *b)));
                for (digit, row) in stated.iter().enumerate() {
                    rows[digit] = row.0 as u16 & !(differ << digit);
                }
                self.pairs.add([a, b].map(|&cell| self.facts.shape.index(cell) as u8), rows);
            }
            Fact::Sum(sum) => return self.take_sum(sum),
            _ => return false,
        }
        true
    }

    fn take_sum(&mut self, sum: &Sum) -> bool {
        let (groups, size) = (self.facts.sight().groups(sum), self.facts.shape.size());
        let mut numbers = groups.iter().map(|group| group.0).chain([sum.total]);
        if !(1..=MOST_GROUPS).contains(&groups.len())
            || groups.iter().any(|group| group.1.len() > size)
            || numbers.any(|number| number.unsigned_abs() > LARGEST_NUMBER)
        {
            return false;
        }
        let (total, sets) = (sum.worth(-1).total as i32, SetsBySum::of(size));
        let groups: Vec<_> =
            groups.iter().map(|(weight, cells)| (*weight as i32, self.places(cells))).collect();
        match &groups[..] {
            [(1, cells)]
                if let (all, count @ ..=MOST_SETS) = sets.get(cells.len(), total, total) =>
            {
                self.cage(cells.clone(), all[..count].into());
            }
            _ => {
                let kind = Kind::Sum(GroupedSum { groups, total, sets });
                self.clues.push(Clue { cells: self.places(&sum.cells()), kind });
            }
        }
        true
    }

    fn cage(&mut self, cells: Vec<u8>, mut sets: Vec<u16>) {
        let count = sets.len();
        sets.resize(count.next_multiple_of(AT_ONCE), 0);
        self.clues.push(Clue { cells, kind: Kind::Cage(sets, count) });
    }
}
