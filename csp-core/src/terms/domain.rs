//! The values that a variable starts with.

use std::ops::{Range, RangeInclusive};

use super::MAX_VALUE;
use super::literal::{Lit, Relation};
use crate::sorting::LeanSort;

/// Stands for all the values beyond the largest.
const BEYOND: i64 = MAX_VALUE + 1;

/// A set of integers, made from a range, an array, a `Vec` or an iterator.
///
/// It may be empty, which makes a model infeasible. A model refuses one with a value beyond
/// [`MAX_VALUE`]. All such values are kept as one: `MAX_VALUE + 1`, or its negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain {
    pub(crate) min: i64,
    pub(crate) max: i64,
    /// The runs of missing values between the bounds, in order, each with both of its ends.
    pub(crate) gaps: Vec<(i64, i64)>,
}

impl Domain {
    const EMPTY: Self = Self { min: 1, max: 0, gaps: Vec::new() };

    fn between(min: i128, max: i128) -> Self {
        if min > max {
            return Self::EMPTY;
        }
        Self { min: clamped(min), max: clamped(max), gaps: Vec::new() }
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.min > self.max
    }

    /// Whether the value is one of them.
    pub fn contains(&self, value: i64) -> bool {
        let gap = self.gaps.partition_point(|&(_, last)| last < value);
        (self.min..=self.max).contains(&value)
            && self.gaps.get(gap).is_none_or(|&(first, _)| value < first)
    }

    /// The least value and the greatest, unless there are none.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        (!self.is_empty()).then_some((self.min, self.max))
    }

    /// How many values there are.
    pub fn size(&self) -> u64 {
        self.runs().map(|run| run.end().abs_diff(*run.start()) + 1).sum()
    }

    /// The values, in ascending order.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.runs().flatten()
    }

    /// The runs of consecutive values, in ascending order.
    pub fn runs(&self) -> impl Iterator<Item = RangeInclusive<i64>> {
        self.runs_within(self.min..=self.max)
    }

    fn runs_within(&self, range: RangeInclusive<i64>) -> impl Iterator<Item = RangeInclusive<i64>> {
        let (min, max) = (self.min.max(*range.start()), self.max.min(*range.end()));
        let gaps = &self.gaps[self.gaps.partition_point(|&(_, last)| last < min)..];
        let gaps = &gaps[..gaps.partition_point(|&(first, _)| first <= max)];
        let starts = [min].into_iter().chain(gaps.iter().map(|&(_, last)| last + 1));
        let ends = gaps.iter().map(|&(first, _)| first - 1).chain([max]);
        starts.zip(ends).map(|(start, end)| start..=end).filter(|run| !run.is_empty())
    }

    /// The values that are in both.
    pub fn intersection(&self, other: &Self) -> Self {
        if self.gaps.is_empty() && other.gaps.is_empty() {
            return (self.min.max(other.min)..=self.max.min(other.max)).into();
        }
        let theirs = other.runs_within(self.min..=self.max);
        Self::from_runs(theirs.flat_map(|run| self.runs_within(run)))
    }

    /// All the other integers.
    pub fn complement(&self) -> Self {
        let gaps = self.gaps.iter().map(|&(first, last)| first..=last);
        Self::from_runs(gaps.chain([-BEYOND..=self.min - 1, self.max + 1..=BEYOND]))
    }

    /// Takes out a run, in place, so that many small removals do not each copy the gaps.
    pub(crate) fn remove(&mut self, run: RangeInclusive<i64>) {
        let (mut first, mut last) = (self.min.max(*run.start()), self.max.min(*run.end()));
        if first > last {
            return;
        }
        let from = self.gaps.partition_point(|gap| gap.1 + 1 < first);
        let to = self.gaps.partition_point(|gap| gap.0 <= last + 1);
        if from < to {
            (first, last) = (first.min(self.gaps[from].0), last.max(self.gaps[to - 1].1));
        }
        self.gaps.drain(from..to);
        match (first == self.min, last == self.max) {
            (true, true) => *self = Self::EMPTY,
            (true, false) => self.min = last + 1,
            (false, true) => self.max = first - 1,
            (false, false) => self.gaps.insert(from, (first, last)),
        }
    }

    /// Keeps the values that a literal accepts.
    pub(crate) fn restrict(&mut self, Lit { relation, value, .. }: Lit) {
        if matches!(relation, Relation::Equal | Relation::AtLeast) {
            self.remove(i64::MIN..=value - 1);
        }
        match relation {
            Relation::Equal | Relation::AtMost => self.remove(value + 1..=i64::MAX),
            Relation::NotEqual => self.remove(value..=value),
            Relation::AtLeast => {}
        }
    }

    /// The union of some runs, which may be empty, overlap or come in any order.
    pub fn from_runs(runs: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        let ends = runs.into_iter().filter(|run| !run.is_empty()).map(RangeInclusive::into_inner);
        Self::union(
            ends.map(|(first, last)| (clamped(first.into()), clamped(last.into()))).collect(),
        )
    }

    fn union(mut runs: Vec<(i64, i64)>) -> Self {
        runs.sort_lean();
        let Some(&(min, max)) = runs.first() else { return Self::EMPTY };
        let mut domain = Self { min, max, gaps: Vec::new() };
        for (first, last) in runs {
            domain.gaps.extend((first > domain.max + 1).then_some((domain.max + 1, first - 1)));
            domain.max = domain.max.max(last);
        }
        domain
    }

    pub(crate) fn is_in_range(&self) -> bool {
        -MAX_VALUE <= self.min && self.max <= MAX_VALUE
    }
}

/// All values beyond the largest are as wrong as each other.
fn clamped(value: i128) -> i64 {
    value.clamp((-BEYOND).into(), BEYOND.into()) as i64
}

fn widened(value: impl TryInto<i128>) -> i128 {
    value.try_into().unwrap_or(i128::MAX)
}

impl<T: TryInto<i128>> From<Range<T>> for Domain {
    fn from(range: Range<T>) -> Self {
        Self::between(widened(range.start), widened(range.end).saturating_sub(1))
    }
}

impl<T: TryInto<i128>> From<RangeInclusive<T>> for Domain {
    fn from(range: RangeInclusive<T>) -> Self {
        let (min, max) = range.into_inner();
        Self::between(widened(min), widened(max))
    }
}

impl<T: TryInto<i128>> FromIterator<T> for Domain {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::union(values.into_iter().map(widened).map(clamped).map(|it| (it, it)).collect())
    }
}

impl<T: TryInto<i128>, const N: usize> From<[T; N]> for Domain {
    fn from(values: [T; N]) -> Self {
        Self::from_iter(values)
    }
}

impl<T: TryInto<i128>> From<Vec<T>> for Domain {
    fn from(values: Vec<T>) -> Self {
        Self::from_iter(values)
    }
}

impl<T: TryInto<i128> + Copy> From<&[T]> for Domain {
    fn from(values: &[T]) -> Self {
        Self::from_iter(values.iter().copied())
    }
}

impl From<&Domain> for Domain {
    fn from(domain: &Domain) -> Self {
        domain.clone()
    }
}
