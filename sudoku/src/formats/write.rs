//! Writing a puzzle so that it reads back as the same puzzle.

use std::borrow::Cow;

use super::{Heading, ReadOptions, Reader, Ruling, fpuzzles, toml};
use crate::rules::{Clue, Extent, kinds::region::REGION};
use crate::{Cell, InvalidValue, Puzzle, Shape, Symbols};

/// A way of writing a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// One line: a symbol for each cell, or for a 9x9 with pencil marks, nine.
    Line,
    /// A ruled grid; up to 9x9, with pencil marks.
    Grid(Ruling),
    /// JSON rows of numbers, with 0 for a blank. It has no pencil marks.
    Json,
    /// A TOML document, which holds any puzzle with built-in rules, and says its box.
    Toml,
    /// A link to f-puzzles, which holds most rules. It is one line.
    Link,
}

impl Symbols {
    /// How many characters the longest digit of a shape takes.
    pub(crate) fn width(self, shape: Shape) -> usize {
        shape.digits().iter().last().map_or(1, |digit| self.write(digit).len())
    }
}

impl Puzzle {
    /// The puzzle as text that ends with a line break, or `None` if the notation would lose any of
    /// its givens, entered digits, pencil marks or rules.
    ///
    /// A reader may have to be told the shape. Symbols that would be misread give way to the usual.
    ///
    /// ```
    /// use csp_sudoku::{Notation, Puzzle};
    ///
    /// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// assert_eq!(puzzle.write(Notation::Toml).unwrap().parse(), Ok(puzzle));
    /// # Ok::<(), csp_sudoku::ReadError>(())
    /// ```
    pub fn write(&self, notation: Notation) -> Option<String> {
        if let Cow::Owned(marked) = self.as_marked() {
            return marked.write(notation);
        }
        let counts_from_one = self.symbols().offset() == 0;
        let usual = if counts_from_one { Symbols::usual(self.shape()) } else { self.symbols() };
        let is_lost = match notation {
            Notation::Link => return self.to_link(&Heading::default()).ok(),
            Notation::Toml => {
                let is_a_name =
                    |clue: &Clue| clue.kind.extent == Extent::Grid || clue.kind == &REGION;
                let mut members = self.clues().flat_map(|clue| clue.family().split_off(1));
                self.clues().count() < self.rules().len() || members.any(is_a_name)
            }
            // A size that could have boxes would be read with them.
            _ => {
                self.has_rules()
                    || !counts_from_one
                    || self.is_variant() && Shape::for_size(self.shape().size()).is_some()
            }
        };
        if is_lost {
            return None;
        }
        if !self.has_marks() && self.entered().is_empty() && self.symbols() == usual {
            return Some(self.draft(notation, usual));
        }
        let drafts =
            [self.symbols(), usual].into_iter().map(|symbols| self.draft(notation, symbols));
        drafts.into_iter().find(|text| self.is_read_from(text))
    }

    /// The puzzle as a link to f-puzzles, with a title and so on. It fails if that format has no way
    /// to say one of its rules.
    pub fn to_link(&self, heading: &Heading) -> Result<String, InvalidValue> {
        fpuzzles::write(&self.as_marked(), heading)
            .map_err(|rule| InvalidValue(format!("f-puzzles' format cannot hold {rule}")))
    }

    fn is_read_from(&self, text: &str) -> bool {
        let options = ReadOptions { shape: Some(self.shape()), ..ReadOptions::default() };
        let entries: Vec<_> = Reader::of_utf8(text.as_bytes(), options).collect();
        let [Ok(read)] = &entries[..] else { return false };
        (read.givens(), read.entered()) == (self.givens(), self.entered())
            && self.shape().cells().all(|cell| read.candidates(cell) == self.candidates(cell))
    }

    fn draft(&self, notation: Notation, symbols: Symbols) -> String {
        let (shape, progress) = (self.shape(), self.progress());
        let is_entered = |cell| progress.get(cell) != self.givens().get(cell);
        let symbol = |cell| {
            let sign = if is_entered(cell) { "+" } else { "" };
            format!("{sign}{}", symbols.write_cell(progress.get(cell)))
        };
        let rows = |write: &dyn Fn(Cell) -> String, separator: &str| -> Vec<String> {
            let cells: Vec<_> = shape.cells().map(write).collect();
            cells.chunks(shape.size()).map(|row| row.join(separator)).collect()
        };
        let usual = symbols.width(shape);
        let separator = if usual == 1 { "" } else { " " };
        match notation {
            Notation::Line if self.has_marks() && shape == Shape::CLASSIC => {
                let places = |cell| {
                    let marks = self.candidates(cell);
                    shape
                        .digits()
                        .iter()
                        .map(move |digit| Some(digit).filter(|&d| marks.contains(d)))
                };
                let line: String =
                    shape.cells().flat_map(places).map(|d| symbols.write_cell(d)).collect();
                line + "\n"
            }
            Notation::Line if self.entered().is_empty() => {
                let mut line = Vec::new();
                symbols.write_line(self.givens(), &mut line);
                String::from_utf8_lossy(&line).into_owned() + "\n"
            }
            Notation::Line => rows(&symbol, separator).join(separator) + "\n",
            Notation::Grid(ruling) => {
                let text = |cell| match progress.get(cell) {
                    None if self.has_marks() => {
                        self.candidates(cell).iter().map(|digit| symbols.write(digit)).collect()
                    }
                    _ => symbol(cell),
                };
                let width = shape.cells().map(|cell| text(cell).len()).fold(usual, usize::max);
                progress.ruled(symbols, ruling, width - usual, |cell, _| {
                    format!("{:>width$}", text(cell))
                })
            }
            Notation::Json => {
                let number = |cell| match progress.get(cell) {
                    Some(digit) if is_entered(cell) => format!("\"+{digit}\""),
                    digit => digit.map_or(0, |digit| digit.get()).to_string(),
                };
                format!("[[{}]]\n", rows(&number, ", ").join("], ["))
            }
            Notation::Toml | Notation::Link => {
                toml::write(self, &rows(&|cell| format!("{:>usual$}", symbol(cell)), separator))
            }
        }
    }
}
