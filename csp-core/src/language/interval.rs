//! Bounds of expressions, by interval arithmetic. The same walk finds every mistake in a tree, and
//! is the one place where overflow is ruled out: see [`MAX_VALUE`].

use std::collections::BTreeMap;

use super::tree::{Form, Function, Operator};
use super::{Condition, Expr, Mistake};
use crate::terms::{MAX_VALUE, Var, View};

#[derive(Clone, Copy)]
pub(crate) struct Interval {
    pub(crate) min: i128,
    pub(crate) max: i128,
    /// Whether the expression may have no value.
    pub(crate) is_partial: bool,
}

impl Interval {
    fn new(min: i128, max: i128) -> Self {
        Self { min, max, is_partial: false }
    }

    fn hull(values: impl IntoIterator<Item = i128>) -> Self {
        let points = values.into_iter().map(|value| Self::new(value, value));
        let joined = points.reduce(|a, b| Self::new(a.min.min(b.min), a.max.max(b.max)));
        joined.unwrap_or(Self::new(0, 0))
    }

    fn ends(self) -> [i128; 2] {
        [self.min, self.max]
    }

    fn magnitude(self) -> i128 {
        self.max.max(-self.min)
    }

    pub(crate) fn contains(self, value: i128) -> bool {
        (self.min..=self.max).contains(&value)
    }

    fn partial_if(self, is_partial: bool) -> Self {
        Self { is_partial: self.is_partial || is_partial, ..self }
    }

    /// The same, if a variable could hold it.
    pub(crate) fn fitting(self) -> Result<Self, Mistake> {
        if self.magnitude() <= MAX_VALUE.into() { Ok(self) } else { Err(Mistake::TooLarge) }
    }

    /// Of a function, from those of its operands, which fit a variable. Where it has no value,
    /// flattening divides by 1 or raises 1 instead, so those results are included.
    pub(crate) fn of(operator: &Operator, x: &[Self]) -> Self {
        let corners = |op: fn(i128, i128) -> i128| {
            Self::hull(x[0].ends().into_iter().flat_map(|a| x[1].ends().map(|b| op(a, b))))
        };
        let side = |end: usize| x.iter().map(move |operand| operand.ends()[end]);
        let hull_of = |operands: &[Self]| Self::hull(operands.iter().flat_map(|it| it.ends()));
        let own = match operator {
            Operator::Abs => Self::new(x[0].min.max(-x[0].max).max(0), x[0].magnitude()),
            Operator::Min => Self::hull([0, 1].map(|end| side(end).min()).into_iter().flatten()),
            Operator::Max => Self::hull([0, 1].map(|end| side(end).max()).into_iter().flatten()),
            Operator::Times => corners(|a, b| a * b),
            Operator::Divide if !x[1].contains(0) => corners(|a, b| a / b),
            Operator::Divide if x[1].min == 0 => {
                Self::hull([0, x[0].min, x[0].max]).partial_if(true)
            }
            Operator::Divide => Self::new(-x[0].magnitude(), x[0].magnitude()).partial_if(true),
            Operator::Modulo => {
                let most = (x[1].magnitude() - 1).max(0);
                Self::new(x[0].min.clamp(-most, 0), x[0].max.clamp(0, most))
                    .partial_if(x[1].contains(0))
            }
            Operator::Power => {
                let most = x[0].magnitude().max(1).saturating_pow(x[1].max.clamp(0, 127) as u32);
                let is_square = x[1].min == x[1].max && x[1].min % 2 == 0;
                Self::new(if x[0].min < 0 && !is_square { -most } else { 0 }, most)
                    .partial_if(x[0].contains(0) && x[1].min < 0)
            }
            Operator::Select => {
                let count = x.len() as i128 - 1;
                let [start, end] = [x[0].min, x[0].max + 1].map(|end| end.clamp(0, count) as usize);
                hull_of(&x[1..][start..end]).partial_if(x[0].min < 0 || x[0].max >= count)
            }
            Operator::IfThenElse => hull_of(&x[1..]),
            Operator::Indicator(_) => return Self::new(0, 1),
        };
        own.partial_if(x.is_empty() || x.iter().any(|operand| operand.is_partial))
    }
}

