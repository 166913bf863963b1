//! One thread's walk: an assignment, its price by every family, and the best that it has been.
//!
//! A move is drawn up in the [`Draft`], priced by the cheapest family first, and dropped as soon
//! as it cannot come in under its threshold. The threshold is drawn before the move is priced,
//! which is the Metropolis rule read backwards.

mod dice;
mod draft;
mod loads;
mod mix;
mod moves;
mod packer;
mod table;
mod trackers;

pub(super) use dice::Dice;

use super::landscape::{Landscape, ONE_VIOLATION, Price, Weights};
use draft::{Change, Draft};
use mix::Mix;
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
    mix: Mix,
    /// Variables that were in a broken hard constraint when last looked at.
    suspects: Vec<u32>,
    pub(super) price: Price,
    pub(super) weights: Weights,
    pub(super) temperature: f64,
    /// Steps taken, each of about a nanosecond.
    pub(super) work: u64,
    pub(super) best: Best,
    /// While it is `Some`, the rise in cost of each feasible move that is priced.
    pub(super) rises: Option<Vec<i64>>,
}

/// The cheapest feasible assignment so far.
pub(super) struct Best {
    pub(super) cost: Option<i64>,
    pub(super) values: Vec<i64>,
    /// The variables that have moved since, so that a new best costs no more than its moves did.
    stale: Vec<u32>,
    is_stale: Vec<bool>,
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
        let best = Best {
            cost: price.is_feasible().then_some(price.soft),
            values: draft.values.clone(),
            stale: Vec::new(),
            is_stale: vec![false; draft.values.len()],
        };
        Self {
            landscape,
            draft,
            table,
            packers,
            trackers,
            dice,
            mix: Mix::new(landscape),
            suspects: Vec::new(),
            price,
            weights: Weights { soft: 0.0, hard: [1.0; 3] },
            temperature: 0.0,
            work: 0,
            best,
            rises: None,
        }
    }

    pub(super) fn values(&self) -> &[i64] {
        &self.draft.values
    }

    /// Takes another walker's values.
    pub(super) fn jump_to(&mut self, values: &[i64]) {
        values.iter().enumerate().for_each(|(var, &value)| self.draft.set(var, value));
        self.attempt(f64::INFINITY, Bins::Keep);
    }

    /// Makes the drafted move if its energy is at most the threshold, and returns its price.
    #[inline]
    fn attempt(&mut self, threshold: f64, bins: Bins) -> Option<Price> {
        self.work += 10 + 8 * self.draft.changes.len() as u64;
        let mut price = self.table.price(&self.draft, 0, &mut self.work);
        let is_plain = self.packers.is_empty() && self.landscape.tracked.is_empty();
        let passes = if is_plain {
            self.note_rise(price);
            self.weights.energy(price) <= threshold
        } else {
            self.price_the_rest(&mut price, threshold, bins)
        };
        if passes {
            self.commit(price);
        } else {
            self.draft.discard();
        }
        passes.then_some(price)
    }

    #[inline]
    fn note_rise(&mut self, price: Price) {
        if let Some(rises) = &mut self.rises {
            rises.extend((price.is_feasible() && price.soft != 0).then_some(price.soft.abs()));
        }
    }

    /// About the most energy that bins and trackers can give back when a variable moves.
    #[inline]
    fn burden(&mut self, var: usize) -> f64 {
        let mut price = self.trackers.burden(var);
        for packer in &self.packers {
            price += packer.burden(var, &self.draft, &self.table);
            self.work += 12;
        }
        self.weights.energy(price)
    }

    fn price_the_rest(&mut self, price: &mut Price, threshold: f64, bins: Bins) -> bool {
        let drafted = self.draft.changes.len();
        let allowance = threshold - self.weights.energy(*price);
        let (mut hope, mut vars) = (allowance, 0..drafted);
        while hope < 0.0 {
            let Some(place) = vars.next() else { return false };
            hope += self.burden(self.draft.changes[place].var);
        }

        let changes = self.draft.changes.iter();
        let tracked = changes
            .map(|change| self.weights.energy(self.trackers.burden(change.var)))
            .sum::<f64>();
        let Self { draft, table, weights, dice, work, .. } = self;
        let allowance = allowance + tracked;
        let mut site =
            Site { draft, table, weights, dice, work, allowance, price: Price::default() };
        let shaken = |family: usize| match bins {
            Bins::Shake(packing, piece) if packing == family => Some(piece),
            _ => None,
        };
        for (family, packer) in self.packers.iter_mut().enumerate() {
            packer.lift_all(drafted, shaken(family), &mut site);
        }
        let mut packers = self.packers.iter_mut().enumerate();
        let mut passes = packers.all(|(family, packer)| {
            packer.place_all(bins == Bins::Keep, shaken(family), &mut site)
        });
        if passes {
            *price += site.price + self.table.price(&self.draft, drafted, &mut self.work);
            passes = self.track(price, threshold);
        }
        for packer in &mut self.packers {
            if passes { packer.loads.keep() } else { packer.loads.discard() }
        }
        passes
    }

    fn track(&mut self, price: &mut Price, threshold: f64) -> bool {
        let Self { draft, trackers, work, .. } = self;
        draft.changes.iter().for_each(|&change| *price += trackers.change(change, work));
        self.note_rise(*price);
        let passes = self.weights.energy(*price) <= threshold;
        for &Change { var, from, to } in self.draft.changes.iter().rev().filter(|_| !passes) {
            self.trackers.change(Change { var, from: to, to: from }, &mut self.work);
        }
        passes
    }

    fn commit(&mut self, price: Price) {
        self.price += price;
        let (best, is_feasible) = (&mut self.best, self.price.is_feasible());
        for &change in &self.draft.changes {
            self.work += self.table.commit(change);
            if !std::mem::replace(&mut best.is_stale[change.var], true) {
                best.stale.push(change.var as u32);
            }
        }
        if is_feasible {
            self.suspects.clear();
        } else if self.suspects.len() < self.landscape.movable.len() {
            let moved = self.draft.changes.iter().map(|change| change.var as u32);
            self.suspects
                .extend(moved.filter(|var| self.landscape.movable.binary_search(var).is_ok()));
        }
        self.draft.keep();
        if is_feasible && best.cost.is_none_or(|cost| self.price.soft < cost) {
            best.cost = Some(self.price.soft);
            for var in best.stale.drain(..).map(|var| var as usize) {
                (best.values[var], best.is_stale[var]) = (self.draft.values[var], false);
            }
        }
    }

    /// Whether a variable has a part in breaking a hard constraint.
    fn is_in_trouble(&self, var: usize) -> bool {
        let entry = self.table.row(var).get(self.draft.values[var] as usize);
        let is_crowded =
            |packer: &Packer| !packer.burden(var, &self.draft, &self.table).is_feasible();
        entry.is_some_and(|&entry| entry >= ONE_VIOLATION)
            || self.packers.iter().any(is_crowded)
            || self.trackers.blames(var)
    }

    /// Looks at some variables for any that are in trouble.
    fn round_up_suspects(&mut self) {
        let movable = &self.landscape.movable;
        let (first, count) = (self.dice.below(movable.len()), movable.len().min(100));
        for var in movable.iter().cycle().skip(first).take(count) {
            if self.suspects.len() < movable.len() && self.is_in_trouble(*var as usize) {
                self.suspects.push(*var);
            }
        }
        self.work += (count * (3 + 15 * self.packers.len())) as u64;
    }

    /// A variable to move: while a hard constraint is broken, often one that is in it.
    #[inline]
    fn pick_variable(&mut self) -> usize {
        while !self.suspects.is_empty() && self.dice.below(100) < self.mix.focus {
            let place = self.dice.below(self.suspects.len());
            self.work += 15;
            if self.is_in_trouble(self.suspects[place] as usize) {
                return self.suspects[place] as usize;
            }
            self.suspects.swap_remove(place);
        }
        self.dice.pick(&self.landscape.movable) as usize
    }
}

pub(super) fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}
