//! Propagation, in every lane at once and for all nine digits at once.
//!
//! A *sweep* visits each box. It narrows the box's six triads by those of the other boxes in its
//! band and stack, crosses them to get the nine cells, finds the singles there, and folds the cells
//! back into triads. A *round* is two sweeps, and only the second looks at what has come of them.
//!
//! A lane whose second sweep places no digit is taken to be stuck. It may be short of a fixed point,
//! but to make sure would cost more sweeps than the few early guesses do.

use super::board::{ALL_DIGITS, Marks, Triads, first_triad, of_box};
use super::sets::{
    Square, Three, by_columns, by_rows, either, if_single, if_three_else, in_any, in_several,
};
use super::vector::{LaneSet, Vector};

pub(super) const SWEEPS_IN_ROUND: u64 = 2;

/// The lanes that a round has stopped. None is in two of the sets.
pub(super) struct Outcome {
    pub(super) dead: LaneSet,
    pub(super) solved: LaneSet,
    /// The lanes that need a guess.
    pub(super) stuck: LaneSet,
}

/// What the second sweep gathers from the boxes.
struct Findings<'a, V> {
    boxes: &'a mut [Square<V>; 9],
    /// The least of the cells as numbers, which is zero if one is empty.
    least_cell: V,
    possible_in_every_box: V,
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
            let mut findings = Findings { boxes, least_cell: all, possible_in_every_box: all };
            // The boxes' placed digits are summed as numbers. The sum rises with each new one.
            let (mut placed_before, mut placed) = (zero, zero);
            let mut ahead = narrowed(triads, &TOUR[0]);
            // Unrolling these is slower: the compiler mingles the boxes, and runs out of registers.
            for step in TOUR.array_windows() {
                placed_before = placed_before + visit(triads, marks, step, &mut ahead, None);
            }
            for step in TOUR.array_windows() {
                placed = placed + visit(triads, marks, step, &mut ahead, Some(&mut findings));
            }
            let alive = V::lanes_of(findings.possible_in_every_box.equals(all))
                & !V::lanes_of(findings.least_cell.is_zero());
            let full = V::lanes_of(placed.equals(all.splat(9 * ALL_DIGITS)));
            let unchanged = V::lanes_of(placed.equals(placed_before));
            Outcome { dead: !alive, solved: alive & full, stuck: alive & !full & unchanged }
        },
    )
}

/// A band or a stack. Read from memory, a type with three values needs no bounds check.
#[derive(Clone, Copy)]
enum Third {
    A,
    B,
    C,
}

/// Where a box is.
struct Site {
    band: Third,
    stack: Third,
}

/// The boxes along the diagonals, and back to the first. None shares a chute with the next.
///
/// ```text
///   0 3 6
///   7 1 4
///   5 8 2
/// ```
static TOUR: [Site; 10] = {
    use Third::{A, B, C};
    const fn at(band: Third, stack: Third) -> Site {
        Site { band, stack }
    }
    [
        at(A, A),
        at(B, B),
        at(C, C),
        at(A, B),
        at(B, C),
        at(C, A),
        at(A, C),
        at(B, A),
        at(C, B),
        at(A, A),
    ]
};

/// A box's row triads and its column triads, with what its two chutes allow.
#[inline(always)]
fn narrowed<V: Vector>(triads: &Triads<V>, site: &Site) -> [Three<V>; 2] {
    let (band, stack) = (site.band as usize, site.stack as usize);
    [
        with_triples(on_permutations(triads, band, stack)),
        with_triples(on_permutations(triads, 3 + stack, band)),
    ]
}

/// Visits a box, and returns the digits that have a cell to themselves there.
///
/// Each step of a visit waits for the one before. So that the processor has other work meanwhile,
/// the next box's triads are narrowed `ahead` of its visit (software pipelining).
#[inline(always)]
fn visit<V: Vector>(
    triads: &mut Triads<V>,
    marks: &Marks<V>,
    [site, next]: &[Site; 2],
    ahead: &mut [Three<V>; 2],
    mut findings: Option<&mut Findings<V>>,
) -> V {
    let (band, stack, [rows, columns]) = (site.band as usize, site.stack as usize, *ahead);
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

    if let Some(findings) = &mut findings {
        findings.boxes[3 * band + stack] = cells;
        for [a, b, c] in cells {
            findings.least_cell = findings.least_cell.min(a).min(b.min(c));
        }
    }
    *ahead = narrowed(triads, next);

    // A hidden single is now a naked one, like any other cell with one digit.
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
    if let Some(findings) = findings {
        findings.possible_in_every_box = findings.possible_in_every_box & in_any(rows);
    }
    in_any(by_rows(placed))
}

/// A digit's three triads in a chute are in different boxes and different lines. So it stays in a
/// triad only if the other two boxes can have it in the other two lines, one way round or the
/// other. That covers pointing, claiming, and what a placed digit does to its row and column.
#[inline(always)]
fn on_permutations<V: Vector>(triads: &Triads<V>, chute: usize, place: usize) -> Three<V> {
    let own = of_box(triads, chute, place);
    let next = of_box(triads, chute, if place == 2 { 0 } else { place + 1 });
    let last = of_box(triads, chute, if place == 0 { 2 } else { place - 1 });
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
