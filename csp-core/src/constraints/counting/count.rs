//! How often one value occurs.

use super::occurrences;
use crate::constraints::{Builder, Constraint, equal, not_equal, views};
use crate::terms::{Expr, View};

/// See [`count`].
#[derive(Clone, Debug)]
pub struct Occurrences {
    views: Vec<View>,
    value: View,
    total: View,
}

/// Exactly `total` of the views equal `value`. For "at most" or "at least", make `total` a variable.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let dice = model.vars(3, 1..=6);
/// model.post(count(&dice, 6, 2));
/// assert_eq!(model.count(), 3 * 5);
/// ```
pub fn count(
    scope: impl IntoIterator<Item: Into<View>>,
    value: impl Into<View>,
    total: impl Into<View>,
) -> Occurrences {
    Occurrences { views: views(scope), value: value.into(), total: total.into() }
}

impl Constraint for Occurrences {
    fn scope(&self) -> Vec<View> {
        [&[self.value, self.total], &self.views[..]].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[2..].iter().filter(|&&value| value == values[0]).count() as i64 == values[1]
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        let matches: Expr = match builder.domains().value(self.value) {
            Some(value) => occurrences(&self.views, value, builder),
            None => self.views.iter().map(|&view| equality(view, self.value, builder)).sum(),
        };
        builder.linear(equal(matches, self.total));
    }
}

/// A view that is 1 if two views are equal, and otherwise 0.
fn equality(a: View, b: View, builder: &mut Builder) -> View {
    if let Some(value) = builder.domains().value(a) {
        return super::indicator(b.is(value), builder);
    }
    let same = builder.bool();
    builder.when(same, |builder| builder.linear(equal(a, b)));
    builder.when(!same, |builder| builder.linear(not_equal(a, b)));
    same.into()
}
