//! Where to branch, chosen in every lane at once.
//!
//! A guess says that a box has a digit in one of its triads; the other branch, that it has not.
//! It is made in the chute that is nearest to being settled, so that guesses build on each other,
//! and on a digit that has just two ways to go there, so that either branch settles it in the
//! whole chute. Branching on chutes rather than cells is an idea of Tom Dillon's, from tdoku.

use fearless_simd::prelude::*;

use super::board::{Triads, first_triad};
use super::sets::{Three, either, in_all, in_any, in_several, without_lowest};
use super::sweep::of_box;

/// A guess for each lane. It means something only in a lane that is stuck.
pub(super) struct Guesses<S: Simd> {
    /// The digit, as a set.
    pub(super) digit: S::u16s,
    /// The first triad of the box.
    pub(super) first_triad: S::u16s,
    /// Which triad is to have the digit: 0 or 1.
    pub(super) line: S::u16s,
}

/// For each box of a chute, the digits that are *open*, in two of its triads or more, and those
/// that are *wide open*, in all three.
struct Openings<S: Simd> {
    open: Three<S>,
    wide: Three<S>,
}

#[inline(never)]
pub(super) fn choose<S: Simd>(simd: S, triads: &Triads<S::u16s>) -> Guesses<S> {
    simd.vectorize(
        #[inline(always)]
        || {
            let zero = S::u16s::splat(simd, 0);
            let mut best = Guesses::<S> { digit: zero, first_triad: zero, line: zero };
            let (mut least, mut boxes) = (!zero, [[zero; 3]; 3]);
            for chute in 0..6 {
                let these = boxes_of::<S>(triads, chute);
                let Openings { open, wide } = Openings::<S>::of(these);
                let (open_anywhere, wide) = (in_any::<S>(open), in_any::<S>(wide));
                // Less one, a settled chute's score wraps round to be the worst.
                let score = open_anywhere.count_ones() + wide.count_ones() - 1;
                let is_better = score.simd_lt(least);
                least = least.min(score);

                // Placing a digit that is already in one line of the crossing chute says less.
                let two_ways = open_anywhere & !wide;
                let in_one_crossing = in_one_crossing::<S>(triads, chute, open);
                let digits = either::<S>(two_ways & !in_one_crossing, two_ways);
                best.digit = is_better.select(either::<S>(digits, open_anywhere), best.digit);
                best.first_triad = is_better.select(zero + first_triad(chute, 0) as u16, best.first_triad);
                for (kept, &new) in boxes.as_flattened_mut().iter_mut().zip(these.as_flattened()) {
                    *kept = is_better.select(new, *kept);
                }
            }
            in_chute::<S>(boxes, best.first_triad, best.digit ^ without_lowest::<S>(best.digit))
        },
    )
}

/// Picks the first box that has the digit in just two triads. If there is none, the digit is in
/// all nine, and the first box will do.
#[inline(always)]
fn in_chute<S: Simd>(boxes: [Three<S>; 3], start: S::u16s, digit: S::u16s) -> Guesses<S> {
    let Openings { open, wide } = Openings::<S>::of(boxes);
    let (mut first_triad, mut first_line) = (start, boxes[0][0]);
    for place in (0..3).rev() {
        let is_unfit = (open[place] & !wide[place] & digit).simd_eq(0);
        first_triad = is_unfit.select(first_triad, start + 3 * place as u16);
        first_line = is_unfit.select(first_line, boxes[place][0]);
    }
    Guesses { digit, first_triad, line: (digit & !first_line).min(1) }
}

/// The digits that are open in some box of a chute, and settled in the chute that crosses it there.
#[inline(always)]
fn in_one_crossing<S: Simd>(triads: &Triads<S::u16s>, chute: usize, open: Three<S>) -> S::u16s {
    let mut settled = open;
    for (place, digits) in settled.iter_mut().enumerate() {
        let crossing = if chute < 3 { 3 + place } else { place };
        *digits &= !in_several::<S>(of_box::<S>(triads, crossing, chute % 3));
    }
    in_any::<S>(settled)
}

#[inline(always)]
fn boxes_of<S: Simd>(triads: &Triads<S::u16s>, chute: usize) -> [Three<S>; 3] {
    [of_box::<S>(triads, chute, 0), of_box::<S>(triads, chute, 1), of_box::<S>(triads, chute, 2)]
}

impl<S: Simd> Openings<S> {
    #[inline(always)]
    fn of([a, b, c]: [Three<S>; 3]) -> Self {
        Self {
            open: [in_several::<S>(a), in_several::<S>(b), in_several::<S>(c)],
            wide: [in_all::<S>(a), in_all::<S>(b), in_all::<S>(c)],
        }
    }
}
