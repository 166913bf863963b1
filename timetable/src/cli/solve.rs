//! `timetable solve`.

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use csp_cli::{Diagnostic, Exit, Failure, Flags, printable};
use csp_timetable::{Outcome, Problem, Solver, Strength};

use crate::answer::{in_fewest_slots, in_slots, json};
use crate::input;

const EXAMPLES: &str = "\
With no --time-limit, it stops after a minute; --min-slots stops sooner on a small problem.

Examples:
  timetable solve exams.toml
  timetable solve exams.toml --output timetable.csv
  timetable solve exams.toml --min-slots
  timetable solve exams.toml --trace --propagation check
  timetable solve car-f-92.stu --slots 32 --output car-f-92.sol";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .toml file, or a Toronto .stu with its .crs beside it [default: TOML on stdin]
    problem: Option<PathBuf>,

    /// The number of slots, in place of the problem's own
    #[arg(long, value_name = "N", value_parser = input::slot_count())]
    slots: Option<usize>,

    /// Use as few slots as possible, and say whether that is proved
    #[arg(long, conflicts_with = "slots")]
    min_slots: bool,

    /// Print each try, clash and undo on stderr
    #[arg(long)]
    trace: bool,

    /// How much the search infers after each try
    #[arg(long, value_name = "KIND", default_value = "full", ignore_case = true)]
    propagation: Propagation,

    /// [default: table]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Propagation {
    /// Nothing: plain backtracking, in which every clash shows
    Check,
    /// A placed exam's slot is closed to the exams that it conflicts with
    Forward,
    /// That, and counting the slots that a group of exams has left
    Full,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Each slot with its exams
    #[value(alias = "txt")]
    Table,
    /// The columns exam, slot and room
    Csv,
    /// One object, with the status and any reason
    Json,
    /// Toronto's form: an exam and its slot from 0
    Sol,
}

const LONGEST_DEFAULT: Duration = Duration::from_secs(60);

impl Args {
    pub fn run(&self, flags: &Flags) -> Result<Exit, Failure> {
        let format = self.format(flags)?;
        let problem = input::problem(self.problem.as_deref(), flags)?;
        let slots = self.slots.or(problem.slot_count()).filter(|_| !self.min_slots);
        if slots.is_none() && !self.min_slots {
            let help = "pass --slots N or --min-slots; or in a TOML file, add slots = N at the top";
            return Err(Diagnostic::error("the problem does not say how many slots there are")
                .help(help)
                .into());
        }
        let output = flags.open_output()?;
        let mut solver = self.solver(&problem, flags);
        let answer = match slots {
            Some(slots) => in_slots(solver.solve(slots), slots),
            None => in_fewest_slots(solver.fewest_slots(), &problem),
        };

        // With no timetable to put in its place, an earlier one is left as it was.
        let text = match (&answer.outcome, format) {
            (_, Format::Json) => Some(json(&answer, &problem)),
            (Outcome::Solved(timetable), Format::Table) => Some(
                timetable.to_table(&problem).lines().map(|line| printable(line) + "\n").collect(),
            ),
            (Outcome::Solved(timetable), Format::Csv) => Some(timetable.to_csv(&problem)),
            (Outcome::Solved(timetable), Format::Sol) => Some(timetable.to_sol(&problem)),
            _ => None,
        };
        text.map_or(Ok(()), |text| output.write_and_finish(text.as_bytes()))?;
        csp_cli::note(printable(&answer.summary));
        Ok(match answer.outcome {
            Outcome::Solved(_) => Exit::Done,
            Outcome::Infeasible(_) => Exit::No,
            _ => Exit::Unknown,
        })
    }

    fn format(&self, flags: &Flags) -> Result<Format, Diagnostic> {
        match (self.format.or_else(|| flags.format_of_output()), flags.extension()) {
            (None, Some(extension)) => {
                Err(Diagnostic::error(format!("there is no .{extension} format"))
                    .help("name a .csv, .json, .sol or .txt file, or pass --format"))
            }
            (format, _) => Ok(format.unwrap_or(Format::Table)),
        }
    }

    fn solver<'a>(&self, problem: &'a Problem, flags: &Flags) -> Solver<'a> {
        // The search for one slot fewer seldom ends by itself, so it gets a time that fits the size.
        let fitting =
            Duration::from_millis(2000 + 20 * problem.exams().len() as u64).min(LONGEST_DEFAULT);
        let solver = Solver::new(problem)
            .time_limit(flags.time_limit.unwrap_or(if self.min_slots {
                fitting
            } else {
                LONGEST_DEFAULT
            }))
            .seed(flags.seed.unwrap_or(0))
            .cancel_on(&csp_cli::cancel_on_ctrl_c())
            .strength(match self.propagation {
                Propagation::Check => Strength::CheckOnly,
                Propagation::Forward => Strength::ForwardChecking,
                Propagation::Full => Strength::Full,
            });
        if self.trace {
            solver.trace(|step| csp_cli::note(printable(&step.to_string())))
        } else {
            solver
        }
    }
}
