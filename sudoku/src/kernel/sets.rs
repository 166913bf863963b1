//! Questions about sets of digits, asked in every lane at once. A set has bit `d - 1` for digit `d`.

use super::vector::Vector;

/// A set for each triad of a box in one direction, or for each cell of a triad.
pub(super) type Three<V> = [V; 3];

/// The cells of a box, by row and then column.
pub(super) type Square<V> = [Three<V>; 3];

#[inline(always)]
pub(super) fn in_any<V: Vector>([a, b, c]: Three<V>) -> V {
    a.any_of(b, c)
}

/// The digits that are in two of the sets, or in all three.
#[inline(always)]
pub(super) fn in_several<V: Vector>([a, b, c]: Three<V>) -> V {
    a.majority(b, c)
}

#[inline(always)]
pub(super) fn in_all<V: Vector>([a, b, c]: Three<V>) -> V {
    a & b & c
}

#[inline(always)]
pub(super) fn by_rows<V: Vector>([a, b, c]: Square<V>) -> Three<V> {
    [in_any(a), in_any(b), in_any(c)]
}

#[inline(always)]
pub(super) fn by_columns<V: Vector>(cells: Square<V>) -> Three<V> {
    by_rows(flipped(cells))
}

/// The same cells, by column and then row.
#[inline(always)]
pub(super) fn flipped<V: Vector>([a, b, c]: Square<V>) -> Square<V> {
    [[a[0], b[0], c[0]], [a[1], b[1], c[1]], [a[2], b[2], c[2]]]
}

/// The first set, unless it is empty.
#[inline(always)]
pub(super) fn either<V: Vector>(first: V, second: V) -> V {
    V::select(first.is_zero(), second, first)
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
pub(super) fn if_single<V: Vector>(digits: V) -> V {
    let less_one = digits.less_one();
    (digits ^ less_one).saturating_sub(less_one)
}

/// The first set if it has three digits or more, and otherwise the second.
#[inline(always)]
pub(super) fn if_three_else<V: Vector>(first: V, second: V) -> V {
    let has_fewer = if V::COUNTS_AT_ONCE {
        first.count_ones().is_below(first.splat(3))
    } else {
        without_lowest(without_lowest(first)).is_zero()
    };
    V::select(has_fewer, second, first)
}

/// Taking 1 borrows from the lowest bit, and changes none above it.
#[inline(always)]
pub(super) fn without_lowest<V: Vector>(digits: V) -> V {
    digits & digits.less_one()
}
