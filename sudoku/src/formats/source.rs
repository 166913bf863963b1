//! Decoded bytes that have been read and not yet used, and the number of their first line.

use std::io::{self, Read};

use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The most that one line, or one JSON value that is not a list of puzzles, may take.
pub(super) const LONGEST: usize = 1 << 20;
const FIRST_READ: usize = 8 << 10;
const USUAL_READ: usize = 256 << 10;

type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

enum Input<R> {
    Utf8(R),
    /// With its `read`, so that a program that only has UTF-8 links no tables of other encodings.
    Decoded(Box<Decoded<R>>, fn(&mut Decoded<R>, &mut [u8]) -> io::Result<usize>),
}

pub(super) struct Source<R> {
    input: Input<R>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    pub(super) line: usize,
    pub(super) ended: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R, encoding: Option<&'static Encoding>) -> Self {
        // UTF-8 passes through unchecked, so that a bad byte spoils only its own line.
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(encoding).bom_override(true).strip_bom(true).utf8_passthru(true);
        Self::of(Input::Decoded(Box::new(builder.build(input)), Read::read))
    }

    /// For input with no byte-order mark.
    pub(super) fn utf8(input: R) -> Self {
        Self::of(Input::Utf8(input))
    }

    fn of(input: Input<R>) -> Self {
        Self { input, buffer: Vec::new(), start: 0, end: 0, line: 1, ended: false }
    }

    /// Waits for more input, or for its end.
    pub(super) fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        // One puzzle should not pay for the buffer that a million want.
        let room = (2 * self.buffer.len()).clamp(FIRST_READ, USUAL_READ).max(2 * self.end);
        self.buffer.resize(room.max(self.buffer.len()), 0);
        let result = match &mut self.input {
            Input::Utf8(input) => input.read(&mut self.buffer[self.end..]),
            Input::Decoded(input, read) => read(input, &mut self.buffer[self.end..]),
        };
        match result {
            Ok(1..) => self.end += result?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => {
                self.ended = true;
                result?;
            }
        }
        Ok(())
    }
}

impl<R> Source<R> {
    #[inline]
    pub(super) fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Uses some bytes, and counts their lines. Returns `true`, as a step that got on does.
    pub(super) fn skip(&mut self, bytes: usize) -> bool {
        self.consume(bytes, memchr::memchr_iter(b'\n', &self.pending()[..bytes]).count());
        true
    }

    /// Uses some bytes, in which this many lines end.
    #[inline]
    pub(super) fn consume(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.line += lines;
    }
}
