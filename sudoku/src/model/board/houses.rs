//! Hidden singles, in every house at once.
//!
//! A table has a vector lane for each house, so a few instructions look at them all. A cell has a
//! *slot* in each of its houses:
//!
//! ```text
//!          row 1  row 2  ...  column 1  ...  box 1  box 2  ...
//! line 0   r1c1   r2c1        r1c1           r1c1   r1c4
//! line 1   r1c2   r2c2        r2c1           r1c2   r1c5
//! ```

use csp_core::Conflict;
use fearless_simd::{prelude::*, u16x32};

use super::marks::{LANES, Line, Marks};
use crate::Shape;
use crate::bits::ones;

pub(super) struct Houses {
    size: usize,
    /// The cell in each slot of the table.
    occupants: Vec<u8>,
    /// The slots of each cell in turn, in threes. One with fewer than the most repeats its first.
    slots: Vec<[u16; 3]>,
    threes: usize,
}

/// The table, and the marks that it was last filled from. Backtracking need not restore them.
pub(super) struct Table {
    lines: Vec<Line>,
    source: Marks,
}

impl Houses {
    pub(super) fn new(shape: Shape, houses: &[Vec<u8>]) -> Self {
        let size = shape.size();
        let mut occupants = vec![0; houses.len().next_multiple_of(LANES) * size];
        let mut slots = vec![Vec::new(); shape.cell_count()];
        for (house, cells) in houses.iter().enumerate() {
            for (place, &cell) in cells.iter().enumerate() {
                let slot = (house / LANES * size + place) * LANES + house % LANES;
                occupants[slot] = cell;
                slots[usize::from(cell)].push(slot as u16);
            }
        }
        let threes = slots.iter().map(Vec::len).max().unwrap_or(0).div_ceil(3);
        slots.iter_mut().for_each(|own| own.resize(3 * threes, own[0]));
        Self { size, occupants, slots: slots.concat().as_chunks().0.into(), threes }
    }

    /// A lane with no house holds each digit once, and so never has anything to say.
    pub(super) fn table(&self) -> Table {
        let lines =
            (0..self.occupants.len() / LANES).map(|at| Line([1 << (at % self.size); LANES]));
        Table { lines: lines.collect(), source: Marks::blank(self.size * self.size) }
    }

    /// Fills each cell that is a digit's only place in a house, and says whether there was one.
    #[inline(always)]
    pub(super) fn fill_singles<S: Simd>(
        &self,
        simd: S,
        table: &mut Table,
        marks: &mut Marks,
        lines: usize,
    ) -> Result<bool, Conflict> {
        let (changed, table) = (table.source.catch_up(simd, marks, lines), &mut table.lines[..]);
        for word in changed.words(lines) {
            for cell in word {
                let digits = marks[cell];
                for slots in &self.slots[usize::from(cell) * self.threes..][..self.threes] {
                    for &slot in slots {
                        let slot = usize::from(slot);
                        table[slot / LANES].0[slot % LANES] = digits;
                    }
                }
            }
        }
        let (mut has_filled, mut first) = (false, 0);
        while first < table.len() {
            let (lines, none) = (&table[first..][..self.size], u16x32::splat(simd, 0));
            let (mut once, mut twice, mut placed) = (none, none, none);
            for line in lines {
                let digits = line.load(simd);
                placed |= (digits & (digits - 1)).simd_eq(0).select(digits, none);
                twice |= once & digits;
                once |= digits;
            }
            if once.simd_ne(u16::MAX >> (16 - self.size)).any_true() {
                return Err(Conflict);
            }
            let hidden = once & !twice & !placed;
            for house in ones(hidden.simd_ne(0).to_bitmask()) {
                let (digits, mut places) = (hidden.as_slice()[house], 0);
                for (place, line) in lines.iter().enumerate() {
                    places |= u64::from(line.0[house] & digits != 0) << place;
                }
                // Any other hidden digit of the house waits for the next round.
                let place = places.trailing_zeros() as usize;
                let own = lines[place].0[house] & digits;
                marks[self.occupants[(first + place) * LANES + house]] &= own & own.wrapping_neg();
                has_filled = true;
            }
            first += self.size;
        }
        Ok(has_filled)
    }
}
