//! The product of two views.
//!
//! Once both signs are known, negating views makes both factors non-negative. Each bound then
//! follows from one bound of each of the others, which keeps the explanations short.

use super::{at_least, at_most, bounds, follows, keep_within, sign};
use crate::language::{
    Builtin, Condition, Mistake, Reader, Term, Witnesses, call, less_or_equal, not_equal, term,
};
use crate::lowering::{Builder, Constraint, Relax, Rows, Sum};
use crate::propagation::{Attachment, Context, On, Priority, Propagator};
use crate::sorting::LeanSort;
use crate::state::Conflict;
use crate::terms::View;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Times {
    pub(super) x: View,
    pub(super) y: View,
    pub(super) product: View,
}

/// `x * y = product`.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let [width, height] = model.array(1..=100);
/// model.post(times(width, height, 36));
/// assert_eq!(model.count(), 9);
/// ```
pub fn times(x: impl Term, y: impl Term, product: impl Term) -> Condition {
    call::<Times>("times", [term(x), term(y), term(product)])
}

impl Builtin for Times {
    fn read(arguments: &mut Reader) -> Result<Self, Mistake> {
        Ok(Self { x: arguments.view()?, y: arguments.view()?, product: arguments.view()? })
    }

    fn refutation(&self, _: &mut Witnesses) -> Condition {
        not_equal(self.x * self.y, self.product)
    }
}

impl Constraint for Times {
    fn scope(&self) -> Vec<View> {
        vec![self.x, self.y, self.product]
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0].checked_mul(values[1]) == Some(values[2])
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.relax(self);
        let Self { x, y, product } = *self;
        let domains = builder.domains();
        let is_switch = |&(flag, amount): &(View, View)| {
            domains.min(flag) == 0 && domains.max(flag) == 1 && domains.min(amount) >= 0
        };
        // An amount that counts only if a flag is set is by far the commonest product.
        let Some((flag, amount)) = [(x, y), (y, x)].into_iter().find(is_switch) else {
            return builder.add(*self);
        };
        builder.clause([product.at_least(0)]);
        builder.clause([flag.at_least(1), product.at_most(0)]);
        if builder.domains().max(amount) <= 1 {
            builder.clause([product.at_most(1)]);
            builder.clause([amount.at_least(1), product.at_most(0)]);
            builder.clause([flag.at_most(0), amount.at_most(0), product.at_least(1)]);
        } else {
            builder.linear(less_or_equal(product, amount));
            builder.when(flag.at_least(1), |it| it.linear(less_or_equal(amount, product)));
        }
    }
}

/// McCormick's envelope (1976): the distances of the factors from their bounds have known signs.
impl Relax for Times {
    fn relax(&self, rows: &mut Rows) {
        let Self { x, y, product } = *self;
        for (a, b) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let (x, y) = (x * a, y * b);
            let (x_min, y_min) = (rows.domains.min(x), rows.domains.min(y));
            let sum = Sum::from_iter([(a * b, product), (-y_min, x), (-x_min, y)]);
            rows.add(sum, -i128::from(x_min) * i128::from(y_min)..);
        }
    }
}

impl Propagator for Times {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.scope(), On::Bounds).priority(Priority::Fast);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let Self { x, y, product } = *self;
        match (sign(cx, x), sign(cx, y)) {
            (Some(a), Some(b)) => multiply_naturals(cx, x * a, y * b, product * (a * b))?,
            _ => multiply_corners(cx, x, y, product)?,
        }
        for (factor, other) in [(x, y), (y, x)] {
            match sign(cx, other) {
                Some(sign) => divide_by_natural(cx, factor, other * sign, product * sign)?,
                None => divide_by_any(cx, factor, product)?,
            }
        }
        Ok(())
    }
}

fn multiply_naturals(cx: &mut Context, x: View, y: View, product: View) -> Result<(), Conflict> {
    let ((x_min, x_max), (y_min, y_max)) = (bounds(cx, x), bounds(cx, y));
    follows(cx, at_least(product, x_min * y_min), [at_least(x, x_min), at_least(y, y_min)])?;
    // Zero times anything is zero, so the other's bound is no part of that reason.
    let [x_cap, y_cap] = match (x_max, y_max) {
        (0, _) => [0, i128::MAX],
        (_, 0) => [i128::MAX, 0],
        _ => [x_max, y_max],
    };
    let reasons = [at_most(x, x_cap), at_most(y, y_cap), x.at_least(0), y.at_least(0)];
    follows(cx, at_most(product, x_max * y_max), reasons)
}

fn multiply_corners(cx: &mut Context, x: View, y: View, product: View) -> Result<(), Conflict> {
    let ((x_min, x_max), (y_min, y_max)) = (bounds(cx, x), bounds(cx, y));
    let mut corners = [x_min * y_min, x_min * y_max, x_max * y_min, x_max * y_max];
    corners.sort_lean();
    let reasons = [at_least(x, x_min), at_most(x, x_max), at_least(y, y_min), at_most(y, y_max)];
    follows(cx, at_least(product, corners[0]), reasons)?;
    follows(cx, at_most(product, corners[3]), reasons)
}

/// Bounds a factor, given that the other is not negative.
fn divide_by_natural(
    cx: &mut Context,
    factor: View,
    other: View,
    product: View,
) -> Result<(), Conflict> {
    // An upper bound is a lower bound of the negations.
    for (factor, product) in [(factor, product), (-factor, -product)] {
        let least = cx.min(product);
        if least > 0 {
            follows(cx, other.at_least(1), [product.at_least(1), other.at_least(0)])?;
            let most = cx.max(other);
            let reasons = [product.at_least(least), other.at_most(most), other.at_least(0)];
            follows(cx, factor.at_least((least + most - 1) / most), reasons)?;
        } else if let divisor @ 1.. = cx.min(other) {
            let reasons = [product.at_least(least), other.at_least(divisor)];
            follows(cx, factor.at_least(least / divisor), reasons)?;
        }
    }
    Ok(())
}

/// A product that is not 0 has no factor that is 0, or larger than itself.
fn divide_by_any(cx: &mut Context, factor: View, product: View) -> Result<(), Conflict> {
    let mut sides = [product.at_least(1), product.at_most(-1)].into_iter();
    let Some(nonzero) = sides.find(|&side| cx.truth(side) == Some(true)) else { return Ok(()) };
    follows(cx, factor.is_not(0), [nonzero])?;
    keep_within(cx, factor, product, 0, nonzero)
}
