//! Questions about sets of digits, asked in every lane at once. A set has bit `d - 1` for digit `d`.

use fearless_simd::prelude::*;

/// A set for each triad of a box in one direction, or for each cell of a triad.
pub(super) type Three<S> = [<S as Simd>::u16s; 3];

#[inline(always)]
pub(super) fn in_any<S: Simd>([a, b, c]: Three<S>) -> S::u16s {
    a | b | c
}

/// The digits that are in two of the sets, or in all three.
#[inline(always)]
pub(super) fn in_several<S: Simd>([a, b, c]: Three<S>) -> S::u16s {
    a & b | (a | b) & c
}

#[inline(always)]
pub(super) fn in_all<S: Simd>([a, b, c]: Three<S>) -> S::u16s {
    a & b & c
}

/// The first set, unless it is empty.
#[inline(always)]
pub(super) fn either<S: Simd>(first: S::u16s, second: S::u16s) -> S::u16s {
    first.simd_eq(0).select(second, first)
}

/// The set if it has one digit, and otherwise nothing. The *smear* `x ^ (x - 1)` is the lowest bit
/// with all below it. Taking `x - 1` from it leaves that bit if it was alone, and if not goes below
/// zero, where a saturating subtraction stops.
///
/// ```text
///   x            001000    101000
///   x - 1        000111    100111
///   smear        001111    001111
///   difference   001000    000000
/// ```
#[inline(always)]
pub(super) fn if_single<S: Simd>(digits: S::u16s) -> S::u16s {
    let less_one = digits - 1;
    (digits ^ less_one).saturating_sub(less_one)
}

/// The first set if it has three digits or more, and otherwise the second.
#[inline(always)]
pub(super) fn if_three_else<S: Simd>(first: S::u16s, second: S::u16s) -> S::u16s {
    // Only AVX-512, with its 32 lanes, counts a word's bits in one instruction.
    if S::u16s::LEN == 32 {
        first.count_ones().simd_gt(2).select(first, second)
    } else {
        without_lowest::<S>(without_lowest::<S>(first)).simd_eq(0).select(second, first)
    }
}

/// Taking 1 borrows from the lowest bit, and changes none above it.
#[inline(always)]
pub(super) fn without_lowest<S: Simd>(digits: S::u16s) -> S::u16s {
    digits & (digits - 1)
}
