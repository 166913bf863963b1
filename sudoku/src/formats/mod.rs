//! Reading puzzles as people have them, and writing grids.
//!
//! No file needs to say what it is. Each line is [`text`], unless it opens a [`json`] value or
//! [`opensudoku`]'s XML; all come down to tokens, which [`decode`] turns into a puzzle.
//! Other programs' variants come by way of [`links`], and each is an [`import`].

pub(crate) mod compressed;
mod decode;
mod drawings;
mod fpuzzles;
mod import;
mod inline;
mod iss;
mod json;
mod links;
mod maker;
mod one_line;
mod opensudoku;
mod ruled;
mod source;
mod sudokupad;
mod sudokuwiki;
mod text;
mod toml;
mod write;

use std::collections::VecDeque;
use std::io::Read;

use encoding_rs::Encoding;

pub use inline::{is_puzzle_text, looks_like_cells};
pub use links::is_link;
pub use ruled::Ruling;
pub use write::Notation;

use crate::rules::RuleNames;
use crate::{Grid, Heading, Packed, Puzzle, ReadError, Shape, Symbols};
use decode::Decoder;
use import::Import;
use json::Json;
use opensudoku::OpenSudoku;
use source::{LONGEST, Source};
use text::Text;

/// How deep "any of" and "all of" may nest.
const DEEPEST_CLUE: usize = 16;

/// One item of the input: a puzzle, or what is wrong where one should have been.
type Entry = Result<Puzzle, ReadError>;

/// Entries that follow one another. Plain lines are packed, until anything else comes.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) packed: Packed,
    pub(crate) rest: Vec<Entry>,
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        self.packed.len() + self.rest.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A batch for each entry.
    pub(crate) fn into_singles(self) -> Vec<Self> {
        let packed = |one| Self { packed: Packed { givens: vec![one] }, rest: Vec::new() };
        let other = |one| Self { packed: Packed::default(), rest: vec![one] };
        self.packed.givens.into_iter().map(packed).chain(self.rest.into_iter().map(other)).collect()
    }

    pub(crate) fn into_entries(self) -> Vec<Entry> {
        if self.packed.is_empty() {
            return self.rest;
        }
        let mut entries = Vec::with_capacity(self.len());
        entries.extend(self.packed.puzzles().map(Ok));
        entries.extend(self.rest);
        entries
    }
}

/// What a [`Reader`] is told, rather than left to work out.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The shape of every puzzle. By default, the usual one for each puzzle's size.
    pub shape: Option<Shape>,
    /// The symbols of every puzzle.
    pub symbols: Option<Symbols>,
    /// The encoding, where there is no byte-order mark. By default, UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// Rules that every puzzle has, besides its own.
    pub rules: RuleNames,
    /// Whether to read a link that has drawings of its own, as if it had none.
    pub ignore_drawings: bool,
    /// Whether the rules that are read are the whole puzzle, whatever else its file has: drawings,
    /// [unread](Puzzle::unread) parts, or another [solution](Puzzle::stored_solution).
    pub rules_as_read: bool,
    /// Is told, in words, of each puzzle's [unread](Puzzle::unread) parts.
    pub warn: Option<fn(&str)>,
}

/// An iterator over the puzzles in a stream, in any of the forms that the manual lists.
///
/// An unreadable puzzle is one `Err`, and reading goes on after it. Input with no puzzle at all
/// is one `Err` too.
pub struct Reader<R> {
    source: Source<R>,
    text: Text,
    json: Json,
    xml: OpenSudoku,
    out: Out,
    state: State,
}

/// Entries on their way out, and what turns tokens into them.
struct Out {
    entries: VecDeque<Entry>,
    decoder: Decoder,
    heading: Heading,
    any: bool,
    /// Whether the last puzzle was on one line, rather than a grid.
    among_lines: bool,
    on_slip: Box<OnSlip>,
}

type OnSlip = dyn Fn(&ReadError) + Send + Sync;

