//! The neighbourhoods. Each proposes a move and attempts it.
//!
//! Shift, swap, kick and Kempe chain are those of Bellio, Ceschia, Di Gaspero and Schaerf,
//! "Two-stage multi-neighborhood simulated annealing for uncapacitated examination timetabling"
//! (2021), stated here for any variables.

use super::mix::Neighbourhood;
use super::packer::Bins;
use super::sampling::{any_value, value_near};
use super::walker::Walker;
use crate::local::landscape::{Weights, bits};
use crate::tuning::local::moves::MOST_KICKED;

impl Walker<'_> {
    /// Tries moves of every kind for a short while.
    pub(crate) fn batch(&mut self) {
        self.work += 100;
        self.round_up_suspects();
        let heft = |var: usize| self.impacts[var] / self.least_impact;
        self.attention.deal(&self.landscape.movable, heft, &mut self.rng, &mut self.work);
        let mut turn = 0;
        while let Some((neighbourhood, work)) = self.mix.open(turn) {
            let (end, mut proposed, mut made) = (self.work as i64 + work, 0, 0);
            while (self.work as i64) < end {
                if let Some(is_made) = self.step(neighbourhood) {
                    (proposed, made) = (proposed + 1, made + u32::from(is_made));
                }
            }
            self.mix.close(turn, end - self.work as i64, proposed, made);
            turn += 1;
        }
    }

    /// Tries one move, and says whether it was made, if there was one to propose.
    #[inline]
    fn step(&mut self, neighbourhood: Neighbourhood) -> Option<bool> {
        self.work += 25;
        let threshold = self.temperature * self.rng.exponential();
        let (is_proposed, bins) = match neighbourhood {
            Neighbourhood::Shift => (self.shift(self.weights, threshold).is_some(), Bins::Choose),
            Neighbourhood::Swap => (self.swap(), Bins::Choose),
            Neighbourhood::Kick => (self.kick(threshold), Bins::Choose),
            Neighbourhood::Chain(longest) => (self.chain(longest), Bins::Choose),
            Neighbourhood::Trade => (self.trade(threshold), Bins::Choose),
            Neighbourhood::Eject => (self.eject(threshold), Bins::Choose),
            Neighbourhood::Exchange => (self.relabel(|a, b| [a, b].into_iter()), Bins::Keep),
            Neighbourhood::Reverse => (self.relabel(|a, b| a..=b), Bins::Keep),
            Neighbourhood::Repack => {
                let family = self.rng.below(self.packers.len());
                let pieces = &self.landscape.packings[family].pieces;
                let piece = self.rng.below(pieces.len());
                let can_move = pieces.get(piece).is_some_and(|piece| piece.choices.len() > 1);
                (can_move, Bins::Shake(family, piece as u32))
            }
        };
        if !is_proposed {
            self.candidate.discard();
            return None;
        }
        Some(self.attempt(threshold, bins))
    }

    /// Proposes to move a variable to any of the values that come in under the threshold, so that one
    /// look at its row does the work of a try at each (Neal, "Slice sampling", 2003).
    #[inline]
    pub(super) fn shift(&mut self, weights: Weights, threshold: f64) -> Option<(usize, i64)> {
        let var = self.pick_variable();
        let (from, chunks) = (self.candidate.values[var], self.landscape.vars[var].chunks.len());
        let to = if chunks == 0 {
            value_near(self.landscape, var, from, &mut self.rng)
        } else {
            self.work += 4 * chunks as u64;
            let burden = if self.landscape.is_plain() { 0.0 } else { self.burden(var) };
            self.table.pick_within(var, from, weights, threshold + burden, &mut self.rng)?
        };
        self.candidate.set(var, to);
        Some((var, to))
    }

    fn swap(&mut self) -> bool {
        let (x, y) = (self.pick_variable(), self.pick_variable());
        let (a, b) = (self.candidate.values[x], self.candidate.values[y]);
        a != b && self.put(x, b) && self.put(y, a)
    }

    /// Proposes a change, if it is allowed.
    #[inline]
    fn put(&mut self, var: usize, value: i64) -> bool {
        let is_allowed = self.landscape.allows(var, value);
        if is_allowed {
            self.candidate.set(var, value);
        }
        is_allowed
    }

    /// Proposes to move a variable to a value that rivals have, and then sends the rivals of each proposed
    /// variable to the value that it left, until there are none.
    fn chain(&mut self, longest: usize) -> bool {
        let (landscape, var) = (self.landscape, self.pick_variable());
        self.candidate
            .set(var, any_value(landscape, var, self.candidate.values[var], &mut self.rng));
        let mut next = 0;
        while let Some(&change) = self.candidate.changes.get(next) {
            next += 1;
            if self.table.entry(change.var, change.to).is_feasible() {
                continue;
            }
            let holders = self.table.holders(change.to);
            for block in landscape.rivals(change.var) {
                let word = block.word as usize;
                self.work += 3;
                for (rival, _) in block.among(holders[word] & !self.candidate.moved[word]) {
                    if self.candidate.changes.len() == longest
                        || !landscape.allows(rival, change.from)
                    {
                        return false;
                    }
                    self.candidate.set(rival, change.from);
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
            for (rival, _) in block.among(holders[word] & !self.candidate.moved[word]) {
                if self.candidate.changes.len() > MOST_KICKED {
                    return false;
                }
                // Starting anywhere breaks ties at random.
                let options = &landscape.vars[rival].options;
                let (front, back) = options.split_at(self.rng.below(options.len()));
                let (mut best, mut least) = (to, f64::INFINITY);
                for value in back.iter().chain(front).map(|&value| i64::from(value)) {
                    let energy = weights.energy(self.table.entry(rival, value));
                    if energy < least && value != to {
                        (best, least) = (value, energy);
                    }
                }
                self.work += 10 + 3 * options.len() as u64;
                self.candidate.set(rival, best);
            }
        }
        self.candidate.changes.len() > 1
    }

    /// Picks two values, and mirrors about their midpoint the holders of some of those between.
    /// Those that may not have their new value stay.
    fn relabel<I: Iterator<Item = i64>>(&mut self, between: impl Fn(i64, i64) -> I) -> bool {
        let var = self.rng.pick(&self.landscape.movable) as usize;
        let options = &self.landscape.vars[var].options;
        if options.is_empty() {
            return false;
        }
        let [a, b] = [(); 2].map(|()| i64::from(self.rng.pick(options)));
        for from in between(a.min(b), a.max(b)) {
            let to = a + b - from;
            for (word, &holders) in self.table.holders(from).iter().enumerate() {
                let vars = bits(holders).map(|bit| word * 64 + bit as usize);
                let vars = vars.filter(|&var| self.landscape.allows(var, to));
                vars.for_each(|var| self.candidate.set(var, to));
            }
            self.work += self.candidate.moved.len() as u64;
        }
        a != b
    }
}
