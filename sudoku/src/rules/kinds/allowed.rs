//! A list of the digits that some cells may hold together: a rule of your own, with no compiler.

use crate::Cell;
use crate::english::join;
use crate::rules::{Clue, Colour, Exchange, Extent, Figure, Holds, Key, Kind, Point, Value};

pub(crate) static ALLOWED: Kind = Kind {
    name: "allowed",
    noun: "custom rule",
    extent: Extent::Area,
    keys: &[Key::new("digits", Holds::Tuples).such_as("1 2 3 4; 4 3 2 1")],
    exchange: Exchange::Never,
    post: |clue, poster| {
        let (tuples, offset) = (clue.tuples(), poster.offset());
        if let Some(tuple) = tuples.iter().find(|tuple| tuple.len() != clue.cells.len()) {
            return poster.refuse(format!(
                "{tuple:?} does not have a digit for each of the {} cells",
                clue.cells.len()
            ));
        }
        let values = |tuple: &Vec<u8>| tuple.iter().map(|&digit| i64::from(digit) - offset).collect();
        let tuples: Vec<Vec<i64>> = tuples.iter().map(values).collect();
        poster.constraint(&clue.cells, move |vars| csp_core::table(vars, &tuples));
    },
    demand: |clue| match clue.cells[..] {
        [cell] if !clue.tuples().is_empty() => format!("{cell} must be {}", join(clue.tuples().concat(), "or")),
        _ => "its cells must match one of its lists of digits".into(),
    },
    draw: |clue, _| {
        if let [cell] = clue.cells[..] {
            let digits: Vec<_> = clue.tuples().concat().iter().map(u8::to_string).collect();
            return vec![Figure::Text(Point::from(cell).moved(0.0, 0.28), 0.2, digits.join("/"))];
        }
        let colour = Colour(0xb0_7c_48);
        let discs = clue.cells.iter().map(|&cell| Figure::Disc(cell.into(), 0.14, colour));
        discs.chain([Figure::through(&clue.cells, 0.06, colour)]).collect()
    },
};

/// The cells match one of the tuples.
pub fn allowed(
    cells: impl IntoIterator<Item = Cell>,
    tuples: impl IntoIterator<Item: Into<Vec<u8>>>,
) -> Clue {
    ALLOWED.clue(cells, Value::tuples(tuples))
}
