//! The candidates of a whole grid as a few vectors.

use fearless_simd::{prelude::*, u16x32};

use crate::bits::ones;

/// A lane has a bit for each digit, and a byte names any cell.
pub(super) const LARGEST: usize = 16;
pub(super) const MOST_CELLS: usize = LARGEST * LARGEST;
pub(super) const LANES: usize = 32;
const MOST_LINES: usize = MOST_CELLS / LANES;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Line(pub [u16; LANES]);

impl Line {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::from_slice(simd, &self.0)
    }
}

/// Digits for each cell, in reading order.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Marks([u16; MOST_CELLS]);

impl Marks {
    pub(super) const NONE: Self = Self([0; MOST_CELLS]);

    /// Marks from which every cell will differ. A lane beyond the last holds one digit for ever.
    pub(super) fn blank(cells: usize) -> Self {
        Self(std::array::from_fn(|at| u16::from(at >= cells)))
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Line> {
        self.0.as_chunks().0.iter().copied().map(Line)
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, line: usize) -> u16x32<S> {
        u16x32::from_slice(simd, &self.0.as_chunks::<LANES>().0[line % MOST_LINES])
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, line: usize, digits: u16x32<S>) {
        digits.store_slice(&mut self.0.as_chunks_mut::<LANES>().0[line % MOST_LINES]);
    }

    /// Becomes a copy of newer marks, and returns the cells that differed.
    #[inline(always)]
    pub(super) fn catch_up<S: Simd>(&mut self, simd: S, newer: &Self, lines: usize) -> Cells {
        let mut changed = Cells::default();
        for line in 0..lines {
            let digits = newer.load(simd, line);
            changed.add_line(line, digits.simd_ne(self.load(simd, line)).to_bitmask());
            self.store(line, digits);
        }
        changed
    }

    /// The cells with one digit.
    #[inline(always)]
    pub(super) fn filled<S: Simd>(&self, simd: S, lines: usize) -> Cells {
        let mut filled = Cells::default();
        for line in 0..lines {
            let digits = self.load(simd, line);
            let is_filled = (digits & (digits - 1)).simd_eq(0) & digits.simd_ne(0);
            filled.add_line(line, is_filled.to_bitmask());
        }
        filled
    }
}

impl std::ops::Index<u8> for Marks {
    type Output = u16;

    #[inline(always)]
    fn index(&self, cell: u8) -> &u16 {
        &self.0[usize::from(cell)]
    }
}

impl std::ops::IndexMut<u8> for Marks {
    #[inline(always)]
    fn index_mut(&mut self, cell: u8) -> &mut u16 {
        &mut self.0[usize::from(cell)]
    }
}

/// The digit, if there is just one, and otherwise none.
#[inline(always)]
pub(super) fn only(digits: u16) -> u16 {
    digits * u16::from(digits & digits.wrapping_sub(1) == 0)
}

/// A bit for each cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells([u64; MOST_CELLS / 64]);

impl Cells {
    pub(super) fn add(&mut self, cell: u8) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub(super) fn add_line(&mut self, line: usize, lanes: u64) {
        self.0[line / 2 % 4] |= lanes << (line % 2 * LANES);
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self([a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]])
    }

    /// The words that a grid of so many lines uses, each as its cells. Two plain loops over them are
    /// faster than one over a flattened iterator.
    #[inline(always)]
    pub(super) fn words(&self, lines: usize) -> impl Iterator<Item = impl Iterator<Item = u8>> {
        let words = self.0[..lines.div_ceil(2)].iter().enumerate();
        words.map(|(at, &word)| ones(word).map(move |bit| (64 * at + bit) as u8))
    }
}
