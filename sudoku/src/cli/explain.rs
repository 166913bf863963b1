//! `sudoku explain`.

use std::fmt::Write;

use csp_cli::{Exit, Failure};
use csp_sudoku::logic::{Halt, Step, Walkthrough};

use crate::json::{self, Object};
use crate::present::Format;
use crate::steps::{self, Pen};
use crate::{Session, coaching};

const EXAMPLES: &str = "\
A run of singles shares one grid, with + on its digits. Every other step is shown on the pencil
marks. If the strategies get stuck, the marks that they reach come last, and the exit code is 3.

Examples:
  sudoku explain puzzle.txt
  sudoku explain puzzle.txt --format line
  sudoku explain puzzle.txt --strategies singles,pointing
  sudoku explain my-marks.txt --givens puzzle.txt
  sudoku explain collection.sdm --format json";

/// A longer run of singles is hard to follow on one grid.
const SINGLES_TO_A_GRID: usize = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    coaching: coaching::Args,
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        self.coaching.answer(session, |work, strategies, pen| {
            let (coach, has_givens) = (session.coach(strategies), self.coaching.has_givens());
            let path = if has_givens { coach.explain_rest(work) } else { coach.explain(work) };
            let text =
                if pen.style.format == Format::Json { json(&path) } else { story(&path, pen) };
            (text, path.halt.map_or(Exit::Done, steps::exit))
        })
    }
}

fn story(path: &Walkthrough, pen: Pen) -> String {
    let (mut marks, mut text) = (path.start.clone(), String::new());
    let has_grids = pen.style.format == Format::Grid;
    if has_grids && !path.steps.is_empty() {
        _ = writeln!(text, "{}", pen.placed(&marks, &[]));
    }
    let (width, mut numbers) = (path.steps.len().to_string().len(), 1..);
    let longest = SINGLES_TO_A_GRID * marks.grid().shape().cell_count().div_ceil(81);
    let runs = path.steps.chunk_by(|a, b| a.is_single() && b.is_single());
    for run in runs.flat_map(|run| run.chunks(run.len().div_ceil(run.len().div_ceil(longest)))) {
        for (step, number) in run.iter().zip(&mut numbers) {
            _ = write!(text, "{number:width$}. {}", pen.words(step, width + 2));
            if has_grids && !step.is_single() && !step.continues() {
                _ = writeln!(text, "{}", pen.marks(&marks, Some(step)));
            }
            marks.apply(step);
        }
        if has_grids && run[0].is_single() {
            let new: Vec<_> = run.iter().flat_map(Step::placements).map(|&(at, _)| at).collect();
            _ = writeln!(text, "{}", pen.placed(&marks, &new));
        }
    }
    _ = writeln!(text, "{}", path.ending());
    if path.halt.is_some_and(|halt| has_grids || halt != Halt::NoSolution) {
        text += &pen.marks(&path.end, None);
    }
    text + "\n"
}

fn json(path: &Walkthrough) -> String {
    let symbols = path.end.symbols();
    let object =
        Object::default().with("solved", path.halt.is_none()).with_steps(&path.steps, symbols);
    if path.halt.is_none() {
        return object.line();
    }
    let candidates = (path.end.open_cells()).fold(Object::default(), |all, (cell, digits)| {
        all.with(cell, json::digits(digits, symbols))
    });
    object
        .with("status", path.status())
        .with("text", path.ending())
        .with("grid", json::rows(path.end.grid(), symbols))
        .with("candidates", candidates)
        .with_reason(path.conflict.as_ref())
        .line()
}
