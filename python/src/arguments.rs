//! What `sudoku` and `timetable` are both given, and how they refuse it.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::time::Duration;

use csp_core::Note;
use csp_timetable::Encoding;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    csp_core,
    ReadError,
    PyValueError,
    "A puzzle, a problem or a timetable cannot be read. It says where, and what to do."
);

/// The limits of a search, from an object that has already checked them.
#[derive(FromPyObject)]
pub struct Limits {
    time_limit: Option<f64>,
    threads: Option<usize>,
    pub seed: u64,
}

impl Limits {
    pub fn time(&self) -> Option<Duration> {
        self.time_limit.map(seconds)
    }

    pub fn threads(&self) -> usize {
        let all_cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.unwrap_or_else(all_cores)
    }
}

pub fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

pub fn encoding(label: Option<&str>) -> PyResult<Option<&'static Encoding>> {
    // Python spells some with other hyphens, as in `latin-1` and `utf_16_le`.
    let named = |label: &str| {
        let spellings = [label.into(), label.replace('_', "-"), label.replace(['-', '_'], "")];
        let known = |label: &String| Encoding::for_label_no_replacement(label.as_bytes());
        spellings.iter().find_map(known).ok_or_else(|| {
            invalid(format!("unknown encoding {label:?}: give one such as utf-8 or windows-1252"))
        })
    };
    label.map(named).transpose()
}

pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// A note, and under it the line that it is about.
pub fn worded(note: &Note) -> String {
    let line = note.place.as_ref().map(|place| format!("\n    {}", place.text.trim()));
    let text = format!("{note}{}", line.unwrap_or_default());
    text.replace(
        |character: char| character.is_control() && !"\n\t".contains(character),
        "\u{fffd}",
    )
}

pub fn unreadable(notes: &[Note]) -> PyErr {
    ReadError::new_err(notes.iter().map(worded).collect::<Vec<_>>().join("\n"))
}

/// Adds a module that `import` can find, as it could a file.
pub fn submodule<'py>(parent: &Bound<'py, PyModule>, name: &str) -> PyResult<Bound<'py, PyModule>> {
    let (py, path) = (parent.py(), format!("csp_core._native.{name}"));
    let module = PyModule::new(py, &path)?;
    py.import("sys")?.getattr("modules")?.set_item(path, &module)?;
    parent.add(name, &module)?;
    Ok(module)
}
