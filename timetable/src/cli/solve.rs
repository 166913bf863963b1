//! `timetable solve`.

use std::path::PathBuf;
use std::time::Instant;

use clap::ValueEnum;
use csp_cli::{Diagnostic, Exit, Failure, Flags, printable};
use csp_timetable::{Outcome, Problem, Solver, Strength, Timetable};

use crate::answer::{self, in_fewest_slots, in_slots};
use crate::input;
use crate::progress::Watcher;

const EXAMPLES: &str = "\
With no limit it takes a time that fits the problem, a minute at most, and stops sooner if it
proves that the cost cannot improve. Ctrl-C writes the best timetable so far.

Examples:
  timetable solve exams.toml
  timetable solve university.toml --time-limit 600 --output timetable.csv
  timetable solve university.toml --work-limit 5000 --threads 2 --seed 1
  timetable solve exams.toml --min-slots
  timetable solve exams.toml --trace --propagation check
  timetable solve car-f-92.stu --slots 32 --output car-f-92.sol";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = input::PROBLEM_HELP)]
    problem: Option<PathBuf>,

    /// The number of slots, in place of the problem's own
    #[arg(long, value_name = "N", value_parser = input::slot_count())]
    slots: Option<usize>,

    /// Use as few slots as possible, and say whether that is proved
    #[arg(long, conflicts_with = "slots")]
    min_slots: bool,

    /// Stop after this many million steps on each thread, about a millisecond each. With the same
    /// --seed and --threads, the result is the same on every machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    work_limit: Option<u64>,

    /// Print each try, clash and undo of a search for slots with no clash, on stderr
    #[arg(long)]
    trace: bool,

    /// How much that search infers after each try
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
    /// The columns exam, slot and room, and then any others
    Csv,
    /// One object, with the status and any reason
    Json,
    /// Toronto's form, or with rooms that of ITC 2007
    Sol,
}

impl Format {
    fn write(self, timetable: &Timetable, problem: &Problem) -> Option<String> {
        match self {
            Self::Table => Some(
                timetable.to_table(problem).lines().map(|line| printable(line) + "\n").collect(),
            ),
            Self::Csv => Some(timetable.to_csv(problem)),
            Self::Json => Some(answer::json_so_far(timetable, problem)),
            Self::Sol => timetable.to_sol(problem),
        }
    }
}

impl Args {
    pub fn run(&self, flags: &Flags) -> Result<Exit, Failure> {
        let (start, format) = (Instant::now(), self.format(flags)?);
        let problem = self.problem(format, flags)?;
        let mut watcher =
            Watcher::new(flags, start, self.trace, |best| format.write(best, &problem))?;
        let mut solver =
            self.solver(&problem, flags, start).observe(|progress| watcher.see(progress));
        let answer = match self.min_slots {
            true => in_fewest_slots(solver.fewest_slots(), &problem),
            false => in_slots(solver.solve(), &problem),
        };
        drop(solver);

        // With no timetable to put in its place, an earlier one is left as it was.
        let text = match (&answer.outcome, format) {
            (_, Format::Json) => Some(answer::json(&answer, &problem)),
            (Outcome::Solved(solved), _) => format.write(&solved.timetable, &problem),
            _ => None,
        };
        let first = watcher.finish(text)?;
        csp_cli::note(printable(&answer.summary));
        if let (Outcome::Solved(solved), Some(first)) = (&answer.outcome, first) {
            csp_cli::note(answer::cost_summary(solved, first, start.elapsed()));
        }
        Ok(match answer.outcome {
            Outcome::Solved(_) => Exit::Done,
            Outcome::Infeasible(_) => Exit::No,
            _ => Exit::Unknown,
        })
    }

    fn problem(&self, format: Format, flags: &Flags) -> Result<Problem, Failure> {
        let mut problem = input::problem(self.problem.as_deref(), flags)?;
        input::set_slots(&mut problem, self.slots)?;
        if problem.slots().len() == 0 && !self.min_slots {
            let help = "pass --slots N or --min-slots; or in a TOML file, add slots = N at the top";
            return Err(Diagnostic::error("the problem does not say how many slots there are")
                .help(help)
                .into());
        }
        if format == Format::Sol && !problem.fits_sol() {
            return Err(Diagnostic::error(
                "a .sol file holds one room for each exam, and these may have more or none",
            )
            .help("write CSV or JSON")
            .into());
        }
        Ok(problem)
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

    fn solver<'a>(&self, problem: &'a Problem, flags: &Flags, start: Instant) -> Solver<'a> {
        let fitting = self.work_limit.is_none().then(|| problem.fitting_time());
        // The limit is on the whole command, reading included.
        let time_left =
            flags.time_limit.or(fitting).map(|limit| limit.saturating_sub(start.elapsed()));
        let solver = time_left.into_iter().fold(Solver::new(problem), Solver::time_limit);
        let solver = self
            .work_limit
            .map(|millions| millions * 1_000_000)
            .into_iter()
            .fold(solver, Solver::work_limit);
        let solver = solver
            .threads(flags.threads())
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
