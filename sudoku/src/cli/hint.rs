//! `sudoku hint`.

use csp_cli::{Exit, Failure};
use csp_sudoku::Puzzle;
use csp_sudoku::logic::{Flaw, Marks, Step, Strategies, Work};

use crate::json::{self, Object};
use crate::present::Format;
use crate::steps::{Halt, Pen};
use crate::{Session, coaching};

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
    coaching: coaching::Args,
}

enum Advice {
    Step(Step),
    Wrong(Flaw),
    Solved,
    Halt(Halt),
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        self.coaching.answer(session, |work, strategies, pen| {
            write(&work.position(), &advise(work, strategies, session), pen)
        })
    }
}

fn advise(work: &Work, strategies: &Strategies, session: &Session) -> Advice {
    let verdict = match work.check(&session.solver()) {
        Ok(verdict) => verdict,
        Err(flaw) => return Advice::Wrong(flaw),
    };
    match session.reason(strategies, &verdict, |logic| logic.hint(work)) {
        Ok(Ok(Some(step))) => Advice::Step(step),
        Ok(Ok(None)) => Advice::Solved,
        Ok(Err(unsolved)) => Advice::Halt(Halt::of(unsolved, &verdict)),
        Err(halt) => Advice::Halt(halt),
    }
}

fn write(position: &Puzzle, advice: &Advice, pen: Pen) -> (String, Exit) {
    let marks = Marks::new(position);
    let (status, exit, text, cells) = match advice {
        Advice::Step(step) => {
            if position.is_variant() && pen.style.format == Format::Grid {
                static SAID: std::sync::Once = std::sync::Once::new();
                SAID.call_once(|| csp_cli::note("This grid does not show the rules. To go on from it, name the puzzle with --givens."));
            }
            let answer = match pen.style.format {
                Format::Json => Object::status("step").with_step(step).line(),
                Format::Line => pen.words(step, 0),
                Format::Grid if step.is_single() && !position.has_marks() => {
                    format!("{}{}\n", pen.words(step, 0), pen.single(&marks, step))
                }
                Format::Grid => {
                    format!("{}{}\n", pen.words(step, 0), pen.marks(&marks, Some(step)))
                }
            };
            return (answer, Exit::Done);
        }
        Advice::Wrong(flaw) => ("wrong", Exit::No, flaw.text(marks.symbols()), flaw.cells()),
        Advice::Solved => ("solved", Exit::Done, "The grid is already solved.".into(), Vec::new()),
        Advice::Halt(Halt::NoSolution) if position.givens().filled().next().is_some() => {
            let why = Halt::NoSolution.text(&marks);
            let text = format!(
                "{why} If some of its digits are yours, one is wrong: write them as +5, or pass \
                 --givens, to see which."
            );
            ("none", Exit::No, text, Vec::new())
        }
        Advice::Halt(halt) => (halt.status(), halt.exit(), halt.text(&marks), Vec::new()),
    };
    let answer = match pen.style.format {
        Format::Json => {
            Object::status(status).with("text", text).with("cells", json::cells(&cells)).line()
        }
        Format::Line => format!("{text}\n"),
        Format::Grid if matches!(advice, Advice::Halt(Halt::Stuck | Halt::Multiple)) => {
            format!("{text}\n{}\n", pen.marks(&marks, None))
        }
        Format::Grid => format!("{text}\n{}\n", pen.wrong(&marks, &cells)),
    };
    (answer, exit)
}
