//! The forms in which `solve` writes a timetable.

use std::io::{IsTerminal, stdout};

use clap::ValueEnum;
use csp_cli::{Diagnostic, Flags, printable};
use csp_timetable::{Problem, Publication};

use super::ending::Ending;
use crate::input;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// Each slot with its exams
    #[value(alias = "txt")]
    Table,
    /// The columns exam, slot and room, and then any others
    Csv,
    /// The same as a workbook, to edit
    Xlsx,
    /// One object, with the status and any reason
    Json,
    /// The report, as one page
    #[value(alias = "htm")]
    Html,
    /// A calendar of all the exams
    Ics,
    /// Toronto's form, or with rooms that of ITC 2007
    Sol,
}

impl Format {
    /// The one that was asked for, or else that of the output's extension.
    pub fn chosen(asked: Option<Self>, flags: &Flags) -> Result<Self, Diagnostic> {
        match (asked.or_else(|| flags.format_of_output()), flags.extension()) {
            (None, Some(extension)) => Err(Diagnostic::error(format!(
                "there is no .{extension} format"
            ))
            .help("name a .csv, .xlsx, .json, .html, .ics, .sol or .txt file, or pass --format")),
            (format, _) => Ok(format.unwrap_or(Self::Table)),
        }
    }

    /// Fails now, and not after the search, if it cannot hold the problem's timetables.
    pub fn suits(self, problem: &Problem, flags: &Flags) -> Result<(), Diagnostic> {
        let (message, help) = match self {
            Self::Sol if !problem.fits_sol() => (
                "a .sol file holds one room for each exam, and these may have more or none",
                "write CSV or JSON",
            ),
            Self::Ics if problem.slots().all(|slot| problem[slot].start.is_none()) => {
                ("a calendar needs dates", "give the slots dates and times, under [slots]")
            }
            Self::Xlsx if flags.output.is_none() && stdout().is_terminal() => {
                ("a workbook cannot be shown on a terminal", "pass --output timetable.xlsx")
            }
            Self::Ics => {
                input::warn_of_no_time_zone(problem);
                return Ok(());
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::error(message).help(help))
    }

    /// With no timetable only JSON has anything to say, and an earlier file is left as it was.
    pub fn write(self, ending: &Ending, problem: &Problem) -> Option<Vec<u8>> {
        let timetable = ending.timetable.as_ref().map(|(timetable, _)| timetable);
        let text = match self {
            Self::Table => {
                timetable?.to_table(problem).lines().map(|line| printable(line) + "\n").collect()
            }
            Self::Csv => timetable?.to_csv(problem),
            Self::Xlsx => return timetable?.to_xlsx(problem),
            Self::Json => ending.to_json(problem),
            Self::Html => Publication::new(problem, timetable?).to_html(),
            Self::Ics => Publication::new(problem, timetable?).to_ics()?,
            Self::Sol => timetable?.to_sol(problem)?,
        };
        Some(text.into())
    }
}
