//! A puzzle that is given as a string, where a file's name might stand.

use super::{ReadOptions, Reader, is_link};
use crate::{Grid, Puzzle, ReadError, Shape};

/// Whether a string that names no file is a puzzle, in any form that a file may have, rather than
/// the name of a file that is missing.
pub fn is_puzzle_text(text: &str) -> bool {
    let has_query = text.split_once('?').is_some_and(|(_, query)| query.contains('='));
    looks_like_cells(text)
        || text.starts_with(['{', '<'])
        || text.trim().contains('\n')
        || text.contains("://")
        || has_query
        || text.split(|c: char| !c.is_ascii_digit() && c != '.').any(|run| run.len() == 81)
        || is_link(text)
}

/// Whether a string may be a grid's cells on one line.
pub fn looks_like_cells(text: &str) -> bool {
    let letters = text.chars().filter(|character| character.is_alphabetic()).count();
    let is_long = text.len() >= 81 && !text.contains(['/', '\\']);
    is_long || text.len() >= 16 && 5 * letters < text.len() && !text.ends_with(char::is_alphabetic)
}

impl Puzzle {
    /// Reads text that holds exactly one puzzle. A line of 81 digits and dots takes a short cut.
    #[inline]
    pub fn from_text(text: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let is_usual = options.shape.is_none_or(|shape| shape == Shape::CLASSIC)
            && options.symbols.is_none()
            && options.rules.is_empty();
        // No early exit, so that this is a few vector instructions.
        let is_plain = |plain, &cell: &u8| plain & (cell.is_ascii_digit() | (cell == b'.'));
        match text.trim_ascii_end().as_bytes().as_array::<81>() {
            Some(cells) if is_usual && cells.iter().fold(true, is_plain) => {
                Ok(Self::new(Grid::classic(cells.map(|cell| cell.saturating_sub(b'0')))))
            }
            _ => only_puzzle(text, options),
        }
    }
}

fn only_puzzle(text: &str, options: &ReadOptions) -> Result<Puzzle, ReadError> {
    let reader = Reader::with_options(text.as_bytes(), ReadOptions { encoding: None, ..*options });
    let puzzles: Vec<_> = reader.take(2).collect::<Result<_, _>>()?;
    let only = <[_; 1]>::try_from(puzzles).map(|[puzzle]| puzzle);
    only.map_err(|_| ReadError::new("the text holds several puzzles", "read them as a list"))
}

/// Reads text that holds exactly one puzzle.
impl std::str::FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::from_text(text, &ReadOptions::default())
    }
}
