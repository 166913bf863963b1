//! One thread's walk: an assignment, its price by every family, and the best that it has been.
//!
//! A move is drawn up in the [`Draft`], priced by the cheapest family first, and dropped as soon
//! as it cannot come in under its threshold. The threshold is drawn before the move is priced,
//! which is the Metropolis rule read backwards.

mod best;
mod dice;
mod draft;
mod loads;
mod mix;
mod moves;
mod packer;
mod plane;
mod pressure;
mod survey;
mod suspects;
mod table;
mod trackers;

pub(super) use dice::Dice;
pub(super) use pressure::Pressure;

use super::landscape::{Landscape, Price, Weights};
use best::Best;
use draft::Draft;
use packer::{Bins, Packer, Site};
use table::Table;
use trackers::Trackers;

pub(super) struct Walker<'a> {
    landscape: &'a Landscape<'a>,
    draft: Draft,
    table: Table<'a>,
    packers: Vec<Packer<'a>>,
    trackers: Trackers<'a>,
    dice: Dice,
    accounts: Vec<mix::Account>,
    /// Variables that were in a broken hard constraint when last looked at.
    suspects: Vec<u32>,
    /// The share of the moves that start from one of them.
    pub(super) focus: f64,
    /// For each variable, about how much the cost depends on it.
    pub(super) stakes: Vec<f64>,
    /// Moves start less often from a variable whose stake is below this.
    pub(super) trifle: f64,
    pub(super) price: Price,
    pub(super) weights: Weights,
    pub(super) temperature: f64,
    /// Steps taken, each of about a nanosecond.
    pub(super) work: u64,
    pub(super) best: Best,
    /// Set by each move that ends on a solution.
    pub(super) has_been_feasible: bool,
}

impl<'a> Walker<'a> {
    /// Starts from the hinted values that are allowed, and from random ones elsewhere.
    pub(super) fn new(landscape: &'a Landscape, hint: &[(usize, i64)], mut dice: Dice) -> Self {
        let draft = Draft::new(moves::first_values(landscape, hint, &mut dice));
        let (table, mut price) = Table::new(landscape, &draft.values);
        let (trackers, tracked) = Trackers::new(landscape, &draft.values);
        price += tracked;
        let packers = landscape.packings.iter().map(|packing| {
            let (packer, packed) = Packer::new(packing, &draft);
            price += packed;
            packer
        });
        let packers = packers.collect();
        let mut best = Best::new(&draft.values);
        if price.is_feasible() {
            best.offer(price.soft, &draft.values);
        }
        Self {
            landscape,
            draft,
            table,
            packers,
            trackers,
            dice,
            accounts: mix::accounts(landscape),
            suspects: Vec::new(),
            focus: 0.0,
            stakes: vec![1.0; landscape.vars.len()],
            trifle: 0.0,
            price,
            weights: Weights { soft: 0.0, penalty: 1.0 },
            temperature: 0.0,
            work: 0,
            best,
            has_been_feasible: false,
        }
    }

    /// Takes other values, and keeps its multipliers.
    pub(super) fn jump_to(&mut self, values: &[i64]) {
        values.iter().enumerate().for_each(|(var, &value)| self.draft.set(var, value));
        self.attempt(f64::INFINITY, Bins::Keep);
    }

    /// Takes another walker's values and multipliers.
    pub(super) fn follow(&mut self, leader: &Self) {
        leader.draft.values.iter().enumerate().for_each(|(var, &value)| self.draft.set(var, value));
        self.draft.changes.iter().for_each(|change| self.best.note_move(change.var));
        self.track();
        self.trackers.copy_multipliers(&leader.trackers);
        self.draft.clone_from(&leader.draft);
        self.table.clone_from(&leader.table);
        self.packers.clone_from(&leader.packers);
        (self.price, self.weights) = (leader.price, leader.weights);
    }

    /// Makes the drafted move if its energy is at most the threshold.
    #[inline]
    fn attempt(&mut self, threshold: f64, bins: Bins) {
        self.work += 15 + 12 * self.draft.changes.len() as u64;
        let mut price = self.table.price(&self.draft, 0, &mut self.work);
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
        if passes { self.commit(price) } else { self.discard() }
    }

    /// About the most energy that bins and trackers can give back when a variable moves.
    #[inline]
    fn burden(&mut self, var: usize) -> f64 {
        let mut price = self.trackers.burden(var);
        for packer in &self.packers {
            price += packer.burden(var, &self.draft, &self.table);
            self.work += 25;
        }
        self.weights.energy(price)
    }

    /// Whether the burdens of the drafted variables could make up for a debt.
    #[inline]
    fn can_be_paid(&mut self, mut allowance: f64) -> bool {
        let mut places = 0..self.draft.changes.len();
        while allowance < 0.0 {
            let Some(place) = places.next() else { return false };
            allowance += self.burden(self.draft.changes[place].var);
        }
        true
    }

    /// Completes the move with bins for its pieces, and adds their price. It gives up once the
    /// move is too dear.
    fn pack(&mut self, price: &mut Price, mut allowance: f64, bins: Bins) -> bool {
        let Self { landscape, draft, table, weights, dice, work, .. } = self;
        let drafted = draft.changes.len();
        for change in &draft.changes {
            allowance += weights.energy(self.trackers.burden(change.var));
        }
        let mut site = Site {
            landscape,
            draft,
            table,
            weights,
            dice,
            work,
            allowance,
            price: Price::default(),
        };
        let shaken = |family: usize| match bins {
            Bins::Shake(packing, piece) if packing == family => Some(piece),
            _ => None,
        };
        for (family, packer) in self.packers.iter_mut().enumerate() {
            packer.lift_all(drafted, shaken(family), &mut site);
        }
        let is_placed = self.packers.iter_mut().enumerate().all(|(family, packer)| {
            packer.place_all(bins == Bins::Keep, shaken(family), &mut site)
        });
        if is_placed {
            *price += site.price + self.table.price(&self.draft, drafted, &mut self.work);
        }
        is_placed
    }

    /// Tells the trackers of the move, and returns what they charge.
    #[inline]
    fn track(&mut self) -> Price {
        self.trackers.apply(&self.draft.changes, &mut self.work)
    }

    #[inline]
    fn untrack(&mut self) {
        self.trackers.undo(&self.draft.changes, &mut self.work);
    }

    #[inline]
    fn discard(&mut self) {
        self.packers.iter_mut().for_each(|packer| packer.loads.discard());
        self.draft.discard();
    }

    fn commit(&mut self, price: Price) {
        self.price += price;
        for &change in &self.draft.changes {
            self.work += self.table.commit(change);
            self.best.note_move(change.var);
        }
        self.packers.iter_mut().for_each(|packer| packer.loads.keep());
        self.draft.keep();
        if self.price.is_feasible() {
            self.has_been_feasible = true;
            self.best.offer(self.price.soft, &self.draft.values);
        }
    }
}
