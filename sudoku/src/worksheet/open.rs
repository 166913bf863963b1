//! A worksheet from whatever somebody pastes or picks.

use std::sync::{Arc, Mutex};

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
    /// [`Reader`] reads. `as_read` is [`ReadOptions::rules_as_read`].
    pub fn open(input: &[u8], place: usize, as_read: bool) -> Result<Opened, ReadError> {
        let text = decoded(input);
        if Self::is_address(&text) {
            let sheet = Self::from_address(&text)?;
            return Ok(Opened { sheet, has_more: false, warnings: Vec::new() });
        }
        let options = ReadOptions { rules_as_read: as_read, ..ReadOptions::default() };
        let slips = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&slips);
        let mut reader = Reader::of_utf8(text.as_bytes(), options)
            .on_slip(move |slip| heard.lock().iter_mut().for_each(|it| it.push(slip.to_string())));
        let puzzle = reader.nth(place).ok_or_else(|| {
            ReadError::new("the input has no more puzzles", "choose an earlier one")
        })??;
        let mut warnings = slips.lock().map(|slips| slips.clone()).unwrap_or_default();
        warnings.extend(puzzle.unread_in_words());
        let sheet = Self::new(&puzzle)
            .map_err(|error| ReadError::new(error.0, "state the rule in another way"))?;
        Ok(Opened { sheet, has_more: reader.next().is_some(), warnings })
    }
}

/// UTF-8, unless a byte-order mark says UTF-16. `encoding_rs` would add a sixth to a page's size.
fn decoded(input: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    match input {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }
}
