//! A table of costs between two variables, as one of them sees it.

use crate::constraints::costs::PairTable;

/// Rows are read and updated this many entries at a time.
pub(crate) const LANES: usize = 16;

pub(crate) struct Matrix {
    size: usize,
    /// A row for each of this end's values, padded to whole chunks.
    chunks: Vec<[i64; LANES]>,
    /// For each row, the first entry that is not zero, and the one after the last.
    extents: Vec<(u32, u32)>,
    /// The number of the matrix that the other end sees.
    pub(crate) transposed: u32,
    /// Whether equal values can cost anything.
    pub(crate) has_diagonal: bool,
    /// Whether equal values cost 1, and others nothing.
    pub(crate) is_identity: bool,
    /// Its least entry, and its least for two different values.
    pub(crate) least: i64,
    pub(crate) least_unequal: i64,
}

impl Matrix {
    /// Adds a table to a list: once if it is symmetric, and otherwise once for each end. Returns
    /// the numbers of what its first and its second variable see.
    pub(super) fn add_to(matrices: &mut Vec<Self>, table: &PairTable) -> [u32; 2] {
        let (size, first) = (table.size() as i64, matrices.len() as u32);
        let is_symmetric = (0..size).all(|a| (0..a).all(|b| table.cost(a, b) == table.cost(b, a)));
        let second = first + u32::from(!is_symmetric);
        matrices.push(Self::new(table.size(), second, |a, b| table.cost(a, b)));
        if !is_symmetric {
            matrices.push(Self::new(table.size(), first, |a, b| table.cost(b, a)));
        }
        [first, second]
    }

    fn new(size: usize, transposed: u32, cost: impl Fn(i64, i64) -> u64) -> Self {
        let (stride, values) = (size.div_ceil(LANES), 0..size as i64);
        let chunk = |at: usize| {
            let (own, first) = (at / stride, at % stride * LANES);
            std::array::from_fn(|lane| cost(own as i64, (first + lane) as i64) as i64)
        };
        let chunks: Vec<_> = (0..size * stride).map(chunk).collect();
        let extent = |row: &[[i64; LANES]]| {
            let (row, is_used) = (row.as_flattened(), |cost: &i64| *cost != 0);
            let end = row.iter().rposition(is_used).map_or(0, |last| last + 1);
            (row.iter().position(is_used).unwrap_or(0) as u32, end as u32)
        };
        let is_unit_row = |a| values.clone().all(|b| cost(a, b) == u64::from(a == b));
        let unequal = values
            .clone()
            .flat_map(|a| values.clone().filter(move |&b| b != a).map(move |b| (a, b)));
        let least_unequal = unequal.map(|(a, b)| cost(a, b)).min().unwrap_or(0);
        Self {
            least: values.clone().map(|value| cost(value, value)).fold(least_unequal, u64::min)
                as i64,
            least_unequal: least_unequal as i64,
            size,
            extents: chunks.chunks(stride.max(1)).map(extent).collect(),
            chunks,
            transposed,
            has_diagonal: values.clone().any(|value| cost(value, value) > 0),
            is_identity: values.clone().all(is_unit_row),
        }
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The costs when this end has a value. It is empty for a value outside the table.
    #[inline]
    pub(crate) fn row(&self, value: i64) -> &[[i64; LANES]] {
        let stride = self.size.div_ceil(LANES);
        self.chunks.get(value as usize * stride..(value as usize + 1) * stride).unwrap_or_default()
    }

    /// The values outside which all is zero.
    #[inline]
    pub(crate) fn extent(&self, value: i64) -> std::ops::Range<usize> {
        self.extents.get(value as usize).map_or(0..0, |&(start, end)| start as usize..end as usize)
    }

    #[inline]
    pub(crate) fn cost(&self, own: i64, other: i64) -> i64 {
        self.row(own).get(other as usize / LANES).map_or(0, |chunk| chunk[other as usize % LANES])
    }
}
