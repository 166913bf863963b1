//! `sudoku hint`.

use std::path::PathBuf;

use csp_cli::{Diagnostic, Exit, Failure};
use csp_sudoku::logic::{Hint, Marks, Mistake, Step, Strategies};
use csp_sudoku::{Cell, Puzzle, Verdict};
use serde_json::json;

use crate::batch::{Answers, Run};
use crate::present::Format;
use crate::steps::{Halt, Pen, json_cells, json_members};
use crate::{Session, input};

const EXAMPLES: &str = "\
Write +5 for a digit that you entered, or name the original with --givens, and the hint says if one
is wrong. To go on after a step that only removes candidates, give your pencil marks: as a grid, or
as a line of 729 symbols.

Examples:
  sudoku hint puzzle.txt
  sudoku hint 1+2....2..3.....4
  sudoku hint my-marks.txt --givens puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// The puzzle as it was set, or a file of it: all other digits in INPUT are then your own
    #[arg(long, value_name = "ORIGINAL")]
    givens: Option<PathBuf>,

    /// Use only these, separated by commas; `sudoku strategies` lists them [default: all]
    #[arg(long, value_name = "LIST")]
    strategies: Option<Strategies>,

    /// With `line`, the words alone [default: grid]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

enum Advice {
    Step(Step),
    /// What is wrong, and where if that is known.
    Wrong(String, Vec<Cell>),
    Solved,
    Halt(Halt),
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let original = self.original(session)?;
        let (input, output) = (self.input.open(session)?, session.flags.open_output()?);
        let pen = Pen::new(self.format, session, &output);
        let strategies = self.strategies.clone().unwrap_or_default();
        let hint = |&puzzle: &&Puzzle| {
            let work = match &original {
                Some(original) => puzzle.as_work_on(original).map_err(|error| {
                    Diagnostic::error(error).help("give --givens the puzzle that you started from")
                })?,
                None => puzzle.clone(),
            };
            let advice = advise(&work, original.as_ref(), &strategies, session);
            Ok((work, advice))
        };
        let mut run = Run::new(output, pen.style).in_small_batches(1);
        run.answer(
            input,
            session,
            |puzzles, _| puzzles.iter().map(hint).collect(),
            |_, found: &Result<_, Diagnostic>, answers| match found {
                Ok((work, advice)) => write(work, advice, pen, answers),
                Err(error) => answers.fail(error.clone(), pen.style),
            },
        )?;
        run.finish(session)
    }

    fn original(&self, session: &Session) -> Result<Option<Puzzle>, Failure> {
        let Some(path) = &self.givens else { return Ok(None) };
        let mut input = self.input.of(path).open(session)?;
        Ok(Some(input.only_puzzle("--givens takes one")?))
    }
}

fn advise(
    work: &Puzzle,
    original: Option<&Puzzle>,
    strategies: &Strategies,
    session: &Session,
) -> Advice {
    // The setter's puzzle decides what is right. Only where it leaves a choice does the user's
    // work narrow that down: first their marks, then their digits.
    let mut solver = session.solver();
    let as_set = original.cloned().unwrap_or_else(|| Puzzle::new(work.givens().clone()));
    let mut verdict = solver.solve(&as_set);
    if matches!(verdict, Verdict::Multiple(_)) && work.has_marks() {
        verdict = solver.solve(work);
        if verdict == Verdict::None {
            return Advice::Wrong("The pencil marks leave no solution.".into(), Vec::new());
        }
    }
    let solution = match &verdict {
        Verdict::Unique(solution) => Some(solution),
        Verdict::Multiple(_) => match rule_out_entries(work, session) {
            Some(advice) => return advice,
            None => None,
        },
        _ => None,
    };
    match session.reason(strategies, &verdict, |logic| logic.hint(work, solution)) {
        Ok(Ok(Hint::Step(step))) => Advice::Step(step),
        Ok(Ok(Hint::Mistakes(mistakes))) => wrong(work, &mistakes),
        Ok(Ok(_)) => Advice::Solved,
        Ok(Err(unsolved)) => Advice::Halt(Halt::of(unsolved, &verdict)),
        Err(halt) => Advice::Halt(halt),
    }
}

/// Where there are several solutions, a digit is wrong if none of them has it.
fn rule_out_entries(work: &Puzzle, session: &Session) -> Option<Advice> {
    let mut solver = session.solver().first_only(true);
    let mut rule_out = |entries: &[_]| {
        let mut puzzle = work.clone();
        entries
            .iter()
            .for_each(|&(cell, digit)| puzzle.restrict(cell, csp_sudoku::Digits::from(digit)));
        solver.solve(&puzzle) == Verdict::None
    };
    if !rule_out(work.entered()) {
        return None;
    }
    let hopeless = work.entered().iter().filter(|&&entry| rule_out(&[entry]));
    let mistakes: Vec<_> =
        hopeless.map(|&(cell, digit)| Mistake::WrongDigit(cell, digit)).collect();
    Some(if mistakes.is_empty() {
        let text =
            "The puzzle has several solutions, but none has all the digits that you entered.";
        Advice::Wrong(text.into(), work.entered().iter().map(|&(cell, _)| cell).collect())
    } else {
        wrong(work, &mistakes)
    })
}

fn wrong(work: &Puzzle, mistakes: &[Mistake]) -> Advice {
    let sentences: Vec<_> = mistakes.iter().map(|mistake| mistake.text(work.symbols())).collect();
    Advice::Wrong(sentences.join(" "), mistakes.iter().map(|mistake| mistake.cell()).collect())
}

fn write(work: &Puzzle, advice: &Advice, pen: Pen, answers: &mut Answers) {
    let marks = Marks::with_entered(work);
    let (status, exit, text, cells) = match advice {
        Advice::Step(step) => {
            let answer = match pen.style.format {
                Format::Json => format!("{{\"status\": \"step\", {}}}\n", json_members(step)),
                Format::Line => pen.words(step, 0),
                Format::Grid => {
                    format!("{}{}\n", pen.words(step, 0), pen.marks(&marks, Some(step)))
                }
            };
            return answers.text.extend(answer.bytes());
        }
        Advice::Wrong(text, cells) => ("wrong", Exit::No, text.clone(), &cells[..]),
        Advice::Solved => ("solved", Exit::Done, "The grid is already solved.".into(), &[][..]),
        Advice::Halt(Halt::NoSolution) => {
            let why = Halt::NoSolution.text(&Marks::new(work));
            let text = format!(
                "{why} If some of its digits are yours, one is wrong: write them as +5, or pass \
                 --givens, to see which."
            );
            ("none", Exit::No, text, &[][..])
        }
        Advice::Halt(halt) => (halt.status(), halt.exit(), halt.text(&marks), &[][..]),
    };
    answers.note(exit);
    let answer = match pen.style.format {
        Format::Json => format!(
            "{{\"status\": \"{status}\", \"text\": {}, \"cells\": {}}}\n",
            json!(text),
            json_cells(cells)
        ),
        Format::Line => format!("{text}\n"),
        Format::Grid if matches!(advice, Advice::Halt(Halt::Stuck | Halt::Multiple)) => {
            format!("{text}\n{}\n", pen.marks(&marks, None))
        }
        Format::Grid => format!("{text}\n{}\n", pen.wrong(work, cells)),
    };
    answers.text.extend(answer.bytes());
}
