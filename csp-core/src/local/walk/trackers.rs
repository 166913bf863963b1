//! The constraints that no table holds, each with a tracker of its own.

use super::draft::Change;
use super::pressure::Press;
use crate::Constraint;
use crate::local::form::Tracker;
use crate::local::landscape::{Landscape, NOTCH, Price, Term, Tracked};
use crate::local::preference::weighed;

pub(super) struct Trackers<'a> {
    landscape: &'a Landscape<'a>,
    tallies: Vec<Tally<'a>>,
}

struct Tally<'a> {
    term: Term<'a>,
    tracker: Box<dyn Tracker + 'a>,
    violation: i64,
    /// In notches.
    multiplier: i64,
}

/// A hard violation counts for no more, so that it can be multiplied.
const LARGEST_BREACH: i64 = 1 << 20;

impl Tally<'_> {
    #[inline]
    fn price(&self, violation: i64) -> Price {
        match self.term.weight {
            Some(weight) => Price { soft: weighed(weight, violation as u64), penalty: 0 },
            None => {
                Price { soft: 0, penalty: NOTCH * self.multiplier * violation.min(LARGEST_BREACH) }
            }
        }
    }
}

impl<'a> Trackers<'a> {
    /// The trackers for these values, and their price.
    pub(super) fn new(landscape: &'a Landscape, values: &[i64]) -> (Self, Price) {
        let start = |Tracked { term, start }: &'a Tracked| {
            let Term { constraint, scope, .. } = *term;
            let values = scope.iter().map(|view| view.image(values[landscape.leader(view.var)]));
            let values: Vec<_> = values.collect();
            let violation = weighed(1, constraint.violation(&values));
            let tracker: Box<dyn Tracker> = match (start, constraint.on_every_pair()) {
                (Some(start), _) => start.start(&values),
                (None, Some(relation)) => Box::new(EveryPair { relation, values }),
                (None, None) => Box::new(Recheck { constraint, values, violation }),
            };
            Tally { term: *term, tracker, violation, multiplier: 1 }
        };
        let tallies: Vec<_> = landscape.tracked.iter().map(start).collect();
        let price =
            tallies.iter().fold(Price::default(), |sum, own| sum + own.price(own.violation));
        (Self { landscape, tallies }, price)
    }

    /// Tells the trackers of a change, and returns its price.
    #[inline]
    pub(super) fn change(&mut self, Change { var, from, to }: Change, work: &mut u64) -> Price {
        let mut total = Price::default();
        for &(number, position) in &self.landscape.vars[var].tracked {
            let (tally, position) = (&mut self.tallies[number as usize], position as usize);
            let (view, before) = (tally.term.scope[position], tally.price(tally.violation));
            tally.violation += tally.tracker.change(position, view.image(from), view.image(to));
            total += tally.price(tally.violation) - before;
            *work += 20 + tally.term.scope.len().min(500) as u64;
        }
        total
    }

    /// The most that moving a variable can save.
    #[inline]
    pub(super) fn burden(&self, var: usize) -> Price {
        let mut total = Price::default();
        for &(number, position) in &self.landscape.vars[var].tracked {
            let tally = &self.tallies[number as usize];
            if tally.violation > 0 {
                let blame = tally.tracker.blame(position as usize).min(tally.violation as u64);
                total += tally.price(blame as i64);
            }
        }
        total
    }

    /// Revises the multipliers, and returns the change in the penalty.
    pub(super) fn press(&mut self, press: &mut Press) -> i64 {
        let mut change = 0;
        for tally in self.tallies.iter_mut().filter(|tally| tally.term.weight.is_none()) {
            let places = tally.term.scope.iter().enumerate().filter(|_| tally.violation > 0);
            let blamed = places.filter(|&(position, _)| tally.tracker.blame(position) > 0);
            let stakes = blamed.map(|(_, view)| press.stakes[self.landscape.leader(view.var)]);
            if let Some(new) = press.revised(tally.multiplier, NOTCH, stakes.reduce(f64::min)) {
                change -= tally.price(tally.violation).penalty;
                tally.multiplier = new;
                change += tally.price(tally.violation).penalty;
            }
        }
        change
    }

    pub(super) fn copy_multipliers(&mut self, leader: &Self) {
        let pairs = self.tallies.iter_mut().zip(&leader.tallies);
        pairs.for_each(|(own, theirs)| own.multiplier = theirs.multiplier);
    }
}

/// Asks for the violation afresh.
struct Recheck<'m> {
    constraint: &'m dyn Constraint,
    values: Vec<i64>,
    violation: i64,
}

impl Tracker for Recheck<'_> {
    fn change(&mut self, position: usize, _: i64, to: i64) -> i64 {
        self.values[position] = to;
        let violation = weighed(1, self.constraint.violation(&self.values));
        violation - std::mem::replace(&mut self.violation, violation)
    }
}

/// Tests only the pairs that a change is in.
struct EveryPair {
    relation: fn(i64, i64) -> bool,
    values: Vec<i64>,
}

impl EveryPair {
    fn failures(&self, position: usize) -> i64 {
        let own = self.values[position];
        let failures = self.values.iter().filter(|&&other| !(self.relation)(own, other)).count();
        failures as i64 - i64::from(!(self.relation)(own, own))
    }
}

impl Tracker for EveryPair {
    fn change(&mut self, position: usize, _: i64, to: i64) -> i64 {
        let before = self.failures(position);
        self.values[position] = to;
        self.failures(position) - before
    }

    fn blame(&self, position: usize) -> u64 {
        self.failures(position) as u64
    }
}
