//! A problem in TOML, with any of its tables in a sheet beside it. The document is walked by hand,
//! and not through serde, so that one run reports every error, each at its own place.

mod arrangements;
mod enrolments;
mod entry;
mod exams;
mod files;
mod groups;
mod labels;
mod placements;
mod reader;
mod requests;
mod rooms;
mod rules;
mod scalars;
mod selection;
mod sides;
mod slots;
mod staff;
mod students;
mod tables;
mod times;
mod write;

use std::path::Path;
use std::rc::Rc;

use csp_core::Budget;
use encoding_rs::Encoding;
use toml::de::DeTable;

use super::node::Node;
use super::{Loaded, Note, ReadError, Source};
use crate::Problem;
use reader::Reader;

type Section = (&'static str, fn(&mut Reader, &Node));

/// The keys of the document, in the order in which they must be read.
const SECTIONS: &[Section] = &[
    ("title", |reader, node| reader.problem.title = reader.name(node).map(String::from)),
    ("exclude", Reader::exclude),
    ("max-rooms", Reader::default_rooms),
    ("exams", Reader::exams),
    ("conflicts", Reader::conflicts),
    ("enrolments", Reader::enrolments),
    ("students", Reader::students),
    ("names", Reader::student_names),
    ("time-zone", Reader::time_zone),
    ("ignore-overlaps", Reader::ignore_overlaps),
    ("seats-per-slot", Reader::seats_per_slot),
    ("slots", Reader::slots),
    ("min-invigilators", Reader::default_invigilators),
    ("alternate-seats", |reader, node| reader.alternates = reader.truth(node).unwrap_or(false)),
    ("rooms", Reader::rooms),
    ("tags", Reader::tags),
    ("extra-time", Reader::extra_time),
    ("same-slot", Reader::same_slot),
    ("requests", Reader::requests),
    ("rule", |reader, node| reader.unread_rules.extend(node.items())),
    ("students-per-invigilator", Reader::students_per_invigilator),
    ("invigilators", Reader::invigilators),
    ("costs", Reader::costs),
];

pub(super) fn read(
    source: &Source,
    folder: &Path,
    encoding: Option<&'static Encoding>,
    budget: &Budget,
) -> Result<Loaded, ReadError> {
    read_with(source, Reader::new(folder, encoding, budget))
}

/// The same, where these sheets stand for files of their names.
pub(super) fn read_tables(
    source: &Source,
    sheets: &[Source],
    encoding: Option<&'static Encoding>,
    budget: &Budget,
) -> Result<Loaded, ReadError> {
    let mut reader = Reader::new(Path::new(""), encoding, budget);
    for sheet in sheets {
        reader.files.insert((*sheet.name).into(), vec![(String::new(), Rc::new(sheet.clone()))]);
    }
    let mut loaded = read_with(source, reader)?;
    loaded.files.retain(|file| sheets.iter().all(|sheet| *file != *sheet.name));
    Ok(loaded)
}

fn read_with(source: &Source, mut reader: Reader) -> Result<Loaded, ReadError> {
    if source.text.len() > Problem::MAX_TOML_BYTES {
        let message =
            format!("{} is larger than {} MiB", source.name, Problem::MAX_TOML_BYTES >> 20);
        return Err(Note::new(
            message,
            "keep its enrolments in a CSV file: enrolments = \"enrolments.csv\"",
        )
        .into());
    }
    let (document, faults) = DeTable::parse_recoverable(&source.text);
    for fault in faults {
        let span = fault.span().unwrap_or_default();
        if fault.message() != "duplicate key" {
            // What follows a syntax error cannot be trusted, and nor could errors in it.
            let help =
                "write names in straight double quotes, with commas between: [\"Maths\", \"Art\"]";
            return Err(source
                .note(span, format!("this is not valid TOML: {}", fault.message()), help)
                .into());
        }
        reader.errors.add(|| {
            source.note(span, "duplicate key", "give it once, with all that belongs to it")
        });
    }
    let document = Node::from_toml(document.get_ref(), &Rc::new(source.clone()), 0..0);
    let keys: Vec<_> = SECTIONS.iter().map(|&(key, _)| key).collect();
    reader.known_keys(&document, &keys);
    for (key, read) in SECTIONS {
        // A rule about a table that could not be read would only be one more error.
        if reader.budget.check().is_ok() && !(reader.is_stuck && ["rule", "costs"].contains(key)) {
            document.get(key).into_iter().for_each(|value| read(&mut reader, value));
            (*key == "rule").then(|| reader.read_rules());
        }
        reader.is_muted = false;
    }
    reader.finish(&source.name, true)
}

/// A problem that is nothing but a sheet of enrolments.
pub(super) fn read_enrolments(
    path: &Path,
    encoding: Option<&'static Encoding>,
    budget: &Budget,
) -> Result<Loaded, ReadError> {
    let mut reader = Reader::new(Path::new(""), encoding, budget);
    reader.enrolments_at(path);
    reader.finish(&path.display().to_string(), false)
}

/// Whether a key of a table was meant to be one of the document's own, above that table's heading.
fn is_section(key: &str) -> bool {
    let key = super::names::key(key);
    SECTIONS.iter().any(|&(section, _)| {
        // `student1` and `studentA` are names, and no slips for `students`.
        let is_name = key.len() == section.len() && key.starts_with(&section[..section.len() - 1]);
        strsim::osa_distance(section, &key) <= usize::from(section.len() > 5 && !is_name)
    })
}
