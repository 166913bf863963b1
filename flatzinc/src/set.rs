//! Sets of integers, as runs. An end at `i64::MIN` or `i64::MAX` stands for no end at all.

use smallvec::{SmallVec, smallvec};

pub const NO_MIN: i64 = i64::MIN;
pub const NO_MAX: i64 = i64::MAX;

/// Runs with both of their ends, in order, with a gap between any two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Set(SmallVec<[(i64, i64); 1]>);

impl Set {
    pub fn between(min: i64, max: i64) -> Self {
        if min <= max { Self(smallvec![(min, max)]) } else { Self::default() }
    }

    pub fn only(value: i64) -> Self {
        Self::between(value, value)
    }

    pub fn all() -> Self {
        Self::between(NO_MIN, NO_MAX)
    }

    pub fn runs(&self) -> &[(i64, i64)] {
        &self.0
    }

    /// The runs of missing values between the bounds.
    pub fn gaps(&self) -> impl Iterator<Item = (i64, i64)> {
        self.0.windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1))
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|&(first, last)| first..=last)
    }

    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    pub fn size(&self) -> u128 {
        self.0.iter().map(|&(first, last)| u128::from(last.abs_diff(first)) + 1).sum()
    }

    pub fn contains(&self, value: i64) -> bool {
        self.ending_from(value).first().is_some_and(|&(first, _)| first <= value)
    }

    pub fn complement(&self) -> Self {
        let Some((min, max)) = self.bounds() else { return Self::all() };
        let below = (min != NO_MIN).then(|| (NO_MIN, min - 1));
        let above = (max != NO_MAX).then(|| (max + 1, NO_MAX));
        Self(below.into_iter().chain(self.gaps()).chain(above).collect())
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let shared = other.0.iter().flat_map(|&(min, max)| {
            let overlapping = self.ending_from(min).iter().take_while(move |run| run.0 <= max);
            overlapping.map(move |&(first, last)| (first.max(min), last.min(max)))
        });
        Self(shared.collect())
    }

    /// Takes out a run, in place, so that many small removals do not each copy the set.
    pub fn remove(&mut self, min: i64, max: i64) {
        let from = self.0.partition_point(|&(_, last)| last < min);
        let to = self.0.partition_point(|&(first, _)| first <= max);
        if from < to {
            let (first, last) = (self.0[from].0, self.0[to - 1].1);
            let left = (first < min).then(|| (first, min - 1));
            let right = (last > max).then(|| (max + 1, last));
            self.0.drain(from..to);
            self.0.insert_many(from, left.into_iter().chain(right));
        }
    }

    fn ending_from(&self, value: i64) -> &[(i64, i64)] {
        &self.0[self.0.partition_point(|&(_, last)| last < value)..]
    }
}

/// The union of runs, which may be empty, overlap or come in any order.
impl FromIterator<(i64, i64)> for Set {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(runs: I) -> Self {
        let mut runs: SmallVec<[(i64, i64); 1]> =
            runs.into_iter().filter(|(min, max)| min <= max).collect();
        runs.sort_unstable();
        runs.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1.saturating_add(1);
            if touches {
                earlier.1 = earlier.1.max(later.1);
            }
            touches
        });
        Self(runs)
    }
}
