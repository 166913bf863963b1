//! Answers as JSON: an object on each line, with its members in the order that they were added.

use std::io;

use csp_sudoku::logic::{Candidate, Rating, Step};
use csp_sudoku::{Cell, Digit, Digits, Grid, Symbols};
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

#[derive(Default)]
pub struct Object(Vec<(String, Box<RawValue>)>);

impl Object {
    pub fn status(status: &str) -> Self {
        Self::default().with("status", status)
    }

    pub fn with(mut self, key: impl ToString, value: impl Serialize) -> Self {
        let value = RawValue::from_string(text(&value)).expect("it was written as JSON");
        self.0.push((key.to_string(), value));
        self
    }

    pub fn with_step(self, step: &Step, symbols: Symbols) -> Self {
        let pairs = |candidates: &[Candidate]| -> Vec<_> {
            candidates
                .iter()
                .map(|(cell, digit)| (cell.to_string(), symbols.worth(*digit)))
                .collect()
        };
        let object = (self.with("strategy", step.strategy()))
            .with("place", pairs(step.placements()))
            .with("remove", pairs(step.removals()))
            .with("text", step.text())
            .with_rating(step.rating())
            .with("cells", cells(step.cells()));
        if step.continues() { object.with("continues", true) } else { object }
    }

    pub fn with_steps(self, steps: &[Step], symbols: Symbols) -> Self {
        self.with(
            "steps",
            Vec::from_iter(steps.iter().map(|step| Self::default().with_step(step, symbols))),
        )
    }

    pub fn with_rating(self, rating: Rating) -> Self {
        self.with("rating", f64::from(rating.tenths()) / 10.0)
    }

    pub fn line(&self) -> String {
        text(self) + "\n"
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// Rows of numbers. An empty cell is 0, or `null` where that is a digit.
pub fn rows(grid: &Grid, symbols: Symbols) -> Vec<Vec<Option<i64>>> {
    let empty = (symbols.offset() >= 0).then_some(0);
    let number = |&value: &u8| Digit::new(value).map(|digit| symbols.worth(digit)).or(empty);
    grid.values().chunks(grid.shape().size()).map(|row| row.iter().map(number).collect()).collect()
}

pub fn cells(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

pub fn digits(digits: Digits, symbols: Symbols) -> Vec<i64> {
    digits.iter().map(|digit| symbols.worth(digit)).collect()
}

fn text(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Spaced);
    value.serialize(&mut serializer).expect("every key is a string");
    String::from_utf8(bytes).expect("JSON is text")
}

/// One line, with a space after each comma and colon.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: io::Write + ?Sized>(
        &mut self,
        to: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        if is_first { Ok(()) } else { to.write_all(b", ") }
    }

    fn begin_object_key<W: io::Write + ?Sized>(
        &mut self,
        to: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.begin_array_value(to, is_first)
    }

    fn begin_object_value<W: io::Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        to.write_all(b": ")
    }
}
