//! What is wrong with some input, where, and what to do about it.

use std::fmt;
use std::ops::Range;

/// Input that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    help: String,
    line: Option<usize>,
    text: String,
    span: Range<usize>,
}

/// How much of a long line is kept on each side of the fault.
const CONTEXT: usize = 400;

impl ReadError {
    pub(super) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            help: help.into(),
            line: None,
            text: String::new(),
            span: 0..0,
        }))
    }

    pub(super) fn at(mut self, line: usize, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start.saturating_sub(CONTEXT));
        let end = text.floor_char_boundary(span.start + CONTEXT);
        self.0.line = Some(line);
        self.0.text = text[start..end].into();
        let (first, past) = (span.start.min(end), span.end.min(end));
        self.0.span =
            text.floor_char_boundary(first) - start..text.ceil_char_boundary(past) - start;
        self
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.0.help
    }

    /// The line, counted from 1, unless the fault is of the whole input.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// That line, or part of a long one, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.0.text, self.0.span.clone())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}; {}", self.message(), self.help())
    }
}

impl std::error::Error for ReadError {}
