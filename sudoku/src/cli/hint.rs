//! `sudoku hint`.

use csp_cli::{Exit, Failure};
use csp_sudoku::Puzzle;
use csp_sudoku::logic::{Advice, Halt, Marks};

use crate::json::{self, Object};
use crate::present::Format;
use crate::steps::{self, Pen};
use crate::{Session, coaching};

const EXAMPLES: &str = "\
Write +5 for a digit that you entered, or name the original with --givens, and the hint says if one
is wrong. A hint reads back as the grid after its steps, so pass it to `hint` again for the next.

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

    /// Give only the easiest step, even if it places no digit
    #[arg(long)]
    one_step: bool,
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        self.coaching.answer(session, |work, strategies, pen| {
            let coach = session.coach(strategies);
            let advice = if self.one_step { coach.next_step(work) } else { coach.hint(work) };
            write(&work.position(), &advice, pen)
        })
    }
}

fn write(position: &Puzzle, advice: &Advice, pen: Pen) -> (String, Exit) {
    let marks = Marks::new(position);
    let (exit, remark) = match advice {
        Advice::Steps(route) => {
            let step = &route.whole;
            let words: String = route.steps.iter().map(|step| pen.words(step, 0)).collect();
            if position.is_variant() && pen.style.format == Format::Grid {
                static SAID: std::sync::Once = std::sync::Once::new();
                SAID.call_once(|| csp_cli::note("This grid does not show the rules. To go on from it, name the puzzle with --givens."));
            }
            let answer = match pen.style.format {
                Format::Json => {
                    let symbols = position.symbols();
                    Object::status("step")
                        .with_step(step, symbols)
                        .with_steps(&route.steps, symbols)
                        .line()
                }
                Format::Line => words,
                Format::Grid if step.is_single() && !position.has_marks() => {
                    format!("{words}{}\n", pen.single(&marks, step))
                }
                Format::Grid => {
                    format!("{words}{}\n", pen.marks(&marks, Some(step)))
                }
            };
            return (answer, Exit::Done);
        }
        Advice::Wrong(_) => (Exit::No, ""),
        Advice::Solved => (Exit::Done, ""),
        Advice::Broken(_) | Advice::Halt(Halt::NoSolution) => (Exit::No, whose_digits(position)),
        Advice::Halt(halt) => (steps::exit(*halt), ""),
    };
    let (status, text, cells) = (advice.status(), advice.text(&marks) + remark, advice.cells());
    let answer = match pen.style.format {
        Format::Json => {
            let conflict =
                if let Advice::Broken(conflict) = advice { Some(conflict) } else { None };
            let object =
                Object::status(status).with("text", text).with("cells", json::cells(&cells));
            object.with_reason(conflict).line()
        }
        Format::Line => format!("{text}\n"),
        Format::Grid if matches!(advice, Advice::Halt(Halt::Stuck | Halt::Multiple)) => {
            format!("{text}\n{}\n", pen.marks(&marks, None))
        }
        Format::Grid => format!("{text}\n{}\n", pen.wrong(&marks, &cells)),
    };
    (answer, exit)
}

fn whose_digits(position: &Puzzle) -> &'static str {
    match position.givens().filled().next() {
        Some(_) => {
            " If some of its digits are yours, one is wrong: write them as +5, or pass --givens, to see which."
        }
        None => "",
    }
}
