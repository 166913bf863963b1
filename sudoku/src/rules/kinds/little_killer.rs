//! Little killer clues, which give the sum of a diagonal.

use crate::Cell;
use crate::rules::{Clue, Colour, Exchange, Extent, Figure, Holds, Key, Kind, Point};

pub(crate) static LITTLE_KILLER: Kind = Kind {
    name: "little-killer",
    noun: "little killer diagonal",
    extent: Extent::Diagonal,
    keys: &[Key::new("sum", Holds::Number)],
    exchange: Exchange::Outside("littlekillersum"),
    post: |clue, poster| poster.sum(clue.cells.iter().map(|&cell| (cell, 1)), clue.amount()),
    demand: |clue| format!("its digits must add up to {}", clue.amount()),
    draw: |clue, puzzle| {
        let (first, sum) = (Point::from(clue.cells[0]), clue.amount().to_string());
        let Some(at) = clue.outside(puzzle.shape()) else {
            let label = Figure::Text(first.moved(-0.3, -0.3), 0.24, sum);
            return vec![Figure::through(&clue.cells, 0.04, Colour::SLATE), label];
        };
        let [tail, tip] = [0.32, 0.62].map(|ahead| at.toward(first, ahead, 0.0));
        let shaft = Figure::Line(vec![tail, tip], 0.04, Colour::SLATE);
        vec![shaft, Figure::chevron(tip, at, 0.1), Figure::Text(at, 0.42, sum)]
    },
};

/// The cells of a diagonal, which may repeat, add up to `sum`. The clue stands before the first.
pub fn little_killer(cells: impl IntoIterator<Item = Cell>, sum: u32) -> Clue {
    LITTLE_KILLER.clue(cells, sum)
}
