//! A whole worksheet as text that can follow the `#` of an address.
//!
//! It is the puzzle's TOML and the little that TOML does not hold, in a JSON object, compressed as
//! other programs' links are. What is too long for that is only escaped.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::Worksheet;
use crate::formats::compressed::{compress, damaged, decompress, unescaped};
use crate::{Digits, Grid, Puzzle, ReadError, ReadOptions, Reader, Symbols, Unread};

const COMPRESSED: &str = "s1.";
const ESCAPED: &str = "t1.";

/// An address has each by its place here.
const UNREAD: [Unread; 4] =
    [Unread::WrittenRules, Unread::Colours, Unread::Picture, Unread::Solution];

/// And these, with the same in small letters after them. A grid alone may not show which it has.
fn symbols() -> impl Iterator<Item = Symbols> {
    let all = [
        Symbols::DIGITS,
        Symbols::HEX,
        Symbols::LETTERS,
        Symbols::NUMBERS,
        Symbols::NUMBERS_FROM_ZERO,
    ];
    all.into_iter().chain(all.map(Symbols::lowercase))
}

/// A list with an item for each cell is left out if they are all 0.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Stored {
    toml: String,
    #[serde(skip_serializing_if = "is_blank")]
    entered: Vec<u8>,
    /// A bit for each digit, from the lowest.
    #[serde(skip_serializing_if = "is_blank")]
    marks: Vec<u64>,
    #[serde(skip_serializing_if = "is_blank")]
    solution: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unread: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<usize>,
}

fn is_blank<T: Default + PartialEq>(items: &[T]) -> bool {
    items.iter().all(|item| *item == T::default())
}

impl Worksheet {
    /// All of it, in characters that need no escaping after the `#` of an address.
    pub fn to_address(&self) -> String {
        let place = |unread| UNREAD.iter().position(|known| known == unread);
        let own = self.puzzle.symbols();
        let is_usual = own == Symbols::DIGITS && self.puzzle.shape().size() <= 9;
        let stored = Stored {
            symbols: symbols().position(|known| known == own).filter(|_| !is_usual),
            toml: self.to_toml(),
            entered: self.entered.values().to_vec(),
            marks: self.marks.iter().map(|digits| digits.0).collect(),
            solution: self.puzzle.stored_solution().map_or(&[][..], Grid::values).to_vec(),
            unread: self.puzzle.unread().iter().filter_map(place).collect(),
        };
        let json = serde_json::to_string(&stored).expect("it has only text and numbers");
        match compress(&json) {
            Some(data) => COMPRESSED.to_owned() + &data.trim_end_matches('=').replace('/', "-"),
            None => format!("{ESCAPED}{}", utf8_percent_encode(&json, NON_ALPHANUMERIC)),
        }
    }

    /// Whether some text is meant as an address: alone, or after the `#` of a link.
    pub fn is_address(text: &str) -> bool {
        [COMPRESSED, ESCAPED].iter().any(|marker| fragment(text).starts_with(marker))
    }

    /// Reads what [`to_address`](Self::to_address) wrote, or a link that ends with it.
    pub fn from_address(text: &str) -> Result<Self, ReadError> {
        let json = match fragment(text).split_at_checked(COMPRESSED.len()) {
            Some((COMPRESSED, data)) => decompress(data)?,
            Some((ESCAPED, data)) => unescaped(data),
            _ => return Err(damaged()),
        };
        let stored: Stored = serde_json::from_str(&json).map_err(|_| damaged())?;
        let puzzle = Reader::of_utf8(stored.toml.as_bytes(), ReadOptions::default()).next();
        stored.restore(puzzle.ok_or_else(damaged)??).ok_or_else(damaged)
    }
}

fn fragment(text: &str) -> &str {
    let text = text.trim();
    text.split_once('#').filter(|(link, _)| !link.contains('\n')).map_or(text, |(_, rest)| rest)
}

impl Stored {
    fn restore(&self, mut puzzle: Puzzle) -> Option<Worksheet> {
        let shape = puzzle.shape();
        let grid = |values: &[u8]| match values {
            [] => Some(Grid::empty(shape)),
            _ => Grid::from_values(shape, values),
        };
        if let Some(place) = self.symbols {
            puzzle = puzzle.with_symbols(symbols().nth(place)?);
        }
        let unread = self.unread.iter().map(|&place| UNREAD.get(place).copied());
        let solution = Some(grid(&self.solution)?).filter(|_| !self.solution.is_empty());
        puzzle.annotate(unread.collect::<Option<_>>()?, solution);
        let entered = grid(&self.entered)?;
        let mut marks: Vec<_> = self.marks.iter().map(|&it| Digits(it) & shape.digits()).collect();
        marks.resize(shape.cell_count(), Digits::NONE);
        let is_apart = puzzle.entered().is_empty()
            && entered.filled().all(|(cell, _)| puzzle.givens().get(cell).is_none());
        is_apart.then_some(Worksheet { puzzle, entered, marks })
    }
}
