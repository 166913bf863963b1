//! Sets of cells as bits, in reading order.

use std::ops::{BitAnd, BitAndAssign};

use smallvec::{SmallVec, smallvec};

/// A set of cell indices. Up to 11x11 it is all head, and up to 16x16 it needs no allocation.
pub struct CellSet {
    head: u128,
    tail: SmallVec<[u64; 2]>,
}

const HEAD: usize = u128::BITS as usize;

impl CellSet {
    /// The empty set on a grid of so many cells.
    #[inline]
    pub fn empty(cell_count: usize) -> Self {
        Self { head: 0, tail: smallvec![0; cell_count.saturating_sub(HEAD).div_ceil(64)] }
    }

    /// Adds a cell that is absent, or takes away one that is present.
    #[inline]
    pub fn toggle(&mut self, index: usize) {
        match index.checked_sub(HEAD) {
            None => self.head ^= 1 << index,
            Some(index) => self.tail[index / 64] ^= 1 << (index % 64),
        }
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        match index.checked_sub(HEAD) {
            None => self.head >> index & 1 == 1,
            Some(index) => self.tail[index / 64] >> (index % 64) & 1 == 1,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.intersects(self)
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.head & other.head != 0 || self.tail.iter().zip(&other.tail).any(|(a, b)| a & b != 0)
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.head & !other.head == 0 && self.tail.iter().zip(&other.tail).all(|(a, b)| a & !b == 0)
    }

    /// The indices, ascending.
    #[inline]
    pub fn into_indices(self) -> impl Iterator<Item = usize> {
        let mut words = [self.head as u64, (self.head >> 64) as u64].into_iter().chain(self.tail);
        let (mut word, mut end) = (0, 0);
        std::iter::from_fn(move || {
            while word == 0 {
                (word, end) = (words.next()?, end + 64);
            }
            let index = end - 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(index)
        })
    }
}

/// Derived, this would copy even an empty tail through an iterator, which shows in profiles.
impl Clone for CellSet {
    #[inline]
    fn clone(&self) -> Self {
        let tail =
            if self.tail.is_empty() { SmallVec::new() } else { SmallVec::from_slice(&self.tail) };
        Self { head: self.head, tail }
    }
}

impl BitAndAssign<&Self> for CellSet {
    #[inline]
    fn bitand_assign(&mut self, other: &Self) {
        self.head &= other.head;
        self.tail.iter_mut().zip(&other.tail).for_each(|(a, b)| *a &= b);
    }
}

impl BitAnd for &CellSet {
    type Output = CellSet;

    #[inline]
    fn bitand(self, other: Self) -> CellSet {
        let mut both = self.clone();
        both &= other;
        both
    }
}
