//! What a clue reads and writes while it runs.

use fearless_simd::prelude::*;

use super::marks::{MOST_CELLS, Marks};
use super::peers::Peers;

/// For each cell, a bit for each clue of a block that has it.
pub(super) type Watchers = [u64; MOST_CELLS];

pub(super) struct Pad<'a, S> {
    pub simd: S,
    pub marks: &'a mut Marks,
    /// Vectors go here, for one that loaded the marks just after a cell's store would stall.
    pub banned: &'a mut Marks,
    pub peers: &'a Peers,
    /// The marks as the block of this clue knows them, and the clues of it that are woken since.
    pub known: &'a mut Marks,
    pub watchers: &'a Watchers,
    pub woken: u64,
}

impl<S: Simd> Pad<'_, S> {
    /// Narrows a cell, with no branch. One that is left empty is noticed later.
    #[inline(always)]
    pub(super) fn keep(&mut self, cell: u8, digits: u16) {
        let old = self.marks[cell];
        (self.marks[cell], self.known[cell]) = (old & digits, old & digits);
        self.woken |=
            self.watchers[usize::from(cell)] & u64::from(old & !digits != 0).wrapping_neg();
    }

    /// Says that some cells must hold these digits between them.
    #[inline(always)]
    pub(super) fn require(&mut self, cells: &[u8], digits: u16) {
        if digits != 0 {
            self.peers.confine(self.simd, (cells, digits), self.marks, self.banned);
        }
    }
}
