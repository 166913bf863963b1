//! The neighbourhoods. Each drafts a move and attempts it.
//!
//! Shift, swap, kick and Kempe chain are those of Bellio, Ceschia, Di Gaspero and Schaerf,
//! "Two-stage multi-neighborhood simulated annealing for uncapacitated examination timetabling"
//! (2021), stated here for any variables.

use super::packer::Bins;
use super::{Dice, Walker};
use crate::local::landscape::{FORBIDDEN, Landscape, ONE_VIOLATION, Price, bits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Neighbourhood {
    /// One variable takes another value.
    Shift,
    /// Two variables trade values.
    Swap,
    /// One takes a value, and those in its way go wherever suits them best.
    Kick,
    /// One takes a value, its rivals there take its old one, and so on: up to this many.
    Chain(usize),
    /// Two such chains between the same values, which keeps both about as full as they were.
    TwoChains,
    /// All the holders of two values trade places.
    Exchange,
    /// A piece goes into another bin at the same time.
    Repack,
}

/// How many values a shift looks at. Looking costs far less than picking the variable did.
const GLANCES: usize = 8;
const MOST_KICKED: usize = 3;
const LONGEST_TWO_CHAINS: usize = 12;

impl Walker<'_> {
    /// Tries one move, and returns its price if it was made.
    #[inline]
    pub(super) fn step(&mut self, neighbourhood: Neighbourhood) -> Option<Price> {
        self.work += 20;
        let threshold = self.temperature * self.dice.exponential();
        let (is_drafted, bins) = match neighbourhood {
            Neighbourhood::Shift => return self.shift(threshold),
            Neighbourhood::Swap => (self.swap(), Bins::Choose),
            Neighbourhood::Kick => (self.kick(threshold), Bins::Choose),
            Neighbourhood::Chain(longest) => (self.chain(longest), Bins::Choose),
            Neighbourhood::TwoChains => {
                (self.swap() && self.close_chain(LONGEST_TWO_CHAINS), Bins::Choose)
            }
            Neighbourhood::Exchange => (self.exchange(), Bins::Keep),
            Neighbourhood::Repack => {
                let family = self.dice.below(self.packers.len());
                let pieces = &self.landscape.packings[family].pieces;
                let piece = self.dice.below(pieces.len());
                let can_move = pieces.get(piece).is_some_and(|piece| piece.choices.len() > 1);
                (can_move, Bins::Shake(family, piece as u32))
            }
        };
        if is_drafted {
            return self.attempt(threshold, bins);
        }
        self.draft.discard();
        None
    }

    fn shift(&mut self, mut threshold: f64) -> Option<Price> {
        let var = self.pick_variable();
        let (from, options) = (self.draft.values[var], &self.landscape.vars[var].options);
        if options.is_empty() {
            let to = value_near(self.landscape, var, from, &mut self.dice);
            self.draft.set(var, to);
            return self.attempt(threshold, Bins::Choose);
        }
        let burden = self.burden(var);
        let row = self.table.row(var);
        for _ in 0..GLANCES {
            self.work += 5;
            let to = usize::from(self.dice.pick(options));
            let energy = self.weights.of_entry(row[to] - row[from as usize]);
            if (energy - burden <= threshold || self.rises.is_some()) && to as i64 != from {
                self.draft.set(var, to as i64);
                return self.attempt(threshold, Bins::Choose);
            }
            threshold = self.temperature * self.dice.exponential();
        }
        None
    }

    fn swap(&mut self) -> bool {
        let (x, y) = (self.pick_variable(), self.dice.pick(&self.landscape.movable) as usize);
        let (a, b) = (self.draft.values[x], self.draft.values[y]);
        a != b && self.put(x, b) && self.put(y, a)
    }

    /// Drafts a change, if it is allowed.
    #[inline]
    fn put(&mut self, var: usize, value: i64) -> bool {
        let is_allowed = self.landscape.allows(var, value);
        if is_allowed {
            self.draft.set(var, value);
        }
        is_allowed
    }

    /// Drafts a variable into a value where it breaks from 1 to `most` hard constraints.
    #[inline]
    fn intrude(&mut self, most: usize) -> Option<(usize, i64)> {
        let var = self.pick_variable();
        let options = &self.landscape.vars[var].options;
        let to = self.dice.pick(options.get(..).filter(|options| !options.is_empty())?).into();
        let broken = (self.table.row(var)[to as usize] / ONE_VIOLATION) as usize;
        ((1..=most).contains(&broken) && to != self.draft.values[var]).then(|| {
            self.draft.set(var, to);
            (var, to)
        })
    }

    fn chain(&mut self, longest: usize) -> bool {
        self.intrude(longest - 1).is_some() && self.close_chain(longest)
    }

    /// Sends the rivals of each drafted variable to the value that it left, until there are none.
    fn close_chain(&mut self, longest: usize) -> bool {
        let mut next = 0;
        while let Some(&change) = self.draft.changes.get(next) {
            next += 1;
            let holders = self.table.holders(change.to);
            let entry = self.table.row(change.var).get(change.to as usize);
            if entry.is_none_or(|&entry| entry < ONE_VIOLATION) {
                continue;
            }
            let blocks = self.landscape.graph.blocks(change.var);
            self.work += 10 + blocks.len() as u64;
            for block in blocks {
                let word = block.word as usize;
                for bit in bits(block.rivals & holders[word] & !self.draft.moved[word]) {
                    let rival = word * 64 + bit as usize;
                    if self.draft.changes.len() == longest
                        || !self.landscape.allows(rival, change.from)
                    {
                        return false;
                    }
                    self.draft.set(rival, change.from);
                }
            }
        }
        true
    }

    fn kick(&mut self, threshold: f64) -> bool {
        let Some((var, to)) = self.intrude(MOST_KICKED) else { return false };
        let (blocks, holders) = (self.landscape.graph.blocks(var), self.table.holders(to));
        self.work += 10 + blocks.len() as u64;
        for block in blocks {
            for bit in bits(block.rivals & holders[block.word as usize]) {
                let rival = block.word as usize * 64 + bit as usize;
                let (row, options) = (self.table.row(rival), &self.landscape.vars[rival].options);
                // Starting anywhere breaks ties at random.
                let (front, back) = options.split_at(self.dice.below(options.len()));
                let others = back.iter().chain(front).filter(|&&value| i64::from(value) != to);
                let best = others.min_by_key(|&&value| row[usize::from(value)]);
                self.work += 10 + options.len() as u64;
                best.into_iter().for_each(|&value| self.draft.set(rival, value.into()));
            }
        }
        let _ = (threshold, FORBIDDEN);
        true
    }

    /// Those that may not have the other value stay.
    fn exchange(&mut self) -> bool {
        let var = self.dice.pick(&self.landscape.movable) as usize;
        let options = &self.landscape.vars[var].options;
        if options.is_empty() {
            return false;
        }
        let (a, b) = (self.draft.values[var], self.dice.pick(options).into());
        for (from, to) in [(a, b), (b, a)] {
            for (word, &holders) in self.table.holders(from).iter().enumerate() {
                let vars = bits(holders).map(|bit| word * 64 + bit as usize);
                vars.filter(|&var| self.landscape.allows(var, to))
                    .for_each(|var| self.draft.set(var, to));
            }
        }
        self.work += self.draft.moved.len() as u64;
        a != b
    }
}

