//! Quadruples: digits in a circle, which the four cells around it hold.

use std::cmp::Ordering;

use crate::english::join;
use crate::rules::{Clue, Exchange, Extent, Figure, Holds, Key, Kind, Point, Value};
use crate::{Cell, Digit, Digits};

pub(crate) static QUAD: Kind = Kind {
    name: "quad",
    noun: "quad",
    extent: Extent::Area,
    key: Key::new("digits", Holds::Digits),
    exchange: Exchange::Special,
    post: |clue, poster| {
        let fits = |digit: &Digit| poster.shape().digits().contains(*digit);
        match digits(clue)
            .iter()
            .map(|&value| Digit::new(value).filter(fits))
            .collect::<Option<Vec<_>>>()
        {
            Some(digits) => poster.narrowing(&clue.cells, move |cells| narrow(cells, &digits)),
            None => poster.refuse("this quad has a digit that the grid does not"),
        }
    },
    demand: |clue| format!("its cells must hold {}", join(digits(clue), "and")),
    draw: |clue, _| {
        let row = |digits: &[u8]| digits.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        let label = digits(clue).chunks(2).map(row).collect::<Vec<_>>().join("\n");
        vec![Figure::WhiteDot(Point::amid(&clue.cells), 0.27, label)]
    },
};

pub(crate) fn digits(quad: &Clue) -> &[u8] {
    if let Value::Digits(digits) = &quad.value { digits } else { &[] }
}

fn narrow(cells: &mut [Digits], listed: &[Digit]) {
    let all: Digits = listed.iter().copied().collect();
    let count = |digits: Digits| listed.iter().filter(|&&digit| digits.contains(digit)).count();
    // Some listed digits need as many cells as they are, and take all if there is none to spare.
    for wanted in all.iter().map(Digits::from).chain([all]) {
        let is_able = |digits: &Digits| !(*digits & wanted).is_empty();
        match cells.iter().filter(|digits| is_able(digits)).count().cmp(&count(wanted)) {
            Ordering::Less => return cells.fill(Digits::NONE),
            Ordering::Equal => cells
                .iter_mut()
                .filter(|digits| is_able(digits))
                .for_each(|digits| *digits &= wanted),
            Ordering::Greater => {}
        }
    }
}

/// The cells hold each of the digits, as often as it is listed.
pub fn quad(cells: impl IntoIterator<Item = Cell>, digits: impl IntoIterator<Item = u8>) -> Clue {
    QUAD.clue(cells, Value::Digits(digits.into_iter().collect()))
}
