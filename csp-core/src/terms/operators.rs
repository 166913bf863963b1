//! Arithmetic on terms. With a constant, a variable stays a view; with another, it is an `Expr`.

use std::ops::{Add, AddAssign, Mul, Neg, Not, Sub, SubAssign};

use super::{Bool, Expr, Var, View};

macro_rules! operator {
    ($Op:ident $op:ident: |$a:ident: $Left:ty, $b:ident: $Right:ty| -> $Output:ty { $body:expr }) => {
        impl $Op<$Right> for $Left {
            type Output = $Output;

            #[track_caller]
            fn $op(self, $b: $Right) -> $Output {
                let $a = self;
                $body
            }
        }
    };
}

macro_rules! with_constants {
    ($($Term:ty => $Output:ty),*) => {$(
        operator!(Add add: |a: $Term, b: i64| -> $Output { <$Output>::from(a).plus(b.into()) });
        operator!(Sub sub: |a: $Term, b: i64| -> $Output { a + View::from(b).times(-1).offset });
        operator!(Mul mul: |a: $Term, b: i64| -> $Output { <$Output>::from(a).times(b) });
        operator!(Add add: |a: i64, b: $Term| -> $Output { b + a });
        operator!(Sub sub: |a: i64, b: $Term| -> $Output { -b + a });
        operator!(Mul mul: |a: i64, b: $Term| -> $Output { b * a });

        impl Neg for $Term {
            type Output = $Output;

            #[track_caller]
            fn neg(self) -> $Output {
                <$Output>::from(self).times(-1)
            }
        }
    )*};
}

macro_rules! with_terms {
    ($($Left:ty),*) => {$( with_terms!($Left => Var, View, Bool, Expr, &Var, &View, &Bool, &Expr); )*};
    ($Left:ty => $($Right:ty),*) => {$(
        operator!(Add add: |a: $Left, b: $Right| -> Expr { Expr::from(a).plus(b.into()) });
        operator!(Sub sub: |a: $Left, b: $Right| -> Expr { Expr::from(a).plus((-b).into()) });
    )*};
}

with_constants!(Var => View, View => View, Bool => View, Expr => Expr);
with_constants!(&Var => View, &View => View, &Bool => View, &Expr => Expr);
with_terms!(Var, View, Bool, Expr, &Var, &View, &Bool, &Expr);

impl<T: Into<Expr>> AddAssign<T> for Expr {
    fn add_assign(&mut self, term: T) {
        *self = std::mem::take(self).plus(term.into());
    }
}

impl<T: Into<Expr>> SubAssign<T> for Expr {
    fn sub_assign(&mut self, term: T) {
        *self += -term.into();
    }
}

impl Not for Bool {
    type Output = Self;

    fn not(self) -> Self {
        Self(1 - self.0)
    }
}
