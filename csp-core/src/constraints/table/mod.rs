//! A list of tuples that are allowed, or that are forbidden. Each forbidden one is a clause: the
//! direct encoding of Walsh, "SAT v CSP", 2000.

mod compact;
pub(super) mod supports;
mod tuples;

use std::sync::Arc;

use crate::language::{
    Argument, Builtin, Condition, Mistake, Reader, Term, Witnesses, call, terms,
};
use crate::lowering::{Builder, Constraint, Quantity, Relax, Rows, Sum};
use crate::sorting::LeanSort;
use crate::state::Domains;
use crate::terms::View;
use crate::tuning::relaxation::program::FEW_VALUES;
use tuples::Tuples;

pub(crate) struct Table {
    scope: Vec<View>,
    tuples: Arc<Tuples>,
    allows: bool,
}

/// The views take the values of one of the tuples. Domain-consistent.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let [hand, beaten] = model.array(0..3);
/// model.post(table([hand, beaten], [[0, 2], [1, 0], [2, 1]]));
/// assert_eq!(model.count(), 3);
/// ```
pub fn table(
    list: impl IntoIterator<Item: Term>,
    tuples: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Condition {
    listing("table", terms(list), Tuples::new(tuples).map(Arc::new))
}

/// The views take the values of none of the tuples.
///
/// ```
/// # use csp_core::prelude::*;
/// let mut model = Model::new();
/// let [shirt, tie] = model.array(0..3);
/// model.post(forbidden([shirt, tie], [[0, 2], [1, 1]]));
/// assert_eq!(model.count(), 9 - 2);
/// ```
pub fn forbidden(
    list: impl IntoIterator<Item: Term>,
    tuples: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Condition {
    listing("forbidden", terms(list), Tuples::new(tuples).map(Arc::new))
}

fn listing(name: &'static str, list: Argument, tuples: Result<Arc<Tuples>, Mistake>) -> Condition {
    tuples.map_or_else(Condition::from, |tuples| {
        call::<Table>(name, [list, Argument::Payload(tuples)])
    })
}

impl Table {
    /// The tuples that fit the domains, and that agree wherever a variable has two columns.
    fn possible_tuples(&self, domains: &Domains) -> Vec<&[i64]> {
        let mut by_var: Vec<_> = self.scope.iter().copied().zip(0..).collect();
        by_var.sort_lean();
        let possible = |tuple: &&[i64]| {
            self.scope.iter().zip(*tuple).all(|(view, &value)| domains.contains(view, value))
                && by_var.array_windows().all(|&[(a, i), (b, j)]: &[(View, usize); 2]| {
                    a.var != b.var || a.preimage(tuple[i]) == b.preimage(tuple[j])
                })
        };
        self.tuples.iter().filter(possible).collect()
    }
}

impl Builtin for Table {
    fn read(arguments: &mut Reader) -> Result<Self, Mistake> {
        let (scope, tuples) = (arguments.views()?, arguments.payload::<Tuples>()?);
        tuples.iter().take(1).try_for_each(|first| Tuples::fit(first, scope.len()))?;
        Ok(Self { scope, tuples, allows: arguments.name == "table" })
    }

    fn refutation(&self, _: &mut Witnesses) -> Condition {
        listing(
            if self.allows { "forbidden" } else { "table" },
            terms(&self.scope),
            Ok(self.tuples.clone()),
        )
    }
}

impl Constraint for Table {
    fn scope(&self) -> Vec<View> {
        self.scope.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.tuples.contains(values) == self.allows
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        if !self.allows {
            for tuple in self.tuples.iter() {
                builder
                    .clause(self.scope.iter().zip(tuple).map(|(view, &value)| view.is_not(value)));
            }
            return;
        }
        builder.relax(self);
        let tuples = self.possible_tuples(builder.domains());
        if !(builder.learns() && supports::add(&self.scope, &tuples, builder)) {
            compact::add(&self.scope, &tuples, builder);
        }
    }
}

/// The convex hull: each tuple has a weight, and the weights add up to 1.
impl Relax for Table {
    fn relax(&self, rows: &mut Rows) {
        let tuples = self.possible_tuples(rows.domains);
        if !rows.has_room_for((8 * tuples.len() * self.scope.len()) as u64) {
            return;
        }
        let in_order = |column: usize| {
            let mut entries = Vec::from_iter(tuples.iter().map(|it| it[column]).zip(0..));
            entries.sort_lean();
            entries
        };
        let columns: Vec<Vec<(i64, usize)>> = (0..self.scope.len()).map(in_order).collect();
        // A column in which no value repeats has a literal for each tuple already.
        let key = columns.iter().position(|column| column.is_sorted_by(|a, b| a.0 < b.0));
        let weight = |tuple: &&[i64]| match key {
            Some(key) => self.scope[key].is(tuple[key]).into(),
            None => {
                rows.conjunction(self.scope.iter().zip(*tuple).map(|(it, &v)| it.is(v)).collect())
            }
        };
        let weights: Vec<Quantity> = tuples.iter().map(weight).collect();
        rows.add(weights.iter().map(|&weight| (1, weight)).collect(), 1..=1);
        for (&view, column) in self.scope.iter().zip(&columns) {
            if rows.domains.size(view) > FEW_VALUES {
                let mean: Sum = column.iter().map(|&(value, at)| (value, weights[at])).collect();
                rows.add(mean.plus(-1, view), 0..=0);
                continue;
            }
            for same in column.chunk_by(|a, b| a.0 == b.0) {
                let supports: Sum = same.iter().map(|&(_, at)| (1, weights[at])).collect();
                rows.add(supports.plus(-1, view.is(same[0].0)), 0..=0);
            }
        }
    }
}