/// Knows the bounds of variables, and so of whatever is made from them.
pub(crate) trait Ranges {
    fn ends(&self, var: Var) -> Result<[i64; 2], Mistake>;

    #[inline]
    fn of_view(&self, view: View) -> Result<Interval, Mistake> {
        if (view.scale, view.offset) == (1, 0) {
            let [min, max] = self.ends(view.var)?;
            return Ok(Interval::new(min.min(max).into(), max.max(min).into()));
        }
        let (scale, offset) = (i128::from(view.scale), i128::from(view.offset));
        let ends = self.ends(view.var)?.map(|end| scale * i128::from(end) + offset);
        Interval::hull([scale, offset]).fitting()?;
        Interval::hull(ends).fitting()
    }

    /// Each of its terms fits a variable, though the sum may not.
    fn of_expr(&self, expr: &Expr) -> Result<Interval, Mistake> {
        Walk { ranges: self, known: BTreeMap::new() }.of_expr(expr)
    }

    fn check(&self, condition: &Condition) -> Result<(), Mistake> {
        Walk { ranges: self, known: BTreeMap::new() }.check(condition)
    }
}

struct Walk<'a, R: ?Sized> {
    ranges: &'a R,
    /// The deep functions so far, by their keys.
    known: BTreeMap<usize, Interval>,
}

impl<R: Ranges + ?Sized> Walk<'_, R> {
    fn of_expr(&mut self, expr: &Expr) -> Result<Interval, Mistake> {
        let ranges = self.ranges;
        let views = expr.terms.iter().map(|&term| ranges.of_view(term));
        let functions = expr.functions.iter().map(|(coefficient, function)| {
            let (own, factor) = (self.of_function(function)?, i128::from(*coefficient));
            Interval::hull([factor]).fitting()?;
            Interval::hull(own.ends().map(|end| end * factor)).partial_if(own.is_partial).fitting()
        });
        views.chain(functions).try_fold(Interval::hull([expr.constant.into()]), |sum, term| {
            let term: Interval = term?;
            let is_partial = sum.is_partial || term.is_partial;
            Ok(Interval { min: sum.min + term.min, max: sum.max + term.max, is_partial })
        })
    }

    fn of_function(&mut self, function: &Function) -> Result<Interval, Mistake> {
        if let Some(&known) = function.key().and_then(|key| self.known.get(&key)) {
            return Ok(known);
        }
        if let Operator::Indicator(condition) = &function.operator {
            self.check(condition)?;
        }
        let operands = function.operands.iter().map(|operand| self.of_expr(operand)?.fitting());
        let own = Interval::of(&function.operator, &operands.collect::<Result<Vec<_>, _>>()?);
        self.known.extend(function.key().map(|key| (key, own)));
        own.fitting()
    }

    fn check(&mut self, condition: &Condition) -> Result<(), Mistake> {
        let ranges = self.ranges;
        let views =
            |views: &[View]| views.iter().try_for_each(|&view| ranges.of_view(view).map(drop));
        match &condition.form {
            Form::Literal(lit) => ranges.ends(lit.var).map(drop),
            Form::Compare(comparison) => self.of_expr(&comparison.sum).map(drop),
            Form::Logic(_, parts) => parts.iter().try_for_each(|part| self.check(part)),
            Form::Call(call) if call.is_flat() => {
                views(&call.scope).and_then(|()| views(&call.builtin.bystanders()))?;
                call.builtin.check(&|var| ranges.ends(var).unwrap_or_default())
            }
            Form::Call(call) => {
                let is_constant = |view: &&View| [Var::ZERO, Var::OVERFLOW].contains(&view.var);
                let mut constants = call.scope.iter().filter(is_constant);
                constants.try_for_each(|&view| ranges.of_view(view).map(drop))?;
                call.parameters.iter().try_for_each(|it| self.of_expr(it)?.fitting().map(drop))
            }
            Form::Custom(custom) => views(&custom.scope),
            Form::Mistake(mistake) => Err(Mistake::clone(mistake)),
        }
    }
}
