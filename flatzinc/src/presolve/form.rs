//! What a FlatZinc variable turns out to be: `scale * base + offset`, where the base is another
//! variable or the truth of a test on one. Putting one form into another gives a form again.

use std::ops::Not;

use csp_core::MAX_VALUE;

use crate::problem::Id;
use crate::set::{NO_MAX, NO_MIN, Set};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// Means nothing if the scale is 0.
    pub base: Base,
    pub scale: i64,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Base {
    pub root: Id,
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reading {
    Value,
    Is(i64),
    AtMost(i64),
}

impl Form {
    pub fn constant(value: i64) -> Self {
        Self { scale: 0, offset: value, ..Self::of(0, Reading::Value) }
    }

    pub fn truth(holds: bool) -> Self {
        Self::constant(holds.into())
    }

    pub fn of(root: Id, reading: Reading) -> Self {
        Self { base: Base { root, reading }, scale: 1, offset: 0 }
    }

    pub fn value(self) -> Option<i64> {
        (self.scale == 0).then_some(self.offset)
    }

    pub fn root(self) -> Option<Id> {
        (self.scale != 0).then_some(self.base.root)
    }

    /// The root, if the form takes a different value for each of the root's.
    pub fn scaled_root(self) -> Option<Id> {
        self.root().filter(|_| self.base.reading == Reading::Value)
    }

    /// `scale * self + offset`. The caller rules out overflow.
    pub fn affine(self, scale: i64, offset: i64) -> Self {
        Self { scale: self.scale * scale, offset: self.offset * scale + offset, ..self }
    }

    /// The same, unless a part of it would pass [`MAX_VALUE`].
    pub fn checked_affine(self, scale: i64, offset: i64) -> Option<Self> {
        let fitting = |number: i128| (number.abs() <= MAX_VALUE.into()).then_some(number as i64);
        let offset = fitting(i128::from(self.offset) * i128::from(scale) + i128::from(offset))?;
        Some(Self { scale: fitting(i128::from(self.scale) * i128::from(scale))?, offset, ..self })
    }

    /// The truth of `self = value`.
    pub fn is(self, value: i64) -> Self {
        let Some(root) = self.scaled_root() else { return self.judged(|own| own == value) };
        let scaled = i128::from(value) - i128::from(self.offset);
        match scaled % i128::from(self.scale) {
            0 => Self::of(root, Reading::Is(saturated(scaled / i128::from(self.scale)))),
            _ => Self::truth(false),
        }
    }

    /// The truth of `self <= value`.
    pub fn at_most(self, value: i64) -> Self {
        let Some(root) = self.scaled_root() else { return self.judged(|own| own <= value) };
        let room = (i128::from(value) - i128::from(self.offset)).div_euclid(self.scale.into());
        // Euclidean division by a negative number rounds up.
        match self.scale {
            1.. => Self::of(root, Reading::AtMost(saturated(room))),
            _ => !Self::of(root, Reading::AtMost(saturated(room - 1))),
        }
    }

    /// The truth of `self >= value`.
    pub fn at_least(self, value: i64) -> Self {
        !self.at_most(value.saturating_sub(1))
    }

    /// The truth of a test on a form whose base is itself a truth.
    pub fn judged(self, test: impl Fn(i64) -> bool) -> Self {
        let [off, on] = [self.offset, self.offset + self.scale].map(|value| i64::from(test(value)));
        Self { scale: on - off, offset: off, ..self }
    }

    /// The form with `inner` in place of its root.
    pub fn after(self, inner: Self) -> Self {
        let base = match self.base.reading {
            Reading::Value => inner,
            Reading::Is(value) => inner.is(value),
            Reading::AtMost(value) => inner.at_most(value),
        };
        base.affine(self.scale, self.offset)
    }

    /// The values of the root for which the form is in a set.
    pub fn preimage(self, set: &Set) -> Set {
        let passing = match self.base.reading {
            Reading::Value => return set.runs().iter().map(|&run| self.unscaled(run)).collect(),
            Reading::Is(value) => Set::only(value),
            Reading::AtMost(value) => Set::between(NO_MIN, value),
        };
        match [self.offset, self.offset + self.scale].map(|value| set.contains(value)) {
            [false, false] => Set::default(),
            [false, true] => passing,
            [true, false] => passing.complement(),
            [true, true] => Set::all(),
        }
    }

    fn unscaled(self, (min, max): (i64, i64)) -> (i64, i64) {
        let (sign, step) = (i128::from(self.scale.signum()), i128::from(self.scale.abs()));
        let shifted = |end: i64| {
            (end != NO_MIN && end != NO_MAX)
                .then(|| sign * (i128::from(end) - i128::from(self.offset)))
        };
        let [low, high] = if sign > 0 { [min, max] } else { [max, min] }.map(shifted);
        let first = low.map_or(NO_MIN, |low| saturated(-(-low).div_euclid(step)));
        (first, high.map_or(NO_MAX, |high| saturated(high.div_euclid(step))))
    }
}

/// Negates a form that is 0 or 1.
impl Not for Form {
    type Output = Self;

    fn not(self) -> Self {
        self.affine(-1, 1)
    }
}

/// Keeps clear of the ends that stand for no end.
pub fn saturated(number: i128) -> i64 {
    number.clamp((NO_MIN + 2).into(), (NO_MAX - 1).into()) as i64
}
