//! Variables, and the views `a*x + b` through which constraints see them.
//!
//! A view costs no variable and no propagator (Schulte and Tack, "View-based propagator
//! derivation", 2013). Ours is one concrete type, so that no propagator needs to be generic.

use super::{Lit, Relation, no_overflow};

/// An integer variable of a [`Model`](crate::Model).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(crate) u32);

impl Var {
    /// Every model's hidden first variable. It is fixed to 0, so a constant is a view of it.
    pub(crate) const ZERO: Self = Self(0);

    /// The variable's place among those that its model made, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.slot() - 1
    }

    /// The variable's place in the engine's tables, which also hold [`Self::ZERO`].
    #[inline]
    pub(crate) fn slot(self) -> usize {
        self.0 as usize
    }

    /// The literal `self = value`.
    pub fn is(self, value: i64) -> Lit {
        Lit::new(self, Relation::Equal, value)
    }

    /// The literal `self != value`.
    pub fn is_not(self, value: i64) -> Lit {
        !self.is(value)
    }

    /// The literal `self <= value`.
    pub fn at_most(self, value: i64) -> Lit {
        Lit::new(self, Relation::AtMost, value)
    }

    /// The literal `self >= value`.
    pub fn at_least(self, value: i64) -> Lit {
        Lit::new(self, Relation::AtLeast, value)
    }
}

/// A variable, scaled and shifted: `3 * x + 1`. A variable is a view, and so is a constant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct View {
    pub(crate) var: Var,
    /// Never 0, so that each value of the view comes from one value of the variable.
    pub(crate) scale: i64,
    pub(crate) offset: i64,
}

impl View {
    /// The variable behind the view, unless it is a constant.
    pub fn var(self) -> Option<Var> {
        (self.var != Var::ZERO).then_some(self.var)
    }

    /// The literal `self = value`.
    pub fn is(self, value: i64) -> Lit {
        self.preimage(value).map_or(Lit::FALSE, |value| self.var.is(value))
    }

    /// The literal `self != value`.
    pub fn is_not(self, value: i64) -> Lit {
        !self.is(value)
    }

    /// The literal `self <= value`.
    #[inline]
    pub fn at_most(self, value: i64) -> Lit {
        let room = value.saturating_sub(self.offset);
        match self.scale {
            1 => self.var.at_most(room),
            -1 => self.var.at_least(room.saturating_neg()),
            2.. => self.var.at_most(room.div_euclid(self.scale)),
            // Euclidean division by a negative number rounds up.
            _ => self.var.at_least(room.div_euclid(self.scale)),
        }
    }

    /// The literal `self >= value`.
    #[inline]
    pub fn at_least(self, value: i64) -> Lit {
        !self.at_most(value.saturating_sub(1))
    }

    /// The view's value when its variable has this one.
    #[inline]
    pub(crate) fn image(self, value: i64) -> i64 {
        self.scale * value + self.offset
    }

    /// The value of the variable that gives the view this one, if any does.
    #[inline]
    pub(crate) fn preimage(self, value: i64) -> Option<i64> {
        let scaled = value.checked_sub(self.offset)?;
        if self.scale == 1 {
            return Some(scaled);
        }
        (scaled.checked_rem(self.scale)? == 0).then(|| scaled / self.scale)
    }

    #[track_caller]
    pub(super) fn plus(self, constant: i64) -> Self {
        Self { offset: no_overflow(self.offset.checked_add(constant)), ..self }
    }

    #[track_caller]
    pub(super) fn times(self, factor: i64) -> Self {
        let offset = no_overflow(self.offset.checked_mul(factor));
        if factor == 0 || self.var == Var::ZERO {
            return offset.into();
        }
        Self { var: self.var, scale: no_overflow(self.scale.checked_mul(factor)), offset }
    }
}

/// A variable that is true or false. In arithmetic it is 1 or 0, and `!` negates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bool(pub(crate) View);

impl From<Var> for View {
    #[inline]
    fn from(var: Var) -> Self {
        Self { var, scale: 1, offset: 0 }
    }
}

impl From<i64> for View {
    #[inline]
    fn from(constant: i64) -> Self {
        Self { var: Var::ZERO, scale: 1, offset: constant }
    }
}

impl From<Bool> for View {
    #[inline]
    fn from(flag: Bool) -> Self {
        flag.0
    }
}

/// Lets `&[Var]` and the like stand wherever a list of views is wanted.
impl<T: Copy + Into<View>> From<&T> for View {
    #[inline]
    fn from(term: &T) -> Self {
        (*term).into()
    }
}
