//! `sudoku reduce`.

use std::sync::atomic::{AtomicUsize, Ordering};

use csp_cli::{Exit, Failure};
use csp_sudoku::Notation;
use csp_sudoku::generate::{Made, ReduceError, Reducer, Symmetry};
use csp_sudoku::logic::{Halt, Strategies};

use crate::batch::{Answers, Run};
use crate::writer::{Writer, notation, rewrite_toml};
use crate::{Session, input, standing};

const EXAMPLES: &str = "\
Each line of output is a puzzle; or `multiple`, `none`, `stuck`, `unknown` or `error`, if there was
nothing to start from.

Examples:
  sudoku reduce draft.txt
  sudoku reduce killer.toml --clues
  sudoku reduce solution.txt --symmetry rotational --seed 2
  sudoku reduce draft.txt --strategies hidden-single,naked-single";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// Keep the puzzle solvable by these alone, separated by commas
    #[arg(long, value_name = "LIST")]
    strategies: Option<Strategies>,

    /// Remove givens in pairs: none, rotational, mirror or diagonal
    #[arg(long, value_name = "KIND", default_value = "none")]
    symmetry: Symmetry,

    /// Once no given can go, remove a variant's spare cages, lines, dots and other clues too
    #[arg(long)]
    clues: bool,

    /// Prove that no given is spare, however long that takes above 9x9 or in a variant
    #[arg(long, conflicts_with_all = ["strategies", "symmetry"])]
    minimal: bool,

    /// How to write the puzzles [default: as for convert]
    #[arg(long, ignore_case = true, value_parser = notation())]
    format: Option<Notation>,
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let (mut input, output) = (self.input.open(session)?, session.flags.open_output()?);
        let writer = Writer::new(self.format, || input.variants(), session, &output);
        let reducer = Reducer::new()
            .strategies(self.strategies.clone())
            .symmetry(self.symmetry)
            .exhaustive(self.minimal)
            .clues(self.clues)
            .seed(session.flags.seed.unwrap_or(0))
            .time_limit(session.flags.time_limit)
            .cancel_on(&session.cancel);
        let unsettled = AtomicUsize::new(0);
        let exit_of = |made: &Made| {
            unsettled.fetch_add(usize::from(!made.settled), Ordering::Relaxed);
            if self.minimal && !made.minimal { Exit::Unknown } else { Exit::Done }
        };

        let exit = if writer.notation == Notation::Toml {
            rewrite_toml(input, output, |puzzle| match reducer.reduce(puzzle) {
                _ if session.mention_unread(puzzle) => Ok((None, Exit::Unknown)),
                Ok(made) => Ok((Some(writer.made(&made)?), exit_of(&made))),
                Err(error) => {
                    csp_cli::note(format!("Nothing was written: {error}."));
                    Ok((None, outcome(error).1))
                }
            })?
        } else {
            // The time limit is for each puzzle, and the reducer's is for each batch.
            let is_quick = self.strategies.is_none() && session.flags.time_limit.is_none();
            let mut run =
                Run::new(output, writer.style).in_small_batches(if is_quick { 128 } else { 1 });
            let write = |reduced: &Result<Made, ReduceError>, answers: &mut Answers| match reduced
                .as_ref()
                .map(|made| (writer.made(made), exit_of(made)))
            {
                Ok((Ok(text), exit)) => {
                    answers.text.extend(text.bytes());
                    answers.note(exit);
                }
                Ok((Err(error), _)) => answers.fail(error, writer.style),
                Err(&error) => {
                    let (status, exit) = outcome(error);
                    writer.style.status(status, &mut answers.text);
                    answers.note(exit);
                }
            };
            run.answer(
                input,
                session,
                |puzzles, _| reducer.reduce_batch(puzzles),
                |puzzle, reduced, answers| {
                    let verdict = || session.solver().solve(puzzle);
                    standing::qualify(puzzle, verdict, writer.style, answers, |answers| {
                        write(reduced, answers)
                    })
                },
            )?;
            run.finish(session)?
        };
        if let count @ 1.. = unsettled.into_inner() {
            csp_cli::note(format!(
                "Puzzles that may still have spare givens, as a limit was reached: {count}."
            ));
        }
        Ok(exit)
    }
}

/// A puzzle that is not unique, or not solved by the strategies, fails the check that comes first.
fn outcome(error: ReduceError) -> (&'static str, Exit) {
    match error {
        ReduceError::NoSolution => (Halt::NoSolution.status(), Exit::No),
        ReduceError::SeveralSolutions => (Halt::Multiple.status(), Exit::No),
        ReduceError::Stuck => (Halt::Stuck.status(), Exit::No),
        _ => (Halt::Stopped.status(), Exit::Unknown),
    }
}
