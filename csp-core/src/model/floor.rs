//! Division that rounds down, as in Python, in terms of the division that rounds toward zero.

use super::Model;
use crate::language::{Expr, Term, greater, if_then_else, less};

impl Model {
    /// The quotient rounded down, where `x / y` rounds toward zero. The domains choose the simplest
    /// way to say it.
    pub fn div_floor(&self, dividend: impl Term, divisor: impl Term) -> Expr {
        let [quotient, _] = self.floored(dividend.into_expr(), divisor.into_expr());
        quotient
    }

    /// What is left over by [`Self::div_floor`]. It has the sign of the divisor.
    pub fn mod_floor(&self, dividend: impl Term, divisor: impl Term) -> Expr {
        let [_, remainder] = self.floored(dividend.into_expr(), divisor.into_expr());
        remainder
    }

    fn floored(&self, x: Expr, y: Expr) -> [Expr; 2] {
        let ((least_x, most_x), (least_y, most_y)) = (self.range(&x), self.range(&y));
        if (least_x >= 0 && least_y >= 0) || (most_x <= 0 && most_y <= 0) {
            return [&x / &y, x % y];
        }
        // Whole divisors that lift the dividend above zero leave the remainder as it is.
        if let (Some(divisor @ 1..), Ok(least)) = (y.number(), i64::try_from(least_x)) {
            let lift = least.div_euclid(divisor).saturating_neg();
            let lifted = &x + &y * lift;
            if self.bounds(&lifted).is_ok() {
                return [&lifted / &y - lift, lifted % y];
            }
        }
        let remainder = &x % &y;
        let is_rounded_up = match (least_y, most_y) {
            (0.., _) => less(&remainder, 0),
            (_, ..=0) => greater(&remainder, 0),
            _ => less(if_then_else(less(&y, 0), -&remainder, &remainder), 0),
        };
        [x / &y - &is_rounded_up, remainder + y * is_rounded_up]
    }
}
