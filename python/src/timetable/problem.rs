//! A problem, and the text that it is read from.

use std::path::PathBuf;

use csp_timetable::{Budget, Loaded, ReadError};
use pyo3::prelude::*;

use crate::arguments::{self, invalid, unreadable, worded};
use crate::interrupt::interruptible;

pub fn refusal(error: ReadError) -> PyErr {
    unreadable(&error.errors)
}

#[pyclass(frozen, module = "csp_core._native.timetable")]
pub struct Source(pub csp_timetable::Source);

#[pymethods]
impl Source {
    #[new]
    fn new(name: &str, text: &str) -> PyResult<Self> {
        csp_timetable::Source::read(name, text.as_bytes(), None).map(Self).map_err(refusal)
    }

    /// A file, or the sheet of a workbook, that holds a timetable or else duties.
    #[staticmethod]
    fn open(path: PathBuf, has_duties: bool) -> PyResult<Self> {
        let source = match has_duties {
            true => csp_timetable::Source::of_duties(&path, None),
            false => csp_timetable::Source::of_timetable(&path, None),
        };
        source.map(Self).map_err(refusal)
    }
}

#[pyclass(frozen, module = "csp_core._native.timetable")]
pub struct Problem(pub csp_timetable::Problem);

#[pymethods]
impl Problem {
    fn title(&self) -> Option<&str> {
        self.0.title.as_deref()
    }

    fn time_zone(&self) -> Option<&str> {
        self.0.time_zone()?.iana_name()
    }

    fn exams(&self) -> Vec<&str> {
        self.0.exams().map(|exam| &*self.0[exam].name).collect()
    }

    fn students(&self) -> Vec<&str> {
        self.0.students().map(|student| &*self.0[student].name).collect()
    }

    fn rooms(&self) -> Vec<&str> {
        self.0.rooms().map(|room| &*self.0[room].name).collect()
    }

    fn slots(&self) -> Vec<String> {
        self.0.slots().map(|slot| self.0.slot_name(slot)).collect()
    }

    fn with_slots(&self, count: usize) -> PyResult<Self> {
        let mut problem = self.0.clone();
        problem.set_slot_count(count).map_err(invalid)?;
        Ok(Self(problem))
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }
}

#[pyfunction]
pub fn is_header(table: &str, text: &str) -> bool {
    csp_timetable::Problem::is_header(table, text)
}

/// A problem, its warnings, a line on each of its tables, and the files that they are in.
type Read = PyResult<(Problem, Vec<String>, Vec<String>, Vec<PathBuf>)>;

#[pyfunction]
pub fn load(py: Python, path: PathBuf, encoding: Option<&str>) -> Read {
    let encoding = arguments::encoding(encoding)?;
    read(py, |budget| csp_timetable::Problem::load_within(path, encoding, budget))
}

#[pyfunction]
pub fn from_tables(
    py: Python,
    source: &Source,
    sheets: Vec<Bound<Source>>,
    encoding: Option<&str>,
) -> Read {
    let encoding = arguments::encoding(encoding)?;
    let sheets = Vec::from_iter(sheets.iter().map(|sheet| sheet.get().0.clone()));
    read(py, |budget| csp_timetable::Problem::from_tables(&source.0, &sheets, encoding, budget))
}

fn read(
    py: Python,
    load: impl FnOnce(&Budget) -> Result<Option<Loaded>, ReadError> + Send,
) -> Read {
    let Loaded { problem, warnings, summary, files, .. } = whole(py, load)?;
    Ok((Problem(problem), warnings.iter().map(worded).collect(), summary, files))
}

/// Reads something that is of no use in part, so that a signal is simply raised.
pub fn whole<T: Send>(
    py: Python,
    read: impl FnOnce(&Budget) -> Result<Option<T>, ReadError> + Send,
) -> PyResult<T> {
    match interruptible(py, |cancel| read(&Budget::unlimited().cancel_on(cancel)))? {
        (_, Some(signal)) => Err(signal),
        (read, None) => Ok(read.map_err(refusal)?.expect("only a signal ends this budget")),
    }
}
