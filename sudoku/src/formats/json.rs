//! Puzzles in JSON: rows of numbers or of one-character strings, a string, an object that holds
//! one of those, or any list of them. A list at the top is read one item at a time.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::decode::{Token, Written};
use super::source::{LONGEST, Source};
use super::text::{PUZZLE_NAMES, Text};
use super::{Out, ReadError, fpuzzles};

/// An object with a list under one of these is a variant, which its grid alone would misstate.
const RULE_NAMES: [&str; 6] = ["rules", "constraints", "cages", "killercage", "regions", "thermos"];

#[derive(Default)]
pub(super) struct Json {
    /// The line on which the list that we are in began.
    in_list: Option<usize>,
    /// In the rest of a value that has a syntax error.
    is_skipping: bool,
    /// How much white space the value has before it on its line.
    indent: usize,
    /// Whether that value goes on after its first line, so that strings below are its own.
    is_spread: bool,
}

/// Whether a line opens JSON. A plain list of numbers such as `[5, 3, 0]` reads well as text, and
/// so do Python's `[['5', '3'` and NumPy's `[[5 3`, which are not JSON.
pub(super) fn starts(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(256)];
    let line = &start[..memchr::memchr2(b'\n', b'\r', start).map_or(start.len(), |end| end + 1)];
    let mut marks = line.iter().filter(|byte| !b" \t".contains(byte));
    let is_python = || {
        !line.contains(&b'"')
            && (line.contains(&b'\'') || line.contains(&b']') && !line.contains(&b','))
    };
    match (marks.next(), marks.next()) {
        (Some(b'{'), Some(b'"' | b'}' | b'\r' | b'\n'))
        | (Some(b'['), Some(b'{' | b'"' | b'\r' | b'\n')) => true,
        (Some(b'['), Some(b'[')) => !is_python(),
        _ => false,
    }
}

fn lines_in(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

fn skip<R>(source: &mut Source<R>, bytes: usize) -> bool {
    source.consume(bytes, lines_in(&source.pending()[..bytes]));
    true
}

impl Json {
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.in_list.is_some() || self.is_skipping
    }

    /// Uses one value or piece of punctuation, or returns `false` if it needs more input for that.
    pub(super) fn step<R>(&mut self, source: &mut Source<R>, out: &mut Out) -> bool {
        let pending = source.pending();
        if self.is_skipping {
            let next = self.next_value(pending);
            if next.is_none() && !source.ended {
                skip(source, pending.len().saturating_sub(self.indent + 1));
                return false;
            }
            (self.is_skipping, self.in_list) = (false, self.in_list.filter(|_| next.is_some()));
            return skip(source, next.unwrap_or(pending.len()));
        }

        let is_between = |byte: &&u8| byte.is_ascii_whitespace() || **byte == b',';
        let between = &pending[..pending.iter().take_while(is_between).count()];
        if !between.is_empty() {
            self.indent = between.rsplit(|&byte| byte == b'\n').next().unwrap_or_default().len();
            return skip(source, between.len());
        }
        let mut marks = pending.iter().filter(|byte| !byte.is_ascii_whitespace());
        match (self.in_list, [marks.next(), marks.next(), marks.next()]) {
            (Some(_), [Some(b']'), ..]) => self.in_list = None,
            (None, [Some(b'['), Some(b'{'), _] | [Some(b'['), Some(b'['), Some(b'[')]) => {
                self.in_list = Some(source.line)
            }
            (None, [Some(b'['), ..]) if pending.len() > LONGEST / 4 && !is_complete(pending) => {
                self.in_list = Some(source.line)
            }
            (Some(line), [None, ..]) if source.ended => {
                out.push(Err(ReadError::new(
                    "the list that starts here does not end",
                    "add the closing ]",
                )
                .at(line, "[", 0..1)));
                self.in_list = None;
                return true;
            }
            _ => return self.value(source, out),
        }
        skip(source, 1)
    }

    /// The line end before the next line that is indented no further than this value, and does
    /// more than close it.
    fn next_value(&self, bytes: &[u8]) -> Option<usize> {
        memchr::memchr_iter(b'\n', bytes).find(|&at| {
            let first =
                bytes[at + 1..].iter().take(self.indent + 1).find(|byte| !b" \t".contains(byte));
            first
                .is_some_and(|&byte| !(b"]}\r\n".contains(&byte) || self.is_spread && byte == b'"'))
        })
    }

    fn value<R>(&mut self, source: &mut Source<R>, out: &mut Out) -> bool {
        let pending = source.pending();
        let mut values = serde_json::Deserializer::from_slice(pending).into_iter::<&RawValue>();
        let (error, line, column) = match values.next() {
            Some(Ok(value)) => {
                Document { text: value.get(), line: source.line, out }.read(value.get(), 0);
                self.indent = 0;
                return skip(source, values.byte_offset());
            }
            Some(Err(error)) if !error.is_eof() => {
                let reason = error.to_string();
                let message = format!(
                    "this is not valid JSON: {}",
                    reason.split(" at line ").next().unwrap_or_default()
                );
                (
                    ReadError::new(message, "check the brackets, commas and double quotes"),
                    error.line(),
                    error.column(),
                )
            }
            _ if pending.len() > LONGEST => (
                ReadError::new(
                    "this JSON value is larger than 1 MiB",
                    "write a plain list of puzzles, or one to a line",
                ),
                1,
                1,
            ),
            _ if source.ended => (
                ReadError::new("the JSON that starts here does not end", "close its brackets"),
                1,
                1,
            ),
            _ => return false,
        };
        let first_line = pending.split(|&byte| byte == b'\n').next().unwrap_or_default();
        self.is_spread = matches!(first_line.trim_ascii_end().last(), Some(b'[' | b'{' | b','))
            && !pending.starts_with(b"\"");
        // A value that runs into the next lacks its own end, so it is the one to blame.
        let next_line = self.next_value(pending).map(|at| lines_in(&pending[..=at]) + 1);
        let (line, column) = if next_line.is_some_and(|next| next <= line) {
            (1, 1)
        } else {
            (line.max(1), column.max(1))
        };
        let text = String::from_utf8_lossy(
            pending.split(|&byte| byte == b'\n').nth(line - 1).unwrap_or_default(),
        );
        out.push(Err(error.at(source.line + line - 1, text.trim_end(), column - 1..column)));
        self.is_skipping = true;
        true
    }
}

