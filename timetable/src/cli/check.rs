//! `timetable check`.

use std::path::PathBuf;

use clap::ValueEnum;
use csp_cli::{Exit, Failure, Flags, printable};
use csp_timetable::Breach;
use serde_json::json;

use crate::input;

const EXAMPLES: &str = "\
Examples:
  timetable check exams.toml timetable.csv
  timetable check car-f-92.stu car-f-92.sol --slots 32 --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .toml file, or a Toronto .stu with its .crs beside it
    problem: PathBuf,

    /// A timetable as CSV, JSON or a Toronto .sol [default: stdin]
    timetable: Option<PathBuf>,

    /// The number of slots, in place of the problem's own
    #[arg(long, value_name = "N", value_parser = input::slot_count())]
    slots: Option<usize>,

    /// [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Args {
    pub fn run(&self, flags: &Flags) -> Result<Exit, Failure> {
        let mut problem = input::problem(Some(&self.problem), flags)?;
        self.slots.into_iter().for_each(|slots| problem.set_slot_count(slots));
        let timetable = input::timetable(self.timetable.as_deref(), &problem, flags)?;
        let (breaches, cost) = (problem.breaches(&timetable), problem.cost(&timetable));

        let report = match self.format.or_else(|| flags.format_of_output()) {
            Some(Format::Json) => {
                let describe = |breach: &Breach| {
                    let exams: Vec<_> =
                        breach.exams().iter().map(|&exam| problem.exam_name(exam)).collect();
                    json!({ "exams": exams, "text": breach.describe(&problem) })
                };
                let described: Vec<_> = breaches.iter().map(describe).collect();
                format!(
                    "{}\n",
                    json!({ "feasible": breaches.is_empty(), "cost": cost, "breaches": described })
                )
            }
            _ => {
                let lines: String = breaches
                    .iter()
                    .map(|breach| printable(&breach.describe(&problem)) + "\n")
                    .collect();
                let verdict = match breaches.len() {
                    0 => "Feasible: every exam has a slot, and none clash.".into(),
                    1 => "Not feasible: 1 rule is broken.".into(),
                    count => format!("Not feasible: {count} rules are broken."),
                };
                let cost = if cost > 0.0 { format!("Cost: {cost:.6}\n") } else { String::new() };
                format!("{lines}{verdict}\n{cost}")
            }
        };
        flags.open_output()?.write_and_finish(report.as_bytes())?;
        Ok(if breaches.is_empty() { Exit::Done } else { Exit::No })
    }
}
