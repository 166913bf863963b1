//! `sudoku convert`, and the writing of puzzles that `generate` and `reduce` share with it.

use std::sync::Once;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use csp_cli::{Diagnostic, Exit, Failure, Output};
use csp_sudoku::generate::Made;
use csp_sudoku::{Heading, Notation, Puzzle, Ruling, Shape};
use serde_json::value::RawValue;

use crate::Session;
use crate::batch::{Answers, Run};
use crate::input::{self, Input};
use crate::json::{self, Object};
use crate::present::{Format, Style};

const EXAMPLES: &str = "\
A format that cannot hold a puzzle's rules, pencil marks or entered digits is refused. TOML holds
any puzzle, one to a file. A link opens in f-puzzles.

Examples:
  sudoku convert puzzle.sdk --format line
  sudoku convert collection.csv --output collection.json
  sudoku convert marks.txt --output marks.toml
  sudoku convert killer.toml --format link";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// [default: toml for a variant, link for several; otherwise grid at a terminal, or else line]
    #[arg(long, ignore_case = true)]
    format: Option<PuzzleFormat>,
}

/// A format that answers come in, or one of the two that can hold a puzzle's rules.
#[derive(Clone, Copy)]
pub enum PuzzleFormat {
    Plain(Format),
    Toml,
    Link,
}

impl ValueEnum for PuzzleFormat {
    fn value_variants<'a>() -> &'a [Self] {
        use Format::{Grid, Json, Line};
        &[Self::Plain(Line), Self::Plain(Grid), Self::Plain(Json), Self::Toml, Self::Link]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Plain(format) => format.to_possible_value()?,
            Self::Toml => PossibleValue::new("toml").help("A file for one puzzle"),
            Self::Link => {
                PossibleValue::new("link").alias("url").help("A link to f-puzzles on each line")
            }
        })
    }
}

pub const ONE_TO_A_FILE: &str =
    "a TOML file holds one; for several, choose line, grid, json or link";

/// Writes puzzles in one format.
#[derive(Clone, Copy)]
pub struct Writer {
    /// For the lines that stand in place of a puzzle.
    pub style: Style,
    pub notation: Notation,
}

impl Writer {
    /// `variant` is asked, if no format was, whether the puzzles are variants and there is just one.
    pub fn new(
        asked: Option<PuzzleFormat>,
        variant: impl FnOnce() -> Option<bool>,
        session: &Session,
        output: &Output,
    ) -> Self {
        let for_variants = || {
            variant().map(|is_alone| if is_alone { PuzzleFormat::Toml } else { PuzzleFormat::Link })
        };
        let asked = asked.or(session.flags.format_of_output()).or_else(for_variants);
        let plain = asked.map(|asked| match asked {
            PuzzleFormat::Plain(format) => format,
            PuzzleFormat::Toml | PuzzleFormat::Link => Format::Line,
        });
        let style = Style::new(plain, &session.flags, output);
        let notation = match (asked, style.format) {
            (Some(PuzzleFormat::Toml), _) => Notation::Toml,
            (Some(PuzzleFormat::Link), _) => Notation::Link,
            (_, Format::Line) => Notation::Line,
            (_, Format::Grid) if output.is_terminal() => Notation::Grid(Ruling::Unicode),
            (_, Format::Grid) => Notation::Grid(Ruling::Ascii),
            (_, Format::Json) => Notation::Json,
        };
        Self { style, notation }
    }

    /// A puzzle that we made. JSON has room for what is known about it.
    pub fn made(self, made: &Made) -> Result<String, Diagnostic> {
        self.text(&made.puzzle, |object| {
            object.with("solution", json::rows(&made.solution)).with("minimal", made.minimal)
        })
    }

    fn text(
        self,
        puzzle: &Puzzle,
        add_members: impl Fn(Object) -> Object,
    ) -> Result<String, Diagnostic> {
        if self.notation == Notation::Link {
            return link(puzzle, &Heading::default());
        }
        let text = puzzle.write(self.notation).ok_or_else(|| {
            let notes = if puzzle.has_marks() { "pencil marks" } else { "entered digits" };
            let notes = if puzzle.is_variant() { "rules" } else { notes };
            Diagnostic::error(format!("this format cannot hold the puzzle with its {notes}"))
                .help("use --format toml")
        })?;
        let shape = puzzle.shape();
        let says_its_box = match self.notation {
            Notation::Grid(_) => shape.has_boxes(),
            notation => notation == Notation::Toml,
        };
        if !says_its_box && Shape::for_size(shape.size()) != Some(shape) {
            static SAID: Once = Once::new();
            SAID.call_once(|| csp_cli::note(format!("To read this back, pass --box {shape}.")));
        }
        Ok(match self.notation {
            Notation::Json => {
                let rows = RawValue::from_string(text).map_err(Diagnostic::error)?;
                add_members(Object::default().with("puzzle", rows)).line()
            }
            Notation::Grid(_) => text + "\n",
            _ => text,
        })
    }
}

fn link(puzzle: &Puzzle, heading: &Heading) -> Result<String, Diagnostic> {
    puzzle.to_link(heading).map_err(|error| Diagnostic::error(error).help("use --format toml"))
}

/// Writes the document that `edit` makes of the input's only puzzle, under the input's heading.
pub fn rewrite_toml(
    mut input: Input,
    output: Output,
    edit: impl FnOnce(&Puzzle) -> Result<(Option<String>, Exit), Diagnostic>,
) -> Result<Exit, Failure> {
    let (document, exit) = edit(&input.only_puzzle(ONE_TO_A_FILE)?)?;
    if let Some(document) = document {
        output.write_and_finish((input.reader.take_heading().to_toml() + &document).as_bytes())?;
    }
    Ok(exit)
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let (mut input, output) = (self.input.open(session)?, session.flags.open_output()?);
        let writer = Writer::new(self.format, || input.reader.next_is_variant(), session, &output);
        let convert = |puzzle: &Puzzle| writer.text(puzzle, |object| object);
        if writer.notation == Notation::Toml {
            return rewrite_toml(input, output, |puzzle| Ok((Some(convert(puzzle)?), Exit::Done)));
        }
        let mut run = Run::new(output, writer.style);
        if writer.notation == Notation::Link {
            // One at a time, for each to keep its own title.
            while let Some(entry) = input.reader.next().filter(|_| !session.cancel.is_cancelled()) {
                let (entry, mut answers) = (
                    entry.map_err(|error| input::diagnostic(&input.name, &error)),
                    Answers::default(),
                );
                match entry.and_then(|puzzle| link(&puzzle, &input.reader.take_heading())) {
                    Ok(text) => answers.text.extend(text.bytes()),
                    Err(error) => answers.fail(error, writer.style),
                }
                run.deliver(answers, 1)?;
            }
            return run.finish(session);
        }
        let write = |puzzle: &Puzzle, (): &(), answers: &mut Answers| match convert(puzzle) {
            Ok(text) => answers.text.extend(text.bytes()),
            Err(error) => answers.fail(error, writer.style),
        };
        run.answer(input, session, |puzzles, _| vec![(); puzzles.len()], write)?;
        run.finish(session)
    }
}
