//! A timetable: reading, writing, checking and publishing it.

use std::io;
use std::path::PathBuf;

use csp_timetable::{Breach, Budget, Duties, Earlier, Publication};
use pyo3::prelude::*;
use serde_json::{Value, json};

use super::answers::Names;
use super::problem::{Problem, Source, refusal, whole};
use crate::arguments::{invalid, worded};
use crate::interrupt::interruptible;

#[pyclass(frozen, module = "csp_core._native.timetable")]
pub struct Timetable(pub csp_timetable::Timetable);

/// A timetable, and warnings about it.
#[pyfunction]
pub fn read(py: Python, problem: &Problem, source: &Source) -> PyResult<(Timetable, Vec<String>)> {
    let Earlier { mut timetable, warnings, .. } =
        whole(py, |budget| Earlier::read_strictly_within(&source.0, &problem.0, budget))?;
    py.detach(|| timetable.mark_clashes(&problem.0));
    Ok((Timetable(timetable), warnings.iter().map(worded).collect()))
}

#[pyfunction]
pub fn write(
    py: Python,
    problem: &Problem,
    timetable: &Timetable,
    form: &str,
) -> PyResult<Vec<u8>> {
    let (problem, timetable) = (&problem.0, &timetable.0);
    let written: Result<Vec<u8>, &str> = py.detach(|| {
        Ok(match form {
            "txt" => timetable.to_table(problem).into(),
            "csv" => timetable.to_csv(problem).into(),
            "json" => timetable.to_json(problem).into(),
            "html" => Publication::new(problem, timetable).to_html().into(),
            "xlsx" => timetable.to_xlsx(problem).ok_or("a sheet has too few rows: write CSV")?,
            "ics" => (Publication::new(problem, timetable).to_ics())
                .ok_or("a calendar needs dates: give the slots dates and times")?
                .into(),
            "sol" => (timetable.to_sol(problem).filter(|_| problem.fits_sol()))
                .ok_or("a .sol file holds one room for each exam: write CSV or JSON")?
                .into(),
            _ => {
                return Err(
                    "a timetable is saved as .csv, .xlsx, .json, .html, .ics, .sol or .txt",
                );
            }
        })
    });
    written.map_err(invalid)
}

fn duties(source: Option<&Source>, problem: &Problem) -> PyResult<Option<Duties>> {
    source.map(|source| Duties::read(&source.0, &problem.0)).transpose().map_err(refusal)
}

fn warnings(duties: Option<&Duties>) -> Vec<String> {
    duties.iter().flat_map(|duties| &duties.warnings).map(worded).collect()
}

#[pyfunction]
pub fn check(
    py: Python,
    problem: &Problem,
    timetable: &Timetable,
    duties: Option<&Source>,
) -> PyResult<String> {
    let duties = self::duties(duties, problem)?;
    let (problem, timetable, names) = (&problem.0, &timetable.0, Names(&problem.0));
    Ok(py.detach(|| {
        let mut score = problem.check(timetable);
        let faults = duties.iter().flat_map(|read| problem.check_duties(timetable, &read.duties));
        score.breaches.extend(faults);
        let score = json!({
            "cost": score.cost, "costs": Value::from_iter(score.costs.iter().copied()),
            "breaches": names.breaches(&score.breaches),
            "concessions": names.breaches(&score.concessions),
            "intrusions": names.breaches(&score.intrusions), "warnings": warnings(duties.as_ref())
        });
        score.to_string()
    }))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request<'py> {
    folder: PathBuf,
    /// The files that must not be replaced.
    inputs: Vec<PathBuf>,
    students: bool,
    duties: Option<Bound<'py, Source>>,
    since: Option<Bound<'py, Source>>,
}

/// Gives warnings. A signal leaves the folder whole: as it was, or new.
#[pyfunction]
pub fn publish(
    py: Python,
    problem: &Problem,
    timetable: &Timetable,
    request: Request,
) -> PyResult<Vec<String>> {
    let Request { folder, inputs, students, duties, since } = request;
    let duties = self::duties(duties.as_ref().map(Bound::get), problem)?;
    let (problem, timetable, since) = (&problem.0, &timetable.0, since.as_ref().map(Bound::get));
    let (saved, signal) = interruptible(py, |cancel| -> PyResult<_> {
        let mut publication = Publication::new(problem, timetable).with_students(students);
        if let Some(read) = &duties {
            publication = publication.with_duties(&read.duties);
        }
        let publication = match since {
            Some(old) => publication.since(&old.0).map_err(refusal)?,
            None => publication.replacing(&folder),
        };
        let saved =
            publication.save_within(&folder, &inputs, &Budget::unlimited().cancel_on(cancel));
        saved.map_err(|error| match error.kind() {
            io::ErrorKind::InvalidInput => invalid(format!("{error}; publish into another folder")),
            _ => error.into(),
        })?;

        let mut warnings = warnings(duties.as_ref());
        let broken =
            |it: &Breach| format!("a hard rule is broken, and the pages say so: {}", it.text);
        let faults = publication.score().breaches.iter().chain(publication.duty_faults());
        warnings.extend(faults.take(1).map(broken));
        let edited = if students { Vec::new() } else { Publication::edited_files(&folder) };
        warnings.extend(edited.iter().map(|file| {
            format!("{} was edited or copied, so it stays; it may name students", file.display())
        }));
        if timetable.session(problem).is_some() && problem.time_zone().is_none() {
            warnings.push("with no time_zone, each calendar will read the times in its own".into());
        }
        Ok(warnings)
    })?;
    signal.map_or(saved, Err)
}