fn is_complete(bytes: &[u8]) -> bool {
    serde_json::Deserializer::from_slice(bytes)
        .into_iter::<&RawValue>()
        .next()
        .is_some_and(|value| value.is_ok())
}

/// One valid JSON value. Its parts are slices of its text, which is how an error finds its line.
struct Document<'a> {
    text: &'a str,
    line: usize,
    out: &'a mut Out,
}

/// Puzzles are looked for no deeper than this.
const DEEPEST: usize = 8;

fn items(text: &str) -> Option<Vec<&str>> {
    Some(
        serde_json::from_str::<Vec<&RawValue>>(text).ok()?.into_iter().map(RawValue::get).collect(),
    )
}

fn is_cell(text: &str) -> bool {
    !text.starts_with(['[', '{']) && (!text.starts_with('"') || text.len() <= 5)
}

impl Document<'_> {
    fn read(&mut self, value: &str, depth: usize) {
        let list = items(value).unwrap_or_default();
        let rows: Option<Vec<_>> = list
            .iter()
            .map(|row| {
                items(row)
                    .filter(|cells| cells.iter().any(|cell| is_cell(cell)) && cells.len() <= 64)
            })
            .collect();
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(value).unwrap_or_default();
        let member = |name: &&str| {
            members
                .iter()
                .find(|(key, _)| key.eq_ignore_ascii_case(name))
                .map(|(_, member)| member.get())
        };
        let mut nested = members
            .values()
            .map(|member| member.get())
            .filter(|member| member.starts_with(['[', '{']));

        let fpuzzles = members
            .get("grid")
            .and_then(|_| serde_json::from_str(value).ok())
            .filter(fpuzzles::is_puzzle);
        let rule = RULE_NAMES
            .iter()
            .find(|name| member(name).is_some_and(|it| it.starts_with('[') && it != "[]"));
        if let Some(json) = fpuzzles {
            self.out.push_fpuzzles(&json).unwrap_or_else(|error| self.fail(error, &value[..1]));
        } else if let Some(name) = rule {
            let message = format!("this JSON has {name:?}, in a form that is not f-puzzles'");
            self.fail(
                ReadError::new(message, "write the variant as TOML"),
                member(name).map_or(value, |it| &it[..1]),
            );
        } else if value.starts_with('"') {
            self.strings(&[value]);
        } else if depth > DEEPEST || list.is_empty() && members.is_empty() {
            self.no_puzzle(value);
        } else if let Some(inner) = PUZZLE_NAMES
            .iter()
            .find_map(member)
            .or_else(|| nested.next().filter(|_| nested.next().is_none()))
        {
            self.read(inner, depth + 1);
        } else if list.is_empty() {
            self.no_puzzle(value);
        } else if list.iter().any(|item| is_cell(item)) {
            self.cells(value, &list);
        } else if list.iter().all(|item| item.starts_with('"')) {
            self.strings(&list);
        } else if let Some(rows) = rows {
            match rows.iter().position(|row| row.len() != rows.len()) {
                None => self.cells(value, &rows.concat()),
                Some(odd) => {
                    let message = format!(
                        "this row has {} cells, in a grid of {} rows",
                        rows[odd].len(),
                        rows.len()
                    );
                    self.fail(
                        ReadError::new(message, "a grid has as many rows as each row has cells"),
                        list[odd],
                    );
                }
            }
        } else {
            list.iter().for_each(|item| self.read(item, depth + 1));
        }
    }

    fn cells(&mut self, grid: &str, cells: &[&str]) {
        let Some(tokens) = cells.iter().map(|cell| token(cell)).collect::<Option<Vec<_>>>() else {
            let error = ReadError::new(
                "this is not a cell",
                "write a whole number or one character, with 0 or \".\" for a blank",
            );
            return self
                .fail(error, cells.iter().find(|cell| token(cell).is_none()).unwrap_or(&grid));
        };
        match self.out.decoder.puzzle(&tokens, true, None) {
            Ok(puzzle) => self.out.push(Ok(puzzle)),
            Err((error, index)) => self.fail(error, index.map_or(grid, |index| cells[index])),
        }
    }

    /// Strings are lines of text: rows of one puzzle, or a puzzle each.
    fn strings(&mut self, strings: &[&str]) {
        let (mut text, before) = (Text::default(), self.out.entries.len());
        let (mut line, mut counted) = (self.line, 0);
        for string in strings {
            let start = self.offset(string);
            line += lines_in(&self.text.as_bytes()[std::mem::replace(&mut counted, start)..start]);
            let string: String = serde_json::from_str(string).unwrap_or_default();
            string.lines().for_each(|part| text.line(line, part.as_bytes(), self.out));
        }
        text.end(self.out);
        if self.out.entries.len() == before {
            self.no_puzzle(strings[0]);
        }
    }

    fn no_puzzle(&mut self, value: &str) {
        let help = "write a list of rows, or an object with one under \"puzzle\"";
        self.fail(ReadError::new("there is no puzzle in this JSON value", help), value);
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn fail(&mut self, error: ReadError, part: &str) {
        let before = &self.text[..self.offset(part)];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let text = self.text[line_start..].lines().next().unwrap_or_default();
        let column = before.len() - line_start;
        self.out.push(Err(error.at(
            self.line + lines_in(before.as_bytes()),
            text,
            column..column + part.len(),
        )));
    }
}

fn token(cell: &str) -> Option<Written> {
    let text = match serde_json::from_str(cell).ok()? {
        Value::Null => String::new(),
        Value::Number(number) => {
            number.as_f64().filter(|number| number.fract() == 0.0)?.to_string()
        }
        Value::String(text) => text,
        _ => return None,
    };
    let symbols: Vec<_> = text.trim().trim_start_matches('+').chars().collect();
    let token = match symbols[..] {
        [] => Token::EMPTY_FIELD,
        [symbol] => Token::of(symbol),
        _ => Token::Number(text.parse().ok()?),
    };
    Some(Written { token, entered: text.starts_with('+') })
}
