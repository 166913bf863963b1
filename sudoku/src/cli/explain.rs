//! `sudoku explain`.

use std::fmt::Write;

use csp_cli::{Diagnostic, Exit, Failure};
use csp_sudoku::logic::{Flaw, Marks, Step, Strategies};
use csp_sudoku::{Digit, Puzzle, Verdict};
use serde_json::json;

use crate::batch::{Answers, Run};
use crate::present::{Format, json_rows};
use crate::steps::{Halt, Pen, json_list, json_members};
use crate::{Session, givens, input};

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
    input: input::Args,

    #[command(flatten)]
    givens: givens::Args,

    /// Use only these, such as "singles,x-wing", "basics" or "up to 3.2"; `sudoku strategies` lists them [default: all]
    #[arg(long, value_name = "LIST")]
    strategies: Option<Strategies>,

    /// `grid` draws the steps, `line` gives a line for each step, and `json` an object for each puzzle [default: grid]
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    format: Option<Format>,
}

/// The steps from where the user stands, and why they end if the puzzle is not solved.
struct Path {
    start: Marks,
    steps: Vec<Step>,
    end: Marks,
    halt: Option<Halt>,
    /// Why the user's work leaves no solution.
    flaw: Option<Flaw>,
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let original = self.givens.read(&self.input, session)?;
        let (input, output) = (self.input.open(session)?, session.flags.open_output()?);
        let pen = Pen::new(self.format, session, &output);
        let strategies = self.strategies.clone().unwrap_or_default();
        let explain =
            |puzzle: &&Puzzle| Path::find(original.as_ref(), puzzle, &strategies, session);
        let write = |_: &Puzzle, path: &Result<Path, Diagnostic>, answers: &mut Answers| {
            let path = match path {
                Ok(path) => path,
                Err(error) => return answers.fail(error.clone(), pen.style),
            };
            answers.note(path.halt.map_or(Exit::Done, Halt::exit));
            let text = match pen.style.format {
                Format::Json => path.json(),
                _ => path.story(pen),
            };
            answers.text.extend(text.bytes());
        };
        let mut run = Run::new(output, pen.style).in_small_batches(1);
        run.answer(input, session, |puzzles, _| puzzles.iter().map(explain).collect(), write)?;
        run.finish(session)
    }
}

impl Path {
    /// Without an original, the pencil marks are part of the puzzle and entered digits are ignored.
    fn find(
        original: Option<&Puzzle>,
        grid: &Puzzle,
        strategies: &Strategies,
        session: &Session,
    ) -> Result<Self, Diagnostic> {
        let work = givens::work(original, grid)?;
        let (position, checked) = match original {
            Some(_) => (work.position(), work.check(&session.solver())),
            None => (work.without_entered().position(), Ok(session.solver().solve(grid))),
        };
        let (start, flaw) = (Marks::new(&position), checked.clone().err());
        let verdict = checked.unwrap_or(Verdict::None);
        let (steps, end, halt) =
            match session.reason(strategies, &verdict, |logic| logic.explain(&position)) {
                Ok(found) => {
                    (found.steps, found.end, found.outcome.err().map(|why| Halt::of(why, &verdict)))
                }
                Err(halt) => (Vec::new(), start.clone(), Some(halt)),
            };
        Ok(Self { start, steps, end, halt, flaw })
    }

    fn story(&self, pen: Pen) -> String {
        let (mut marks, mut text) = (self.start.clone(), String::new());
        let has_grids = pen.style.format == Format::Grid;
        if has_grids && !self.steps.is_empty() {
            _ = writeln!(text, "{}", pen.placed(&marks, &[]));
        }
        let (width, mut numbers) = (self.steps.len().to_string().len(), 1..);
        let longest = SINGLES_TO_A_GRID * marks.grid().shape().cell_count().div_ceil(81);
        let runs = self.steps.chunk_by(|a, b| a.is_single() && b.is_single());
        for run in runs.flat_map(|run| run.chunks(run.len().div_ceil(run.len().div_ceil(longest))))
        {
            for (step, number) in run.iter().zip(&mut numbers) {
                _ = write!(text, "{number:width$}. {}", pen.words(step, width + 2));
                if has_grids && !step.is_single() {
                    _ = writeln!(text, "{}", pen.marks(&marks, Some(step)));
                }
                marks.apply(step);
            }
            if has_grids && run[0].is_single() {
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
        if let Some(flaw) = &self.flaw {
            return flaw.text(self.end.symbols());
        }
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
            if self.flaw.is_some() { "wrong" } else { halt.status() },
            json!(self.ending()),
            json_rows(self.end.grid()),
            candidates.collect::<Vec<_>>().join(", "),
        )
    }
}
