//! One walk under the Metropolis rule: an assignment, its price, and the best that it has been.
//!
//! A [`Move`] is priced by the cheapest family first, and dropped as soon as it cannot come in
//! under its threshold. The threshold is drawn before the move is priced, which is the Metropolis
//! rule read backwards.

use super::attention::Attention;
use super::best::Best;
use super::candidate::Move;
use super::mix::Mix;
use super::packer::{Bins, Packer, Site};
use super::rng::Rng;
use super::sampling::first_values;
use super::table::Table;
use super::trackers::Trackers;
use super::weighting::{Reweigher, Reweighting};
use crate::local::landscape::{Landscape, Price, Weights};

pub(crate) struct Walker<'a> {
    pub(crate) landscape: &'a Landscape<'a>,
    pub(super) candidate: Move,
    pub(super) table: Table<'a>,
    pub(super) packers: Vec<Packer<'a>>,
    pub(super) trackers: Trackers<'a>,
    pub(super) rng: Rng,
    pub(super) mix: Mix,
    pub(super) attention: Attention,
    /// Variables that were in a broken hard constraint when last looked at.
    pub(super) suspects: Vec<u32>,
    /// The share of the moves that start from one of them.
    pub(crate) focus: f64,
    /// For each variable, about how much the cost depends on it.
    pub(crate) impacts: Vec<f64>,
    /// Moves start less often from a variable whose impact is below this.
    pub(crate) least_impact: f64,
    pub(crate) price: Price,
    pub(crate) weights: Weights,
    pub(crate) temperature: f64,
    /// Steps taken, each of about a nanosecond.
    pub(crate) work: u64,
    pub(crate) best: Best,
    /// Set by each move that ends on a solution.
    pub(crate) has_been_feasible: bool,
}

impl<'a> Walker<'a> {
    /// Starts from the hinted values that are allowed, and from random ones elsewhere.
    pub(crate) fn new(landscape: &'a Landscape, hint: &[(usize, i64)], mut rng: Rng) -> Self {
        let candidate = Move::new(first_values(landscape, hint, &mut rng));
        let (table, mut price) = Table::new(landscape, &candidate.values);
        let (trackers, tracked) = Trackers::new(landscape, &candidate.values);
        price += tracked;
        let packers = landscape.packings.iter().map(|packing| {
            let (packer, packed) = Packer::new(packing, &candidate);
            price += packed;
            packer
        });
        let packers = packers.collect();
        let mut best = Best::new(&candidate.values);
        if price.is_feasible() {
            best.offer(price.soft, &candidate.values);
        }
        Self {
            landscape,
            candidate,
            table,
            packers,
            trackers,
            rng,
            mix: Mix::new(landscape),
            attention: Attention::new(landscape.vars.len()),
            suspects: Vec::new(),
            focus: 0.0,
            impacts: vec![1.0; landscape.vars.len()],
            least_impact: 0.0,
            price,
            weights: Weights { soft: 0.0, penalty: 1.0 },
            temperature: 0.0,
            work: 0,
            best,
            has_been_feasible: false,
        }
    }

    /// Another walk from random values.
    pub(crate) fn sibling(&self, rng: Rng) -> Self {
        Self {
            impacts: self.impacts.clone(),
            work: self.work,
            ..Self::new(self.landscape, &[], rng)
        }
    }

    /// Takes other values, and keeps its multipliers.
    pub(crate) fn jump_to(&mut self, values: &[i64]) {
        values.iter().enumerate().for_each(|(var, &value)| self.candidate.set(var, value));
        self.attempt(f64::INFINITY, Bins::Keep);
    }

    /// Takes another walker's values and multipliers, and its best solution if that is better.
    pub(crate) fn follow(&mut self, leader: &Self) {
        leader
            .candidate
            .values
            .iter()
            .enumerate()
            .for_each(|(var, &value)| self.candidate.set(var, value));
        self.candidate.changes.iter().for_each(|change| self.best.note_move(change.var));
        self.best.adopt(&leader.best);
        self.track();
        self.trackers.copy_multipliers(&leader.trackers);
        self.candidate.clone_from(&leader.candidate);
        self.table.clone_from(&leader.table);
        self.packers.clone_from(&leader.packers);
        (self.price, self.weights) = (leader.price, leader.weights);
    }

