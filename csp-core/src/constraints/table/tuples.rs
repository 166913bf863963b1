//! A set of tuples of one width, in one flat array: a table may have millions.

use crate::language::{Argument, Mistake, Payload, Reader, Unpack, terms};
use crate::sorting::LeanSort;

pub(super) struct Tuples {
    width: usize,
    /// Not implied by the cells, for a tuple may be empty.
    count: usize,
    /// The tuples in ascending order, each once.
    cells: Vec<i64>,
}

impl Tuples {
    pub(super) fn new(tuples: impl IntoIterator<Item: AsRef<[i64]>>) -> Result<Self, Mistake> {
        let mut given = Self { width: 0, count: 0, cells: Vec::new() };
        for tuple in tuples {
            let tuple = tuple.as_ref();
            given.width = if given.count == 0 { tuple.len() } else { given.width };
            Self::fit(tuple, given.width)?;
            given.cells.extend(tuple);
            given.count += 1;
        }
        let mut rows: Vec<_> = given.iter().collect();
        rows.sort_lean();
        rows.dedup();
        Ok(Self { width: given.width, count: rows.len(), cells: rows.concat() })
    }

    pub(super) fn fit(tuple: &[i64], width: usize) -> Result<(), Mistake> {
        Mistake::unless(tuple.len() == width, || {
            format!("the tuple {tuple:?} is in a table of {width} columns")
        })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[i64]> {
        (0..self.count).map(|at| self.row(at))
    }

    pub(super) fn contains(&self, tuple: &[i64]) -> bool {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            if self.row(middle) < tuple { low = middle + 1 } else { high = middle }
        }
        low < self.count && self.row(low) == tuple
    }

    fn row(&self, at: usize) -> &[i64] {
        &self.cells[at * self.width..][..self.width]
    }
}

impl Payload for Tuples {
    fn unpacked(&self) -> Option<Vec<Argument>> {
        Some(self.iter().map(terms).collect())
    }
}

impl Unpack for Tuples {
    fn read(rows: &mut Reader) -> Result<Self, Mistake> {
        let rows = std::iter::from_fn(|| (!rows.is_done()).then(|| rows.numbers()));
        Self::new(rows.collect::<Result<Vec<_>, _>>()?)
    }
}
