//! One puzzle as a TOML document: its box, its grid, its candidates, its rules, and a few words
//! about it.

mod clues;
mod regions;
mod values;
mod write;

use std::ops::Range;

use csp_core::LeanSort;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
pub(super) use write::write;

use super::source::{LONGEST, Source};
use super::text::Text;
use super::{Heading, OnSlip, Out, ReadError, ReadOptions};
use crate::rules::kinds::{ALL, region::REGION};
use crate::rules::{Extent, Kind, RuleNames, suggestion};
use crate::{Cell, Grid, InvalidValue, Puzzle, Shape, Symbols};

const PUZZLE_KEYS: [&str; 7] = ["box", "size", "digits", "rules", "grid", "regions", "candidates"];

/// The kinds of clue that are written as tables.
fn tables() -> impl Iterator<Item = &'static Kind> + Clone {
    ALL.iter().copied().filter(|&kind| kind.extent != Extent::Grid && kind != &REGION)
}

/// The clues that a table holds, in the order written.
fn listed<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'static Kind, &'t Value<'a>)> {
    let mut clues = Vec::new();
    for (kind, value) in tables().filter_map(|kind| Some((kind, table.get(kind.name)?))) {
        clues.extend(one_or_many(value).iter().map(|clue| (kind, clue)));
    }
    clues.sort_lean_by_key(|(_, clue)| clue.span().start);
    clues
}

fn one_or_many<'t, 'a>(value: &'t Value<'a>) -> &'t [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}

fn known_keys() -> impl Iterator<Item = &'static str> + Clone {
    Heading::KEYS.into_iter().chain(PUZZLE_KEYS).chain(tables().map(|kind| kind.name))
}

/// Whether the first line opens a document: it starts a table, or it begins some lines that set
/// keys, one of which we know. A program's `grid = [[5, 3, ...` is left to be read as text.
pub(super) fn starts(bytes: &[u8]) -> bool {
    // Keys in capitals are wrong, but are best refused as TOML.
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_ascii_lowercase();
    let first = text.trim_start_matches([' ', '\t']);
    let is_name = |name: &str| {
        !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'-' | b'_'))
    };
    let table = first.strip_prefix("[[").and_then(|rest| rest.split_once("]]"));
    let settings = text.lines().map_while(|line| line.split_once('='));
    let is_known = |(key, value): (&str, &str)| match (key, value.trim_start().bytes().next()) {
        ("grid", Some(b'[')) | ("count" | "sum" | "index" | "digits", Some(b'0'..=b'9')) => false,
        (_, Some(b'"' | b'\'' | b'[' | b'{' | b'0'..=b'9')) => {
            known_keys().any(|known| known == key)
        }
        _ => false,
    };
    first.starts_with("[candidates]")
        || table.is_some_and(|(name, _)| is_name(name))
        || (settings.map(|(key, value)| (key.trim(), value)))
            .take_while(|(key, _)| is_name(key))
            .any(is_known)
}

/// Reads the rest of the input as a document, or returns `None` if it needs more input for that.
pub(super) fn read<R>(source: &Source<R>, out: &mut Out) -> Option<Heading> {
    let (bytes, mut heading) = (source.pending(), Heading::default());
    let entry = match str::from_utf8(bytes) {
        _ if bytes.len() > LONGEST => {
            Err(ReadError::new("this TOML file is larger than 1 MiB", "keep one puzzle to a file"))
        }
        _ if !source.ended => return None,
        Ok(text) => {
            let document = Document { text, line: source.line, on_slip: &*out.on_slip };
            document.read(out.decoder.options, &mut heading)
        }
        Err(_) => Err(ReadError::new(
            "this TOML file is not valid text",
            "save the file as UTF-8, or pass --encoding",
        )),
    };
    out.push(entry);
    Some(heading)
}

struct Document<'a> {
    text: &'a str,
    line: usize,
    on_slip: &'a OnSlip,
}

type Value<'a> = Spanned<DeValue<'a>>;

