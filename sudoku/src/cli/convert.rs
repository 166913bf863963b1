//! `sudoku convert`, and the writing of puzzles that `generate` and `reduce` share with it.

use std::sync::Once;

use clap::ValueEnum;
use csp_cli::{Diagnostic, Exit, Failure, Output};
use csp_sudoku::generate::Made;
use csp_sudoku::{Notation, Puzzle, Rules, Shape};

use crate::Session;
use crate::batch::{Answers, Run};
use crate::input::{self, Input};
use crate::present::{Format, Style, json_rows};

const EXAMPLES: &str = "\
A format that cannot hold a puzzle's pencil marks or entered digits is refused. TOML holds any
puzzle, one to a file.

Examples:
  sudoku convert puzzle.sdk --format line
  sudoku convert collection.csv --output collection.json
  sudoku convert marks.txt --output marks.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// [default: grid at a terminal, otherwise line]
    #[arg(long, ignore_case = true)]
    format: Option<PuzzleFormat>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PuzzleFormat {
    /// One line for each puzzle
    #[value(alias = "sdm")]
    Line,
    /// A ruled grid
    #[value(aliases = ["sdk", "ss"])]
    Grid,
    /// One JSON object on each line
    #[value(aliases = ["jsonl", "ndjson"])]
    Json,
    /// A file for one puzzle
    Toml,
}

pub const ONE_TO_A_FILE: &str = "a TOML file holds one; for several, choose line, grid or json";

/// Writes puzzles in one format.
#[derive(Clone, Copy)]
pub struct Writer {
    /// For the lines that stand in place of a puzzle.
    pub style: Style,
    pub notation: Notation,
}

impl Writer {
    pub fn new(asked: Option<PuzzleFormat>, session: &Session, output: &Output) -> Self {
        let (usual, rules) = match output.is_terminal() {
            true => (PuzzleFormat::Grid, Rules::Unicode),
            false => (PuzzleFormat::Line, Rules::Ascii),
        };
        let (format, notation) = match asked.or(session.flags.format_of_output()).unwrap_or(usual) {
            PuzzleFormat::Line => (Format::Line, Notation::Line),
            PuzzleFormat::Grid => (Format::Grid, Notation::Grid(rules)),
            PuzzleFormat::Json => (Format::Json, Notation::Json),
            PuzzleFormat::Toml => (Format::Line, Notation::Toml),
        };
        Self { style: Style::new(Some(format), &session.flags, output), notation }
    }

    /// A puzzle that we made. JSON has room for what is known about it.
    pub fn made(self, made: &Made) -> Result<String, Diagnostic> {
        self.text(&made.puzzle, || {
            format!(", \"solution\": {}, \"minimal\": {}", json_rows(&made.solution), made.minimal)
        })
    }

    fn text(self, puzzle: &Puzzle, members: impl Fn() -> String) -> Result<String, Diagnostic> {
        let text = puzzle.write(self.notation).ok_or_else(|| {
            let notes = if puzzle.has_marks() { "pencil marks" } else { "entered digits" };
            Diagnostic::error(format!("this format cannot hold the puzzle with its {notes}"))
                .help("use --format toml")
        })?;
        let shape = puzzle.shape();
        let says_its_box = match self.notation {
            Notation::Grid(_) => shape.box_width().min(shape.box_height()) > 1,
            notation => notation == Notation::Toml,
        };
        if !says_its_box && Shape::for_size(shape.size()) != Some(shape) {
            static SAID: Once = Once::new();
            SAID.call_once(|| csp_cli::note(format!("To read this back, pass --box {shape}.")));
        }
        Ok(match self.notation {
            Notation::Json => {
                let (rows, members) = (text.trim_end(), members());
                format!("{{\"puzzle\": {rows}{members}}}\n")
            }
            Notation::Grid(_) => text + "\n",
            _ => text,
        })
    }
}

/// Writes the document that `edit` makes of the input's only puzzle, under the input's heading.
pub fn rewrite_toml(
    mut input: Input,
    output: Output,
    edit: impl FnOnce(&Puzzle) -> Result<(Option<String>, Exit), Diagnostic>,
) -> Result<Exit, Failure> {
    let (document, exit) = edit(&input.only_puzzle(ONE_TO_A_FILE)?)?;
    if let Some(document) = document {
        output.write_and_finish((input.reader.heading().to_toml() + &document).as_bytes())?;
    }
    Ok(exit)
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let (input, output) = (self.input.open(session)?, session.flags.open_output()?);
        let writer = Writer::new(self.format, session, &output);
        let convert = |puzzle: &Puzzle| writer.text(puzzle, String::new);
        if writer.notation == Notation::Toml {
            return rewrite_toml(input, output, |puzzle| Ok((Some(convert(puzzle)?), Exit::Done)));
        }
        let mut run = Run::new(output, writer.style);
        let write = |puzzle: &Puzzle, (): &(), answers: &mut Answers| match convert(puzzle) {
            Ok(text) => answers.text.extend(text.bytes()),
            Err(error) => answers.fail(error, writer.style),
        };
        run.answer(input, session, |puzzles, _| vec![(); puzzles.len()], write)?;
        run.finish(session)
    }
}
