//! `sudoku explain`.

use std::fmt::Write;

use csp_cli::{Exit, Failure};
use csp_sudoku::logic::{Marks, Step, Strategies};
use csp_sudoku::{Digit, Puzzle};
use serde_json::json;

use crate::batch::{Answers, Run};
use crate::present::{Format, json_rows};
use crate::steps::{Halt, Pen, json_list, json_members};
use crate::{Session, input};

const EXAMPLES: &str = "\
A run of singles shares one grid, with + on its digits. Every other step is shown on the pencil
marks. If the strategies get stuck, the marks that they reach come last, and the exit code is 3.

Examples:
  sudoku explain puzzle.txt
  sudoku explain puzzle.txt --format line
  sudoku explain puzzle.txt --strategies hidden-single,naked-single,pointing
  sudoku explain collection.sdm --format json";

/// A longer run of singles is hard to follow on one grid.
const SINGLES_TO_A_GRID: usize = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// Use only these, separated by commas; `sudoku strategies` lists them [default: all]
    #[arg(long, value_name = "LIST")]
    strategies: Option<Strategies>,

    /// With `line`, a line for each step and no grids [default: grid]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

/// The steps from a puzzle's givens, and why they end if it is not solved.
struct Path {
    steps: Vec<Step>,
    end: Marks,
    halt: Option<Halt>,
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let (input, output) = (self.input.open(session)?, session.flags.open_output()?);
        let pen = Pen::new(self.format, session, &output);
        let strategies = self.strategies.clone().unwrap_or_default();
        let explain = |puzzle: &&Puzzle| {
            let verdict = session.solver().solve(puzzle);
            match session.reason(&strategies, &verdict, |logic| logic.explain(puzzle)) {
                Ok(found) => {
                    let halt = found.outcome.err().map(|unsolved| Halt::of(unsolved, &verdict));
                    Path { steps: found.steps, end: found.end, halt }
                }
                Err(halt) => Path { steps: Vec::new(), end: Marks::new(puzzle), halt: Some(halt) },
            }
        };
        let write = |puzzle: &Puzzle, path: &Path, answers: &mut Answers| {
            answers.note(path.halt.map_or(Exit::Done, Halt::exit));
            let text = match pen.style.format {
                Format::Json => path.json(),
                _ => path.story(puzzle, pen),
            };
            answers.text.extend(text.bytes());
        };
        let mut run = Run::new(output, pen.style).in_small_batches(1);
        run.answer(input, session, |puzzles, _| puzzles.iter().map(explain).collect(), write)?;
        run.finish(session)
    }
}

impl Path {
    fn story(&self, puzzle: &Puzzle, pen: Pen) -> String {
        let (mut marks, mut text) = (Marks::new(puzzle), String::new());
        let has_grids = pen.style.format == Format::Grid;
        if has_grids && !self.steps.is_empty() {
            _ = writeln!(text, "{}", pen.placed(&marks, &[]));
        }
        let is_single = |step: &Step| matches!(step.strategy(), "hidden-single" | "naked-single");
        let (width, mut numbers) = (self.steps.len().to_string().len(), 1..);
        let longest = SINGLES_TO_A_GRID * puzzle.shape().cell_count().div_ceil(81);
        let runs = self.steps.chunk_by(|a, b| is_single(a) && is_single(b));
        for run in runs.flat_map(|run| run.chunks(run.len().div_ceil(run.len().div_ceil(longest))))
        {
            for (step, number) in run.iter().zip(&mut numbers) {
                _ = write!(text, "{number:width$}. {}", pen.words(step, width + 2));
                if has_grids && !is_single(step) {
                    _ = writeln!(text, "{}", pen.marks(&marks, Some(step)));
                }
                marks.apply(step);
            }
            if has_grids && is_single(&run[0]) {
                let new: Vec<_> =
                    run.iter().flat_map(Step::placements).map(|&(at, _)| at).collect();
                _ = writeln!(text, "{}", pen.placed(&marks, &new));
            }
        }
        _ = writeln!(text, "{}", self.ending());
        if self.halt.is_some_and(|halt| has_grids || halt != Halt::NoSolution) {
            text += &pen.marks(&self.end, None);
        }
        text + "\n"
    }

    fn ending(&self) -> String {
        // Of equally hard steps the first, as in a rating.
        match (self.halt, self.steps.iter().rev().max_by_key(|step| step.rating())) {
            (Some(halt), _) => halt.text(&self.end),
            (None, None) => "The grid is already solved.".into(),
            (None, Some(hardest)) => {
                let (count, rating, name) =
                    (self.steps.len(), hardest.rating(), hardest.strategy());
                let (steps, level) = (if count == 1 { "step" } else { "steps" }, rating.level());
                format!("Solved in {count} {steps}. The hardest is {name}: {rating}, {level}.")
            }
        }
    }

    fn json(&self) -> String {
        let steps = json_list(self.steps.iter().map(|step| format!("{{{}}}", json_members(step))));
        let Some(halt) = self.halt else {
            return format!("{{\"solved\": true, \"steps\": {steps}}}\n");
        };
        let candidates = self.end.open_cells().map(|(cell, digits)| {
            format!("\"{cell}\": {:?}", digits.iter().map(Digit::get).collect::<Vec<_>>())
        });
        format!(
            "{{\"solved\": false, \"steps\": {steps}, \"status\": \"{}\", \"text\": {}, \
             \"grid\": {}, \"candidates\": {{{}}}}}\n",
            halt.status(),
            json!(self.ending()),
            json_rows(self.end.grid()),
            candidates.collect::<Vec<_>>().join(", "),
        )
    }
}
