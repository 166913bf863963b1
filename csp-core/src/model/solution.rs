//! A value for every variable, and how terms are read from it.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::stamps::Stamps;
use super::{Model, refused};
use crate::language::{Choice, Condition, Expr, Grid, Mistake, Ranges, Term};
use crate::lowering::Constraint;
use crate::terms::{Bool, Lit, Var, View};

/// A value for each variable of a model. Collect one from values, in the variables' order, to
/// test it with [`Model::violations`].
#[derive(Clone)]
pub struct Solution {
    values: Vec<i64>,
    /// Those of its model, if it is known to be of one.
    stamps: Option<Stamps>,
}

impl Solution {
    /// The value of a variable, expression, condition, choice or grid.
    ///
    /// # Panics
    /// If the term has a variable that the model lacked when it was solved, has no value, or
    /// overflows.
    #[inline]
    pub fn value<T: Evaluate>(&self, term: T) -> T::Value {
        term.evaluate(self)
    }

    /// As [`value`](Self::value), but returns a mistake, and `None` for a term that has no value.
    /// A condition is 1 or 0.
    pub fn try_value(&self, term: impl Term) -> Result<Option<i128>, Mistake> {
        let expr = term.into_expr();
        self.of_expr(&expr)?;
        Ok(expr.value_at(&self.values(expr.scope())))
    }

    /// The value of each variable, in the order made.
    pub fn as_slice(&self) -> &[i64] {
        &self.values
    }

    /// The values of several terms.
    pub fn values<T: Evaluate>(&self, terms: impl IntoIterator<Item = T>) -> Vec<T::Value> {
        terms.into_iter().map(|term| self.value(term)).collect()
    }

    /// The solution as a literal `x = v` for each variable, to give as a hint.
    pub fn literals(&self) -> impl Iterator<Item = Lit> {
        self.values.iter().zip(1..).map(|(&value, slot)| Var::at(slot).is(value))
    }
}

impl Model {
    /// A solution of this model, which refuses the variables of another.
    pub(crate) fn solution(&self, values: impl IntoIterator<Item = i64>) -> Solution {
        Solution { values: values.into_iter().collect(), stamps: Some(self.stamps.clone()) }
    }
}

impl FromIterator<i64> for Solution {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self { values: values.into_iter().collect(), stamps: None }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.values).finish()
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Eq for Solution {}

impl PartialOrd for Solution {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Solution {
    fn cmp(&self, other: &Self) -> Ordering {
        self.values.cmp(&other.values)
    }
}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values.hash(state);
    }
}

/// A term that has a value in a [`Solution`].
pub trait Evaluate {
    /// What kind of value.
    type Value;

    /// The value.
    fn evaluate(self, solution: &Solution) -> Self::Value;
}

macro_rules! evaluations {
    ($($Term:ty => $Value:ty: |$term:ident, $solution:ident| $body:expr;)*) => {$(
        impl Evaluate for &$Term {
            type Value = $Value;

            #[inline]
            fn evaluate(self, $solution: &Solution) -> $Value {
                let $term = self;
                $body
            }
        }

        impl Evaluate for $Term {
            type Value = $Value;

            #[inline]
            fn evaluate(self, solution: &Solution) -> $Value {
                solution.value(&self)
            }
        }
    )*};
}

evaluations! {
    Var => i64: |var, solution| solution.of_var(*var);
    View => i64: |view, solution| {
        narrowed(i128::from(view.scale) * i128::from(solution.value(view.var)) + i128::from(view.offset))
    };
    Lit => bool: |lit, solution| lit.accepts(solution.value(lit.var));
    Bool => bool: |flag, solution| solution.value(Lit::from(flag));
    Condition => bool: |condition, solution| condition.holds(&solution.values(condition.scope()));
    Expr => i64: |expr, solution| {
        let value = expr.value_at(&solution.values(expr.scope()));
        narrowed(value.expect("this expression has no value: it divides by 0, or indexes outside a list"))
    };
}

impl Solution {
    #[inline]
    fn of_var(&self, var: Var) -> i64 {
        refused(self.ends(var))[0]
    }
}

impl Ranges for Solution {
    #[inline]
    fn ends(&self, var: Var) -> Result<[i64; 2], Mistake> {
        match self.values.get(var.slot().wrapping_sub(1)) {
            Some(&value) if self.stamps.as_ref().is_none_or(|it| it.agree_with(var)) => {
                Ok([value; 2])
            }
            _ if var == Var::ZERO => Ok([0; 2]),
            _ => Err(Mistake::of_unknown(var)),
        }
    }
}

fn narrowed(value: i128) -> i64 {
    value.try_into().expect("the value of this term overflows 64 bits")
}

impl<'a, T: 'static> Evaluate for &'a Choice<T> {
    type Value = &'a T;

    fn evaluate(self, solution: &Solution) -> &'a T {
        self.option(solution.value(self.var())).expect("the solution is of another model")
    }
}

impl<T: Evaluate + Clone> Evaluate for &Grid<T> {
    type Value = Grid<T::Value>;

    fn evaluate(self, solution: &Solution) -> Self::Value {
        self.map(|item| solution.value(item.clone()))
    }
}
