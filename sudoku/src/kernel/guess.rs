//! Where to branch, chosen in every lane at once.
//!
//! A guess says that a box has a digit in one of its triads; the other branch, that it has not.
//! It is made on a digit that has just two ways to go in a chute, so that either branch settles it
//! there. Branching on chutes rather than cells is an idea of Tom Dillon's, from tdoku.
//!
//! A guess is good if it reaches into the chutes that cross its own. A box *passes it on* if no
//! line across the chute has the digit twice there: each branch then takes it from crossing triads.
//! A box *blocks* it if the digit is in just one line across: no branch tells that chute anything.
//!
//! ```text
//!   a digit's cells      passes on      neither       blocks
//!   in a box of a band     d . d         d . d         d . .
//!                          . d .         d . .         d . .
//!                          . . .         . . .         . . .
//! ```
//!
//! Each chute puts its best digit forward, and the one with the lowest score has the guess.

use super::board::{Triads, first_triad, of_box};
use super::sets::{Square, Three, either, flipped, in_all, in_any, in_several, without_lowest};
use super::vector::Vector;

/// A chute's score starts as the number of its open digits, with those that are wide open counted
/// twice, so that guesses build on each other. These are added for what its best digit lacks. They
/// come from a regression of the logarithm of a subtree's size, on hard puzzles.
const NO_BOX_PASSES_ON: u16 = 6;
const NO_SECOND_BOX_PASSES_ON: u16 = 6;
const A_BOX_BLOCKS: u16 = 4;

/// A guess for each lane. It means something only in a lane that is stuck.
pub(super) struct Guesses<V: Vector> {
    /// The digit, as a set. It is empty if every digit is settled in every chute.
    pub(super) digit: V,
    /// The first triad of the box.
    pub(super) first_triad: V,
    /// Which triad is to have the digit: 0 or 1.
    pub(super) line: V,
}

/// For each box of a chute, the digits that are *open*, in two of its triads or more, and those
/// that are *wide open*, in all three.
struct Openings<V: Vector> {
    open: Three<V>,
    wide: Three<V>,
}

/// A chute's best digits so far, and its score.
struct Shortlist<V> {
    digits: V,
    score: V,
}

/// `cells` are those of each box, in reading order.
#[inline(never)]
pub(super) fn choose<V: Vector>(triads: &Triads<V>, cells: &[Square<V>; 9]) -> Guesses<V> {
    triads[0].vectorize(
        #[inline(always)]
        || {
            let zero = triads[0].splat(0);
            let (mut best, mut start) = (Shortlist { digits: zero, score: !zero }, zero);
            let mut boxes = [[zero; 3]; 3];
            for place in 0..3 {
                let band = [cells[3 * place], cells[3 * place + 1], cells[3 * place + 2]];
                let band = [flipped(band[0]), flipped(band[1]), flipped(band[2])];
                let stack = [cells[place], cells[place + 3], cells[place + 6]];
                let (band, stack) = (shortlist(triads, place, band), shortlist(triads, 3 + place, stack));
                for (chute, list) in [(place, band), (3 + place, stack)] {
                    let is_better = list.score.is_below(best.score);
                    best.score = best.score.min(list.score);
                    best.digits = V::select(is_better, list.digits, best.digits);
                    start = V::select(is_better, zero.splat(first_triad(chute, 0) as u16), start);
                    let these = boxes_of(triads, chute);
                    for (kept, &new) in boxes.as_flattened_mut().iter_mut().zip(these.as_flattened()) {
                        *kept = V::select(is_better, new, *kept);
                    }
                }
            }
            in_chute(boxes, start, best.digits ^ without_lowest(best.digits))
        },
    )
}

/// `across` has the cells of the chute's boxes, by the lines that cross it.
#[inline(always)]
fn shortlist<V: Vector>(triads: &Triads<V>, chute: usize, across: Three<Square<V>>) -> Shortlist<V> {
    let Openings { open, wide } = Openings::<V>::of(boxes_of(triads, chute));
    let (mut passing, mut blocking) = (open, open);
    for (place, [a, b, c]) in across.into_iter().enumerate() {
        let crossing = if chute < 3 { 3 + place } else { place };
        passing[place] = open[place] & !in_any([in_several(a), in_several(b), in_several(c)]);
        blocking[place] = open[place] & !in_several(of_box(triads, crossing, chute % 3));
    }
    let (open, wide) = (in_any(open), in_any(wide));
    let mut list =
        Shortlist { digits: either(open & !wide, open), score: open.count_ones() + wide.count_ones() };
    list.prefer(in_any(passing) & !wide, NO_BOX_PASSES_ON);
    list.prefer(in_several(passing) & !wide, NO_SECOND_BOX_PASSES_ON);
    list.prefer(!in_any(blocking), A_BOX_BLOCKS);
    Shortlist { score: V::select(open.is_zero(), open.splat(u16::MAX), list.score), ..list }
}

impl<V: Vector> Shortlist<V> {
    /// Keeps the digits that are also in a set. If none is, it keeps all, and adds to the score.
    #[inline(always)]
    fn prefer(&mut self, digits: V, penalty: u16) {
        let kept = self.digits & digits;
        self.score = V::select(kept.is_zero(), self.score + kept.splat(penalty), self.score);
        self.digits = either(kept, self.digits);
    }
}

/// Picks the first box that has the digit in just two triads. If there is none, then at a fixed
/// point the digit is in all nine, and the first box will do. Short of one, a guess may be in vain,
/// but its two branches still share no solution and miss none.
#[inline(always)]
fn in_chute<V: Vector>(boxes: [Three<V>; 3], start: V, digit: V) -> Guesses<V> {
    let Openings { open, wide } = Openings::<V>::of(boxes);
    let (mut first_triad, mut first_line) = (start, boxes[0][0]);
    for place in (0..3).rev() {
        let is_unfit = (open[place] & !wide[place] & digit).is_zero();
        first_triad = V::select(is_unfit, first_triad, start + start.splat(3 * place as u16));
        first_line = V::select(is_unfit, first_line, boxes[place][0]);
    }
    Guesses { digit, first_triad, line: (digit & !first_line).min(digit.splat(1)) }
}

#[inline(always)]
fn boxes_of<V: Vector>(triads: &Triads<V>, chute: usize) -> [Three<V>; 3] {
    [of_box(triads, chute, 0), of_box(triads, chute, 1), of_box(triads, chute, 2)]
}

impl<V: Vector> Openings<V> {
    #[inline(always)]
    fn of([a, b, c]: [Three<V>; 3]) -> Self {
        Self {
            open: [in_several(a), in_several(b), in_several(c)],
            wide: [in_all(a), in_all(b), in_all(c)],
        }
    }
}
