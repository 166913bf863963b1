//! Sandwich sums, of a row or column, and lunchboxes, which are those of any line.

use crate::rules::digit_sets::support_case;
use crate::rules::{Clue, Colour, Exchange, Extent, Figure, Holds, Key, Kind};
use crate::{Cell, Digits};

pub(crate) static SANDWICH: Kind = Kind {
    name: "sandwich",
    noun: "sandwich",
    extent: Extent::Side,
    keys: &[Key::new("sum", Holds::Number).such_as("5")],
    exchange: Exchange::Outside("sandwichsum"),
    post: |clue, poster| {
        let (sum, offset, size) = (clue.amount(), poster.offset(), poster.shape().size() as i64);
        poster.narrowing(&clue.cells, move |cells| narrow(cells, size, sum, offset));
    },
    demand: |clue| {
        format!("the digits between its lowest and its highest must add up to {}", clue.amount())
    },
    draw: |clue, puzzle| clue.numbered(puzzle, "sandwich", None),
};

pub(crate) static LUNCHBOX: Kind = Kind {
    name: "lunchbox",
    noun: "lunchbox",
    extent: Extent::Line,
    exchange: Exchange::Never,
    post: |clue, poster| {
        poster.distinct(&clue.cells);
        (SANDWICH.post)(clue, poster);
    },
    demand: |clue| format!("its digits must differ, and {}", (SANDWICH.demand)(clue)),
    draw: |clue, _| {
        let line = Figure::through(&clue.cells, 0.3, Colour(0xe0_c0_90));
        [vec![line], clue.caged(clue.amount().to_string(), "a cage with a line is a lunchbox")].concat()
    },
    ..SANDWICH
};

/// Tries each two digits for the crusts, and each two places for those.
fn narrow(cells: &mut [Digits], size: i64, sum: i64, offset: i64) {
    let length = cells.len();
    let (mut kept, mut case) = (vec![Digits::NONE; length], cells.to_vec());
    let spans = (1..=size).flat_map(|low| (low + length as i64 - 1..=size).map(move |high| (low, high)));
    for (low, high) in spans {
        let filling = Digits::between(low + 1, high - 1);
        let crusts = Digits::between(low, high) - filling;
        for (a, b) in (0..length).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let side = |at: usize| cells[at] & if at == a || at == b { crusts } else { filling };
            if side(a) | side(b) == crusts && (0..length).all(|at| !side(at).is_empty()) {
                case.iter_mut().enumerate().for_each(|(at, digits)| *digits = side(at));
                support_case(&case, a + 1..b, sum - offset * (b - a - 1) as i64, &mut kept);
            }
        }
    }
    cells.copy_from_slice(&kept);
}

/// The cells differ, and those between the lowest and the highest of them add up to `sum`.
pub fn lunchbox(cells: impl IntoIterator<Item = Cell>, sum: u32) -> Clue {
    LUNCHBOX.clue(cells, sum)
}

/// In a row or column, the cells between the lowest and the highest digit add up to `sum`.
pub fn sandwich(cells: impl IntoIterator<Item = Cell>, sum: u32) -> Clue {
    SANDWICH.clue(cells, sum)
}