impl Out {
    fn new(options: ReadOptions) -> Self {
        Self {
            entries: VecDeque::new(),
            decoder: Decoder::new(options),
            heading: Heading::default(),
            any: false,
            among_lines: false,
            on_slip: Box::new(|_| {}),
        }
    }

    /// Takes another program's puzzle. The caller knows where an error is.
    fn import(&mut self, import: Result<Import, ReadError>) -> Result<(), ReadError> {
        let puzzle = import?.accept(self.decoder.options)?;
        self.heading = puzzle.heading().clone();
        self.push(Ok(puzzle));
        Ok(())
    }

    fn push(&mut self, entry: Entry) {
        let rules = self.decoder.options.rules;
        let unfit = |error: crate::InvalidValue| ReadError::new(error.0, "leave it out of --rules");
        self.entries.push_back(match entry {
            Ok(puzzle) if !rules.is_empty() => rules.apply(puzzle).map_err(unfit),
            entry => entry,
        });
        self.any = true;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    AtLineStart,
    /// The last line ended with a carriage return, which a line feed may yet follow.
    AfterReturn,
    /// In the rest of a line that was too long.
    Skipping,
    Finished,
}

impl<R: Read> Reader<R> {
    /// A reader that works everything out from the input.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::default())
    }

    /// A reader that is told some things.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self::of(Source::new(input, options.encoding), options)
    }

    /// A reader of UTF-8 with no byte-order mark, whatever encoding the options name.
    pub(crate) fn of_utf8(input: R, options: ReadOptions) -> Self {
        Self::of(Source::utf8(input), options)
    }

    fn of(source: Source<R>, options: ReadOptions) -> Self {
        Self {
            source,
            text: Text::default(),
            json: Json::default(),
            xml: OpenSudoku::default(),
            out: Out::new(options),
            state: State::AtLineStart,
        }
    }

    /// Tells `listener` of whatever is read as it stands but looks mistyped, such as a cage whose
    /// cells do not touch.
    #[must_use]
    pub fn on_slip(mut self, listener: impl Fn(&ReadError) + Send + Sync + 'static) -> Self {
        self.out.on_slip = Box::new(listener);
        self
    }

    /// What the input says about its puzzle, if it is TOML or a link and has just been read.
    pub fn take_heading(&mut self) -> Heading {
        std::mem::take(&mut self.out.heading)
    }

    /// The entry that is so many places after the next, without taking any.
    pub fn peek(&mut self, places: usize) -> Option<&Result<Puzzle, ReadError>> {
        let ahead: Vec<_> = self.by_ref().take(places.saturating_add(1)).collect();
        ahead.into_iter().rev().for_each(|entry| self.out.entries.push_front(entry));
        self.out.entries.get(places)
    }

    /// About as much work as `size` classic puzzles. It waits for input only while the batch is
    /// empty, and leaves it empty only at the end.
    pub(crate) fn read_batch(&mut self, size: usize) -> Batch {
        let (mut batch, mut weight) = (Batch::default(), 0);
        while weight < size {
            if let Some(entry) = self.out.entries.pop_front() {
                weight += entry.as_ref().map_or(4, usual_work);
                batch.rest.push(entry);
            } else if let lines @ 1.. = self.plain_lines(&mut batch, size - weight) {
                weight += lines;
            } else if self.state == State::Finished {
                break;
            } else if !self.step() {
                self.text.pause(&mut self.out);
                match (self.out.entries.is_empty(), batch.is_empty()) {
                    (false, _) => {}
                    (true, false) => break,
                    (true, true) => self.fill(),
                }
            }
        }
        batch
    }

    #[inline]
    fn is_between_puzzles(&self) -> bool {
        self.text.is_between_puzzles() && !self.json.is_open() && !self.xml.is_open()
    }

    fn fill(&mut self) {
        if let Err(error) = self.source.fill() {
            self.out.push(Err(ReadError::new(
                format!("the input cannot be read: {error}"),
                "check the file or device",
            )));
        }
    }

    /// The short cut for the lines that a million-puzzle file is made of. Returns how many it read.
    fn plain_lines(&mut self, batch: &mut Batch, most: usize) -> usize {
        let applies = self.state == State::AtLineStart
            && self.is_between_puzzles()
            && self.out.decoder.allows_classic();
        let (pending, mut bytes, mut lines) = (self.source.pending(), 0, 0);
        while applies
            && lines < most
            && let Some((cells, length)) = text::plain_line(&pending[bytes..])
        {
            let givens = if batch.rest.is_empty() {
                batch.packed.givens.reserve(most - lines);
                batch.packed.givens.push_mut([0; 81])
            } else {
                let blank = Ok(Puzzle::new(Grid::classic([0; 81])));
                let Ok(puzzle) = batch.rest.push_mut(blank) else { unreachable!() };
                puzzle.givens_mut().classic_values_mut()
            };
            *givens = cells.map(|cell| cell.saturating_sub(b'0'));
            (bytes, lines) = (bytes + length, lines + 1);
            (self.out.any, self.out.among_lines) = (true, true);
        }
        self.source.consume(bytes, lines);
        lines
    }

    /// Uses one line or JSON value, or returns `false` if it needs more input for that.
    fn step(&mut self) -> bool {
        let (pending, ended) = (self.source.pending(), self.source.ended);
        let at_start = !self.out.any && self.is_between_puzzles();
        if at_start && toml::starts(pending) {
            let Some(heading) = toml::read(&self.source, &mut self.out) else { return false };
            (self.out.heading, self.state) = (heading, State::Finished);
            self.source.consume(self.source.pending().len(), 0);
            return true;
        }
        let may_start = self.state != State::Skipping && !self.json.is_open();
        if self.xml.is_open() || may_start && opensudoku::starts(pending) {
            self.text.end(&mut self.out);
            return self.xml.step(&mut self.source, &mut self.out);
        }
        if self.json.is_open() || may_start && json::starts(pending) {
            self.text.end(&mut self.out);
            return self.json.step(&mut self.source, &mut self.out);
        }
        let line_end = memchr::memchr2(b'\n', b'\r', pending);
        let length = line_end.unwrap_or(pending.len());
        match (self.state, pending.first()) {
            (_, None) if ended => self.finish(),
            (_, None) => return false,
            (State::AfterReturn, Some(&first)) => {
                self.state = State::AtLineStart;
                self.source.consume(usize::from(first == b'\n'), 0);
            }
            (State::AtLineStart, _) if length > LONGEST => {
                self.text.end(&mut self.out);
                let error = ReadError::new(
                    "this line is longer than 1 MiB",
                    "put each puzzle on a line of its own",
                );
                self.out.push(Err(error.at(
                    self.source.line,
                    &String::from_utf8_lossy(&pending[..80]),
                    0..80,
                )));
                self.state = State::Skipping;
            }
            (State::AtLineStart, _) if line_end.is_none() && !ended => return false,
            _ => {
                if self.state == State::AtLineStart {
                    self.text.line(self.source.line, &pending[..length], &mut self.out);
                }
                match pending.get(length) {
                    Some(b'\r') => self.state = State::AfterReturn,
                    Some(_) => self.state = State::AtLineStart,
                    None => {}
                }
                let ends = usize::from(line_end.is_some());
                self.source.consume(length + ends, ends);
            }
        }
        true
    }

    fn finish(&mut self) {
        self.text.end(&mut self.out);
        if !self.out.any {
            let help = "a puzzle is a line of 81 cells, or 9 lines of 9, with . or 0 for a blank";
            self.out.push(Err(ReadError::new("there is no puzzle in the input", help)));
        }
        self.state = State::Finished;
    }
}

/// Roughly how many classic puzzles could be solved in the time of this one.
fn usual_work(puzzle: &Puzzle) -> usize {
    match puzzle.shape() {
        _ if puzzle.has_rules() => 512,
        Shape::CLASSIC => 1 + usize::from(puzzle.has_marks()),
        shape if shape.size() <= 9 => 8,
        shape => shape.cell_count(),
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_batch(1).into_entries().pop()
    }
}
