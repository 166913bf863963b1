//! A worksheet from whatever somebody pastes or picks.

use std::sync::mpsc;

use super::Worksheet;
use crate::{ReadError, ReadOptions, Reader};

/// One puzzle of some input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The puzzle.
    pub sheet: Worksheet,
    /// Whether the input goes on after it.
    pub has_more: bool,
    /// What was not read, or looks mistyped.
    pub warnings: Vec<String>,
}

impl Worksheet {
    /// Opens an [address](Self::to_address), or the puzzle at some place, from 0, of anything that a
    /// [`Reader`] reads.
    pub fn open(input: &[u8], place: usize, options: ReadOptions) -> Result<Opened, ReadError> {
        if let Some(address) = str::from_utf8(input).ok().filter(|text| Self::is_address(text)) {
            let sheet = Self::from_address(address)?;
            return Ok(Opened { sheet, has_more: false, warnings: Vec::new() });
        }
        let (sender, slips) = mpsc::channel();
        let mut reader = Reader::with_options(input, options)
            .on_slip(move |slip| _ = sender.send(slip.to_string()));
        let puzzle = reader.nth(place).ok_or_else(|| {
            ReadError::new("the input has no more puzzles", "choose an earlier one")
        })??;
        let warnings = slips.try_iter().chain(puzzle.unread_in_words()).collect();
        let sheet = Self::new(&puzzle)
            .map_err(|error| ReadError::new(error.0, "state the rule in another way"))?;
        Ok(Opened { sheet, has_more: reader.next().is_some(), warnings })
    }
}
