//! The neighbourhoods. Each drafts a move and attempts it.
//!
//! Shift, swap, kick and Kempe chain are those of Bellio, Ceschia, Di Gaspero and Schaerf,
//! "Two-stage multi-neighborhood simulated annealing for uncapacitated examination timetabling"
//! (2021), stated here for any variables.

use super::packer::Bins;
use super::{Dice, Walker};
use crate::local::landscape::{Landscape, Weights, bits};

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
    /// All the holders of two values trade places.
    Exchange,
    /// A run of values is turned round, with all their holders.
    Reverse,
    /// A piece goes into another bin at the same time.
    Repack,
}

const MOST_KICKED: usize = 3;

impl Walker<'_> {
    /// Tries one move.
    #[inline]
    pub(super) fn step(&mut self, neighbourhood: Neighbourhood) {
        self.work += 25;
        let threshold = self.temperature * self.dice.exponential();
        let (is_drafted, bins) = match neighbourhood {
            Neighbourhood::Shift => (self.shift(self.weights, threshold).is_some(), Bins::Choose),
            Neighbourhood::Swap => (self.swap(), Bins::Choose),
            Neighbourhood::Kick => (self.kick(threshold), Bins::Choose),
            Neighbourhood::Chain(longest) => (self.chain(longest), Bins::Choose),
            Neighbourhood::Exchange => (self.relabel(|a, b| [a, b].into_iter()), Bins::Keep),
            Neighbourhood::Reverse => (self.relabel(|a, b| a..=b), Bins::Keep),
            Neighbourhood::Repack => {
                let family = self.dice.below(self.packers.len());
                let pieces = &self.landscape.packings[family].pieces;
                let piece = self.dice.below(pieces.len());
                let can_move = pieces.get(piece).is_some_and(|piece| piece.choices.len() > 1);
                (can_move, Bins::Shake(family, piece as u32))
            }
        };
        if is_drafted { self.attempt(threshold, bins) } else { self.draft.discard() }
    }

    /// Drafts a variable into any of the values that come in under the threshold, so that one
    /// look at its row does the work of a try at each (Neal, "Slice sampling", 2003).
    #[inline]
    fn shift(&mut self, weights: Weights, threshold: f64) -> Option<(usize, i64)> {
        let var = self.pick_variable();
        let (from, chunks) = (self.draft.values[var], self.landscape.vars[var].chunks.len());
        let to = if chunks == 0 {
            value_near(self.landscape, var, from, &mut self.dice)
        } else {
            self.work += 4 * chunks as u64;
            let burden = if self.landscape.is_plain() { 0.0 } else { self.burden(var) };
            self.table.pick_within(var, from, weights, threshold + burden, &mut self.dice)?
        };
        self.draft.set(var, to);
        Some((var, to))
    }

    fn swap(&mut self) -> bool {
        let (x, y) = (self.pick_variable(), self.pick_variable());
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

    /// Drafts a variable into a value that rivals have, and then sends the rivals of each drafted
    /// variable to the value that it left, until there are none.
    fn chain(&mut self, longest: usize) -> bool {
        let (landscape, var) = (self.landscape, self.pick_variable());
        self.draft.set(var, any_value(landscape, var, self.draft.values[var], &mut self.dice));
        let mut next = 0;
        while let Some(&change) = self.draft.changes.get(next) {
            next += 1;
            if self.table.entry(change.var, change.to).is_feasible() {
                continue;
            }
            let holders = self.table.holders(change.to);
            for block in landscape.rivals(change.var) {
                let word = block.word as usize;
                self.work += 3;
                for (rival, _) in block.among(holders[word] & !self.draft.moved[word]) {
                    if self.draft.changes.len() == longest || !landscape.allows(rival, change.from)
                    {
                        return false;
                    }
                    self.draft.set(rival, change.from);
                    self.work += 15;
                }
            }
        }
        next > 1
    }

    fn kick(&mut self, threshold: f64) -> bool {
        let (landscape, weights) = (self.landscape, self.weights);
        let Some((var, to)) = self.shift(Weights { penalty: 0.0, ..weights }, threshold) else {
            return false;
        };
        let holders = self.table.holders(to);
        for block in landscape.rivals(var) {
            self.work += 3;
            let word = block.word as usize;
            for (rival, _) in block.among(holders[word] & !self.draft.moved[word]) {
                if self.draft.changes.len() > MOST_KICKED {
                    return false;
                }
                // Starting anywhere breaks ties at random.
                let options = &landscape.vars[rival].options;
                let (front, back) = options.split_at(self.dice.below(options.len()));
                let (mut best, mut least) = (to, f64::INFINITY);
                for value in back.iter().chain(front).map(|&value| i64::from(value)) {
                    let energy = weights.energy(self.table.entry(rival, value));
                    if energy < least && value != to {
                        (best, least) = (value, energy);
                    }
                }
                self.work += 10 + 3 * options.len() as u64;
                self.draft.set(rival, best);
            }
        }
        self.draft.changes.len() > 1
    }

    /// Picks two values, and mirrors about their midpoint the holders of some of those between.
    /// Those that may not have their new value stay.
    fn relabel<I: Iterator<Item = i64>>(&mut self, between: impl Fn(i64, i64) -> I) -> bool {
        let var = self.dice.pick(&self.landscape.movable) as usize;
        let options = &self.landscape.vars[var].options;
        if options.is_empty() {
            return false;
        }
        let [a, b] = [(); 2].map(|()| i64::from(self.dice.pick(options)));
        for from in between(a.min(b), a.max(b)) {
            let to = a + b - from;
            for (word, &holders) in self.table.holders(from).iter().enumerate() {
                let vars = bits(holders).map(|bit| word * 64 + bit as usize);
                let vars = vars.filter(|&var| self.landscape.allows(var, to));
                vars.for_each(|var| self.draft.set(var, to));
            }
            self.work += self.draft.moved.len() as u64;
        }
        a != b
    }
}

/// A value that a variable may take.
pub(super) fn any_value(landscape: &Landscape, var: usize, from: i64, dice: &mut Dice) -> i64 {
    match &landscape.vars[var].options[..] {
        [] => value_near(landscape, var, from, dice),
        options => dice.pick(options).into(),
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
    let mut random = |var: usize| match var {
        0 => 0,
        _ => any_value(landscape, var, landscape.domain(var).min, dice),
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
