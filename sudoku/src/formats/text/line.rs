//! What one line is, as far as the line alone can tell.

use std::ops::Range;

use super::row::Row;
use crate::formats::ReadError;
use crate::formats::decode::Token;
use crate::{Digit, Digits};

pub(super) enum Line {
    Empty,
    /// A comment or a ruled line.
    Ignored,
    Title,
    /// A row of a grid, or a whole puzzle.
    Cells(Row),
    /// A whole puzzle, from a table.
    Record(Row),
    Bad(ReadError),
}

/// A run of characters between separators.
#[derive(Clone, Copy)]
struct Field<'a> {
    text: &'a str,
    start: usize,
}

/// A field with this many cells is a puzzle or a row by itself, and all beside it is comment.
const LONG: usize = 16;

impl Line {
    /// Classifies part of a line.
    pub(super) fn of(number: usize, text: &str, part: Range<usize>) -> Self {
        let whole = &text[part.clone()];
        let content = whole.trim_start();
        let is_label = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
        // Tabs alone may be a spreadsheet's row of blanks.
        if content.is_empty() && whole.matches('\t').count() < 3 {
            return Self::Empty;
        } else if content.starts_with('%')
            || content.starts_with("//")
            || content.strip_prefix('#').is_some_and(|rest| !is_label(rest))
        {
            return Self::Ignored;
        }
        let before_comment =
            [whole.find('#'), whole.find("//")].into_iter().flatten().min().unwrap_or(whole.len());
        let [fields, with_comment] =
            [&whole[..before_comment], whole].map(|text| split(text, part.start));
        let line = Source { number, text };
        // "Puzzle #1: 53..7" has its puzzle after the sign.
        let after_label = || {
            line.long_field(&with_comment)
                .filter(|_| before_comment > 0 || content[1..].contains(is_separator))
        };
        (line.long_field(&fields))
            .or_else(|| line.spreadsheet_row(&whole[..before_comment], part.start))
            .or_else(|| line.short_fields(&fields))
            .or_else(after_label)
            .unwrap_or(if fields.iter().any(|field| field.text.contains(char::is_alphanumeric)) {
                Self::Title
            } else {
                Self::Ignored
            })
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || ",;:|!¦/=\"'[](){}".contains(character)
        || ('\u{2500}'..='\u{257f}').contains(&character)
}

fn split(text: &str, offset: usize) -> Vec<Field<'_>> {
    let field = |field| Field::within(text, field, offset);
    text.split(is_separator).filter(|field| !field.is_empty()).map(field).collect()
}

impl<'a> Field<'a> {
    fn within(whole: &str, text: &'a str, offset: usize) -> Self {
        Self { text, start: offset + text.as_ptr().addr() - whole.as_ptr().addr() }
    }

    fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Its characters, less any `+`.
    fn symbols(self) -> impl Iterator<Item = char> + Clone {
        self.text.chars().filter(|&character| character != '+')
    }

    fn len(self) -> usize {
        self.symbols().count()
    }

    /// Letters alone, unless they are the `X` of a blank.
    fn is_word(self) -> bool {
        let letters = self.text.trim_matches(|character: char| !character.is_alphanumeric());
        letters.chars().count() > 1
            && letters.chars().all(char::is_alphabetic)
            && !letters.chars().all(|c| "xX".contains(c))
    }

    /// Such as 2024-05-01 or 1.5.2024, which would pass for cells.
    fn is_date(self) -> bool {
        let digits = |part: &str| {
            if part.bytes().all(|byte| byte.is_ascii_digit()) { part.len() } else { 0 }
        };
        let parts: Vec<_> = self.text.split(['-', '.']).map(digits).collect();
        self.text.len() == 10
            && matches!(parts[..], [4, 2, 2] | [2, 2, 4])
            && (self.text.contains("20") || self.text.contains("19"))
    }

    /// The candidates that it lists, if it lists different digits up to `size`.
    fn marks(self, size: usize) -> Option<Digits> {
        let digit = |symbol: char| Digit::new(symbol.to_digit(size as u32 + 1)? as u8);
        self.symbols()
            .map(digit)
            .collect::<Option<Digits>>()
            .filter(|digits| digits.len() == self.len())
    }
}

