//! A list of allowed tuples, propagated by Compact-Table (Demeulenaere and others, 2016).
//!
//! A reversible bit set marks the tuples that are still possible. A changed column intersects it
//! with the tuples of its remaining values, and a value stays while one of its tuples does.

use super::{Builder, Constraint, views};
use crate::propagation::{Attachment, Context, Explanation, On, Propagator};
use crate::state::{Conflict, Domains, Reversible};
use crate::terms::{Lit, View};

/// See [`table`].
#[derive(Clone, Debug)]
pub struct Table {
    scope: Vec<View>,
    /// Sorted, each once.
    tuples: Vec<Box<[i64]>>,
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
///
/// # Panics
/// If a tuple does not have one value for each view.
#[track_caller]
pub fn table(
    scope: impl IntoIterator<Item: Into<View>>,
    tuples: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Table {
    let scope = views(scope);
    let mut tuples: Vec<Box<[i64]>> =
        tuples.into_iter().map(|tuple| tuple.as_ref().into()).collect();
    if let Some(tuple) = tuples.iter().find(|tuple| tuple.len() != scope.len()) {
        panic!("the tuple {tuple:?} is in a table of {} columns", scope.len());
    }
    tuples.sort_unstable();
    tuples.dedup();
    Table { scope, tuples }
}

impl Table {
    pub(crate) fn propagators(&self, builder: &mut Builder) {
        let tuples = self.possible_tuples(builder.domains());
        let columns =
            self.scope.iter().enumerate().map(|(at, &view)| Column::new(view, &tuples, at));
        let live: Vec<_> = tuples
            .chunks(64)
            .map(|word| builder.reversible(u64::MAX >> (64 - word.len())))
            .collect();
        let started = builder.reversible(0);
        builder.add(CompactTable {
            columns: columns.collect(),
            mask: vec![0; live.len()],
            live,
            started,
        });
    }

    /// The tuples that fit the domains, and that agree wherever a variable has two columns.
    fn possible_tuples(&self, domains: &Domains) -> Vec<&[i64]> {
        let mut by_var: Vec<_> = self.scope.iter().copied().zip(0..).collect();
        by_var.sort_unstable();
        let possible = |tuple: &&[i64]| {
            self.scope.iter().zip(*tuple).all(|(view, &value)| domains.contains(view, value))
                && by_var.array_windows().all(|&[(a, i), (b, j)]: &[(View, usize); 2]| {
                    a.var != b.var || a.preimage(tuple[i]) == b.preimage(tuple[j])
                })
        };
        self.tuples.iter().map(|tuple| &**tuple).filter(possible).collect()
    }
}

impl Constraint for Table {
    fn scope(&self) -> Vec<View> {
        self.scope.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.tuples.binary_search_by(|tuple| (**tuple).cmp(values)).is_ok()
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        self.propagators(builder);
    }
}

struct CompactTable {
    columns: Vec<Column>,
    live: Vec<Reversible>,
    mask: Vec<u64>,
    /// Whether the first run has cut each domain down to its column.
    started: Reversible,
}

struct Column {
    view: View,
    /// Ascending.
    values: Vec<i64>,
    /// For each value, the words of its tuples' bit set that are not zero, each with its place.
    /// The word that last supported the value is kept first.
    supports: Vec<Vec<(usize, u64)>>,
}

impl Column {
    fn new(view: View, tuples: &[&[i64]], at: usize) -> Self {
        let mut cells: Vec<(i64, usize)> = tuples.iter().map(|tuple| tuple[at]).zip(0..).collect();
        cells.sort_unstable();
        let word = |cells: &[(i64, usize)]| {
            (cells[0].1 / 64, cells.iter().map(|cell| 1 << (cell.1 % 64)).sum())
        };
        let (values, supports) = cells
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.chunk_by(|a, b| a.1 / 64 == b.1 / 64).map(word).collect()))
            .unzip();
        Self { view, values, supports }
    }

    fn supports_of(&mut self, value: i64) -> &mut [(usize, u64)] {
        &mut self.supports[self.values.partition_point(|&other| other < value)]
    }
}

impl Propagator for CompactTable {
    fn attach(&self, attachment: &mut Attachment) {
        let views = self.columns.iter().map(|column| column.view);
        attachment.watch(views, On::Domain).list_changes().idempotent();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        if cx.get(self.started) == 0 {
            cx.set(self.started, 1);
            self.columns.iter().try_for_each(|column| cx.keep_only(column.view, &column.values))?;
        }
        for at in cx.changed() {
            let column = &mut self.columns[at];
            for value in cx.values(column.view) {
                column.supports_of(value).iter().for_each(|&(word, bits)| self.mask[word] |= bits);
            }
            for (&word, mask) in self.live.iter().zip(&mut self.mask) {
                cx.set(word, cx.get(word) & std::mem::take(mask));
            }
        }
        if self.live.iter().all(|&word| cx.get(word) == 0) {
            return Err(Conflict);
        }
        for column in &mut self.columns {
            cx.retain(column.view, |domains, value| {
                let supports = column.supports_of(value);
                let found = supports
                    .iter()
                    .position(|&(word, bits)| domains.get(self.live[word]) & bits != 0);
                found.inspect(|&at| supports.swap(0, at)).is_some()
            })?;
        }
        Ok(())
    }

    /// Every tuple that goes against the literal has lost a value. An assigned column rules out
    /// many with one literal, so those are tried first.
    fn explain(&self, lit: Lit, why: &mut Explanation) {
        let own =
            self.columns.iter().find(|column| column.view.var == lit.var && lit != Lit::FALSE);
        let Some(column) = own.or(self.columns.first()) else { return };
        let mut standing = vec![0; self.live.len()];
        for (&value, supports) in column.values.iter().zip(&column.supports) {
            if own.is_none() || column.view.preimage(value).is_some_and(|at| !lit.accepts(at)) {
                supports.iter().for_each(|&(word, bits)| standing[word] |= bits);
            }
        }
        for assigned in [true, false] {
            for Column { view, values, supports } in &self.columns {
                let value = why.value(view);
                if value.is_some() != assigned {
                    continue;
                }
                let mut lost = Vec::new();
                for (&gone, supports) in values.iter().zip(supports) {
                    if supports.iter().any(|&(word, bits)| standing[word] & bits != 0)
                        && !why.contains(view, gone)
                    {
                        supports.iter().for_each(|&(word, bits)| standing[word] &= !bits);
                        lost.push(view.is_not(gone));
                    }
                }
                match value {
                    Some(value) if lost.len() > 1 => why.add(view.is(value)),
                    _ => lost.into_iter().for_each(|lit| why.add(lit)),
                }
            }
        }
    }
}
