//! A list of the digits that some cells may hold together: a rule of your own, with no compiler.

use crate::Cell;
use crate::rules::{Clue, Colour, Exchange, Extent, Figure, Holds, Key, Kind, Value};

pub(crate) static ALLOWED: Kind = Kind {
    name: "allowed",
    noun: "custom rule",
    extent: Extent::Area,
    key: Key::new("digits", Holds::Tuples),
    exchange: Exchange::Never,
    post: |clue, poster| {
        let Value::Tuples(tuples) = &clue.value else { return };
        if let Some(tuple) = tuples.iter().find(|tuple| tuple.len() != clue.cells.len()) {
            return poster.refuse(format!(
                "{tuple:?} does not have a digit for each of the {} cells",
                clue.cells.len()
            ));
        }
        let values = |tuple: &Vec<u8>| tuple.iter().map(|&digit| i64::from(digit)).collect();
        let tuples: Vec<Vec<i64>> = tuples.iter().map(values).collect();
        poster.constraint(&clue.cells, move |vars| csp_core::table(vars, &tuples));
    },
    demand: |_| "its cells must match one of its lists of digits".into(),
    draw: |clue, _| {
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
    ALLOWED.clue(cells, Value::Tuples(tuples.into_iter().map(Into::into).collect()))
}
