//! Propagation, in every lane at once and for all nine digits at once.
//!
//! A *sweep* visits each box. It narrows the box's six triads by those of the other boxes in its
//! band and stack, crosses them to get the nine cells, finds the singles there, and folds the cells
//! back into triads. A *round* is two sweeps, and only the second looks at what has come of them.
//!
//! A lane whose second sweep places no digit is taken to be stuck. It may be short of a fixed point,
//! but to make sure would cost more sweeps than the few early guesses do.

use super::board::{ALL_DIGITS, Marks, Triads, first_triad, of_box};
use super::sets::{Square, Three, by_columns, by_rows, either, if_single, if_three_else, in_any, in_several};
use super::vector::{LaneSet, Vector};

pub(super) const SWEEPS_IN_ROUND: u64 = 2;

/// The lanes that a round has stopped. None is in two of the sets.
pub(super) struct Outcome {
    pub(super) dead: LaneSet,
    pub(super) solved: LaneSet,
    /// The lanes that need a guess.
    pub(super) stuck: LaneSet,
}

/// What a visit leaves in a box.
struct Visit<V> {
    cells: Square<V>,
    /// The digits that have a cell to themselves.
    placed: V,
    /// The digits that are in some cell.
    possible: V,
}

/// Sweeps twice, and leaves in `boxes` the cells that it last saw.
#[inline(never)]
pub(super) fn round<V: Vector>(
    triads: &mut Triads<V>,
    marks: &Marks<V>,
    boxes: &mut [Square<V>; 9],
) -> Outcome {
    marks[0].vectorize(
        #[inline(always)]
        || {
            let (zero, all) = (marks[0].splat(0), marks[0].splat(ALL_DIGITS));
            // The boxes' placed digits are summed as numbers. The sum rises with each new one.
            let mut placed_before = zero;
            // Unrolling these is slower: the compiler mingles the boxes, and runs out of registers.
            for [band, stack] in ORDER {
                let place = [usize::from(band), usize::from(stack)];
                placed_before = placed_before + visit_box(triads, marks, place).placed;
            }
            let (mut placed, mut possible, mut borrows) = (zero, all, zero);
            for [band, stack] in ORDER {
                let [band, stack] = [usize::from(band), usize::from(stack)];
                let visit = visit_box(triads, marks, [band, stack]);
                boxes[3 * band + stack] = visit.cells;
                placed = placed + visit.placed;
                possible = possible & visit.possible;
                // Less one, an empty cell is all ones, and no other has a bit above the digits.
                for [a, b, c] in visit.cells {
                    borrows = borrows | a.less_one() | b.less_one() | c.less_one();
                }
            }
            let alive = V::lanes_of((possible | borrows & !all).equals(all));
            let full = V::lanes_of(placed.equals(all.splat(9 * ALL_DIGITS)));
            let unchanged = V::lanes_of(placed.equals(placed_before));
            Outcome { dead: !alive, solved: alive & full, stuck: alive & !full & unchanged }
        },
    )
}

/// The band and the stack of each box, along the diagonals. A box shares no chute with the one
/// before it, so the processor can start on it before that one is finished.
const ORDER: [[u8; 2]; 9] =
    [[0, 0], [1, 1], [2, 2], [0, 1], [1, 2], [2, 0], [0, 2], [1, 0], [2, 1]];

#[inline(always)]
fn visit_box<V: Vector>(
    triads: &mut Triads<V>,
    marks: &Marks<V>,
    [band, stack]: [usize; 2],
) -> Visit<V> {
    let rows = with_triples(on_permutations(triads, band, stack));
    let columns = with_triples(on_permutations(triads, 3 + stack, band));
    let mut cells = marks_of_box(marks, [band, stack]);
    for (cells, row) in cells.iter_mut().zip(rows) {
        *cells =
            [cells[0] & row & columns[0], cells[1] & row & columns[1], cells[2] & row & columns[2]];
    }

    // A digit that is in one row and one column of the box is a hidden single.
    let scattered = in_several(by_rows(cells)) | in_several(by_columns(cells));
    for cell in cells.as_flattened_mut() {
        *cell = either(*cell & !scattered, *cell);
    }

    // Then it is a naked single, like any other cell with one digit.
    let mut placed = cells;
    for cell in placed.as_flattened_mut() {
        *cell = if_single(*cell);
    }
    let rows = confined(by_rows(cells), by_rows(placed));
    let columns = confined(by_columns(cells), by_columns(placed));
    for line in 0..3 {
        triads[first_triad(band, stack) + line] = rows[line];
        triads[first_triad(3 + stack, band) + line] = columns[line];
    }
    Visit { cells, placed: in_any(by_rows(placed)), possible: in_any(rows) }
}

/// A digit's three triads in a chute are in different boxes and different lines. So it stays in a
/// triad only if the other two boxes can have it in the other two lines, one way round or the
/// other. That covers pointing, claiming, and what a placed digit does to its row and column.
#[inline(always)]
fn on_permutations<V: Vector>(triads: &Triads<V>, chute: usize, place: usize) -> Three<V> {
    let own = of_box(triads, chute, place);
    let next = of_box(triads, chute, (place + 1) % 3);
    let last = of_box(triads, chute, (place + 2) % 3);
    [
        own[0] & (next[1] & last[2] | next[2] & last[1]),
        own[1] & (next[2] & last[0] | next[0] & last[2]),
        own[2] & (next[0] & last[1] | next[1] & last[0]),
    ]
}

/// A digit that is placed in one triad of a box leaves the other two.
#[inline(always)]
fn confined<V: Vector>(lines: Three<V>, [a, b, c]: Three<V>) -> Three<V> {
    [lines[0] & !(b | c), lines[1] & !(a | c), lines[2] & !(a | b)]
}

/// A triad that has three digits of its box to itself has no room for any other.
#[inline(always)]
fn with_triples<V: Vector>(lines @ [a, b, c]: Three<V>) -> Three<V> {
    let shared = in_several(lines);
    [if_three_else(a & !shared, a), if_three_else(b & !shared, b), if_three_else(c & !shared, c)]
}

#[inline(always)]
fn marks_of_box<V: Vector>(marks: &Marks<V>, [band, stack]: [usize; 2]) -> Square<V> {
    let (triads, top) = (marks.as_chunks().0, 9 * band + stack);
    [triads[top], triads[top + 3], triads[top + 6]]
}
