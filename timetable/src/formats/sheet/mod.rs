//! Tables as a records system exports them: CSV with any separator, or a sheet of a workbook, with
//! a header somewhere near the top.

mod workbook;
mod write;

use std::path::Path;
use std::rc::Rc;

use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

use super::node::{Node, Value};
use super::{Note, ReadError, Source};
use crate::words::listed;
use write::{FORMULA_STARTS, TEXT_MARK};

pub(crate) use write::{csv, for_spreadsheets};

/// A field of a table, and the headers that it usually has, best first.
pub(super) type Column = (&'static str, &'static [&'static str]);

/// A header is looked for in this many rows, below any title.
const HEADER_ROWS: usize = 50;

/// A file or a workbook's sheets, each as text whose lines are its rows. There is at least one.
pub(super) fn open(
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<(String, Source)>, ReadError> {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "xlsx" | "xlsm" => Ok(workbook::sheets(path)?),
        "xls" | "ods" => {
            Err(Note::new(format!("cannot read {}", path.display()), "save it as .xlsx or .csv")
                .into())
        }
        _ => Ok(vec![(String::new(), Source::open(path, encoding)?)]),
    }
}

/// What headers are compared by: `Student ID`, `student_id` and `StudentID` are the same.
pub(super) fn header_key(header: &str) -> String {
    header
        .nfkd()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

pub(super) struct Sheet {
    source: Rc<Source>,
    delimiter: u8,
    /// The cells of the header, and how many rows there are down to it. None if it has none.
    pub(super) header: Vec<Node>,
    above: usize,
}

impl Sheet {
    /// Finds the separator and the row that make the best header, by how many columns `fit` knows.
    pub(super) fn find(source: &Rc<Source>, fit: impl Fn(&[Node]) -> usize) -> Option<Self> {
        let mut best: Option<(usize, Self)> = None;
        for &delimiter in b",;\t|" {
            let sheet = |header, above| Self { source: source.clone(), delimiter, header, above };
            for (above, row) in (1..).zip(sheet(Vec::new(), 0).all_rows().take(HEADER_ROWS)) {
                let known = fit(&row);
                if known > best.as_ref().map_or(0, |&(known, _)| known) {
                    best = Some((known, sheet(row, above)));
                }
            }
        }
        best.map(|(_, sheet)| sheet)
    }

    /// A sheet with no header. Its separator is the one that cuts its first row finest.
    pub(super) fn headless(source: &Rc<Source>) -> Self {
        let sheet =
            |&delimiter| Self { source: source.clone(), delimiter, header: Vec::new(), above: 0 };
        let finest = b",;\t|"
            .iter()
            .rev()
            .map(sheet)
            .max_by_key(|sheet| sheet.rows().next().map(|row| row.len()));
        finest.unwrap_or_else(|| sheet(&b','))
    }

    /// Says which headers a sheet should have had, and shows those that it has.
    pub(super) fn lacks_header(source: &Rc<Source>, wanted: &[&str], help: &str) -> Note {
        let message = format!(
            "{} has no header with a column for {}",
            source.name,
            listed(wanted.iter().copied())
        );
        match Self::headless(source)
            .rows()
            .take(HEADER_ROWS)
            .reduce(|a, b| if b.len() > a.len() { b } else { a })
        {
            Some(row) => row[0].note(message, help),
            None => Note::new(format!("{} is empty", source.name), help),
        }
    }

    fn all_rows(&self) -> impl Iterator<Item = Vec<Node>> + use<'_> {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.delimiter);
        let text = &self.source.text;
        builder.from_reader(text.as_bytes()).into_records().flatten().map(move |record| {
            let rest = text[record.position().map_or(0, |position| position.byte() as usize)..]
                .trim_start_matches('\n');
            let (mut at, end) = (
                text.len() - rest.len(),
                text.len() - rest.len() + rest.find('\n').unwrap_or(rest.len()),
            );
            let cell = |field: &str| {
                let field = field.trim();
                let start = text[at..end].find(field).map(|offset| at + offset);
                let span = start.map_or(at..end, |start| start..start + field.len());
                at = start.map_or(at, |_| span.end);
                Node::new(Value::Cell(unmarked(field).into()), &self.source, span)
            };
            record.iter().map(cell).collect()
        })
    }

    /// The rows that hold data: not blank ones, rules, comments, totals or the header again.
    pub(super) fn rows(&self) -> impl Iterator<Item = Vec<Node>> + use<'_> {
        self.all_rows().skip(self.above).filter(|row| {
            let is_blank =
                |text: &&str| text.chars().all(|character| "-=_\u{1a}".contains(character));
            let Some(first) = texts(row).find(|text| !is_blank(text)) else { return false };
            let is_total = ["total", "totals", "grand total"]
                .iter()
                .any(|total| first.trim_end_matches(':').eq_ignore_ascii_case(total));
            !(is_total || first.starts_with("# ") || texts(row).eq(texts(&self.header)))
        })
    }
}

pub(super) fn texts(row: &[Node]) -> impl Iterator<Item = &str> {
    row.iter().filter_map(Node::text)
}

/// Takes off what keeps a spreadsheet from running a name, or from dropping its zeros. A space
/// after the separator leaves quotes on too.
fn unmarked(field: &str) -> &str {
    let quoted = field
        .strip_prefix('=')
        .unwrap_or(field)
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let marked = field.strip_prefix(TEXT_MARK).filter(|name| name.starts_with(FORMULA_STARTS));
    marked.or(quoted.filter(|name| !name.contains('"'))).unwrap_or(field)
}

/// The places of the columns that have the best of these headers, or that with a number after it,
/// as in `Exam 1`, `Exam 2`. A remark in brackets is passed over, unless it is what fits.
pub(super) fn columns(header: &[Node], usual: &[impl AsRef<str>]) -> Vec<usize> {
    let keys = |text: &str| {
        let key = header_key(text);
        [
            header_key(text.split(['(', '[']).next().unwrap_or(text)),
            key.trim_end_matches(char::is_numeric).into(),
            key,
        ]
    };
    let keys: Vec<_> = texts(header).map(keys).collect();
    let with = |name: &str| {
        (0..keys.len()).filter(|&at| keys[at].iter().any(|key| key == name)).collect::<Vec<_>>()
    };
    usual
        .iter()
        .map(|name| with(name.as_ref()))
        .find(|places| !places.is_empty())
        .unwrap_or_default()
}
