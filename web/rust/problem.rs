//! The library's errors, as the object that is thrown.

use std::fmt::Display;

use csp_sudoku::{InvalidValue, ReadError};
use serde_json::json;
use wasm_bindgen::JsValue;

/// What is wrong, where, and what to do about it.
pub struct Problem(ReadError);

impl Problem {
    /// An error that is all in its message.
    pub(crate) fn new(message: impl Display) -> Self {
        Self(ReadError::new(message.to_string(), ""))
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        Self(error)
    }
}

impl From<InvalidValue> for Problem {
    fn from(error: InvalidValue) -> Self {
        Self::new(error)
    }
}

impl From<Problem> for JsValue {
    fn from(Problem(error): Problem) -> Self {
        let place = error.place.map(|place| {
            // JavaScript counts a string in UTF-16.
            let [start, end] = [place.span.start, place.span.end]
                .map(|at| place.text[..at].encode_utf16().count());
            json!({ "line": place.line, "text": place.text, "start": start, "end": end })
        });
        crate::to_js(&json!({ "message": error.message, "help": error.help, "place": place }))
    }
}
