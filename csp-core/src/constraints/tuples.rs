//! A set of tuples of one width, in one flat array: a table may have millions.

#[derive(Clone, Debug)]
pub(super) struct Tuples {
    width: usize,
    /// Not implied by the cells, for a tuple may be empty.
    count: usize,
    /// The tuples in ascending order, each once.
    cells: Vec<i64>,
}

impl Tuples {
    #[track_caller]
    pub(super) fn new(width: usize, tuples: impl IntoIterator<Item: AsRef<[i64]>>) -> Self {
        let mut given = Self { width, count: 0, cells: Vec::new() };
        for tuple in tuples {
            let tuple = tuple.as_ref();
            assert!(tuple.len() == width, "the tuple {tuple:?} is in a table of {width} columns");
            given.cells.extend(tuple);
            given.count += 1;
        }
        let mut rows: Vec<_> = given.iter().collect();
        rows.sort_unstable();
        rows.dedup();
        Self { width, count: rows.len(), cells: rows.concat() }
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
