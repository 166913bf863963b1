//! Literals: the smallest statements about one variable. Every decision of the search is one.

use std::ops::Not;

use super::{Bool, MAX_VALUE, Var, View};

/// One of `x = v`, `x != v`, `x <= v` and `x >= v`. `!` negates it.
///
/// Make one with [`Var::is`] and its neighbours. Post it, give it as a hint, or branch on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lit {
    pub(crate) var: Var,
    pub(crate) relation: Relation,
    pub(crate) value: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    AtMost,
    AtLeast,
}

impl Lit {
    /// The literal that always holds.
    pub const TRUE: Self = Self { var: Var::ZERO, relation: Relation::Equal, value: 0 };
    /// The literal that never holds.
    pub const FALSE: Self = Self { var: Var::ZERO, relation: Relation::NotEqual, value: 0 };

    #[inline]
    pub(crate) fn new(var: Var, relation: Relation, value: i64) -> Self {
        // Values beyond every domain all mean the same, and these can be negated safely.
        Self { var, relation, value: value.clamp(-MAX_VALUE - 1, MAX_VALUE + 1) }
    }

    /// The variable that the literal is about, unless it is about a constant.
    pub fn var(self) -> Option<Var> {
        (self.var != Var::ZERO).then_some(self.var)
    }

    /// The `x` and `v` of a literal `x = v`.
    pub fn assignment(self) -> Option<(Var, i64)> {
        self.var().filter(|_| self.relation == Relation::Equal).map(|var| (var, self.value))
    }

    /// The `v` for which the literal says `view != v`, if it does.
    #[inline]
    pub fn excluded(self, view: impl Into<View>) -> Option<i64> {
        let view = view.into();
        (self.var == view.var && self.relation == Relation::NotEqual)
            .then(|| view.image(self.value))
    }

    /// The least `v` for which the literal says `view <= v`, if it bounds the view from above.
    #[inline]
    pub fn upper_bound(self, view: impl Into<View>) -> Option<i64> {
        let view = view.into();
        let caps = if view.scale > 0 { Relation::AtMost } else { Relation::AtLeast };
        (self.var == view.var && self.relation == caps).then(|| view.image(self.value))
    }

    /// The greatest `v` for which the literal says `view >= v`, if it bounds the view from below.
    #[inline]
    pub fn lower_bound(self, view: impl Into<View>) -> Option<i64> {
        self.upper_bound(-view.into()).map(|bound| -bound)
    }

    /// Whether another literal on the same variable follows from this one, whatever the domain.
    #[inline]
    pub(crate) fn implies(self, other: Self) -> bool {
        use Relation::{AtLeast, AtMost, Equal, NotEqual};
        match (self.relation, other.relation) {
            (Equal, _) => other.accepts(self.value),
            (_, NotEqual) => !self.accepts(other.value),
            (AtMost, AtMost) | (AtLeast, AtLeast) => other.accepts(self.value),
            _ => false,
        }
    }

    /// Whether the literal holds when its variable has this value.
    #[inline]
    pub(crate) fn accepts(self, value: i64) -> bool {
        match self.relation {
            Relation::Equal => value == self.value,
            Relation::NotEqual => value != self.value,
            Relation::AtMost => value <= self.value,
            Relation::AtLeast => value >= self.value,
        }
    }
}

impl Relation {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
        }
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let (relation, value) = match self.relation {
            Relation::Equal => (Relation::NotEqual, self.value),
            Relation::NotEqual => (Relation::Equal, self.value),
            Relation::AtMost => (Relation::AtLeast, self.value + 1),
            Relation::AtLeast => (Relation::AtMost, self.value - 1),
        };
        Self { var: self.var, relation, value }
    }
}

impl From<Bool> for Lit {
    fn from(flag: Bool) -> Self {
        flag.0.at_least(1)
    }
}

/// Lets `&[Bool]` and `&[Lit]` stand wherever a list of literals is wanted.
impl<T: Copy + Into<Lit>> From<&T> for Lit {
    fn from(lit: &T) -> Self {
        (*lit).into()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Var, View};

    #[test]
    fn a_literal_on_a_view_means_what_it_says() {
        for (scale, offset) in [(1, 0), (-1, 2), (3, -4), (-2, 1), (-5, -3)] {
            let view = View { var: Var(1), scale, offset };
            for bound in (-20..=20).chain([i64::MIN, i64::MAX]) {
                for x in -6..=6 {
                    let value = view.image(x);
                    let accepts =
                        |lit: super::Lit| lit.accepts(if lit.var().is_some() { x } else { 0 });
                    assert_eq!(accepts(view.is(bound)), value == bound);
                    assert_eq!(accepts(view.is_not(bound)), value != bound);
                    assert_eq!(accepts(view.at_most(bound)), value <= bound);
                    assert_eq!(accepts(view.at_least(bound)), value >= bound);
                }
            }
        }
    }
}
