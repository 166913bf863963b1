//! Reads back a timetable that we wrote, and that someone may since have edited.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::names::{self, ExamIndex};
use super::note::Notes;
use super::write_timetable::{FORMULA_STARTS, TEXT_MARK};
use super::{Note, ReadError, Source};
use crate::{Problem, Slot, Timetable};

/// An exam and a slot as they were written.
struct Row {
    exam: String,
    slot: String,
    span: Range<usize>,
}

impl Timetable {
    /// Reads a timetable as JSON, as CSV with the columns `exam` and `slot`, or in Toronto's form.
    /// It may break rules: only names that the problem lacks are errors.
    pub fn read(source: &Source, problem: &Problem) -> Result<Self, ReadError> {
        let (rows, first_slot) = if source.text.trim_start().starts_with('{') {
            (json_rows(source)?, 1)
        } else if let Some(rows) = csv_rows(source) {
            (rows, 1)
        } else {
            (sol_rows(source)?, 0)
        };
        let named = problem.slot_names.iter().zip((0..).map(Slot)).filter(|_| first_slot == 1);
        let named: HashMap<_, _> = named.map(|(name, slot)| (names::key(name), slot)).collect();
        let numbered = |text: &str| {
            let slot = whole_number(text)?.checked_sub(first_slot)?;
            // A slot that has a name is not also known by its number, which could be another's name.
            (named.len()..Problem::MAX_EXAMS).contains(&slot).then_some(Slot(slot))
        };

        let (index, mut timetable, mut errors) =
            (ExamIndex::new(problem), Self::empty(problem), Notes::default());
        for Row { exam: exam_name, slot: slot_name, span } in rows {
            let slot = named.get(&names::key(&slot_name)).copied().or_else(|| numbered(&slot_name));
            match (index.loosely(&exam_name), slot) {
                (None, _) => errors.add(|| {
                    let known = problem.exams().map(|exam| problem.exam_name(exam));
                    source.note(
                        span,
                        format!("unknown exam {exam_name:?}"),
                        names::suggest(&exam_name, known, "the problem has no such exam"),
                    )
                }),
                (_, None) if slot_name.trim().is_empty() => {}
                (_, None) => errors.add(|| {
                    let otherwise = if named.is_empty() {
                        format!("write a number from {first_slot}")
                    } else {
                        "write a slot's name".into()
                    };
                    let help = names::suggest(
                        &slot_name,
                        problem.slot_names.iter().map(String::as_str),
                        &otherwise,
                    );
                    source.note(span, format!("unknown slot {slot_name:?}"), help)
                }),
                (Some(exam), Some(slot)) => {
                    match timetable.slot(exam).filter(|&earlier| earlier != slot) {
                        Some(earlier) => errors.add(|| {
                            source.note(
                                span,
                                format!(
                                    "{exam_name:?} is already in {}",
                                    problem.slot_in_words(earlier)
                                ),
                                "give each exam one slot",
                            )
                        }),
                        None => timetable.place(exam, slot),
                    }
                }
            }
        }
        errors.or(timetable)
    }
}

fn json_rows(source: &Source) -> Result<Vec<Row>, Note> {
    #[derive(Deserialize)]
    struct Document<'a> {
        #[serde(borrow)]
        exams: Vec<Placement<'a>>,
    }
    #[derive(Deserialize)]
    struct Placement<'a> {
        #[serde(borrow)]
        exam: &'a RawValue,
        slot: &'a RawValue,
    }

    let document: Document = serde_json::from_str(&source.text).map_err(|error| {
        let line = source
            .text
            .lines()
            .nth(error.line().saturating_sub(1))
            .map_or(0..0, |line| source.span_of(line));
        let at = line.end.min(line.start + error.column().saturating_sub(1));
        source.note(
            at..at + 1,
            format!("this is not a timetable: {error}"),
            "give the JSON that `timetable solve` writes",
        )
    })?;
    let text = |value: &RawValue| {
        serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().replace("null", ""))
    };
    let row = |placement: &Placement| Row {
        exam: text(placement.exam),
        slot: text(placement.slot),
        span: source.span_of(placement.exam.get()),
    };
    Ok(document.exams.iter().map(row).collect())
}

/// A header is looked for in this many rows, below any title.
const HEADER_ROWS: usize = 50;

/// The rows under a header, with whichever separator makes one.
fn csv_rows(source: &Source) -> Option<Vec<Row>> {
    b",;\t|".iter().find_map(|&delimiter| {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter).trim(csv::Trim::All);
        let mut records = builder.from_reader(source.text.as_bytes()).into_records().flatten();
        let column = |record: &csv::StringRecord, name| {
            record.iter().position(|field| field.trim_matches('"').eq_ignore_ascii_case(name))
        };
        let columns =
            |record: &csv::StringRecord| column(record, "exam").zip(column(record, "slot"));
        let (exam, slot) =
            records.by_ref().take(HEADER_ROWS).find_map(|record| columns(&record))?;

        let row = |record: csv::StringRecord| {
            let rest = source.text
                [record.position().map_or(0, |position| position.byte() as usize)..]
                .trim_start();
            let text = |column| unmarked(record.get(column).unwrap_or_default()).into();
            Row {
                exam: text(exam),
                slot: text(slot),
                span: source.span_of(rest.lines().next().unwrap_or(rest)),
            }
        };
        let has_data = |record: &csv::StringRecord| {
            !record.iter().all(str::is_empty) && columns(record).is_none()
        };
        Some(records.filter(has_data).map(row).collect())
    })
}

fn unmarked(field: &str) -> &str {
    field.strip_prefix(TEXT_MARK).filter(|name| name.starts_with(FORMULA_STARTS)).unwrap_or(field)
}

/// Commas are not taken for spaces here: a CSV file that has lost its header counts from 1.
fn sol_rows(source: &Source) -> Result<Vec<Row>, Note> {
    let help = "write CSV under the header exam,slot; or for a .sol file, an exam, a space, and its slot from 0";
    let lines = source
        .text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("# "));
    let row = |line: &str| {
        let fields = line
            .rsplit_once(char::is_whitespace)
            .filter(|(exam, slot)| slot.parse::<usize>().is_ok() && !exam.ends_with([',', ';']));
        let (exam, slot) = fields.ok_or_else(|| {
            source.note(source.span_of(line), "this is not a line of a timetable", help)
        })?;
        Ok(Row { exam: exam.trim().into(), slot: slot.into(), span: source.span_of(line) })
    };
    let rows: Vec<_> = lines.map(row).collect::<Result<_, _>>()?;
    if rows.is_empty() {
        Err(Note::new(format!("{} is empty", source.name), help))
    } else {
        Ok(rows)
    }
}

/// A spreadsheet or a data frame may have made `2` into `2.0`.
fn whole_number(text: &str) -> Option<usize> {
    let number = text.trim().parse::<f64>().ok()?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
}
