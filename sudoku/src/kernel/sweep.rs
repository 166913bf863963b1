//! One round of propagation, in every lane at once and for all nine digits at once.
//!
//! A sweep visits each box. It narrows the box's six triads by those of the other boxes in its band
//! and stack, crosses them to get the nine cells, finds the singles there, and folds the cells back
//! into triads. Triads only shrink, so a sweep that changes none has reached a fixed point, and
//! further sweeps leave a lane as it is: dead, solved or stuck.

use fearless_simd::prelude::*;

use super::board::{ALL_DIGITS, Marks, Triads, WEIGHT, first_triad};
use super::lanes::LaneSet;
use super::sets::{Three, either, if_single, if_three_else, in_any, in_several};

/// The cells of a box, by row and then column.
type Square<S> = [Three<S>; 3];

/// The lanes that have stopped. None is in two of the sets.
pub(super) struct Outcome {
    pub(super) dead: LaneSet,
    pub(super) solved: LaneSet,
    /// The lanes that need a guess.
    pub(super) stuck: LaneSet,
}

/// What a sweep gathers from the boxes.
struct Findings<S: Simd> {
    /// The union of the cells, each less one. Only an empty cell borrows from above the digits.
    borrows: S::u16s,
    possible_in_every_box: S::u16s,
    placed_in_every_box: S::u16s,
    /// The sum of the triads as numbers. It falls whenever one shrinks.
    weight: S::u16s,
}

#[inline(never)]
pub(super) fn sweep<S: Simd>(simd: S, triads: &mut Triads<S::u16s>, marks: &Marks<S::u16s>) -> Outcome {
    simd.vectorize(
        #[inline(always)]
        || {
            let all = S::u16s::splat(simd, ALL_DIGITS);
            let mut findings = Findings::<S> {
                borrows: S::u16s::splat(simd, 0),
                possible_in_every_box: all,
                placed_in_every_box: all,
                weight: S::u16s::splat(simd, 0),
            };
            // The boxes of a diagonal share no chute, so the processor can overlap their visits.
            for diagonal in 0..3 {
                visit_box(triads, marks, [0, diagonal], &mut findings);
                visit_box(triads, marks, [1, (diagonal + 1) % 3], &mut findings);
                visit_box(triads, marks, [2, (diagonal + 2) % 3], &mut findings);
            }
            let dead = findings.borrows.simd_gt(all) | findings.possible_in_every_box.simd_ne(all);
            let solved = findings.placed_in_every_box.simd_eq(all) & !dead;
            let stuck = findings.weight.simd_eq(triads[WEIGHT]) & !(dead | solved);
            triads[WEIGHT] = findings.weight;
            Outcome {
                dead: dead.to_bitmask() as LaneSet,
                solved: solved.to_bitmask() as LaneSet,
                stuck: stuck.to_bitmask() as LaneSet,
            }
        },
    )
}

#[inline(always)]
fn visit_box<S: Simd>(
    triads: &mut Triads<S::u16s>,
    marks: &Marks<S::u16s>,
    [band, stack]: [usize; 2],
    findings: &mut Findings<S>,
) {
    let rows = on_permutations::<S>(triads, band, stack);
    let columns = on_permutations::<S>(triads, 3 + stack, band);
    let mut cells = marks_of_box::<S>(marks, [band, stack]);
    for (cells, row) in cells.iter_mut().zip(rows) {
        *cells = [cells[0] & row & columns[0], cells[1] & row & columns[1], cells[2] & row & columns[2]];
    }

    // A digit that is in one row and one column of the box is a hidden single.
    let scattered = in_several::<S>(by_rows::<S>(cells)) | in_several::<S>(by_columns::<S>(cells));
    for cell in cells.as_flattened_mut() {
        *cell = either::<S>(*cell & !scattered, *cell);
        findings.borrows |= *cell - 1;
    }

    // Then it is a naked single, like any other cell with one digit.
    let mut placed = cells;
    for cell in placed.as_flattened_mut() {
        *cell = if_single::<S>(*cell);
    }
    let rows = with_triples::<S>(confined::<S>(by_rows::<S>(cells), by_rows::<S>(placed)));
    let columns = with_triples::<S>(confined::<S>(by_columns::<S>(cells), by_columns::<S>(placed)));
    for line in 0..3 {
        triads[first_triad(band, stack) + line] = rows[line];
        triads[first_triad(3 + stack, band) + line] = columns[line];
    }

    findings.possible_in_every_box &= in_any::<S>(rows);
    findings.placed_in_every_box &= in_any::<S>(by_rows::<S>(placed));
    findings.weight += rows[0] + rows[1] + rows[2] + columns[0] + columns[1] + columns[2];
}

/// A digit's three triads in a chute are in different boxes and different lines. So it stays in a
/// triad only if the other two boxes can have it in the other two lines, one way round or the
/// other. That covers pointing, claiming, and what a placed digit does to its row and column.
#[inline(always)]
fn on_permutations<S: Simd>(triads: &Triads<S::u16s>, chute: usize, place: usize) -> Three<S> {
    let own = of_box::<S>(triads, chute, place);
    let next = of_box::<S>(triads, chute, (place + 1) % 3);
    let last = of_box::<S>(triads, chute, (place + 2) % 3);
    [
        own[0] & (next[1] & last[2] | next[2] & last[1]),
        own[1] & (next[2] & last[0] | next[0] & last[2]),
        own[2] & (next[0] & last[1] | next[1] & last[0]),
    ]
}

/// A digit that is placed in one triad of a box leaves the other two.
#[inline(always)]
fn confined<S: Simd>(lines: Three<S>, [a, b, c]: Three<S>) -> Three<S> {
    [lines[0] & !(b | c), lines[1] & !(a | c), lines[2] & !(a | b)]
}

/// A triad that has three digits of its box to itself has no room for any other.
#[inline(always)]
fn with_triples<S: Simd>(lines @ [a, b, c]: Three<S>) -> Three<S> {
    let shared = in_several::<S>(lines);
    [
        if_three_else::<S>(a & !shared, a),
        if_three_else::<S>(b & !shared, b),
        if_three_else::<S>(c & !shared, c),
    ]
}

#[inline(always)]
fn by_rows<S: Simd>([a, b, c]: Square<S>) -> Three<S> {
    [in_any::<S>(a), in_any::<S>(b), in_any::<S>(c)]
}

#[inline(always)]
fn by_columns<S: Simd>([a, b, c]: Square<S>) -> Three<S> {
    [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]]
}

#[inline(always)]
fn marks_of_box<S: Simd>(marks: &Marks<S::u16s>, [band, stack]: [usize; 2]) -> Square<S> {
    let (triads, top) = (marks.as_chunks().0, 9 * band + stack);
    [triads[top], triads[top + 3], triads[top + 6]]
}

#[inline(always)]
pub(super) fn of_box<S: Simd>(triads: &Triads<S::u16s>, chute: usize, place: usize) -> Three<S> {
    let first = first_triad(chute, place);
    [triads[first], triads[first + 1], triads[first + 2]]
}
