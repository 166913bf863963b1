//! One round of propagation, in every lane at once.
//!
//! For one digit and one band, put the three rows against the three boxes: the digit's places in
//! a solution form a permutation of that 3x3 matrix. So an entry that lies on no permutation can
//! go, which covers hidden singles in boxes, pointing and claiming in one stroke. The same holds
//! for a stack, with bands against columns.

use fearless_simd::prelude::*;

use super::board::{ALL_CELLS, Bands, Board, EVERY_ROW};

const GUARDS: u32 = 0x200 * EVERY_ROW;
/// The first cell of each triad: the three cells that a row shares with a box.
const TRIADS: u32 = 0o111 * EVERY_ROW;

/// What a sweep found. Each mask has a bit for each lane.
pub(super) struct Outcome<S: Simd> {
    /// Lanes with a contradiction.
    pub(super) dead: u64,
    /// Lanes that gained no single. Such a lane is dead, or solved, or needs a guess.
    pub(super) stuck: u64,
    /// Lanes in which no cell has two candidates.
    pub(super) full: u64,
    /// The cells with two or more candidates, and those with exactly two.
    pub(super) open: Bands<S::u32s>,
    pub(super) pairs: Bands<S::u32s>,
}

/// `placed` is scratch space. It is the caller's, because clearing it for each sweep would cost a
/// call to `memset`.
#[inline(always)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    board: &mut Board<S::u32s>,
    placed: &mut [Bands<S::u32s>; 9],
) -> Outcome<S> {
    let zero = S::u32s::splat(simd, 0);
    // A digit's cell is `placed` if it is that digit's last in its row. Later digits lose it now,
    // and earlier ones on the way back.
    let mut taken = [zero; 3];
    for (places, placed) in board.places.iter_mut().zip(&mut *placed) {
        for band in 0..3 {
            places[band] =
                clear_rows_of_singles(simd, places[band] & !taken[band], board.singles[band]);
        }
        *places = match_bands_to_columns::<S>(match_rows_to_boxes::<S>(*places));
        for band in 0..3 {
            placed[band] = alone_in_row::<S>(places[band]);
            taken[band] |= placed[band];
        }
    }

    let (mut faults, mut gained) = (zero, zero);
    let (mut open, mut pairs) = ([zero; 3], [zero; 3]);
    for band in 0..3 {
        // `at_least[n]` holds the cells with more than `n` candidates so far.
        let (mut taken, mut at_least) = (zero, [zero; 3]);
        for digit in (0..9).rev() {
            let places = board.places[digit][band] & !taken;
            board.places[digit][band] = places;
            faults |= taken & placed[digit][band];
            taken |= placed[digit][band];
            at_least = [
                at_least[0] | places,
                at_least[1] | at_least[0] & places,
                at_least[2] | at_least[1] & places,
            ];
        }
        let singles = at_least[0] ^ at_least[1];
        faults |= at_least[0] ^ ALL_CELLS;
        gained |= singles & !board.singles[band];
        board.singles[band] = singles;
        (open[band], pairs[band]) = (at_least[1], at_least[1] ^ at_least[2]);
    }
    Outcome {
        dead: faults.simd_ne(0).to_bitmask(),
        stuck: gained.simd_eq(0).to_bitmask(),
        full: (open[0] | open[1] | open[2]).simd_eq(0).to_bitmask(),
        open,
        pairs,
    }
}

/// Every cell of the rows that are not empty. Adding a full row carries into the guard exactly
/// then, and a guard less its row's first bit is the whole row.
#[inline(always)]
fn occupied_rows<S: Simd>(cells: S::u32s) -> S::u32s {
    let guards = (cells + ALL_CELLS) & GUARDS;
    guards - (guards >> 9)
}

/// The cells that have their row to themselves. Adding a full row subtracts 1 from each row, and
/// `x & (x - 1)` is what is left without the lowest bit.
#[inline(always)]
fn alone_in_row<S: Simd>(cells: S::u32s) -> S::u32s {
    cells & !occupied_rows::<S>(cells & (cells + ALL_CELLS))
}

/// Where a cell has only this digit, the rest of its row loses it. Of two such cells in a row the
/// second loses it too, by `x & -x`, and so shows up as empty.
#[inline(always)]
fn clear_rows_of_singles<S: Simd>(simd: S, places: S::u32s, singles: S::u32s) -> S::u32s {
    let naked = places & singles;
    let negated = S::u32s::splat(simd, GUARDS) - naked;
    places & !occupied_rows::<S>(naked) | naked & negated
}

/// Each triad shrinks to one bit, which leaves room for the three bands' matrices in one word:
/// band `b`'s entry for a box is bit `3 * box + b` of its row.
#[inline(always)]
fn match_rows_to_boxes<S: Simd>([top, middle, bottom]: Bands<S::u32s>) -> Bands<S::u32s> {
    let matrices = triads::<S>(top) | triads::<S>(middle) << 1 | triads::<S>(bottom) << 2;
    let kept = on_permutations::<S, 3>(matrices);
    [top & widened::<S>(kept), middle & widened::<S>(kept >> 1), bottom & widened::<S>(kept >> 2)]
}

#[inline(always)]
fn triads<S: Simd>(cells: S::u32s) -> S::u32s {
    (cells | cells >> 1 | cells >> 2) & TRIADS
}

/// Each triad's first bit times seven, which fills the triad.
#[inline(always)]
fn widened<S: Simd>(triads: S::u32s) -> S::u32s {
    let firsts = triads & TRIADS;
    (firsts << 3) - firsts
}

/// Each band shrinks to one row, the columns that it has the digit in. The three rows make one
/// word, with each stack's matrix in three neighbouring bits.
#[inline(always)]
fn match_bands_to_columns<S: Simd>([top, middle, bottom]: Bands<S::u32s>) -> Bands<S::u32s> {
    let matrices = columns::<S>(top) | columns::<S>(middle) << 10 | columns::<S>(bottom) << 20;
    let kept = on_permutations::<S, 1>(matrices);
    [
        top & ((kept & 0x1ff) * EVERY_ROW),
        middle & ((kept >> 10 & 0x1ff) * EVERY_ROW),
        bottom & ((kept >> 20) * EVERY_ROW),
    ]
}

#[inline(always)]
fn columns<S: Simd>(cells: S::u32s) -> S::u32s {
    (cells | cells >> 10 | cells >> 20) & 0x1ff
}

/// The entries of three 3x3 matrices that lie on a permutation. The matrices share their rows with
/// the word, and a matrix's columns are `STRIDE` bits apart.
///
/// An entry stays if one diagonal of its 2x2 minor is set: the other two rows, one and two columns
/// along.
#[inline(always)]
fn on_permutations<S: Simd, const STRIDE: u32>(matrices: S::u32s) -> S::u32s {
    let (next_row, last_row) = (matrices >> 10 | matrices << 20, matrices >> 20 | matrices << 10);
    let diagonals = next_row & next_column::<S, STRIDE>(last_row)
        | last_row & next_column::<S, STRIDE>(next_row);
    matrices & next_column::<S, STRIDE>(diagonals)
}

/// Moves each entry to the column before its own, and the first column's to the last.
#[inline(always)]
fn next_column<S: Simd, const STRIDE: u32>(matrices: S::u32s) -> S::u32s {
    let last_column = if STRIDE == 1 { 0o444 } else { 0o700 } * EVERY_ROW;
    matrices >> STRIDE & (ALL_CELLS ^ last_column) | matrices << (2 * STRIDE) & last_column
}
