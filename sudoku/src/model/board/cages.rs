//! Cells that all differ: in a region, or in a cage whose digits are one of some sets.
//!
//! Within one set the cells are a permutation, so a lone digit leaves the other cells, and a digit
//! with one place goes there. That is nearly as strong as matching, and each set has a vector lane.

use csp_core::Conflict;
use fearless_simd::{prelude::*, u16x16};

use super::marks::{LARGEST, only};
use super::pad::Pad;

/// How many sets are tried at once. A list of sets is followed by as many spare places.
pub(super) const AT_ONCE: usize = 16;

/// For each cell, what is left of it in each lane's set.
#[derive(Default)]
#[repr(align(32))]
pub(super) struct Trials([[u16; AT_ONCE]; LARGEST]);

/// If the open cells have just as many digits between them, they hold them all.
#[inline(always)]
pub(super) fn narrow_region<S: Simd>(pad: &mut Pad<S>, cells: &[u8]) -> Result<(), Conflict> {
    let (mut open, mut count, mut all) = ([0; LARGEST], 0, 0);
    for &cell in cells {
        let digits = pad.marks[cell] & !only(pad.marks[cell]);
        open[count % LARGEST] = cell;
        count += usize::from(digits != 0);
        all |= digits;
    }
    let spare = (all.count_ones() as usize).checked_sub(count).ok_or(Conflict)?;
    pad.require(&open[..count], if spare == 0 { all } else { 0 });
    Ok(())
}

/// Keeps the digits that fit one of the first `count` sets.
#[inline(always)]
pub(super) fn narrow_cage<S: Simd>(
    pad: &mut Pad<S>,
    cells: &[u8],
    (sets, count): (&[u16], usize),
    trials: &mut Trials,
) -> Result<(), Conflict> {
    let simd = pad.simd;
    let (none, trials) = (u16x16::splat(simd, 0), &mut trials.0[..cells.len()]);
    let lanes = u16x16::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    let (mut kept, mut required, mut first) = ([0; LARGEST], u16::MAX, 0);
    while first < count {
        let sets = u16x16::from_slice(simd, &sets[first..][..AT_ONCE]);
        let sets = lanes.simd_lt((count - first) as u16).select(sets, none);
        let mut tally = Tally::new(simd);
        for (trial, &cell) in trials.iter_mut().zip(cells) {
            tally.add(sets & pad.marks[cell], trial);
        }
        let alive = loop {
            let Tally { once, twice, taken, repeated, least } = tally;
            let fits = least.simd_ne(0) & (repeated | once ^ sets).simd_eq(0);
            let (alive, homed) = (fits.select(!none, none), sets & !twice & !taken);
            if ((taken & twice | homed) & alive).simd_eq(0).all_true() {
                break alive;
            }
            tally = Tally::new(simd);
            for trial in &mut *trials {
                let digits = u16x16::from_slice(simd, trial);
                let own = digits & homed;
                // Of two digits with no other place, it keeps one, and the next round misses the other.
                let open = own.simd_eq(0).select(digits & !taken, own & !(own - 1));
                tally.add((digits & (digits - 1)).simd_eq(0).select(digits, open), trial);
            }
        };
        for (kept, trial) in kept.iter_mut().zip(&*trials) {
            *kept |= union(u16x16::from_slice(simd, trial) & alive);
        }
        required &= !union(alive & !sets);
        first += AT_ONCE;
    }
    if kept[0] == 0 {
        return Err(Conflict);
    }
    let mut open = 0;
    for (&cell, &kept) in cells.iter().zip(&kept) {
        pad.keep(cell, kept);
        open |= kept & !only(kept);
    }
    pad.require(cells, required & open);
    Ok(())
}

/// What some cells have in each lane.
struct Tally<S: Simd> {
    once: u16x16<S>,
    twice: u16x16<S>,
    /// The digits that a cell has alone, and that two have.
    taken: u16x16<S>,
    repeated: u16x16<S>,
    /// It is 0 if a cell is empty.
    least: u16x16<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let none = u16x16::splat(simd, 0);
        Self { once: none, twice: none, taken: none, repeated: none, least: !none }
    }

    #[inline(always)]
    fn add(&mut self, digits: u16x16<S>, trial: &mut [u16; AT_ONCE]) {
        digits.store_slice(trial);
        let digit =
            (digits & (digits - 1)).simd_eq(0).select(digits, u16x16::splat(digits.simd, 0));
        self.repeated |= self.taken & digit;
        self.taken |= digit;
        self.twice |= self.once & digits;
        self.once |= digits;
        self.least = self.least.min(digits);
    }
}

/// The digits of any lane.
#[inline(always)]
fn union<S: Simd>(lanes: u16x16<S>) -> u16 {
    let (low, high) = lanes.split();
    let words: fearless_simd::u64x2<S> = (low | high).bitcast();
    let word = words[0] | words[1];
    let word = word | word >> 32;
    (word | word >> 16) as u16
}
