//! One puzzle as sets of digits, and the way in and out of that form.
//!
//! A [set](super::sets) is one word. A *chute* is a band or a stack: three boxes and the three
//! lines that cross them. A *triad* is the three cells that a box shares with a line. The search
//! knows only which digits each triad may hold, and a cell may hold whatever its marks and its two
//! triads all allow.
//!
//! ```text
//!   bands, chutes 0 to 2         stacks, chutes 3 to 5
//!   +----+----+----+      +----------+----------+----------+
//!   |  0 |  3 |  6 |      | 27 28 29 | 36 37 38 | 45 46 47 |
//!   |  1 |  4 |  7 |      +----------+----------+----------+
//!   |  2 |  5 |  8 |      | 30 31 32 | 39 40 41 | 48 49 50 |
//!   +----+----+----+      +----------+----------+----------+
//!   |  9 | 12 | 15 |      | 33 34 35 | 42 43 44 | 51 52 53 |
//!   :    :    :    :      +----------+----------+----------+
//! ```

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::Cells;
use super::sets::Three;
use super::turn::Turned;
use super::vector::{LaneSet, RUN, Vector};

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// 54 triads, rounded up to whole [runs](super::turn).
pub(super) const TRIAD_WORDS: usize = 56;

/// A node of the search: the digits that each triad may hold.
pub(super) type Triads<W = u16> = [W; TRIAD_WORDS];

/// The first of the three triads of a box, by its place along a chute.
#[inline(always)]
pub(super) const fn first_triad(chute: usize, place: usize) -> usize {
    9 * chute + 3 * place
}

#[inline(always)]
pub(super) fn of_box<V: Vector>(triads: &Triads<V>, chute: usize, place: usize) -> Three<V> {
    let first = first_triad(chute, place);
    [triads[first], triads[first + 1], triads[first + 2]]
}

/// The digits that a puzzle allows in each cell, in reading order. A search never changes them.
pub(super) type Marks<V> = [V; 81];

/// Puts a puzzle in an idle lane. A new puzzle's node is known, for every triad may hold every
/// digit. So its givens ride through the transposition in the node's place, two to a word, and the
/// marks need no transposition of their own.
///
/// ```text
///   word       0       1            40      41 to 55
///           | 5 3 | 0 0 | ...  | 9 0 |  whatever was there
/// ```
#[inline(always)]
pub(super) fn load<V: Vector>(
    simd: V::Simd,
    givens: &Cells,
    triads: &mut Turned<V, TRIAD_WORDS>,
    lane: usize,
) {
    for square in 0..5 {
        let run = u8x16::from_slice(simd, &givens[16 * square..][..16]);
        triads.set_run(lane, square, run.bitcast());
    }
    *triads.word(lane, 40) = u16::from_ne_bytes([givens[80], 0]);
}

/// Turns the nodes back for a sweep. In the lanes that have been [loaded](load), it makes marks of
/// the givens, and starts the node.
#[inline(always)]
pub(super) fn unpack<V: Vector>(
    turned: &Turned<V, TRIAD_WORDS>,
    loaded: LaneSet,
    triads: &mut Triads<V>,
    marks: &mut Marks<V>,
) {
    let (loaded, all) = (marks[0].mask_of(loaded), marks[0].splat(ALL_DIGITS));
    for square in 0..TRIAD_WORDS / RUN {
        let words = turned.square(square);
        for word in 0..RUN {
            triads[RUN * square + word] = V::select(loaded, all, words[word]);
        }
        if square < 5 {
            for (word, &givens) in words.iter().enumerate() {
                let (cell, [first, second]) = (2 * (RUN * square + word), marks_of(givens));
                marks[cell] = V::select(loaded, first, marks[cell]);
                marks[cell + 1] = V::select(loaded, second, marks[cell + 1]);
            }
        } else if square == 5 {
            marks[80] = V::select(loaded, marks_of(words[0])[0], marks[80]);
        }
    }
}

/// The low and the high byte of the marks of a cell, by its given.
const LOW_MARKS: [u8; 16] = [0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
const HIGH_MARKS: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];

/// The marks of the two givens in a word.
#[inline(always)]
fn marks_of<V: Vector>(givens: V) -> [V; 2] {
    let (low, high) = (givens.looked_up(LOW_MARKS), givens.looked_up(HIGH_MARKS));
    let lower = low & low.splat(0x00ff) | high.up_a_byte();
    let upper = low.down_a_byte() | high & low.splat(0xff00);
    if cfg!(target_endian = "little") { [lower, upper] } else { [upper, lower] }
}

/// A solution is read from two windows of 32 words: the first for the bands' triads, and the last,
/// which starts here, for the stacks'.
const STACKS_WINDOW: usize = TRIAD_WORDS - 32;

/// For each cell, where its two triads are in their windows.
const TRIADS_OF_CELLS: [[u8; 96]; 2] = {
    let (mut triads, mut cell) = ([[0; 96]; 2], 0);
    while cell < 81 {
        let (band, row, stack, column) = (cell / 27, cell / 9 % 3, cell % 9 / 3, cell % 3);
        triads[0][cell] = (first_triad(band, stack) + row) as u8;
        triads[1][cell] = (first_triad(3 + stack, band) + column - STACKS_WINDOW) as u8;
        cell += 1;
    }
    triads
};

/// The cells of a solved lane: each has the one digit that its two triads share.
///
/// A digit is one more than the count of ones in its bit less one. The low byte is enough for
/// that, because 9 leaves it zero, and zero less one has eight ones.
#[inline(always)]
pub(super) fn solution<V: Vector>(
    simd: V::Simd,
    triads: &Turned<V, TRIAD_WORDS>,
    lane: usize,
) -> Cells {
    let (bands, stacks) = (low_bytes(triads, lane, 0), low_bytes(triads, lane, STACKS_WINDOW));
    let mut cells = [0; 96];
    for start in [0, 32, 64] {
        let across = u8x32::from_slice(simd, &TRIADS_OF_CELLS[0][start..start + 32]);
        let down = u8x32::from_slice(simd, &TRIADS_OF_CELLS[1][start..start + 32]);
        let bits = bands.swizzle_dyn(across) & stacks.swizzle_dyn(down);
        ((bits - 1).count_ones() + 1).store_slice(&mut cells[start..start + 32]);
    }
    *cells.first_chunk().expect("96 is more than 81")
}

#[inline(always)]
fn low_bytes<V: Vector>(
    triads: &Turned<V, TRIAD_WORDS>,
    lane: usize,
    start: usize,
) -> u8x32<V::Simd> {
    let square = start / RUN;
    let first = triads.run(lane, square).combine(triads.run(lane, square + 1));
    first.narrow(triads.run(lane, square + 2).combine(triads.run(lane, square + 3)))
}
