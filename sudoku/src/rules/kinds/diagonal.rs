//! The two long diagonals, as houses.

use crate::rules::{Clue, Colour, Exchange, Figure, Kind, Point};
use crate::{Cell, House, Shape};

pub(crate) static DIAGONAL_DOWN: Kind = Kind {
    name: "diagonal-down",
    noun: "diagonal rule",
    exchange: Exchange::Flags(&["diagonal-"]),
    post: |clue, poster| {
        let shape = poster.shape();
        houses(clue).for_each(|house| poster.house(house, cells(house, shape)));
    },
    demand: |_| "the digits on a marked diagonal must differ".into(),
    draw: |clue, puzzle| {
        let side = puzzle.shape().size() as f64;
        let line = |house| {
            let y = if house == House::DiagonalUp { side } else { 0.0 };
            let ends = vec![Point { x: 0.0, y }, Point { x: side, y: side - y }];
            Figure::Line(ends, 0.045, Colour(0x14_8c_e6))
        };
        houses(clue).map(line).collect()
    },
    ..Kind::WHOLE_GRID
};

pub(crate) static DIAGONAL_UP: Kind =
    Kind { name: "diagonal-up", exchange: Exchange::Flags(&["diagonal+"]), ..DIAGONAL_DOWN };

pub(crate) static DIAGONALS: Kind = Kind {
    name: "diagonals",
    exchange: Exchange::Flags(&["diagonal-", "diagonal+"]),
    ..DIAGONAL_DOWN
};

fn houses(clue: &Clue) -> impl Iterator<Item = House> {
    let down = (clue.kind.name != "diagonal-up").then_some(House::DiagonalDown);
    down.into_iter().chain((clue.kind.name != "diagonal-down").then_some(House::DiagonalUp))
}

fn cells(house: House, shape: Shape) -> Vec<Cell> {
    let column = |row| if house == House::DiagonalUp { shape.size() - 1 - row } else { row };
    (0..shape.size()).map(|row| Cell::new(row, column(row))).collect()
}

/// No repeats on the diagonal from r1c1.
pub fn diagonal_down() -> Clue {
    DIAGONAL_DOWN.on([])
}

/// No repeats on the diagonal from the bottom left.
pub fn diagonal_up() -> Clue {
    DIAGONAL_UP.on([])
}

/// No repeats on either diagonal.
pub fn diagonals() -> Clue {
    DIAGONALS.on([])
}
