//! `sudoku hint`.

use csp_cli::{Diagnostic, Exit, Failure};
use csp_sudoku::Puzzle;
use csp_sudoku::logic::{Flaw, Hint, Marks, Step, Strategies, Work};
use serde_json::json;

use crate::batch::{Answers, Run};
use crate::present::Format;
use crate::steps::{Halt, Pen, json_cells, json_members};
use crate::{Session, givens, input};

const EXAMPLES: &str = "\
Write +5 for a digit that you entered, or name the original with --givens, and the hint says if one
is wrong. A hint reads back as the grid after its step, so pass it to `hint` again for the next.

Examples:
  sudoku hint puzzle.txt
  sudoku hint 1+2....2..3.....4
  sudoku hint my-marks.txt --givens puzzle.txt
  sudoku hint puzzle.txt | sudoku hint";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    #[command(flatten)]
    givens: givens::Args,

    /// Use only these, such as "singles,x-wing", "basics" or "up to 3.2"; `sudoku strategies` lists them [default: all]
    #[arg(long, value_name = "LIST")]
    strategies: Option<Strategies>,

    /// `grid` draws the step, `line` gives its words alone, and `json` an object [default: grid]
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    format: Option<Format>,
}

enum Advice {
    Step(Step),
    Wrong(Flaw),
    Solved,
    Halt(Halt),
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let original = self.givens.read(&self.input, session)?;
        let (input, output) = (self.input.open(session)?, session.flags.open_output()?);
        let pen = Pen::new(self.format, session, &output);
        let strategies = self.strategies.clone().unwrap_or_default();
        let hint = |&puzzle: &&Puzzle| {
            let work = givens::work(original.as_ref(), puzzle)?;
            Ok((work.position(), advise(&work, &strategies, session)))
        };
        let mut run = Run::new(output, pen.style).in_small_batches(1);
        run.answer(
            input,
            session,
            |puzzles, _| puzzles.iter().map(hint).collect(),
            |_, found: &Result<_, Diagnostic>, answers| match found {
                Ok((position, advice)) => write(position, advice, pen, answers),
                Err(error) => answers.fail(error.clone(), pen.style),
            },
        )?;
        run.finish(session)
    }
}

fn advise(work: &Work, strategies: &Strategies, session: &Session) -> Advice {
    let verdict = match work.check(&session.solver()) {
        Ok(verdict) => verdict,
        Err(flaw) => return Advice::Wrong(flaw),
    };
    match session.reason(strategies, &verdict, |logic| logic.hint_for(work)) {
        Ok(Ok(Hint::Step(step))) => Advice::Step(step),
        Ok(Ok(_)) => Advice::Solved,
        Ok(Err(unsolved)) => Advice::Halt(Halt::of(unsolved, &verdict)),
        Err(halt) => Advice::Halt(halt),
    }
}

fn write(position: &Puzzle, advice: &Advice, pen: Pen, answers: &mut Answers) {
    let marks = Marks::new(position);
    let (status, exit, text, cells) = match advice {
        Advice::Step(step) => {
            if position.is_variant() && pen.style.format == Format::Grid {
                static SAID: std::sync::Once = std::sync::Once::new();
                SAID.call_once(|| csp_cli::note("This grid does not show the rules. To go on from it, name the puzzle with --givens."));
            }
            let answer = match pen.style.format {
                Format::Json => format!("{{\"status\": \"step\", {}}}\n", json_members(step)),
                Format::Line => pen.words(step, 0),
                Format::Grid if step.is_single() && !position.has_marks() => {
                    format!("{}{}\n", pen.words(step, 0), pen.single(&marks, step))
                }
                Format::Grid => {
                    format!("{}{}\n", pen.words(step, 0), pen.marks(&marks, Some(step)))
                }
            };
            return answers.text.extend(answer.bytes());
        }
        Advice::Wrong(flaw) => ("wrong", Exit::No, flaw.text(marks.symbols()), flaw.cells()),
        Advice::Solved => ("solved", Exit::Done, "The grid is already solved.".into(), Vec::new()),
        Advice::Halt(Halt::NoSolution) => {
            let why = Halt::NoSolution.text(&marks);
            let text = format!(
                "{why} If some of its digits are yours, one is wrong: write them as +5, or pass \
                 --givens, to see which."
            );
            ("none", Exit::No, text, Vec::new())
        }
        Advice::Halt(halt) => (halt.status(), halt.exit(), halt.text(&marks), Vec::new()),
    };
    answers.note(exit);
    let answer = match pen.style.format {
        Format::Json => format!(
            "{{\"status\": \"{status}\", \"text\": {}, \"cells\": {}}}\n",
            json!(text),
            json_cells(&cells)
        ),
        Format::Line => format!("{text}\n"),
        Format::Grid if matches!(advice, Advice::Halt(Halt::Stuck | Halt::Multiple)) => {
            format!("{text}\n{}\n", pen.marks(&marks, None))
        }
        Format::Grid => format!("{text}\n{}\n", pen.wrong(&marks, &cells)),
    };
    answers.text.extend(answer.bytes());
}
