//! `sudoku generate`.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use csp_cli::{Diagnostic, Exit, Failure};
use csp_sudoku::generate::{GenerateError, Made, Recipe, Symmetry};
use csp_sudoku::logic::{Level, Strategies};
use csp_sudoku::{Notation, Shape};

use crate::Session;
use crate::input::Variants;
use crate::writer::{ONE_TO_A_FILE, Writer, notation};

const EXAMPLES: &str = "\
Every puzzle has exactly one solution. The same --seed gives the same puzzles; without it, each run
gives others.

Examples:
  sudoku generate
  sudoku generate --count 100 --difficulty hard --symmetry rotational --output hard.sdm
  sudoku generate --needs x-wing
  sudoku generate --rules killer,diagonals --output killer.toml
  sudoku generate --box 3x2 --strategies hidden-single
  sudoku generate --box 4x4 --seed 7 --output large.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The width and height of a box
    #[arg(long = "box", value_name = "WxH", default_value_t = Shape::CLASSIC)]
    shape: Shape,

    /// Rules for the whole grid, such as "anti-knight,diagonals", and clues to make up: killer, thermo, jigsaw, kropki or xv
    #[arg(long, value_name = "LIST")]
    rules: Option<Recipe>,

    /// As `sudoku rate` has it: easy, medium, hard or diabolical
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Level>,

    /// Solvable by these alone, separated by commas; `sudoku strategies` lists them
    #[arg(long, value_name = "LIST")]
    strategies: Option<Strategies>,

    /// Not solvable by easier strategies, or by the rest of --strategies, without this one
    #[arg(long, value_name = "STRATEGY")]
    needs: Option<String>,

    /// The pattern of the givens: none, rotational, mirror or diagonal
    #[arg(long, value_name = "KIND", default_value = "none")]
    symmetry: Symmetry,

    /// Only puzzles that would have several solutions without any one of their givens
    #[arg(long)]
    minimal: bool,

    /// Give up on a puzzle after this many attempts [default: 100000 for a 9x9, fewer for others]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    attempts: Option<u64>,

    /// How to write the puzzles [default: as for convert]
    #[arg(long, ignore_case = true, value_parser = notation())]
    format: Option<Notation>,
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let mut output = session.flags.open_output()?;
        let variants = if self.count == 1 { Variants::One } else { Variants::Several };
        let variants = || self.rules.is_some().then_some(variants);
        let writer = Writer::new(self.format, variants, session, &output);
        if self.rules.is_some() && ![Notation::Toml, Notation::Link].contains(&writer.notation) {
            let error = Diagnostic::error("this format cannot hold a puzzle's rules");
            return Err(error.help("use --format toml for one puzzle, or link for several").into());
        }
        if writer.notation == Notation::Toml && self.count > 1 {
            let error = Diagnostic::error(format!("--count asks for {} puzzles", self.count));
            return Err(error.help(ONE_TO_A_FILE).into());
        }
        let seed = session.flags.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let generator = self
            .rules
            .clone()
            .unwrap_or_default()
            .generator(self.shape)
            .map_err(Diagnostic::error)?
            .level(self.difficulty)
            .strategies(self.strategies.clone())
            .needs(self.needs.as_deref())
            .symmetry(self.symmetry)
            .minimal(self.minimal)
            .attempts(self.attempts)
            .seed(seed)
            .time_limit(session.flags.time_limit)
            .cancel_on(&session.cancel);

        let (mut count, mut written) = (0, Ok(()));
        let mut write = |batch: &[Made]| -> Result<(), Failure> {
            count += batch.len();
            let text: String =
                batch.iter().map(|made| writer.made(made)).collect::<Result<_, _>>()?;
            output.write(text.as_bytes())
        };
        let outcome = generator.each(0..self.count, session.flags.threads(), |batch| {
            written = write(batch);
            if written.is_ok() {
                return ControlFlow::Continue(());
            }
            session.cancel.cancel();
            ControlFlow::Break(())
        });
        written?;
        if session.flags.seed.is_none() && output.is_terminal() && count > 0 {
            csp_cli::note(format!("To make the same again, add --seed {seed}"));
        }
        // An old file is worth more than an empty one.
        if count > 0 || outcome.is_ok() {
            output.finish()?;
        }

        let so_far = format!("Puzzles made: {count} of {}.", self.count);
        match outcome {
            Err(GenerateError::Refused(reason)) => return Err(Diagnostic::error(reason).into()),
            _ if session.cancel.is_cancelled() => csp_cli::note(format!("Interrupted. {so_far}")),
            Ok(()) => return Ok(Exit::Done),
            Err(GenerateError::Stopped) => {
                csp_cli::note(format!("The time limit was reached. {so_far}"));
            }
            Err(error) => {
                let help = "there may be none at this size: ask for less, or raise --attempts";
                Diagnostic::error(error).help(help).show();
                if count > 0 {
                    csp_cli::note(so_far);
                }
            }
        }
        Ok(Exit::Unknown)
    }
}