/// A value of a variable that has no row. Steps of every order of size are as likely, so that a
/// wide domain is both crossed and combed.
fn value_near(landscape: &Landscape, var: usize, from: i64, dice: &mut Dice) -> i64 {
    let domain = landscape.domain(var);
    let range = domain.max.abs_diff(domain.min);
    let reach =
        if range < 64 { range } else { range >> dice.below(range.ilog2() as usize + 1) } as i64;
    let (low, high) = (domain.min.max(from - reach), domain.max.min(from + reach));
    let value = low + dice.below_wide(high.abs_diff(low) + 1) as i64;
    let gap = domain.gaps.get(domain.gaps.partition_point(|&(_, last)| last < value));
    match gap.filter(|&&(first, _)| first <= value) {
        Some(&(first, last)) => {
            if value < from {
                first - 1
            } else {
                last + 1
            }
        }
        None => value,
    }
}

/// Where a walk starts. Every divided item is whole, and the moves keep it so.
pub(super) fn first_values(
    landscape: &Landscape,
    hint: &[(usize, i64)],
    dice: &mut Dice,
) -> Vec<i64> {
    let mut random = |var: usize| match &landscape.vars[var].options[..] {
        [] if var == 0 => 0,
        [] => value_near(landscape, var, landscape.domain(var).min, dice),
        options => dice.pick(options).into(),
    };
    let mut values: Vec<_> = (0..landscape.vars.len()).map(&mut random).collect();
    for &(var, value) in hint.iter().filter(|&&(var, value)| landscape.allows(var, value)) {
        values[var] = value;
    }
    for packing in &landscape.packings {
        for piece in packing.pieces.iter().filter(|piece| piece.parts.len() > 1) {
            let part = |&(bin, amount): &(usize, Option<usize>)| {
                (values[bin], amount.map_or(0, |at| values[at]))
            };
            let parts: Vec<_> = piece.parts.iter().map(part).collect();
            if packing.layout.is_whole(piece.item, &parts) {
                continue;
            }
            for (place, &(bin, amount)) in piece.parts.iter().enumerate() {
                values[bin] = if place == 0 { values[bin] } else { packing.layout.bins as i64 };
                amount
                    .into_iter()
                    .for_each(|at| values[at] = if place == 0 { piece.item.size } else { 0 });
            }
        }
    }
    values
}