impl Document<'_> {
    fn read(&self, mut options: ReadOptions, heading: &mut Heading) -> Result<Puzzle, ReadError> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let message = format!("this is not valid TOML: {}", error.message());
            let span = error.span().unwrap_or(0..0);
            let mut error = self.error(span, message, "");
            error.help = syntax_help(error.place.as_ref().map_or("", |place| &place.text)).into();
            error
        })?;
        let table = table.get_ref();
        let others = table.keys().filter(|key| known_keys().all(|known| known != key.get_ref()));
        if let Some(key) = others.min_by_key(|key| key.span().start) {
            let help = match key.get_ref().parse::<RuleNames>() {
                Ok(_) => format!("write rules = [{:?}]", key.get_ref()),
                Err(_) => suggestion(key.get_ref(), known_keys()),
            };
            return Err(self.error(key.span(), format!("unknown key {:?}", key.get_ref()), help));
        }
        let text = |key| table.get(key).map(|value| self.string(value).map(String::from));
        let [title, author, source, notes] = Heading::KEYS.map(|key| text(key).transpose());
        *heading = Heading { title: title?, author: author?, source: source?, notes: notes? };
        let names = table.get("rules").map_or(Ok(Vec::new()), |list| self.names(list))?;
        let no_boxes =
            names.iter().any(|(name, _)| name.has_no_boxes()) || options.rules.has_no_boxes();
        let no_boxes = no_boxes || table.contains_key("regions");
        options.shape = self.declared_shape(table, options.shape, no_boxes)?;
        options.rules = if no_boxes { RuleNames::NO_BOXES } else { RuleNames::default() };
        if let Some(digits) = table.get("digits") {
            let (shape, symbols) = self.digits(digits, options.shape, no_boxes)?;
            (options.shape, options.symbols) = (Some(shape), Some(symbols));
        }
        let mut puzzle = match (table.get("grid"), options.shape) {
            (Some(grid), _) => self.grid(grid, options)?,
            (None, Some(shape)) => {
                let own = options.symbols.filter(|symbols| symbols.offset() != 0);
                Puzzle::new(Grid::empty(shape)).with_symbols(own.unwrap_or(Symbols::usual(shape)))
            }
            (None, None) => {
                return Err(self.error(
                    0..0,
                    "this file has no box and no grid",
                    "add a grid, or box = [3, 3]",
                ));
            }
        };
        if let Some(candidates) = table.get("candidates") {
            self.restrict(&mut puzzle, candidates)?;
        }
        if let Some(map) = table.get("regions") {
            self.add_regions(&mut puzzle, map)?;
        }
        for (name, value) in names {
            puzzle = name
                .apply(puzzle)
                .map_err(|error| self.invalid(value, &error, "remove the rule"))?;
        }
        for (kind, table) in listed(table) {
            let clue = self.clue(kind, table, &puzzle, 0)?;
            puzzle.add(clue).map_err(|error| self.unfit(table, &error))?;
        }
        puzzle.set_heading(heading.clone());
        Ok(puzzle)
    }

    /// The shape that `box`, `size` or the regions give, or else the one that was asked for.
    fn declared_shape(
        &self,
        table: &DeTable,
        asked: Option<Shape>,
        no_boxes: bool,
    ) -> Result<Option<Shape>, ReadError> {
        let boxed = table.get("box").map(|value| self.shape(value, asked)).transpose()?.or(asked);
        let (size, value) = match (table.get("size"), boxed, table.get("regions")) {
            (Some(value), ..) => (self.number(value)? as usize, value),
            (None, Some(shape), _) if no_boxes => {
                return Ok(Shape::without_boxes(shape.size()).ok());
            }
            (None, None, Some(map)) if !table.contains_key("grid") => (self.side_of_map(map)?, map),
            _ => return Ok(boxed),
        };
        let plain = Shape::without_boxes(size)
            .map_err(|error| self.invalid(value, &error, "write size = 9"))?;
        let fail = |message, help| Err(self.error(value.span(), message, help));
        match boxed.or(Shape::for_size(size)) {
            Some(shape) if shape.size() != size => fail(
                format!("a grid of {shape} boxes does not have {size} rows"),
                "leave out the size or the box",
            ),
            _ if no_boxes => Ok(Some(plain)),
            None => fail(
                format!("a grid of {size} rows cannot have boxes"),
                "add regions, or rules = [\"no-boxes\"]",
            ),
            shape => Ok(shape),
        }
    }

    /// An error about a value. A message with a colon has its own help after that.
    fn invalid(&self, value: &Value, error: &InvalidValue, help: &str) -> ReadError {
        let (message, help) = error.0.rsplit_once(": ").unwrap_or((&error.0, help));
        self.error(value.span(), message, help)
    }

    /// The line on which a string's text begins. TOML drops a line break after the opening quotes.
    fn first_line(&self, value: &Value) -> usize {
        let opens_alone =
            self.text[value.span()].lines().next().is_some_and(|line| line.len() == 3);
        self.line_of(value.span().start) + usize::from(opens_alone)
    }

    fn string<'v>(&self, value: &'v Value) -> Result<&'v str, ReadError> {
        let not_text = || self.error(value.span(), "this is not text", "put it in quotes");
        value.get_ref().as_str().ok_or_else(not_text)
    }

    fn number(&self, value: &Value) -> Result<u32, ReadError> {
        let help = "write one with no quotes, such as 9";
        number(value)
            .ok_or_else(|| self.error(value.span(), "this is not a whole number from 0", help))
    }

    fn shape(&self, value: &Value, asked: Option<Shape>) -> Result<Shape, ReadError> {
        let fail = |message: String, help| Err(self.error(value.span(), message, help));
        let help = "write its width and height, as in [3, 3]";
        let Some(&[width, height]) = numbers(value).as_deref() else {
            return fail("this is not a box".into(), help);
        };
        match (Shape::new(width.into(), height.into()), asked) {
            (Err(error), _) => fail(error.to_string(), help),
            (Ok(shape), Some(asked)) if shape != asked => {
                fail(format!("this box is {shape}, not {asked}"), "leave out --box")
            }
            (Ok(shape), _) => Ok(shape),
        }
    }

    fn grid(&self, value: &Value, options: ReadOptions) -> Result<Puzzle, ReadError> {
        let (rows, span) = (self.string(value)?, value.span());
        let first = self.first_line(value);
        let (mut text, mut out) = (Text::default(), Out::new(options));
        (first..)
            .zip(rows.lines())
            .for_each(|(line, row)| text.line(line, row.as_bytes(), &mut out));
        text.end(&mut out);
        let puzzles = out.entries.into_iter().collect::<Result<Vec<_>, _>>()?;
        <[_; 1]>::try_from(puzzles).map(|[puzzle]| puzzle).map_err(|puzzles| {
            let message = format!("this grid holds {} puzzles", puzzles.len());
            self.error(span, message, "write one, a row to a line, with . for a blank")
        })
    }

    fn restrict(&self, puzzle: &mut Puzzle, candidates: &Value) -> Result<(), ReadError> {
        let (shape, size) = (puzzle.shape(), puzzle.shape().size());
        let table = candidates.get_ref().as_table().ok_or_else(|| {
            let help = "write [candidates], and below it lines such as r1c1 = [2, 4]";
            self.error(candidates.span(), "this is not a table", help)
        })?;
        for (key, value) in table {
            let cell = key.get_ref().parse().ok().filter(|&cell: &Cell| shape.contains(cell));
            let cell = cell.ok_or_else(|| {
                let help = format!("write r1c1 to r{size}c{size}");
                self.error(key.span(), "this is not a cell of the grid", help)
            })?;
            let values = self.digit_list(value, puzzle)?.into_iter();
            puzzle.restrict(cell, values.filter_map(|value| puzzle.digit(value.into())).collect());
        }
        Ok(())
    }

    fn line_of(&self, byte: usize) -> usize {
        self.line + self.text[..byte].matches('\n').count()
    }

    fn error(
        &self,
        span: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> ReadError {
        let at = self.text.floor_char_boundary(span.start);
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        ReadError::new(message, help).at(
            self.line_of(at),
            line,
            at - start..span.end.max(at) - start,
        )
    }
}

/// What to do about a line that is not TOML. Chat and word processors leave marks that are hard to see.
fn syntax_help(line: &str) -> &'static str {
    if line.trim_start().starts_with("```") {
        "remove the ``` lines"
    } else if line.contains('\r') {
        "save the file with Unix or Windows line endings"
    } else if line.contains('\u{a0}') {
        "this line has a no-break space: type an ordinary one"
    } else if line.contains(['“', '”', '‘', '’']) {
        "write straight quotes, not curly ones"
    } else {
        "check the quotes and brackets; a file holds one puzzle"
    }
}

fn number(value: &Value) -> Option<u32> {
    let integer = value.get_ref().as_integer()?;
    u32::from_str_radix(integer.as_str(), integer.radix()).ok()
}

fn numbers(value: &Value) -> Option<Vec<u8>> {
    value.get_ref().as_array()?.iter().map(|item| number(item)?.try_into().ok()).collect()
}
