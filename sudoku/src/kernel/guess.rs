//! Where to branch, chosen in every lane at once.
//!
//! A guess says that a box has a digit in one of its triads; the other branch, that it has not.
//! It is made in the chute that is nearest to being settled, so that guesses build on each other,
//! and on a digit that has just two ways to go there, so that either branch settles it in the
//! whole chute. Branching on chutes rather than cells is an idea of Tom Dillon's, from tdoku.

use super::board::{Triads, first_triad};
use super::sets::{Three, either, in_all, in_any, in_several, without_lowest};
use super::sweep::of_box;
use super::vector::Vector;

/// A guess for each lane. It means something only in a lane that is stuck.
pub(super) struct Guesses<V: Vector> {
    /// The digit, as a set.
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

#[inline(never)]
pub(super) fn choose<V: Vector>(triads: &Triads<V>) -> Guesses<V> {
    triads[0].vectorize(
        #[inline(always)]
        || {
            let zero = triads[0].splat(0);
            let mut best = Guesses { digit: zero, first_triad: zero, line: zero };
            let (mut least, mut boxes) = (!zero, [[zero; 3]; 3]);
            for chute in 0..6 {
                let these = boxes_of(triads, chute);
                let Openings { open, wide } = Openings::<V>::of(these);
                let (open_anywhere, wide) = (in_any(open), in_any(wide));
                // Less one, a settled chute's score wraps round to be the worst.
                let score = (open_anywhere.count_ones() + wide.count_ones()).less_one();
                let is_no_better = least.min(score).equals(least);
                least = least.min(score);

                // Placing a digit that is already in one line of the crossing chute says less.
                let two_ways = open_anywhere & !wide;
                let in_one_crossing = in_one_crossing(triads, chute, open);
                let digits = either(two_ways & !in_one_crossing, two_ways);
                best.digit = V::select(is_no_better, best.digit, either(digits, open_anywhere));
                let start = zero.splat(first_triad(chute, 0) as u16);
                best.first_triad = V::select(is_no_better, best.first_triad, start);
                for (kept, &new) in boxes.as_flattened_mut().iter_mut().zip(these.as_flattened()) {
                    *kept = V::select(is_no_better, *kept, new);
                }
            }
            in_chute(boxes, best.first_triad, best.digit ^ without_lowest(best.digit))
        },
    )
}

/// Picks the first box that has the digit in just two triads. If there is none, the digit is in
/// all nine, and the first box will do.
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

/// The digits that are open in some box of a chute, and settled in the chute that crosses it there.
#[inline(always)]
fn in_one_crossing<V: Vector>(triads: &Triads<V>, chute: usize, open: Three<V>) -> V {
    let mut settled = open;
    for (place, digits) in settled.iter_mut().enumerate() {
        let crossing = if chute < 3 { 3 + place } else { place };
        *digits = *digits & !in_several(of_box(triads, crossing, chute % 3));
    }
    in_any(settled)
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
