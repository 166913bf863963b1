//! One puzzle as 30 words, and the way in and out of that form.
//!
//! A word covers one band of three rows, with a zero after each row:
//!
//! ```text
//! bit   29  28.....20  19  18.....10   9  8......0
//!        0    row 2     0    row 1     0    row 0
//! ```
//!
//! The zeros are guards. They catch the carry out of a row, so one addition asks a question of
//! three rows at once.

use fearless_simd::{mask8x32, prelude::*, u8x32};

use super::Cells;

/// The first cell of each row. Multiplying a row's pattern by it repeats the pattern in all three.
pub(super) const EVERY_ROW: u32 = 1 | 1 << 10 | 1 << 20;
pub(super) const ALL_CELLS: u32 = 0x1ff * EVERY_ROW;

/// A set of cells: a word `W` for each band.
pub(super) type Bands<W> = [W; 3];

/// The state of one puzzle, or with vectors for words, of one puzzle in each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Board<W = u32> {
    /// For each digit, the cells where it may go.
    pub(super) places: [Bands<W>; 9],
    /// The cells that are known to have one candidate.
    pub(super) singles: Bands<W>,
}

/// Where each band's 27 cells can be read as part of 32, and how many come before them there.
const WINDOWS: [(usize, u32); 3] = [(0, 0), (27, 0), (49, 5)];

/// Moves 27 packed bits apart, to make room for the guards.
#[inline(always)]
fn with_guards(packed: u32) -> u32 {
    (0..3).fold(0, |word, row| word | (packed & 0x1ff << (9 * row)) << row)
}

#[inline(always)]
fn without_guards(word: u32) -> u32 {
    (0..3).fold(0, |packed, row| packed | (word & 0x1ff << (10 * row)) >> row)
}

impl Board {
    /// Reads the cells as four bit planes, one for each binary place of a value. A value's cells
    /// are then those where every plane agrees with it.
    #[inline(always)]
    pub(super) fn of_givens<S: Simd>(simd: S, cells: &Cells) -> Self {
        let mut board = Self::default();
        for (band, (start, before)) in WINDOWS.into_iter().enumerate() {
            let values = u8x32::from_slice(simd, &cells[start..start + 32]);
            let mut planes = [0; 4];
            for (place, plane) in planes.iter_mut().enumerate() {
                let bit = 1u8 << place;
                *plane = with_guards((values & bit).simd_eq(bit).to_bitmask() as u32 >> before);
            }
            let holding = |value: usize| {
                let agreeing = |place: usize| {
                    if value >> place & 1 == 1 { planes[place] } else { !planes[place] }
                };
                agreeing(0) & agreeing(1) & agreeing(2) & agreeing(3) & ALL_CELLS
            };
            for digit in 0..9 {
                board.places[digit][band] = holding(digit + 1) | holding(0);
            }
            board.singles[band] = ALL_CELLS ^ holding(0);
        }
        board
    }

    /// The reverse, for a board that is solved.
    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self, simd: S) -> Cells {
        let mut cells = [0; 81];
        for band in 0..3 {
            let mut values = u8x32::splat(simd, 0);
            for place in 0..4 {
                let if_in_plane =
                    |digit: usize| self.places[digit][band] * ((digit as u32 + 1) >> place & 1);
                let plane =
                    without_guards((0..9).fold(0, |plane, digit| plane | if_in_plane(digit)));
                values = mask8x32::from_bitmask(simd, plane.into())
                    .select(values | (1u8 << place), values);
            }
            cells[27 * band..][..27].copy_from_slice(&values.as_slice()[..27]);
        }
        cells
    }

    /// Takes a digit from a cell. Both count from 0.
    #[inline]
    pub(crate) fn exclude(&mut self, cell: usize, digit: usize) {
        self.places[digit][cell / 27] &= !with_guards(1 << (cell % 27));
    }
}
