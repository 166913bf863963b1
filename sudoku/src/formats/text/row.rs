//! The cells of one line, with where each was written.

use std::ops::Range;

use crate::formats::decode::{Decoder, Token, Written};
use crate::formats::{Entry, ReadError};
use crate::{Digit, Digits};

/// A row of a grid, or a whole puzzle.
pub(super) struct Row {
    number: usize,
    text: String,
    pub(super) cells: Vec<Written>,
    spans: Vec<Range<usize>>,
    /// Something stands between every two cells.
    pub(super) spaced: bool,
    /// An empty line came before it.
    pub(super) after_gap: bool,
}

impl Row {
    pub(super) fn new(number: usize, text: &str, spaced: bool) -> Self {
        Self {
            number,
            text: text.into(),
            cells: Vec::new(),
            spans: Vec::new(),
            spaced,
            after_gap: false,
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

    /// Whether the line could be a whole small puzzle, and if so whether it repeats a digit, which
    /// a row of a large one would not.
    pub(super) fn as_small_puzzle(&self, decoder: &Decoder) -> Option<bool> {
        let shape = decoder.shape_of_whole(self.width())?;
        if decoder.options().shape.is_some() {
            return Some(true);
        }
        let (mut seen, mut repeats) = (Digits::NONE, false);
        for cell in &self.cells {
            match cell.token {
                Token::Blank(_) | Token::Number(0) => {}
                Token::Number(number) => {
                    let digit =
                        Digit::new(number).filter(|&digit| shape.digits().contains(digit))?;
                    repeats |= seen.contains(digit);
                    seen |= digit;
                }
                _ => return None,
            }
        }
        Some(repeats)
    }

    pub(super) fn as_puzzle(&self, decoder: &mut Decoder) -> Entry {
        Self::grid(std::slice::from_ref(self), decoder)
    }

    /// Reads rows of equal width as one puzzle.
    pub(super) fn grid(rows: &[Self], decoder: &mut Decoder) -> Entry {
        let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).copied().collect();
        let width = rows[0].width();
        decoder.puzzle(&cells, rows.iter().all(|row| row.spaced)).map_err(|(error, index)| {
            match index {
                Some(index) => rows[index / width].blame_cell(error, index % width),
                None => rows[0].blame(error),
            }
        })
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
