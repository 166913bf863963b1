//! What `hint`, `explain` and `rate` share: their limits, and how a step or a dead end looks.

use anstyle::{AnsiColor, Style as Ansi};
use csp_cli::{Exit, Output};
use csp_sudoku::logic::{self, Coach, Drawing, Halt, Marks, Step, Strategies};
use csp_sudoku::{Cell, Ruling};

use crate::Session;
use crate::present::{Format, Style};

impl Session {
    /// A coach with the common flags' limits.
    pub fn coach<'a>(&self, strategies: &'a Strategies) -> Coach<'a> {
        Coach::new(strategies)
            .time_limit(self.flags.time_limit)
            .seed(self.flags.seed.unwrap_or(0))
            .cancel_on(&self.cancel)
    }
}

pub fn exit(halt: Halt) -> Exit {
    match halt {
        Halt::NoSolution => Exit::No,
        Halt::Multiple => Exit::Done,
        Halt::Stuck | Halt::Stopped => Exit::Unknown,
    }
}

const PLACED: Ansi = AnsiColor::Green.on_default().bold();
const REMOVED: Ansi = AnsiColor::Red.on_default().bold();
const PATTERN: Ansi = AnsiColor::Yellow.on_default();
const BLOCKER: Ansi = AnsiColor::Cyan.on_default().bold();
const STRONG: Ansi = Ansi::new().bold();
const FAINT: Ansi = Ansi::new().dimmed();

/// Draws steps, in colour if the output has it.
#[derive(Clone, Copy)]
pub struct Pen {
    pub style: Style,
    colour: bool,
    ruling: Ruling,
}

impl Pen {
    /// Steps are for people, so they come with grids even in a pipe.
    pub fn new(asked: Option<Format>, session: &Session, output: &Output) -> Self {
        let format = asked.or_else(|| session.flags.format_of_output()).unwrap_or(Format::Grid);
        Self {
            style: Style::new(Some(format), &session.flags, output),
            colour: output.has_colour(),
            ruling: if output.is_terminal() { Ruling::Unicode } else { Ruling::Ascii },
        }
    }

    /// The step's name, rating and reason. A chain's further lines are indented by `indent`, or
    /// joined if each step has one line.
    pub fn words(self, step: &Step, indent: usize) -> String {
        let name = self.paint(STRONG, &format!("{} ({})", step.strategy(), step.rating()));
        let text = match self.style.format {
            Format::Line => step.text().lines().map(str::trim).collect::<Vec<_>>().join(" "),
            _ => step.text().replace('\n', &format!("\n{:indent$}", "")),
        };
        format!("{name}: {text}\n")
    }

    /// The pencil marks, with a step on them.
    pub fn marks(self, marks: &Marks, step: Option<&Step>) -> String {
        self.inked(&Drawing::new(marks, step))
    }

    /// The digits alone, with a single on them.
    pub fn single(self, marks: &Marks, step: &Step) -> String {
        self.inked(&Drawing::without_marks(marks, step))
    }

    fn inked(self, drawing: &Drawing) -> String {
        let ink = |style| match style {
            logic::Style::Frame => FAINT,
            logic::Style::Filled => STRONG,
            logic::Style::Pattern => PATTERN,
            logic::Style::Blocker => BLOCKER,
            logic::Style::Placed => PLACED,
            logic::Style::Removed => REMOVED,
            _ => Ansi::new(),
        };
        drawing.pieces().map(|(style, text)| self.paint(ink(style), text)).collect()
    }

    /// The digits alone, with a `+` on those just placed.
    pub fn placed(self, marks: &Marks, new: &[Cell]) -> String {
        self.digits(marks, new, '+', PLACED)
    }

    /// The digits alone, with a `!` on the cells that are wrong.
    pub fn wrong(self, marks: &Marks, cells: &[Cell]) -> String {
        self.digits(marks, cells, '!', REMOVED)
    }

    fn digits(self, marks: &Marks, cells: &[Cell], sign: char, ink: Ansi) -> String {
        marks.grid().ruled(marks.symbols(), self.ruling, 1, |cell, symbol| {
            if cells.contains(&cell) {
                let width = symbol.len() + 1;
                self.paint(ink, &format!("{:>width$}", format!("{sign}{}", symbol.trim())))
            } else {
                format!(" {symbol}")
            }
        })
    }

    fn paint(self, ink: Ansi, text: &str) -> String {
        if self.colour { format!("{ink}{text}{ink:#}") } else { text.into() }
    }
}
