//! What a state, or a move, costs.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// A cost, and the hard constraints that are broken, each times its multiplier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::local) struct Price {
    pub(in crate::local) soft: i64,
    /// No multiplier is 0, so a state with no penalty is a solution.
    pub(in crate::local) penalty: i64,
}

/// The least penalty of a broken rule between two variables. A bin's excess, which is counted in
/// small units, needs finer ones.
pub(in crate::local) const NOTCH: i64 = 1 << 10;

impl Price {
    /// The price of one unit of violation: hard, unless there is a weight.
    pub(in crate::local) fn unit(weight: Option<i64>) -> Self {
        Self { soft: weight.unwrap_or(0), penalty: weight.is_none().into() }
    }

    #[inline]
    pub(in crate::local) fn is_feasible(self) -> bool {
        self.penalty == 0
    }

    #[inline]
    pub(in crate::local) fn with_multiplier(self, multiplier: i64) -> Self {
        Self { penalty: self.penalty.wrapping_mul(multiplier), ..self }
    }
}

impl Add for Price {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let penalty = self.penalty.wrapping_add(other.penalty);
        Self { soft: self.soft.wrapping_add(other.soft), penalty }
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
        Self { soft: self.soft.wrapping_mul(times), penalty: self.penalty.wrapping_mul(times) }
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
    pub(in crate::local) penalty: f64,
}

impl Weights {
    #[inline]
    pub(in crate::local) fn energy(&self, Price { soft, penalty }: Price) -> f64 {
        self.soft * soft as f64 + self.penalty * penalty as f64
    }

    /// The energy of one [`NOTCH`].
    #[inline]
    pub(in crate::local) fn notch(&self) -> f64 {
        self.penalty * NOTCH as f64
    }
}
