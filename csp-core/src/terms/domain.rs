//! The values that a variable starts with.

use std::ops::{Range, RangeInclusive};

use super::MAX_VALUE;

/// A set of integers, made from a range, an array, a `Vec` or an iterator.
///
/// It may be empty, which makes a model infeasible. Making one panics if a value is beyond
/// [`MAX_VALUE`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain {
    pub(crate) min: i64,
    pub(crate) max: i64,
    /// The runs of missing values between the bounds, in order, each with both of its ends.
    pub(crate) gaps: Vec<(i64, i64)>,
}

impl Domain {
    const EMPTY: Self = Self { min: 1, max: 0, gaps: Vec::new() };

    #[track_caller]
    fn between(min: i128, max: i128) -> Self {
        if min > max {
            return Self::EMPTY;
        }
        Self { min: in_range(min), max: in_range(max), gaps: Vec::new() }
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

    /// The values, in ascending order.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        let starts = [self.min].into_iter().chain(self.gaps.iter().map(|&(_, last)| last + 1));
        let ends = self.gaps.iter().map(|&(first, _)| first - 1).chain([self.max]);
        starts.zip(ends).flat_map(|(start, end)| start..=end)
    }
}

#[track_caller]
fn in_range(value: i128) -> i64 {
    assert!(value.abs() <= MAX_VALUE.into(), "{value} is beyond the largest value, {MAX_VALUE}");
    value as i64
}

fn widened(value: impl TryInto<i128>) -> i128 {
    value.try_into().unwrap_or(i128::MAX)
}

impl<T: TryInto<i128>> From<Range<T>> for Domain {
    #[track_caller]
    fn from(range: Range<T>) -> Self {
        Self::between(widened(range.start), widened(range.end).saturating_sub(1))
    }
}

impl<T: TryInto<i128>> From<RangeInclusive<T>> for Domain {
    #[track_caller]
    fn from(range: RangeInclusive<T>) -> Self {
        let (min, max) = range.into_inner();
        Self::between(widened(min), widened(max))
    }
}

impl<T: TryInto<i128>> FromIterator<T> for Domain {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut values: Vec<_> = values.into_iter().map(widened).collect();
        values.sort_unstable();
        let (Some(&min), Some(&max)) = (values.first(), values.last()) else { return Self::EMPTY };
        let (min, max) = (in_range(min), in_range(max));
        let gaps = values.windows(2).map(|pair| (pair[0] as i64 + 1, pair[1] as i64 - 1));
        Self { min, max, gaps: gaps.filter(|(first, last)| first <= last).collect() }
    }
}

impl<T: TryInto<i128>, const N: usize> From<[T; N]> for Domain {
    #[track_caller]
    fn from(values: [T; N]) -> Self {
        Self::from_iter(values)
    }
}

impl<T: TryInto<i128>> From<Vec<T>> for Domain {
    #[track_caller]
    fn from(values: Vec<T>) -> Self {
        Self::from_iter(values)
    }
}

impl<T: TryInto<i128> + Copy> From<&[T]> for Domain {
    #[track_caller]
    fn from(values: &[T]) -> Self {
        Self::from_iter(values.iter().copied())
    }
}

impl From<&Domain> for Domain {
    fn from(domain: &Domain) -> Self {
        domain.clone()
    }
}
