//! Kropki dots, and the rules that say that none is missing.

use csp_core::LeanSort;

use super::neighbours::unmarked;
use crate::Cell;
use crate::rules::{Clue, Exchange, Extent, Figure, Holds, Key, Kind, Point, Poster};

pub(crate) static WHITE_DOT: Kind = Kind {
    name: "white-dot",
    noun: "white dot",
    extent: Extent::Pair,
    keys: &[Key::new("difference", Holds::NumberOr(1))],
    exchange: Exchange::Cells("difference"),
    post: |clue, poster| {
        poster.pair(clue.cells[0], clue.cells[1], |a, b| (a - b).abs() == clue.amount())
    },
    demand: |clue| format!("its digits must differ by {}", clue.amount()),
    draw: |clue, _| draw(clue, Figure::WhiteDot),
};

pub(crate) static BLACK_DOT: Kind = Kind {
    name: "black-dot",
    noun: "black dot",
    extent: Extent::Pair,
    keys: &[Key::new("ratio", Holds::NumberOr(2))],
    exchange: Exchange::Cells("ratio"),
    post: |clue, poster| {
        poster.pair(clue.cells[0], clue.cells[1], |a, b| are_in_ratio(a, b, clue.amount()))
    },
    demand: |clue| match clue.amount() {
        2 => "one of its digits must be double the other".into(),
        ratio => format!("one of its digits must be {ratio} times the other"),
    },
    draw: |clue, _| draw(clue, Figure::BlackDot),
};

pub(crate) static STRICT_KROPKI: Kind = Kind {
    name: "strict-kropki",
    noun: "strict kropki rule",
    post: |_, poster| {
        poster.pairs(undotted(poster), |a, b| (a - b).abs() != 1 && !are_in_ratio(a, b, 2));
    },
    demand: |_| "neighbours with no dot may be neither consecutive nor double".into(),
    ..Kind::WHOLE_GRID
};

pub(crate) static STRICT_WHITE_DOTS: Kind = Kind {
    name: "strict-white-dots",
    noun: "strict white dot rule",
    exchange: Exchange::Flags(&["nonconsecutive"]),
    post: |_, poster| poster.pairs(undotted(poster), |a, b| (a - b).abs() != 1),
    demand: |_| "neighbours with no dot may not be consecutive".into(),
    ..Kind::WHOLE_GRID
};

pub(crate) static STRICT_BLACK_DOTS: Kind = Kind {
    name: "strict-black-dots",
    noun: "strict black dot rule",
    post: |_, poster| {
        let ratios = ratios(poster.clues());
        poster
            .pairs(undotted(poster), |a, b| !ratios.iter().any(|&ratio| are_in_ratio(a, b, ratio)));
    },
    demand: |_| "neighbours with no dot may not be in the ratio of a black dot".into(),
    ..Kind::WHOLE_GRID
};

/// The ratios that a puzzle's black dots have, or 2 if it has none.
pub(crate) fn ratios<'a>(clues: impl Iterator<Item = &'a Clue>) -> Vec<i64> {
    let mut ratios: Vec<_> =
        clues.filter(|clue| clue.kind == &BLACK_DOT).map(Clue::amount).collect();
    ratios.sort_lean();
    ratios.dedup();
    if ratios.is_empty() { vec![2] } else { ratios }
}

pub(crate) fn are_in_ratio(a: i64, b: i64, ratio: i64) -> bool {
    a == ratio * b || b == ratio * a
}

fn undotted(poster: &Poster) -> Vec<[Cell; 2]> {
    unmarked(poster, [&WHITE_DOT, &BLACK_DOT])
}

fn draw(clue: &Clue, dot: fn(Point, f64, String) -> Figure) -> Vec<Figure> {
    let label = clue.unusual_number().map(|number| number.to_string());
    let radius = if label.is_some() { 0.16 } else { 0.12 };
    dot(Point::amid(&clue.cells), radius, label.unwrap_or_default()).joining(&clue.cells)
}

/// Two cells differ by 1.
pub fn white_dot(a: Cell, b: Cell) -> Clue {
    WHITE_DOT.on([a, b])
}

/// One of two cells is double the other.
pub fn black_dot(a: Cell, b: Cell) -> Clue {
    BLACK_DOT.on([a, b])
}

/// A white dot with a number: two cells differ by that much.
pub fn difference(a: Cell, b: Cell, difference: u32) -> Clue {
    WHITE_DOT.clue([a, b], difference)
}

/// A black dot with a number: one of two cells is that many times the other.
pub fn ratio(a: Cell, b: Cell, ratio: u32) -> Clue {
    BLACK_DOT.clue([a, b], ratio)
}

/// Orthogonal neighbours with no dot neither differ by 1 nor are one double the other.
pub fn strict_kropki() -> Clue {
    STRICT_KROPKI.on([])
}

/// Orthogonal neighbours with no dot do not differ by 1.
pub fn strict_white_dots() -> Clue {
    STRICT_WHITE_DOTS.on([])
}

/// Orthogonal neighbours with no dot are not in the ratio of any black dot: 2 if there is none.
pub fn strict_black_dots() -> Clue {
    STRICT_BLACK_DOTS.on([])
}
