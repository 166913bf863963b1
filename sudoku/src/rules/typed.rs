//! A clue's values as a person types them into a form: `12`, `1 2 3`, `1 2; 3 4`, `r1c1-r1c4`.
//! TOML's commas and brackets do as well.

use super::{Clue, Holds, Value};
use crate::{Cell, InvalidValue, Puzzle};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || ",;[]".contains(it)).filter(|word| !word.is_empty())
}

fn lists(text: &str) -> impl Iterator<Item = &str> {
    text.split([';', ']', '\n', '"']).filter(|list| words(list).next().is_some())
}

fn integers(text: &str) -> Option<Vec<i64>> {
    words(text).map(|word| word.replace('−', "-").parse().ok()).collect()
}

/// Where no digit has two figures, they need no spaces.
fn digits(text: &str, puzzle: &Puzzle) -> Option<Vec<u8>> {
    let values = match puzzle.values().end() {
        ..=9 => words(text).flat_map(str::chars).map(|it| it.to_digit(10).map(i64::from)).collect(),
        _ => integers(text),
    };
    values?.into_iter().map(|value| puzzle.digit(value).map(|_| value as u8)).collect()
}

fn cells(text: &str, puzzle: &Puzzle) -> Option<Vec<Cell>> {
    let cells = Cell::list(&text.replace(['[', '"'], " ")).ok()?;
    cells.iter().all(|&cell| puzzle.shape().contains(cell)).then_some(cells)
}

fn spaced(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn listed(lists: &[Vec<impl ToString>]) -> String {
    lists.iter().map(|list| spaced(list)).collect::<Vec<_>>().join("; ")
}

impl Holds {
    pub(super) fn read(self, text: &str, puzzle: &Puzzle) -> Result<Value, InvalidValue> {
        let (low, high) = puzzle.values().into_inner();
        let only = || integers(text).filter(|all| all.len() == 1).map(|all| all[0]);
        let (value, wanted) = match self {
            Self::Number | Self::NumberOr(_) => (
                only().and_then(|it| it.try_into().ok()).map(Value::Number),
                "a whole number from 0".into(),
            ),
            Self::Integer => (only().map(Value::Integer), "a whole number".into()),
            Self::Integers => (integers(text).map(Value::Integers), "a list of numbers".into()),
            Self::Rows => (
                lists(text).map(integers).collect::<Option<_>>().map(Value::Rows),
                "lists of numbers".into(),
            ),
            Self::Digits => (
                digits(text, puzzle).map(Value::Digits),
                format!("a list of digits from {low} to {high}"),
            ),
            Self::Tuples => (
                lists(text).map(|it| digits(it, puzzle)).collect::<Option<_>>().map(Value::Tuples),
                format!("lists of digits from {low} to {high}"),
            ),
            Self::Cells => (cells(text, puzzle).map(Value::Cells), "cells of the grid".into()),
            Self::Groups => (
                lists(text).map(|it| cells(it, puzzle)).collect::<Option<_>>().map(Value::Groups),
                "lists of cells of the grid".into(),
            ),
            Self::Text => (Some(Value::Text(text.into())), String::new()),
        };
        value.ok_or_else(|| InvalidValue(format!("{text:?} is not {wanted}")))
    }
}

impl Clue {
    /// The name of each value that it has, and the text that [`RuleKind::clue`](super::RuleKind::clue)
    /// would read as that value.
    pub fn typed_values(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.kind.keys.iter().zip(&self.values).filter_map(|(key, value)| {
            let text = match value {
                Value::None | Value::Clue(_) => return None,
                Value::Number(number) => number.to_string(),
                Value::Integer(number) => number.to_string(),
                Value::Integers(numbers) => spaced(numbers),
                Value::Rows(rows) => listed(rows),
                Value::Digits(digits) => spaced(digits),
                Value::Tuples(tuples) => listed(tuples),
                Value::Cells(cells) => spaced(cells),
                Value::Groups(groups) => listed(groups),
                Value::Text(text) => text.clone(),
            };
            Some((key.name, text))
        })
    }
}
