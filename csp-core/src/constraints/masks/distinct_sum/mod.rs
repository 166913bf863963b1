//! A sum whose terms come in groups, and differ within each group.
//!
//! Three different digits add up to at least 6, and to 7 only as 1, 2 and 4. Neither an
//! all-different nor a linear equation knows that alone.

mod group;
mod propagator;
mod sets;

use super::{all_differ, span};
use crate::constraints::{Builder, Constraint, Linear, equal, views};
use crate::terms::{Expr, View};
use propagator::GroupedSum;

/// See [`distinct_sum`].
#[derive(Clone, Debug)]
pub struct DistinctSum {
    /// Each with its coefficient.
    groups: Vec<(i64, crate::AllDifferent, Vec<View>)>,
    total: i64,
}

/// The views all differ, and add up to `total`. [`plus`](DistinctSum::plus) adds further groups.
///
/// ```
/// # use csp_core::{distinct_sum, prelude::*};
/// let mut model = Model::new();
/// let run = model.vars(3, 1..=9);
/// model.post(distinct_sum(&run, 7));
/// assert_eq!(model.count(), 6); // 1, 2 and 4, in any order
/// ```
pub fn distinct_sum(scope: impl IntoIterator<Item: Into<View>>, total: i64) -> DistinctSum {
    DistinctSum { groups: Vec::new(), total }.plus(1, scope)
}

/// Beyond this, a coefficient or a value could overflow the propagator's one-word sums.
const LARGEST: u64 = 1 << 20;

impl DistinctSum {
    /// Adds to the sum, `coefficient` times each, some views that differ from each other. They need
    /// not differ from those of other groups.
    #[must_use]
    pub fn plus(mut self, coefficient: i64, group: impl IntoIterator<Item: Into<View>>) -> Self {
        let group = views(group);
        if !group.is_empty() {
            self.groups.push((coefficient, crate::all_different(&group), group));
        }
        self
    }

    fn equation(&self) -> Linear {
        let terms = (self.groups.iter())
            .flat_map(|(coefficient, _, group)| group.iter().map(|&view| view * *coefficient));
        equal(terms.sum::<Expr>(), self.total)
    }
}

impl Constraint for DistinctSum {
    fn scope(&self) -> Vec<View> {
        self.groups.iter().flat_map(|(.., group)| group).copied().collect()
    }

    fn holds(&self, mut values: &[i64]) -> bool {
        let mut sum = 0;
        let differ = self.groups.iter().all(|(coefficient, _, group)| {
            let own = values.split_off(..group.len()).unwrap_or_default();
            sum += own.iter().map(|&v| i128::from(*coefficient) * i128::from(v)).sum::<i128>();
            all_differ(own)
        });
        differ && sum == self.total.into()
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        let is_small = |number: i64| number.unsigned_abs() <= LARGEST;
        let is_plain = is_small(self.total)
            && self
                .groups
                .iter()
                .all(|&(coefficient, ..)| coefficient != 0 && is_small(coefficient));
        match span(self.groups.iter().flat_map(|(.., group)| group), builder.domains()) {
            Some((first, width)) if is_plain && is_small(first) => {
                let groups = self.groups.iter().map(|(weight, _, group)| (*weight, &group[..]));
                builder.add(GroupedSum::new(groups, self.total, first, width));
            }
            _ => {
                self.groups.iter().for_each(|(_, different, _)| different.lower(builder));
                self.equation().propagators(builder);
            }
        }
    }
}
