//! The constraints that no table holds, each with a tracker of its own.

use super::draft::Change;
use crate::Constraint;
use crate::local::form::Tracker;
use crate::local::landscape::{Landscape, Price, TRACKED, Term, Tracked};
use crate::local::preference::weighed;

pub(super) struct Trackers<'a> {
    landscape: &'a Landscape<'a>,
    /// Each with its violation.
    trackers: Vec<(Box<dyn Tracker + 'a>, i64)>,
}

impl<'a> Trackers<'a> {
    /// The trackers for these values, and their price.
    pub(super) fn new(landscape: &'a Landscape, values: &[i64]) -> (Self, Price) {
        let mut total = Price::default();
        let start = |Tracked { term, start }: &'a Tracked| {
            let Term { constraint, scope, .. } = *term;
            let values = scope.iter().map(|view| view.image(values[landscape.leader(view.var)]));
            let values: Vec<_> = values.collect();
            let violation = weighed(1, constraint.violation(&values));
            total += price(term, violation);
            let tracker: Box<dyn Tracker> = match (start, constraint.on_every_pair()) {
                (Some(start), _) => start.start(&values),
                (None, Some(relation)) => Box::new(EveryPair { relation, values }),
                (None, None) => Box::new(Recheck { constraint, values, violation }),
            };
            (tracker, violation)
        };
        let trackers = landscape.tracked.iter().map(start).collect();
        (Self { landscape, trackers }, total)
    }

    /// Tells the trackers of a change, and returns its price.
    #[inline]
    pub(super) fn change(&mut self, Change { var, from, to }: Change, work: &mut u64) -> Price {
        let mut total = Price::default();
        for &(number, position) in &self.landscape.vars[var].tracked {
            let term = &self.landscape.tracked[number as usize].term;
            let (view, (tracker, violation)) =
                (term.scope[position as usize], &mut self.trackers[number as usize]);
            let before = price(term, *violation);
            *violation += tracker.change(position as usize, view.image(from), view.image(to));
            total += price(term, *violation) - before;
            *work += 10 + term.scope.len().min(300) as u64;
        }
        total
    }

    /// What the constraints on a variable cost: the most that moving it can save.
    #[inline]
    pub(super) fn burden(&self, var: usize) -> Price {
        let tracked = self.landscape.vars[var].tracked.iter().map(|&(number, _)| number as usize);
        tracked.fold(Price::default(), |sum, at| {
            sum + price(&self.landscape.tracked[at].term, self.trackers[at].1)
        })
    }

    /// Whether a variable has a part in breaking a hard constraint.
    pub(super) fn blames(&self, var: usize) -> bool {
        self.landscape.vars[var].tracked.iter().any(|&(number, position)| {
            let (tracker, violation) = &self.trackers[number as usize];
            let is_hard = self.landscape.tracked[number as usize].term.weight.is_none();
            is_hard && *violation > 0 && tracker.blames(position as usize)
        })
    }
}

fn price(term: &Term, violation: i64) -> Price {
    match term.weight {
        Some(weight) => Price { soft: weighed(weight, violation as u64), ..Price::default() },
        None => Price::unit(TRACKED, None) * violation,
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

    fn blames(&self, position: usize) -> bool {
        self.failures(position) > 0
    }
}
