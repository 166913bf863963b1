//! The cells of one line, with where each was written.

use std::ops::Range;

use crate::formats::decode::{Decoder, Token, Written};
use crate::formats::{Out, ReadError};
use crate::{Digit, Digits};

/// A row of a grid, or a whole puzzle.
pub(super) struct Row {
    number: usize,
    text: String,
    pub(super) cells: Vec<Written>,
    spans: Vec<Range<usize>>,
    /// Something stands between every two cells.
    spaced: bool,
    /// The line has the length and the digits of a whole small puzzle.
    pub(super) may_be_small_puzzle: bool,
    /// It also repeats a digit, which a row of a large one would not; or the shape was given.
    pub(super) is_surely_small_puzzle: bool,
}

impl Row {
    pub(super) fn new(number: usize, text: &str, spaced: bool) -> Self {
        Self {
            number,
            text: text.into(),
            cells: Vec::new(),
            spans: Vec::new(),
            spaced,
            may_be_small_puzzle: false,
            is_surely_small_puzzle: false,
        }
    }

    pub(super) fn push(&mut self, token: Token, entered: bool, span: Range<usize>) {
        self.cells.push(Written { token, entered });
        self.spans.push(span);
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    /// If the line could as well be a ruled line or a spreadsheet's empty row, its one character.
    pub(super) fn doubtful_blank(&self) -> Option<char> {
        let Token::Blank(blank @ ('-' | '_' | '*' | ' ')) = self.cells.first()?.token else {
            return None;
        };
        self.cells.iter().all(|cell| cell.token == Token::Blank(blank)).then_some(blank)
    }

    /// Works out whether the line could be a whole small puzzle.
    pub(super) fn measured(self, decoder: &Decoder) -> Self {
        let Some(shape) = decoder.shape_of_whole(self.width()) else { return self };
        let filled = self
            .cells
            .iter()
            .filter(|cell| !matches!(cell.token, Token::Blank(_) | Token::Number(0)));
        let digit = |cell: &Written| match cell.token {
            Token::Number(number) => {
                Digit::new(number).filter(|&digit| shape.digits().contains(digit))
            }
            _ => None,
        };
        let digits: Option<Digits> = filled.clone().map(digit).collect();
        let is_surely_small_puzzle =
            decoder.has_shape() || digits.is_some_and(|digits| digits.len() < filled.count());
        Self { may_be_small_puzzle: digits.is_some(), is_surely_small_puzzle, ..self }
    }

    pub(super) fn read_alone(&self, out: &mut Out) {
        Self::read_together(&[self], out);
    }

    /// Reads rows of equal width as one puzzle.
    pub(super) fn read_together(rows: &[&Self], out: &mut Out) {
        let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).copied().collect();
        let width = rows[0].width();
        let puzzle = out.decoder.puzzle(&cells, rows.iter().all(|row| row.spaced));
        out.push(puzzle.map_err(|(error, index)| match index {
            Some(index) => rows[index / width].blame_cell(error, index % width),
            None => rows[0].blame(error),
        }));
    }

    pub(super) fn blame(&self, error: ReadError) -> ReadError {
        let span =
            self.spans.first().zip(self.spans.last()).map(|(first, last)| first.start..last.end);
        error.at(self.number, &self.text, span.unwrap_or(0..self.text.len()))
    }

    fn blame_cell(&self, error: ReadError, column: usize) -> ReadError {
        error.at(self.number, &self.text, self.spans[column].clone())
    }
}
