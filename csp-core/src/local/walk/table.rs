//! What each value of each variable would cost, with all the others as they are. A move is priced
//! by reading it, and only a move that is made writes to it.

use super::draft::{Change, Draft};
use crate::local::landscape::{Chunk, LANES, Landscape, Price, Variable, bits};

pub(super) struct Table<'a> {
    landscape: &'a Landscape<'a>,
    /// The rows of the variables that have neighbours.
    linked: Vec<Chunk>,
    /// For each value, a bit for each movable variable that has it.
    holders: Vec<Vec<u64>>,
    is_movable: Vec<bool>,
    difference: Vec<(u32, Chunk)>,
}

impl<'a> Table<'a> {
    /// The table for these values, and their price.
    pub(super) fn new(landscape: &'a Landscape, values: &[i64]) -> (Self, Price) {
        let mut is_movable = vec![false; values.len()];
        let mut widest = 0;
        for var in landscape.movable.iter().map(|&var| var as usize) {
            is_movable[var] = landscape.vars[var].width > 0;
            widest = widest.max(landscape.vars[var].width as usize);
        }
        let mut table = Self {
            landscape,
            linked: landscape.table[..landscape.linked].to_vec(),
            holders: vec![vec![0; values.len().div_ceil(64)]; widest],
            is_movable,
            difference: Vec::new(),
        };
        let mut price = Price::default();
        for (var, &to) in
            values.iter().enumerate().filter(|&(var, _)| landscape.vars[var].width > 0)
        {
            // Only the variables before it are in its row yet, so each edge counts once.
            price += Price::unpack(table.row(var)[to as usize]);
            table.commit(Change { var, from: NOWHERE, to });
        }
        (table, price)
    }

    /// A variable's entries. It is empty if no table mentions the variable.
    #[inline]
    pub(super) fn row(&self, var: usize) -> &[i64] {
        let Variable { row, width, .. } = self.landscape.vars[var];
        let is_linked = (row as usize) < self.linked.len() * LANES;
        let table = if is_linked { &self.linked } else { &self.landscape.table };
        &table.as_flattened()[row as usize..][..width as usize]
    }

    /// The movable variables that have a value, as a bit set. It may be cut short.
    #[inline]
    pub(super) fn holders(&self, value: i64) -> &[u64] {
        self.holders.get(value as usize).map_or(&[], Vec::as_slice)
    }

    /// The price of the draft's changes from `first` on, given those before.
    #[inline]
    pub(super) fn price(&self, draft: &Draft, first: usize, work: &mut u64) -> Price {
        let mut price = Price::default();
        for &change in &draft.changes[first..] {
            let row = self.row(change.var);
            if !row.is_empty() {
                price += Price::unpack(row[change.to as usize] - row[change.from as usize]);
                if draft.changes.len() > 1 {
                    price += Price::unpack(self.interplay(change, draft, first, work));
                }
            }
        }
        price
    }

    /// The rows assume that the neighbours stay put. This corrects for those that move too, each
    /// edge from its later end.
    #[inline]
    fn interplay(&self, own: Change, draft: &Draft, first: usize, work: &mut u64) -> i64 {
        let (graph, mut sum) = (&self.landscape.graph, 0);
        let last_word = if first == 0 { own.var / 64 } else { usize::MAX };
        for block in
            graph.blocks(own.var).iter().take_while(|block| block.word as usize <= last_word)
        {
            *work += 1;
            for bit in bits(block.neighbours & draft.moved[block.word as usize]) {
                let var = block.word as usize * 64 + bit as usize;
                if var > own.var && draft.place_of(var) >= first {
                    continue;
                }
                let other = draft.change_of(var);
                for &(matrix, weight) in graph.bond(block, bit) {
                    let cost = |own, other| graph.matrices[matrix as usize].cost(own, other);
                    let after = cost(own.to, other.to) - cost(own.to, other.from);
                    sum += weight * (after - cost(own.from, other.to) + cost(own.from, other.from));
                }
                *work += 12;
            }
        }
        sum
    }

    /// Updates the neighbours' rows, and returns the work that it took.
    pub(super) fn commit(&mut self, Change { var, from, to }: Change) -> u64 {
        if self.is_movable[var] {
            for holders in [from, to].map(|value| value as usize) {
                if let Some(holders) = self.holders.get_mut(holders) {
                    holders[var / 64] ^= 1 << (var % 64);
                }
            }
        }
        let (graph, mut last_matrix, mut work) = (&self.landscape.graph, u32::MAX, 4);
        for fan in graph.fans(var) {
            if std::mem::replace(&mut last_matrix, fan.matrix) != fan.matrix {
                let matrix = &graph.matrices[fan.matrix as usize];
                let chunk = |value, at: u32| {
                    matrix.row(value).get(at as usize).copied().unwrap_or_default()
                };
                let difference = |&at: &u32| {
                    let (new, old) = (chunk(to, at), chunk(from, at));
                    (at, std::array::from_fn(|lane| new[lane] - old[lane]))
                };
                let only_old =
                    matrix.occupied(from).iter().filter(|&&at| chunk(to, at) == [0; LANES]);
                self.difference.clear();
                self.difference.extend(matrix.occupied(to).iter().chain(only_old).map(difference));
            }
            let rows = graph.rows(fan);
            for &(at, change) in &self.difference {
                let change = change.map(|cost| cost * fan.weight);
                let table = &mut self.linked[at as usize..];
                for &row in rows {
                    let chunk = &mut table[row as usize];
                    (0..LANES).for_each(|lane| chunk[lane] += change[lane]);
                }
            }
            work += ((rows.len() + 4) * self.difference.len()) as u64;
        }
        work
    }
}

/// The value that a variable leaves when it gets its first: past the end of every table.
const NOWHERE: i64 = u32::MAX as i64;
