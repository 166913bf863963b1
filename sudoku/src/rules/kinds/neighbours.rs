//! Rules for every two cells that are a certain move apart.

use std::collections::BTreeSet;

use crate::rules::{Clue, Exchange, Kind, Poster};
use crate::{Cell, Shape};

pub(crate) static ANTI_KNIGHT: Kind = Kind {
    name: "anti-knight",
    noun: "anti-knight rule",
    exchange: Exchange::Flags(&["antiknight"]),
    post: |_, poster| differ(poster, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
    demand: |_| "digits a knight's move apart must differ".into(),
    ..Kind::WHOLE_GRID
};

pub(crate) static ANTI_KING: Kind = Kind {
    name: "anti-king",
    noun: "anti-king rule",
    exchange: Exchange::Flags(&["antiking"]),
    post: |_, poster| differ(poster, &[(1, -1), (1, 1)]),
    demand: |_| "digits a king's move apart must differ".into(),
    ..Kind::WHOLE_GRID
};

pub(crate) static NON_CONSECUTIVE: Kind = Kind {
    name: "non-consecutive",
    noun: "non-consecutive rule",
    post: |_, poster| poster.pairs(apart(poster.shape(), ORTHOGONAL), |a, b| (a - b).abs() != 1),
    demand: |_| "neighbours may not differ by 1".into(),
    ..Kind::WHOLE_GRID
};

const ORTHOGONAL: &[(i32, i32)] = &[(0, 1), (1, 0)];

/// Each two cells that are one of these moves apart, in rows and columns.
fn apart(shape: Shape, moves: &[(i32, i32)]) -> impl Iterator<Item = [Cell; 2]> {
    let from = move |cell| moves.iter().filter_map(move |&by| Some([cell, shape.step(cell, by)?]));
    shape.cells().flat_map(from)
}

fn differ(poster: &mut Poster, moves: &[(i32, i32)]) {
    let shape = poster.shape();
    apart(shape, moves).filter(|&[a, b]| !shape.sees(a, b)).for_each(|pair| poster.distinct(&pair));
}

/// The orthogonal neighbours that have no clue of these kinds between them.
pub(super) fn unmarked(poster: &Poster, kinds: [&Kind; 2]) -> Vec<[Cell; 2]> {
    let marks = poster.clues().filter(|clue| kinds.contains(&clue.kind));
    let marked: BTreeSet<_> = marks.map(|clue| Cell::each_once(&clue.cells)).collect();
    apart(poster.shape(), ORTHOGONAL).filter(|pair| !marked.contains(&pair[..])).collect()
}

/// No equal digits a knight's move apart.
pub fn anti_knight() -> Clue {
    ANTI_KNIGHT.on([])
}

/// No equal digits a king's move apart.
pub fn anti_king() -> Clue {
    ANTI_KING.on([])
}

/// Orthogonal neighbours do not differ by 1.
pub fn non_consecutive() -> Clue {
    NON_CONSECUTIVE.on([])
}
