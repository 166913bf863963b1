//! Entropic and modular lines, on which any three cells in a row hold one digit of each class.

use crate::Cell;
use crate::rules::{Clue, Colour, Exchange, Extent, Figure, Kind, Poster};

pub(crate) static ENTROPIC: Kind = Kind {
    name: "entropic",
    noun: "entropic line",
    extent: Extent::Line,
    key: None,
    exchange: Exchange::ScriptLines("entropicline", "Entropic Line"),
    post: |clue, poster| {
        // Low and high have equally many digits, as near to a third as can be.
        let size = poster.shape().size() as i64;
        let third = (size + 1) / 3;
        post(clue, poster, move |digit| i64::from(digit > third) + i64::from(digit > size - third));
    },
    demand: |_| "any three digits in a row on it must be a low, a middle and a high one".into(),
    draw: |clue, _| vec![Figure::through(&clue.cells, 0.18, Colour(0xff_96_5a))],
};

pub(crate) static MODULAR: Kind = Kind {
    name: "modular",
    noun: "modular line",
    exchange: Exchange::ScriptLines("modularline", "Modular Line"),
    post: |clue, poster| post(clue, poster, |digit| digit % 3),
    demand: |_| "any three digits in a row on it must differ modulo 3".into(),
    draw: |clue, _| vec![Figure::through(&clue.cells, 0.18, Colour(0x1a_a8_a0))],
    ..ENTROPIC
};

fn post(clue: &Clue, poster: &mut Poster, class: impl Fn(i64) -> i64 + Copy) {
    if clue.cells.len() >= 3 {
        let apart = |by: usize| clue.cells.iter().zip(&clue.cells[by..]).map(|(&a, &b)| [a, b]);
        poster.pairs(apart(1).chain(apart(2)), |a, b| class(a) != class(b));
        // This follows, but propagation would not see it.
        poster.pairs(apart(3), |a, b| class(a) == class(b));
    }
}

/// Any three cells in a row on the line hold a low, a middle and a high digit.
pub fn entropic(cells: impl IntoIterator<Item = Cell>) -> Clue {
    ENTROPIC.on(cells)
}

/// Any three cells in a row on the line differ modulo 3.
pub fn modular(cells: impl IntoIterator<Item = Cell>) -> Clue {
    MODULAR.on(cells)
}