/// Whether symbols are cells rather than words. They are if few are letters; or if their letters
/// have one case and fit a large grid that the symbols are a row of, or the whole of.
fn are_cells(symbols: impl Iterator<Item = char> + Clone) -> bool {
    let count = symbols.clone().count();
    let letters: Vec<_> = symbols.filter(|&symbol| symbol.is_alphabetic()).collect();
    let size = if count > 64 { count.isqrt() } else { count };
    let fit = |first: char| {
        letters.iter().all(|&letter| {
            letter.is_ascii() && (letter as usize).wrapping_sub(first as usize) < size.min(26)
        })
    };
    let not_blanks = letters.iter().filter(|letter| !"xX".contains(**letter)).count();
    3 * not_blanks <= count
        || count > 80 && 4 * not_blanks <= 3 * count
        || size > 9 && (fit('A') || fit('a'))
}

/// Whether symbols are the dashes and corners of a ruled line, and cannot be a row of blanks.
fn is_rule(fields: &[Field]) -> bool {
    let mut characters = fields.iter().flat_map(|field| field.text.chars());
    let first = characters.next();
    let starts_blank = first.is_some_and(|first| matches!(Token::of(first), Token::Blank(_)));
    let has_symbols = fields.iter().any(|field| field.text.contains(char::is_alphanumeric));
    !(has_symbols || starts_blank && characters.all(|other| Some(other) == first))
}

#[derive(Clone, Copy)]
struct Source<'a> {
    number: usize,
    text: &'a str,
}

