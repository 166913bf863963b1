//! `sudoku count`.

use std::io::Write;
use std::time::{Duration, Instant};

use csp_cli::{Exit, Failure};
use csp_sudoku::{Count, Estimate, Puzzle};
use serde_json::value::RawValue;

use crate::batch::{Answers, Run};
use crate::json::Object;
use crate::present::{Format, Style};
use crate::solve::SearchArgs;
use crate::{Session, input, standing};

const EXAMPLES: &str = "\
Each line of output is a number, with + if a limit ended the count, or ~ if it is an estimate.

Examples:
  sudoku count draft.txt
  sudoku count draft.toml --estimate
  sudoku count puzzles.sdm --limit 2
  sudoku count ................ --box 2x2";

/// With rules unread, several solutions are no verdict, and there may be too many ever to count.
const MOST_IN_DOUBT: u64 = 10_000;

/// With `--estimate`, counting ends at this many solutions, or by default after this long.
const MOST_COUNTED: u64 = 100_000;
const TIME_TO_COUNT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// Stop at this many solutions of each puzzle
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Where there are too many to count quickly, estimate how many, in 10 seconds or --time-limit
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,

    /// [default: line]
    #[arg(long, ignore_case = true, value_parser = Format::without_grid())]
    format: Option<Format>,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let (start, input, output) =
            (Instant::now(), self.input.open(session)?, session.flags.open_output()?);
        let style = Style::new(self.format, &session.flags, &output).without_grids();
        let time_to_count = session.flags.time_limit.map_or(TIME_TO_COUNT, |limit| limit / 3);
        let count = |puzzles: &[&Puzzle], answers: &mut Answers| {
            let mut solver = self.search.solver(session).threads(answers.threads);
            let (mut counts, mut limit) = (Vec::new(), self.limit.unwrap_or(u64::MAX));
            if self.estimate {
                solver = solver.time_limit(time_to_count);
                limit = MOST_COUNTED;
            }
            for alike in puzzles.chunk_by(|a, b| a.unread().is_empty() == b.unread().is_empty()) {
                let most = if alike[0].unread().is_empty() { limit } else { MOST_IN_DOUBT };
                counts.extend(solver.count_batch(alike.iter().copied(), limit.min(most)));
            }
            answers.stats = solver.stats();
            counts
        };
        let write = |puzzle: &Puzzle, &count: &Count, answers: &mut Answers| {
            let (status, found, sign) = match count {
                Count::Exactly(found) => ("exact", found, ""),
                Count::AtLeast(found) => ("at-least", found, "+"),
                Count::Stopped(found, _) => ("unknown", found, "+"),
            };
            if self.estimate && !matches!(count, Count::Exactly(_)) {
                let mut solver = session.patient_solver();
                if let Some(limit) = session.flags.time_limit {
                    solver = solver.time_limit(limit - time_to_count);
                }
                // Samples that fall far short of what was counted have missed most solutions.
                let is_credible = |estimate: &Estimate| estimate.count() >= found as f64 / 2.0;
                if let Some(estimate) = solver.estimate(puzzle).filter(is_credible) {
                    return answers.text.extend(estimated(estimate, found, style).bytes());
                }
            }
            // A count that found nothing before it was stopped says nothing either way.
            if let Count::Stopped(0, _) = count {
                answers.note(Exit::Unknown);
            }
            if count == Count::Exactly(0) {
                crate::boxes::suggest(puzzle);
            }
            let text = &mut answers.text;
            match style.format {
                Format::Json => {
                    text.extend(Object::status(status).with("count", found).line().bytes())
                }
                _ => writeln!(text, "{found}{sign}").expect("a vector takes any text"),
            }
        };
        let mut run = Run::new(output, style);
        if self.estimate {
            run = run.in_small_batches(1);
        }
        run.answer(input, session, count, |puzzle, count, answers| {
            let verdict = || session.solver().solve(puzzle);
            standing::qualify(puzzle, verdict, style, answers, |answers| {
                write(puzzle, count, answers)
            })
        })?;
        self.search.report(&run, start);
        run.finish(session)
    }
}

fn estimated(mut estimate: Estimate, found: u64, style: Style) -> String {
    estimate.log10 = estimate.log10.max((found as f64).log10());
    let percent = (estimate.error * 100.0).ceil();
    match style.format {
        Format::Json => Object::status("estimate")
            .with("count", found)
            .with("estimate", RawValue::from_string(estimate.to_string()).expect("it is a number"))
            .with("error", percent / 100.0)
            .line(),
        _ => format!("~{estimate} (standard error {percent}%)\n"),
    }
}
