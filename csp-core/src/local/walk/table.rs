//! Delta evaluation of unary and binary terms: what each value would cost, with all the others as
//! they are. A move is priced by reading, and only a move that is made writes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::candidate::{Change, Move};
use super::delta_table::{Chunk, DeltaTable, Entry};
use super::rng::Rng;
use super::weighting::Reweigher;
use crate::local::landscape::{FORBIDDEN, LANES, Landscape, PENALTY_UNIT, Price, Weights, bits};

/// The entry of a value that is not allowed. Multipliers never add up to it.
const BARRED: i32 = 1 << 30;
/// The value that a variable leaves when it gets its first: past the end of every matrix.
const NOWHERE: i64 = 1 << 20;

#[derive(Clone)]
enum Costs<'a> {
    Narrow(DeltaTable<'a, i32>),
    Wide(DeltaTable<'a, i64>),
}

/// Does the same with a delta table of either width.
macro_rules! either {
    ($costs:expr, $deltas:ident => $action:expr) => {
        match $costs {
            Costs::Narrow($deltas) => $action,
            Costs::Wide($deltas) => $action,
        }
    };
}

#[derive(Clone)]
pub(super) struct Table<'a> {
    landscape: &'a Landscape<'a>,
    level: Level,
    costs: Costs<'a>,
    /// Its weights are the multipliers, in penalty units.
    bans: DeltaTable<'a, i32>,
    /// For each value, a bit for each movable variable that has it.
    holders: Vec<Vec<u64>>,
    /// The values that the last scan found, a mask for each chunk.
    found: Vec<u64>,
}

impl<'a> Table<'a> {
    /// The table for these values, and their price.
    pub(super) fn new(landscape: &'a Landscape, values: &[i64]) -> (Self, Price) {
        let widths = landscape.movable.iter().map(|&var| landscape.vars[var as usize].width);
        let widest = widths.max().unwrap_or(0) as usize;
        let own = |var, value| {
            if landscape.allows(var, value) { landscape.own_cost(var, value) } else { 0 }
        };
        let barred = |var, value| i64::from(BARRED) * i64::from(!landscape.allows(var, value));
        let mut table = Self {
            landscape,
            level: Level::new(),
            costs: match i32::try_from(landscape.heaviest_row) {
                Ok(_) => Costs::Narrow(DeltaTable::new(landscape, &landscape.costs, own)),
                Err(_) => Costs::Wide(DeltaTable::new(landscape, &landscape.costs, own)),
            },
            bans: DeltaTable::new(landscape, &landscape.bans, barred),
            holders: vec![vec![0; values.len().div_ceil(64)]; widest],
            found: vec![0; widest.div_ceil(LANES)],
        };
        let mut price = Price::default();
        for (var, &to) in values.iter().enumerate() {
            // Only the variables before it are in its row yet, so each edge counts once.
            price += table.entry(var, to);
            table.commit(Change { var, from: NOWHERE, to });
        }
        (table, price)
    }

    /// The price of a value that is allowed.
    #[inline(always)]
    pub(super) fn entry(&self, var: usize, value: i64) -> Price {
        let variable = &self.landscape.vars[var];
        if variable.chunks.is_empty() {
            let soft = if variable.width == 0 { 0 } else { self.landscape.own_cost(var, value) };
            debug_assert!(soft < FORBIDDEN);
            return Price { soft, penalty: 0 };
        }
        let soft =
            either!(&self.costs, costs => Into::<i64>::into(costs.entry(&variable.chunks, value)));
        Price { soft, penalty: PENALTY_UNIT * i64::from(self.bans.entry(&variable.chunks, value)) }
    }

    /// The movable variables that have a value, as a bit set. It may be cut short.
    #[inline]
    pub(super) fn holders(&self, value: i64) -> &[u64] {
        self.holders.get(value as usize).map_or(&[], Vec::as_slice)
    }

    /// Picks one of a movable variable's other values, from those whose energy is at most `slack`
    /// above that of its own.
    #[inline]
    pub(super) fn pick_within(
        &mut self,
        var: usize,
        own: i64,
        weights: Weights,
        slack: f64,
        rng: &mut Rng,
    ) -> Option<i64> {
        let chunks = &self.landscape.vars[var].chunks;
        let (bans, found) = (self.bans.row(chunks), &mut self.found[..chunks.len()]);
        let count = either!(&self.costs, costs => {
            dispatch!(self.level, simd => scan(simd, costs.row(chunks), bans, own as usize, weights, slack, found))
        });
        if count == 0 {
            return None;
        }
        let (mut skip, mut at) = (rng.below(count as usize), 0);
        while let Some(rest) = skip.checked_sub(found[at].count_ones() as usize) {
            (skip, at) = (rest, at + 1);
        }
        bits(found[at]).nth(skip).map(|lane| (at * LANES) as i64 + i64::from(lane))
    }