impl Source<'_> {
    /// A line with its cells in one piece, and perhaps a name, a rating or a solution beside them.
    fn long_field(self, fields: &[Field]) -> Option<Line> {
        let is_long = |field: &&Field| {
            field.len() >= LONG && are_cells(field.symbols()) && !is_rule(&[**field])
        };
        let longest = fields.iter().filter(is_long).map(|field| field.len()).max()?;
        let rivals: Vec<_> = fields
            .iter()
            .filter(is_long)
            .filter(|field| field.len() == longest || field.len() > 64)
            .copied()
            .collect();
        if rivals.len() > 2 && longest <= 64 {
            return Some(self.packed(&rivals));
        }
        let has_blanks = |field: &Field| {
            field
                .symbols()
                .any(|symbol| matches!(Token::of(symbol), Token::Blank(_) | Token::Number(0)))
        };
        let mut puzzles = rivals.iter().copied().filter(has_blanks);
        let puzzle = puzzles.next().unwrap_or(rivals[0]);
        // In hex, a solution has zeros too.
        Some(
            match puzzles.find(|other| {
                !(other.text.contains(char::is_alphabetic)
                    && other.text.chars().all(char::is_alphanumeric))
            }) {
                None => self.packed(&[puzzle]),
                Some(other) => {
                    let help = "put each on a line of its own, or add a header that names one column \"puzzle\"";
                    Line::Bad(ReadError::new("this line has two puzzles", help).at(
                        self.number,
                        self.text,
                        other.span(),
                    ))
                }
            },
        )
    }

    /// A row of a spreadsheet or a table, in which an empty field is a blank.
    fn spreadsheet_row(self, text: &str, offset: usize) -> Option<Line> {
        let delimiter = [',', ';', '\t', '|', '│']
            .into_iter()
            .find(|&delimiter| text.matches(delimiter).count() >= 3)?;
        let has_borders = matches!(delimiter, '|' | '│');
        let inner = if has_borders { text.trim() } else { text };
        let fields = inner.split(delimiter).filter(|field| !(has_borders && field.is_empty()));
        let mut fields: Vec<_> = fields
            .map(|field| Field::within(text, field.trim().trim_matches('"'), offset))
            .collect();

        let is_value = |field: &Field| {
            field.len() <= 2
                && field.text != "0"
                && field.symbols().all(|symbol| symbol.is_ascii_alphanumeric())
        };
        let filled = fields.iter().filter(|field| !field.text.is_empty()).count();
        if filled == fields.len() || !fields.iter().all(is_value) {
            return None;
        }
        // A full row with a comma after it is not a longer row that ends in a blank.
        if fields[..filled]
            .iter()
            .all(|field| field.text.parse().is_ok_and(|value: usize| value <= filled))
            && filled + 1 == fields.len()
        {
            fields.pop();
        }
        let symbols = fields.iter().map(|field| field.symbols().next().unwrap_or('.'));
        are_cells(symbols).then(|| self.spaced(&fields, None))
    }

    /// A line with its cells apart, or in small groups.
    fn short_fields(self, fields: &[Field]) -> Option<Line> {
        let fields: Vec<_> = fields.iter().copied().filter(|field| !field.is_date()).collect();
        let symbols =
            |fields: &[Field]| fields.iter().flat_map(|field| field.symbols()).collect::<Vec<_>>();
        let evenly_grouped =
            |fields: &[Field]| fields.windows(2).all(|pair| pair[0].len() == pair[1].len());
        let is_lettered = evenly_grouped(&fields)
            && symbols(&fields).len() > 9
            && are_cells(symbols(&fields).into_iter());
        // Words after a row are a comment, but a short number before words is part of a title.
        let first_word = fields.iter().position(|field| field.is_word()).filter(|_| !is_lettered);
        let (fields, fewest) = first_word.map_or((&fields[..], 4), |word| (&fields[..word], 8));
        let has_letters = fields
            .iter()
            .any(|field| field.text.contains(|c: char| c.is_alphabetic() && !"xX".contains(c)));
        let cells = symbols(fields);
        if cells.len() < if has_letters { 8 } else { fewest }
            || is_rule(fields)
            || !are_cells(cells.into_iter())
        {
            return None;
        }

        let (size, longest) = (fields.len(), fields.iter().map(|field| field.len()).max()?);
        let are_marks = (4..=9).contains(&size)
            && fields.iter().all(|field| field.len() == 1 || field.marks(size).is_some())
            && (!evenly_grouped(fields) || fields.iter().all(|field| field.symbols().is_sorted()));
        let is_number = |field: &Field| {
            field.len() == 1 || field.len() == 2 && !field.text.contains(char::is_alphabetic)
        };
        Some(if longest > 1 && are_marks {
            self.spaced(fields, Some(size))
        } else if fields.iter().all(is_number)
            && (longest == 1 || size > 9 || !evenly_grouped(fields))
        {
            self.spaced(fields, None)
        } else {
            self.packed(fields)
        })
    }

    /// One cell for each character.
    fn packed(self, fields: &[Field]) -> Line {
        let mut row = Row::new(self.number, self.text, false);
        for field in fields {
            for (at, symbol) in field.text.char_indices().filter(|&(_, symbol)| symbol != '+') {
                let start = field.start + at;
                row.push(
                    Token::of(symbol),
                    field.text[..at].ends_with('+'),
                    start..start + symbol.len_utf8(),
                );
            }
        }
        Line::Cells(row)
    }

    /// One cell for each field: a number, or if a size is given, a list of candidates.
    fn spaced(self, fields: &[Field], marks_up_to: Option<usize>) -> Line {
        let mut row = Row::new(self.number, self.text, true);
        for &field in fields {
            let first = field.symbols().next();
            let number = || field.text.parse().ok().map(Token::Number);
            let token = match (first, marks_up_to.and_then(|size| field.marks(size))) {
                (None, _) => Token::Blank(' '),
                (_, Some(digits)) if digits.len() > 1 => Token::Marks(digits),
                (Some(first), _)
                    if field.symbols().all(|other| other == first) && !first.is_alphanumeric() =>
                {
                    Token::of(first)
                }
                (Some(first), _) if field.len() == 1 => Token::of(first),
                (Some(first), _) => number().unwrap_or(Token::Symbol(first)),
            };
            row.push(token, field.text.starts_with('+'), field.span());
        }
        Line::Cells(row)
    }
}
