//! Which cells see each other, as masks that rule a digit out of the whole grid at once.

use fearless_simd::{prelude::*, u16x32};

use super::marks::{LANES, Line, Marks};
use crate::Shape;
use crate::model::sight::Sight;

/// Lines are taken this many at a time, which is all of a 9x9 grid.
const AT_ONCE: usize = 3;

pub(super) struct Peers {
    /// How many vectors the grid takes.
    pub lines: usize,
    cells: usize,
    /// For each few lines and each cell, lanes of all ones but for the cells that it sees.
    unseen: Vec<[Line; AT_ONCE]>,
}

impl Peers {
    pub(super) fn new(shape: Shape, sight: &Sight) -> Self {
        let (cells, lines) = (shape.cell_count(), shape.cell_count().div_ceil(LANES));
        let mut unseen = vec![[Line([u16::MAX; LANES]); AT_ONCE]; cells * lines.div_ceil(AT_ONCE)];
        for (from, cell) in shape.cells().enumerate() {
            for (line, lane) in sight.seen_from(cell).map(|at| (at / LANES, at % LANES)) {
                unseen[line / AT_ONCE * cells + from][line % AT_ONCE].0[lane] = 0;
            }
        }
        Self { lines, cells, unseen }
    }

    #[inline(always)]
    pub(super) fn sees(&self, a: u8, b: u8) -> bool {
        let (line, lane) = (usize::from(b) / LANES, usize::from(b) % LANES);
        self.unseen[line / AT_ONCE * self.cells + usize::from(a)][line % AT_ONCE].0[lane] == 0
    }

    /// Bans digits that some cells must hold from the cells that see all of their places. For one cell
    /// that is a naked single. For more it is pointing and claiming, by any reason to see.
    #[inline(always)]
    pub(super) fn confine<S: Simd>(
        &self,
        simd: S,
        (cells, required): (&[u8], u16),
        marks: &Marks,
        banned: &mut Marks,
    ) {
        let mut part = 0;
        while part * AT_ONCE < self.lines {
            let mut lost = [u16x32::splat(simd, required); AT_ONCE];
            for &cell in cells {
                let unseen = &self.unseen[part * self.cells + usize::from(cell)];
                for at in 0..AT_ONCE {
                    lost[at] &= !(unseen[at].load(simd) & marks[cell]);
                }
            }
            // A line past the last loses nothing, so it is no matter that it wraps round to the first.
            for (at, &lost) in lost.iter().enumerate() {
                let line = part * AT_ONCE + at;
                banned.store(line, banned.load(simd, line) | lost);
            }
            part += 1;
        }
    }
}
