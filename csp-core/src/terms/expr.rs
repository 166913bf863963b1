//! Linear expressions: a sum of scaled variables and a constant.

use std::iter::Sum;

use super::{Var, View, no_overflow};

/// A linear expression, as `2 * x + y - 3` or [`Iterator::sum`] builds it.
#[derive(Clone, Default)]
pub struct Expr {
    /// Views of variables with no offset. A variable may occur more than once.
    pub(crate) terms: Vec<View>,
    pub(crate) constant: i64,
}

impl Expr {
    #[track_caller]
    pub(super) fn plus(mut self, other: Self) -> Self {
        self.terms.extend(other.terms);
        self.constant = no_overflow(self.constant.checked_add(other.constant));
        self
    }

    #[track_caller]
    pub(super) fn times(self, factor: i64) -> Self {
        let terms = self.terms.iter().filter(|_| factor != 0).map(|term| term.times(factor));
        Self { terms: terms.collect(), constant: no_overflow(self.constant.checked_mul(factor)) }
    }

    /// The same expression with one term for each variable that still matters.
    #[track_caller]
    pub(crate) fn merged(mut self) -> Self {
        self.terms.sort_by_key(|term| term.var);
        self.terms.dedup_by(|later, earlier| {
            let same = later.var == earlier.var;
            if same {
                earlier.scale = no_overflow(earlier.scale.checked_add(later.scale));
            }
            same
        });
        self.terms.retain(|term| term.scale != 0);
        self
    }
}

impl<T: Into<View>> From<T> for Expr {
    fn from(term: T) -> Self {
        let view = term.into();
        let terms = if view.var == Var::ZERO { vec![] } else { vec![View { offset: 0, ..view }] };
        Self { terms, constant: view.offset }
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

impl<T: Into<Expr>> Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), |sum, term| sum.plus(term.into()))
    }
}