    /// Revises the multipliers.
    pub(crate) fn reweight(&mut self, reweighting: Reweighting) {
        if reweighting.keep == 1.0 && self.price.is_feasible() {
            return;
        }
        let Self { weights, impacts, rng, work, .. } = self;
        *work += 4 * impacts.len() as u64;
        let mut reweigher = Reweigher { reweighting, weights: *weights, impacts, rng, work };
        self.price.penalty += self.table.reweight(&self.candidate.values, &mut reweigher);
        self.price.penalty += self.trackers.reweight(&mut reweigher);
        for packer in &mut self.packers {
            self.price.penalty += packer.loads.reweight(&mut reweigher);
        }
    }

    /// Makes the proposed move if its energy is at most the threshold, and says whether it did.
    #[inline]
    pub(super) fn attempt(&mut self, threshold: f64, bins: Bins) -> bool {
        self.work += 15 + 12 * self.candidate.changes.len() as u64;
        let mut price = self.table.price(&self.candidate, 0, &mut self.work);
        let allowance = threshold - self.weights.energy(price);
        let passes = match self.landscape.is_plain() {
            true => allowance >= 0.0,
            false => {
                self.can_be_paid(allowance) && self.pack(&mut price, allowance, bins) && {
                    price += self.track();
                    self.weights.energy(price) <= threshold || {
                        self.untrack();
                        false
                    }
                }
            }
        };
        if passes {
            self.commit(price)
        } else {
            self.discard()
        }
        passes
    }

    /// About the most energy that bins and trackers can give back when a variable moves.
    #[inline]
    pub(super) fn burden(&mut self, var: usize) -> f64 {
        let mut price = self.trackers.burden(var);
        for packer in &self.packers {
            price += packer.burden(var, &self.candidate, &self.table);
            self.work += 25;
        }
        self.weights.energy(price)
    }

    /// Whether the burdens of the proposed variables could make up for a debt.
    #[inline]
    fn can_be_paid(&mut self, mut allowance: f64) -> bool {
        let mut places = 0..self.candidate.changes.len();
        while allowance < 0.0 {
            let Some(place) = places.next() else { return false };
            allowance += self.burden(self.candidate.changes[place].var);
        }
        true
    }

    /// Completes the move with bins for its pieces, and adds their price. It gives up once the
    /// move is too dear.
    pub(super) fn pack(&mut self, price: &mut Price, mut allowance: f64, bins: Bins) -> bool {
        let Self { landscape, candidate, table, weights, rng, work, .. } = self;
        let proposed = candidate.changes.len();
        for change in &candidate.changes {
            allowance += weights.energy(self.trackers.burden(change.var));
        }
        let mut site = Site {
            landscape,
            candidate,
            table,
            weights,
            rng,
            work,
            allowance,
            price: Price::default(),
        };
        let shaken = |family: usize| match bins {
            Bins::Shake(packing, piece) if packing == family => Some(piece),
            _ => None,
        };
        for (family, packer) in self.packers.iter_mut().enumerate() {
            packer.lift_all(proposed, shaken(family), &mut site);
        }
        let is_placed = self.packers.iter_mut().enumerate().all(|(family, packer)| {
            packer.place_all(bins == Bins::Keep, shaken(family), &mut site)
        });
        if is_placed {
            *price += site.price + self.table.price(&self.candidate, proposed, &mut self.work);
        }
        is_placed
    }

    /// Tells the trackers of the move, and returns what they charge.
    #[inline]
    pub(super) fn track(&mut self) -> Price {
        self.trackers.apply(&self.candidate.changes, &mut self.work)
    }

    #[inline]
    pub(super) fn untrack(&mut self) {
        self.trackers.undo(&self.candidate.changes, &mut self.work);
    }

    #[inline]
    pub(super) fn discard(&mut self) {
        self.packers.iter_mut().for_each(|packer| packer.loads.discard());
        self.candidate.discard();
    }

    fn commit(&mut self, price: Price) {
        self.price += price;
        for &change in &self.candidate.changes {
            self.work += self.table.commit(change);
            self.best.note_move(change.var);
            self.attention.note_move(change.var);
        }
        self.packers.iter_mut().for_each(|packer| packer.loads.keep());
        self.candidate.keep();
        if self.price.is_feasible() {
            self.has_been_feasible = true;
            self.best.offer(self.price.soft, &self.candidate.values);
        }
    }
}
