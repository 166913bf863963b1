//! A few sets whose union is small: the shape of naked and hidden subsets, fish and almost locked
//! sets alike.

use smallvec::SmallVec;

use crate::Digits;
use crate::logic::Marks;
use crate::logic::board::Unit;

/// Offers `found` every choice of `size` of the non-empty `sets` whose union has at most `span`
/// members, until it returns something. It gets the chosen indices as bits, and the union.
#[inline]
pub fn find_subset<T>(
    sets: impl IntoIterator<Item = u64>,
    size: usize,
    span: usize,
    mut found: impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    let mut usable = SmallVec::<[(u64, u64); 16]>::new();
    for (index, set) in sets.into_iter().enumerate() {
        if set != 0 && set.count_ones() as usize <= span {
            usable.push((1 << index, set));
        }
    }
    extend(&usable, size, span, (0, 0), &mut found)
}

/// The same for the candidates of a unit's cells, leaving out those at the positions `except`.
#[inline]
pub fn cell_subset<T>(
    marks: &Marks,
    (unit, except): (&Unit, u64),
    size: usize,
    span: usize,
    mut found: impl FnMut(u64, Digits) -> Option<T>,
) -> Option<T> {
    let candidates = |(n, &cell)| if except >> n & 1 == 0 { marks.candidates(cell).0 } else { 0 };
    let sets = unit.cells.iter().enumerate().map(candidates);
    find_subset(sets, size, span, |positions, digits| found(positions, Digits(digits)))
}

fn extend<T>(
    sets: &[(u64, u64)],
    wanted: usize,
    span: usize,
    (chosen, union): (u64, u64),
    found: &mut impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    for first in 0..(sets.len() + 1).saturating_sub(wanted) {
        let (chosen, union) = (chosen | sets[first].0, union | sets[first].1);
        if union.count_ones() as usize <= span {
            let result = match wanted {
                1 => found(chosen, union),
                _ => extend(&sets[first + 1..], wanted - 1, span, (chosen, union), found),
            };
            if result.is_some() {
                return result;
            }
        }
    }
    None
}
