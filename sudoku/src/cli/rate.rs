//! `sudoku rate`.

use csp_cli::{Exit, Failure};
use csp_sudoku::logic::{Difficulty, Halt, Strategies};
use csp_sudoku::{Puzzle, Verdict};

use crate::batch::{Answers, Run};
use crate::json::Object;
use crate::present::{Format, Style};
use crate::{Session, input, standing, steps};

const EXAMPLES: &str = "\
Each line of output is a rating on Sudoku Explainer's scale, its level and the hardest strategy; or
`multiple`, `none`, `unknown` or `error`.

Examples:
  sudoku rate puzzle.txt
  sudoku rate collection.sdm --format json --time-limit 10";

/// Enough to fill the kernel's lanes, and few enough that hard puzzles spread over the threads.
const LARGEST_BATCH: usize = 16;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// For each puzzle, a line of words or a JSON object [default: line]
    #[arg(long, ignore_case = true, value_parser = Format::without_grid())]
    format: Option<Format>,
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let (input, output) = (self.input.open(session)?, session.flags.open_output()?);
        let style = Style::new(self.format, &session.flags, &output).without_grids();
        let strategies = Strategies::all();
        let coach = session.coach(&strategies);
        let rate = |(puzzle, verdict): (&&Puzzle, Verdict)| {
            if verdict == Verdict::None {
                crate::boxes::suggest(puzzle);
            }
            coach.rate(puzzle, &verdict)
        };
        let rate_all = |puzzles: &[&Puzzle], _: &mut Answers| {
            let verdicts = session.solver().solve_batch(puzzles.iter().copied());
            puzzles.iter().zip(verdicts).map(rate).collect()
        };
        let mut run = Run::new(output, style).in_small_batches(LARGEST_BATCH);
        run.answer(input, session, rate_all, |puzzle, rated, answers| {
            let verdict = || session.solver().solve(puzzle);
            standing::qualify(puzzle, verdict, style, answers, |answers| {
                write(rated, style, answers)
            })
        })?;
        run.finish(session)
    }
}

fn write(rated: &Result<Difficulty, Halt>, style: Style, answers: &mut Answers) {
    match *rated {
        Ok(Difficulty { rating, hardest, .. }) => {
            let level = rating.level();
            let line = match style.format {
                Format::Json => Object::default()
                    .with_rating(rating)
                    .with("level", level.name())
                    .with("hardest", hardest)
                    .line(),
                _ => format!("{rating} {level} {}\n", hardest.unwrap_or("-")),
            };
            answers.text.extend(line.bytes());
        }
        Err(halt) => {
            answers.note(steps::exit(halt));
            style.status(halt.status(), &mut answers.text);
        }
    }
}
