//! Compact-Table (Demeulenaere and others, 2016).
//!
//! A reversible bit set marks the tuples that are still possible. A changed column intersects it
//! with the tuples of its remaining values, and a value stays while one of its tuples does.

use crate::lowering::Builder;
use crate::propagation::{Attachment, Context, Explanation, On, Propagator};
use crate::sorting::LeanSort;
use crate::state::{Conflict, Reversible};
use crate::terms::{Lit, View};

pub(super) fn add(scope: &[View], tuples: &[&[i64]], builder: &mut Builder) {
    let columns =
        scope.iter().enumerate().map(|(at, &view)| Column::new(view, tuples, at)).collect();
    let live: Vec<_> =
        tuples.chunks(64).map(|word| builder.reversible(u64::MAX >> (64 - word.len()))).collect();
    let started = builder.reversible(0);
    builder.add(CompactTable { columns, mask: vec![0; live.len()], live, started });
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
        cells.sort_lean();
        let word = |cells: &[(i64, usize)]| {
            (cells[0].1 / 64, cells.iter().map(|cell| 1 << (cell.1 % 64)).sum())
        };
        let (values, supports) = cells
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.chunk_by(|a, b| a.1 / 64 == b.1 / 64).map(word).collect()))
            .unzip();
        Self { view, values, supports }
    }

    #[inline]
    fn supports_of(&mut self, value: i64) -> &mut [(usize, u64)] {
        // Values with no gaps between them need no search.
        let guess = Some((value - self.values[0]) as usize)
            .filter(|&at| self.values.get(at) == Some(&value));
        &mut self.supports
            [guess.unwrap_or_else(|| self.values.partition_point(|&other| other < value))]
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
                    if !why.contains(view, gone)
                        && supports.iter().any(|&(word, bits)| standing[word] & bits != 0)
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
