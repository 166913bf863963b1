//! A puzzle: reading, writing and drawing it.

use std::sync::mpsc::channel;

use csp_sudoku::{Digit, Notation, ReadOptions, Reader, Ruling, Symbols};
use pyo3::prelude::*;

use super::answers;
use crate::arguments::{self, invalid, unreadable, worded};

/// More clues than this that look mistyped were most likely meant so.
const SLIPS_SHOWN: usize = 5;

#[pyclass(frozen, module = "csp_core._native.sudoku")]
pub struct Options(pub ReadOptions);

#[pymethods]
impl Options {
    #[new]
    fn new(
        shape: Option<&str>,
        rules: &str,
        symbols: Option<&str>,
        encoding: Option<&str>,
        ignore_drawings: bool,
        rules_as_read: bool,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.shape = shape.map(str::parse).transpose().map_err(invalid)?;
        options.rules = rules.parse().map_err(invalid)?;
        options.symbols = match symbols {
            None => None,
            Some("digits") => Some(Symbols::DIGITS),
            Some("hex") => Some(Symbols::HEX),
            Some("letters") => Some(Symbols::LETTERS),
            Some("numbers") => Some(Symbols::NUMBERS),
            Some(_) => return Err(invalid("symbols is digits, hex, letters or numbers")),
        };
        options.encoding = arguments::encoding(encoding)?;
        (options.ignore_drawings, options.rules_as_read) = (ignore_drawings, rules_as_read);
        Ok(Self(options))
    }
}

#[pyclass(frozen, eq, module = "csp_core._native.sudoku")]
#[derive(PartialEq)]
pub struct Puzzle(pub csp_sudoku::Puzzle);

#[pymethods]
impl Puzzle {
    fn size(&self) -> usize {
        self.0.shape().size()
    }

    fn title(&self) -> Option<&str> {
        self.0.heading().title.as_deref()
    }

    fn is_variant(&self) -> bool {
        self.0.is_variant()
    }

    fn rules(&self) -> Vec<String> {
        self.0.rules().map(|rule| rule.name()).collect()
    }

    fn givens(&self) -> String {
        answers::grid(self.0.givens(), self.0.symbols()).to_string()
    }

    /// `None` if the form would lose anything.
    fn write(&self, form: &str) -> PyResult<Option<String>> {
        let (puzzle, heading) = (&self.0, self.0.heading());
        Ok(match form {
            "line" => puzzle.write(Notation::Line),
            "grid" => puzzle.write(Notation::Grid(Ruling::Ascii)),
            "json" => puzzle.write(Notation::Json),
            "toml" => puzzle.write(Notation::Toml).map(|text| heading.to_toml() + &text),
            "link" => Some(puzzle.to_link(heading).map_err(invalid)?),
            "svg" => Some(puzzle.to_svg()),
            _ => return Err(invalid("the forms are line, grid, json, toml, link and svg")),
        })
    }

    /// Its picture, with these digits around the givens in place of any work.
    fn draw(&self, digits: Vec<Option<i64>>) -> String {
        let (givens, shape) = (self.0.givens(), self.0.shape());
        let mut filled = self.0.with_givens(givens.clone());
        let digit = |worth| {
            shape.digits().iter().find(|&it: &Digit| Some(self.0.symbols().worth(it)) == worth)
        };
        for (cell, worth) in shape.cells().zip(digits) {
            if let (None, Some(digit)) = (givens.get(cell), digit(worth)) {
                filled.enter(cell, digit);
            }
        }
        filled.to_svg()
    }
}

#[pyfunction]
pub fn is_puzzle_text(text: &str) -> bool {
    csp_sudoku::is_puzzle_text(text)
}

/// The first `most` puzzles of some bytes, and warnings about them. A grid does not say that its
/// digits are such as 0 to 8, so its `original` does.
#[pyfunction]
pub fn read(
    py: Python,
    bytes: &[u8],
    name: &str,
    options: &Options,
    most: usize,
    original: Option<&Puzzle>,
) -> PyResult<(Vec<Puzzle>, Vec<String>)> {
    let (mut options, (sender, slips)) = (options.0, channel());
    let own = original.map(|it| it.0.symbols()).filter(|symbols| symbols.offset() != 0);
    options.symbols = options.symbols.or(own);
    let reader =
        Reader::with_options(bytes, options).on_slip(move |slip| _ = sender.send(slip.clone()));
    let mut puzzles = Vec::new();
    for entry in reader.take(most) {
        py.check_signals()?;
        puzzles.push(Puzzle(entry.map_err(|error| unreadable(&[error.in_file(name)]))?));
    }
    let slips = slips.try_iter().take(SLIPS_SHOWN).map(|slip| worded(&slip.in_file(name)));
    Ok((puzzles, slips.collect()))
}
