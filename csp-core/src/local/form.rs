//! What a constraint tells local search about itself.

use std::marker::PhantomData;

use super::costs::{BinRule, PairCosts, ValueCosts, WindowLimit};
use crate::Constraint;

/// Keeps up with one constraint's [`violation`](Constraint::violation) as its values change.
pub trait Tracker: Send {
    /// Takes note that the view at this place in the scope has a new value, and returns the change
    /// in the violation. A move that is turned down is changed back in the same way.
    fn change(&mut self, position: usize, from: i64, to: i64) -> i64;

    /// The most that changing this view can lower the violation by, or any greater number. The
    /// search passes over moves that this cannot pay for, and mends the views with blame first.
    fn blame(&self, _position: usize) -> u64 {
        u64::MAX
    }
}

/// How local search prices a constraint: see [`Constraint::local_form`].
#[derive(Default)]
pub struct LocalForm<'m>(pub(super) Shape<'m>);

pub(super) trait StartTracker: Send + Sync {
    fn start(&self, values: &[i64]) -> Box<dyn Tracker + '_>;
}

struct Starter<F, T>(F, PhantomData<fn() -> T>);

impl<T: Tracker, F: Fn(&[i64]) -> T + Send + Sync> StartTracker for Starter<F, T> {
    fn start(&self, values: &[i64]) -> Box<dyn Tracker + '_> {
        Box::new(self.0(values))
    }
}

pub(super) fn starter<'m, T: Tracker + 'm>(
    start: impl Fn(&[i64]) -> T + Send + Sync + 'm,
) -> Box<dyn StartTracker + 'm> {
    Box::new(Starter(start, PhantomData))
}

impl StartTracker for &WindowLimit {
    fn start(&self, values: &[i64]) -> Box<dyn Tracker + '_> {
        Box::new(self.tracker(values))
    }
}

#[derive(Default)]
pub(super) enum Shape<'m> {
    #[default]
    Check,
    Values(&'m ValueCosts),
    Pairs(&'m PairCosts),
    Windows(&'m WindowLimit),
    Bins(&'m BinRule),
    Tracked(Box<dyn StartTracker + 'm>),
}

impl<'m> LocalForm<'m> {
    /// Each thread calls `start` with the scope's first values, and keeps the tracker up to date.
    pub fn tracked<T: Tracker + 'm>(start: impl Fn(&[i64]) -> T + Send + Sync + 'm) -> Self {
        Self(Shape::Tracked(starter(start)))
    }
}

pub(crate) fn plain_violation(constraint: &(impl Constraint + ?Sized), values: &[i64]) -> u64 {
    let Some(relation) = constraint.on_every_pair() else {
        return (!constraint.holds(values)).into();
    };
    let failures = |(place, &a): (usize, &i64)| {
        values[..place].iter().filter(|&&b| !relation(a, b)).count() as u64
    };
    values.iter().enumerate().map(failures).sum()
}
