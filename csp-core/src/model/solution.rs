//! A value for every variable, and how terms are read from it.

use crate::terms::{Bool, Expr, Lit, Var, View};

/// A value for each variable of a model. Collect one from values, in the variables' order, to
/// test it with [`Model::violations`](super::Model::violations).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<i64>);

impl Solution {
    /// The value of a variable, view, expression, literal or choice.
    ///
    /// # Panics
    /// If the term has a variable that the model lacked when it was solved, or overflows.
    #[inline]
    pub fn value<T: Evaluate>(&self, term: T) -> T::Value {
        term.evaluate(self)
    }

    /// The values of several terms.
    pub fn values<T: Evaluate>(&self, terms: impl IntoIterator<Item = T>) -> Vec<T::Value> {
        terms.into_iter().map(|term| self.value(term)).collect()
    }

    /// The solution as a literal `x = v` for each variable, to give as a hint.
    pub fn literals(&self) -> impl Iterator<Item = Lit> {
        self.0.iter().zip(1..).map(|(&value, var)| Var(var).is(value))
    }
}

impl FromIterator<i64> for Solution {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

/// A term that has a value in a [`Solution`].
pub trait Evaluate {
    /// What kind of value.
    type Value;

    /// The value.
    fn evaluate(self, solution: &Solution) -> Self::Value;
}

impl Evaluate for Var {
    type Value = i64;

    #[inline]
    fn evaluate(self, solution: &Solution) -> i64 {
        if self == Var::ZERO { 0 } else { solution.0[self.index()] }
    }
}

impl Evaluate for View {
    type Value = i64;

    fn evaluate(self, solution: &Solution) -> i64 {
        narrowed(wide_value(self, solution))
    }
}

impl Evaluate for &Expr {
    type Value = i64;

    fn evaluate(self, solution: &Solution) -> i64 {
        let terms = self.terms.iter().map(|&term| wide_value(term, solution));
        narrowed(terms.fold(self.constant.into(), i128::saturating_add))
    }
}

impl Evaluate for Expr {
    type Value = i64;

    fn evaluate(self, solution: &Solution) -> i64 {
        solution.value(&self)
    }
}

impl Evaluate for Lit {
    type Value = bool;

    #[inline]
    fn evaluate(self, solution: &Solution) -> bool {
        self.accepts(solution.value(self.var))
    }
}

impl Evaluate for Bool {
    type Value = bool;

    fn evaluate(self, solution: &Solution) -> bool {
        solution.value(Lit::from(self))
    }
}

macro_rules! by_reference {
    ($($Term:ty),*) => {$(
        impl Evaluate for &$Term {
            type Value = <$Term as Evaluate>::Value;

            #[inline]
            fn evaluate(self, solution: &Solution) -> Self::Value {
                solution.value(*self)
            }
        }
    )*};
}

by_reference!(Var, View, Lit, Bool);

fn wide_value(view: View, solution: &Solution) -> i128 {
    i128::from(view.scale) * i128::from(solution.value(view.var)) + i128::from(view.offset)
}

fn narrowed(value: i128) -> i64 {
    value.try_into().expect("the value of this term overflows 64 bits")
}
