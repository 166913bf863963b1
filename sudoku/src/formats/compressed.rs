//! The data of a link: text compressed by lz-string, in either of its alphabets for addresses.

use percent_encoding::percent_decode_str;

use super::ReadError;
use super::source::LONGEST;

/// Decoding can take the square of its input in memory, so that is bounded first.
const LONGEST_DATA: usize = 48 << 10;

pub(crate) fn decompress(data: &str) -> Result<String, ReadError> {
    if data.len() > LONGEST_DATA {
        return Err(ReadError::new("this link is longer than 48 KiB", "save the puzzle as JSON"));
    }
    // A browser may have escaped the data, even twice, or taken its plus signs for spaces.
    let data = unescaped(&unescaped(data)).replace(' ', "+").replace('-', "/");
    let units = lz_str::decompress_from_base64(&data).filter(|units| units.len() <= LONGEST);
    units.map(|units| String::from_utf16_lossy(&units)).ok_or_else(damaged)
}

/// The data, unless it is too long to be read back.
pub(crate) fn compress(text: &str) -> Option<String> {
    let data = (text.len() <= LONGEST).then(|| lz_str::compress_to_base64(text))?;
    (data.len() <= LONGEST_DATA).then_some(data)
}

pub(crate) fn unescaped(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub(crate) fn damaged() -> ReadError {
    ReadError::new("this link is cut short or damaged", "copy the whole of it again, on one line")
}
