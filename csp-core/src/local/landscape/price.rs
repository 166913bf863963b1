//! What a state, or a move, costs.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// The families of hard constraints. Each has a penalty of its own.
pub(in crate::local) const TABLE: usize = 0;
pub(in crate::local) const BINS: usize = 1;
pub(in crate::local) const TRACKED: usize = 2;

/// A cost, and how much each family of hard constraints is violated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::local) struct Price {
    pub(in crate::local) soft: i64,
    pub(in crate::local) hard: [i64; 3],
}

/// An entry of the cost table holds both parts of a price, so that one addition updates both.
///
/// ```text
///  63   62          61 .. 42      41 .. 0
/// | 0 | forbidden | violations | soft cost |
/// ```
pub(in crate::local) const ONE_VIOLATION: i64 = 1 << 42;
pub(in crate::local) const FORBIDDEN: i64 = 1 << 62;

impl Price {
    /// The price of one unit of violation: hard in this family, unless there is a weight.
    pub(in crate::local) fn unit(family: usize, weight: Option<i64>) -> Self {
        let mut price = Self { soft: weight.unwrap_or(0), ..Self::default() };
        price.hard[family] = weight.is_none().into();
        price
    }

    /// From an entry of the table, or a difference of entries.
    #[inline]
    pub(in crate::local) fn unpack(entry: i64) -> Self {
        let hard = (entry + ONE_VIOLATION / 2) >> ONE_VIOLATION.ilog2();
        Self { soft: entry - hard * ONE_VIOLATION, hard: [hard, 0, 0] }
    }

    #[inline]
    pub(in crate::local) fn is_feasible(self) -> bool {
        self.hard == [0; 3]
    }
}

impl Add for Price {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let hard = std::array::from_fn(|family| self.hard[family].wrapping_add(other.hard[family]));
        Self { soft: self.soft.wrapping_add(other.soft), hard }
    }
}

impl AddAssign for Price {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<i64> for Price {
    type Output = Self;

    #[inline]
    fn mul(self, times: i64) -> Self {
        Self { soft: self.soft.wrapping_mul(times), hard: self.hard.map(|hard| hard * times) }
    }
}

impl Neg for Price {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

impl Sub for Price {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

/// What turns a price into the one number that annealing compares with its temperature.
#[derive(Clone, Copy, Debug)]
pub(in crate::local) struct Weights {
    pub(in crate::local) soft: f64,
    pub(in crate::local) hard: [f64; 3],
}

impl Weights {
    #[inline]
    pub(in crate::local) fn energy(&self, Price { soft, hard }: Price) -> f64 {
        let penalty = |family: usize| self.hard[family] * hard[family] as f64;
        self.soft * soft as f64 + penalty(TABLE) + (penalty(BINS) + penalty(TRACKED))
    }

    /// The energy of an entry of the table, or of a difference of entries.
    #[inline]
    pub(in crate::local) fn of_entry(&self, entry: i64) -> f64 {
        let Price { soft, hard } = Price::unpack(entry);
        self.soft * soft as f64 + self.hard[TABLE] * hard[TABLE] as f64
    }
}
