//! How often each of several values occurs (Régin, "Generalized arc consistency for global
//! cardinality constraint", 1996): a sum for each value, and one over all the counts.

use super::{occurrences, sum};
use crate::language::{
    Builtin, Condition, Mistake, Reader, Term, Witnesses, any_of, call, count_of, equal, not_equal,
    terms,
};
use crate::lowering::{Builder, Constraint};
use crate::sorting::LeanSort;
use crate::terms::View;

pub(crate) struct GlobalCardinality {
    pub(super) views: Vec<View>,
    /// In order of value.
    pub(super) counts: Vec<(i64, View)>,
}

/// For each `(value, count)`, exactly `count` of the views have that value. They may also take
/// values that are not listed.
///
/// ```
/// # use csp_core::prelude::*;
/// // A sequence that says how often each number occurs in it.
/// let mut model = Model::new();
/// let magic = model.vars(7, 0..7);
/// model.post(global_cardinality(&magic, (0..).zip(&magic)));
/// assert_eq!(model.solve().unwrap().values(&magic), [3, 2, 1, 1, 0, 0, 0]);
/// ```
pub fn global_cardinality(
    list: impl IntoIterator<Item: Term>,
    counts: impl IntoIterator<Item = (i64, impl Term)>,
) -> Condition {
    let (values, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
    call::<GlobalCardinality>("global_cardinality", [terms(list), terms(values), terms(counts)])
}

impl Builtin for GlobalCardinality {
    fn read(arguments: &mut Reader) -> Result<Self, Mistake> {
        let (views, values, counts) =
            (arguments.views()?, arguments.numbers()?, arguments.views()?);
        Mistake::unless_equally_long(&[values.len(), counts.len()])?;
        let mut counts: Vec<_> = values.into_iter().zip(counts).collect();
        counts.sort_lean_by_key(|&(value, _)| value);
        Ok(Self { views, counts })
    }

    fn refutation(&self, _: &mut Witnesses) -> Condition {
        any_of(
            self.counts
                .iter()
                .map(|&(value, count)| not_equal(count_of(&self.views, value), count)),
        )
    }
}

impl Constraint for GlobalCardinality {
    fn scope(&self) -> Vec<View> {
        self.counts.iter().map(|&(_, count)| count).chain(self.views.iter().copied()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (counts, values) = values.split_at(self.counts.len());
        let occurrences = |value| values.iter().filter(|&&other| other == value).count() as i64;
        self.counts.iter().zip(counts).all(|(&(value, _), &count)| occurrences(value) == count)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        for &(value, count) in &self.counts {
            let matches = occurrences(&self.views, value, builder);
            builder.linear(equal(matches, count));
        }

        // The counts add up to the number of views that take a listed value.
        let mut distinct = self.counts.clone();
        distinct.dedup_by_key(|&mut (value, _)| value);
        let (domains, mut surely, mut possibly) = (builder.domains(), 0, 0);
        for view in &self.views {
            let listed =
                distinct.iter().filter(|&&(value, _)| domains.contains(view, value)).count();
            surely += i64::from(listed as u64 == domains.size(view));
            possibly += i64::from(listed > 0);
        }
        let listed = builder.var(surely..=possibly);
        let total = sum(distinct.into_iter().map(|(_, count)| count).collect(), builder);
        builder.linear(equal(total, listed));
    }
}