    /// The price of the candidate's changes from `first` on, given those before.
    #[inline]
    pub(super) fn price(&self, candidate: &Move, first: usize, work: &mut u64) -> Price {
        let (mut price, mut linked) = (Price::default(), 0);
        for &Change { var, from, to } in &candidate.changes[first..] {
            price += self.entry(var, to) - self.entry(var, from);
            linked += usize::from(!self.landscape.vars[var].chunks.is_empty());
        }
        if linked > usize::from(first == 0) {
            let soft = either!(&self.costs, costs => costs.interplay(candidate, first, work));
            price +=
                Price { soft, penalty: PENALTY_UNIT * self.bans.interplay(candidate, first, work) };
        }
        price
    }

    /// Updates the neighbours' rows, and returns the work that it took.
    #[inline]
    pub(super) fn commit(&mut self, change: Change) -> u64 {
        let Change { var, from, to } = change;
        let variable = &self.landscape.vars[var];
        if variable.is_movable && variable.width > 0 {
            for value in [from, to] {
                if let Some(holders) = self.holders.get_mut(value as usize) {
                    holders[var / 64] ^= 1 << (var % 64);
                }
            }
        }
        10 + either!(&mut self.costs, costs => costs.commit(self.level, change))
            + self.bans.commit(self.level, change)
    }

    /// Revises the multipliers of the edges, and returns the change in the penalty.
    pub(super) fn reweight(&mut self, values: &[i64], reweigher: &mut Reweigher) -> i64 {
        let (Landscape { bans: graph, matrices, .. }, mut change) = (self.landscape, 0);
        for (var, &value) in values.iter().enumerate() {
            if !reweigher.is_easing() && self.entry(var, value).is_feasible() {
                continue;
            }
            for fan in graph.fans(var) {
                let matrix = &matrices[fan.matrix as usize];
                let (near, is_easing) = (matrix.extent(value), reweigher.is_easing());
                *reweigher.work += fan.links.len() as u64;
                for link in fan.links.clone() {
                    let other = graph.others[link] as usize;
                    if other > var {
                        break;
                    }
                    if !is_easing && !near.contains(&(values[other] as usize)) {
                        continue;
                    }
                    let (old, broken) = (self.bans.weight(link), matrix.cost(value, values[other]));
                    let impact = || reweigher.impacts[var].min(reweigher.impacts[other]);
                    let Some(new) = reweigher.revised(old, PENALTY_UNIT, (broken > 0).then(impact))
                    else {
                        continue;
                    };
                    let degree = graph.degree(var).max(graph.degree(other)) as i64;
                    let new = new.min(i64::from(BARRED - 1) / degree);
                    let twin = graph.link(other, matrix.transposed, var);
                    self.bans.reweigh(link, matrix, value, new);
                    self.bans.reweigh(
                        twin,
                        &matrices[matrix.transposed as usize],
                        values[other],
                        new,
                    );
                    change += PENALTY_UNIT * broken * (new - old);
                }
            }
        }
        change
    }
}

/// Marks the values of a row, other than its own, that are within the slack, and counts them.
#[inline(always)]
fn scan<S: Simd, T: Entry>(
    simd: S,
    costs: &[Chunk<T>],
    bans: &[Chunk<i32>],
    own: usize,
    weights: Weights,
    slack: f64,
    found: &mut [u64],
) -> u32 {
    let (at, lane) = (own / LANES, own % LANES);
    let (own_cost, own_ban) = (costs[at].0[lane], bans[at].0[lane]);
    let (soft, penalty_unit, slack) =
        (weights.soft as f32, weights.penalty_unit() as f32, (slack as f32).min(f32::MAX));
    let mut count = 0;
    for at in 0..found.len() {
        let (costs, bans, mut energies) = (&costs[at].0, &bans[at].0, [0.0; LANES]);
        for lane in 0..LANES {
            let rise =
                soft * costs[lane].above(own_cost) + penalty_unit * bans[lane].above(own_ban);
            energies[lane] = if bans[lane] < BARRED { rise } else { f32::INFINITY };
        }
        found[at] = f32x16::from_slice(simd, &energies).simd_le(slack).to_bitmask();
        count += found[at].count_ones();
    }
    found[at] &= !(1 << lane);
    count - 1
}
