//! Sandwich sums.

use crate::rules::digit_sets::support_case;
use crate::rules::{Clue, Exchange, Extent, Holds, Key, Kind};
use crate::{Cell, Digits};

pub(crate) static SANDWICH: Kind = Kind {
    name: "sandwich",
    noun: "sandwich",
    extent: Extent::Side,
    key: Key::new("sum", Holds::Number),
    exchange: Exchange::Outside("sandwichsum"),
    post: |clue, poster| {
        let sum = clue.amount();
        poster.narrowing(&clue.cells, move |cells| narrow(cells, sum));
    },
    demand: |clue| {
        format!("the digits between its lowest and its highest must add up to {}", clue.amount())
    },
    draw: |clue, puzzle| clue.numbered(puzzle, "sandwich", None),
};

/// Tries each two places for the crusts.
fn narrow(cells: &mut [Digits], sum: i64) {
    let size = cells.len();
    let crusts = Digits::between(1, 1) | Digits::between(size as i64, size as i64);
    let (mut kept, mut case) = (vec![Digits::NONE; size], cells.to_vec());
    for (a, b) in (0..size).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let side = |at| if at == a || at == b { cells[at] & crusts } else { cells[at] - crusts };
        if side(a) | side(b) == crusts && (0..size).all(|at| !side(at).is_empty()) {
            case.iter_mut().enumerate().for_each(|(at, digits)| *digits = side(at));
            support_case(&case, a + 1..b, sum, &mut kept);
        }
    }
    cells.copy_from_slice(&kept);
}

/// In a row or column, the cells between the lowest and the highest digit add up to `sum`.
pub fn sandwich(cells: impl IntoIterator<Item = Cell>, sum: u32) -> Clue {
    SANDWICH.clue(cells, sum)
}
