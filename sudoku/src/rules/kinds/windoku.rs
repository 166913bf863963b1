//! Windoku.

use crate::rules::{Clue, Colour, Exchange, Figure, Kind};
use crate::{Cell, House};

/// Two windows fill two thirds of three rows, so the rest of those rows is a house too; likewise
/// for columns, and then for the nine cells that are left.
const BANDS: [[usize; 3]; 3] = [[1, 2, 3], [5, 6, 7], [0, 4, 8]];

pub(crate) static WINDOKU: Kind = Kind {
    name: "windoku",
    noun: "windoku rule",
    exchange: Exchange::Special,
    post: |_, poster| {
        if poster.shape().size() != 9 {
            return poster.refuse("windoku needs a 9x9 grid");
        }
        windows().for_each(|cells| poster.house(House::Window(0), cells));
        for (rows, columns) in [(0, 2), (1, 2), (2, 0), (2, 1), (2, 2)] {
            poster.house(House::HiddenWindow(0), crossing(rows, columns));
        }
    },
    demand: |_| "the digits in a window must differ".into(),
    draw: |_, _| windows().flatten().map(|cell| Figure::Shade(cell, Colour::GREY)).collect(),
    ..Kind::WHOLE_GRID
};

pub(crate) fn windows() -> impl Iterator<Item = Vec<Cell>> {
    (0..4).map(|window| crossing(window / 2, window % 2))
}

fn crossing(rows: usize, columns: usize) -> Vec<Cell> {
    BANDS[rows]
        .iter()
        .flat_map(|&row| BANDS[columns].map(|column| Cell::new(row, column)))
        .collect()
}

/// No repeats in the four extra windows of a 9x9.
pub fn windoku() -> Clue {
    WINDOKU.on([])
}
