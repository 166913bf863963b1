//! Focused search, as in min-conflicts: moves start more often from a violated constraint.

use super::packer::Packer;
use super::walker::Walker;
use crate::tuning::local::focus::ROUND_UP;

impl Walker<'_> {
    /// Whether a variable has a part in breaking a hard constraint.
    fn is_in_trouble(&self, var: usize) -> bool {
        let is_crowded =
            |packer: &Packer| !packer.burden(var, &self.candidate, &self.table).is_feasible();
        !self.table.entry(var, self.candidate.values[var]).is_feasible()
            || self.packers.iter().any(is_crowded)
            || !self.trackers.burden(var).is_feasible()
    }

    /// Looks at some variables for any that are in trouble.
    pub(super) fn round_up_suspects(&mut self) {
        let movable = &self.landscape.movable;
        if self.focus == 0.0 || self.price.is_feasible() || movable.is_empty() {
            return self.suspects.clear();
        }
        let (front, back) = movable.split_at(self.rng.below(movable.len()));
        for &var in back.iter().chain(front).take(ROUND_UP) {
            if self.suspects.len() < movable.len() && self.is_in_trouble(var as usize) {
                self.suspects.push(var);
            }
            self.work += 5 + 20 * self.packers.len() as u64;
        }
    }

    /// A variable to move. If the walk is focused, it is often one that is in trouble.
    #[inline]
    pub(super) fn pick_variable(&mut self) -> usize {
        while !self.suspects.is_empty() && self.rng.fraction() < self.focus {
            let place = self.rng.below(self.suspects.len());
            self.work += 15;
            if self.is_in_trouble(self.suspects[place] as usize) {
                return self.suspects[place] as usize;
            }
            self.suspects.swap_remove(place);
        }
        self.attention.draw(&mut self.rng)
    }
}
