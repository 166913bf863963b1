//! The `INPUT` argument, and the flags that say how to read it.

use std::io::{Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::ValueEnum;
use csp_cli::{Diagnostic, Failure};
use csp_sudoku::rules::RuleNames;
use csp_sudoku::{
    Puzzle, ReadError, ReadOptions, Reader, Shape, Symbols, is_puzzle_text, looks_like_cells,
};

use crate::Session;

/// More clues than this that look mistyped were most likely meant so.
const SLIPS_SHOWN: usize = 5;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A file of puzzles, - for stdin, or the puzzle itself or a link that holds it [default: stdin]
    #[arg(allow_hyphen_values = true, value_parser = not_a_flag)]
    input: Option<PathBuf>,

    /// The width and height of a box [default: as square as possible, and wider than high]
    #[arg(long = "box", value_name = "WxH")]
    shape: Option<Shape>,

    /// Rules for the whole grid, besides any in the input, such as "anti-knight,diagonals" or "no-boxes"
    #[arg(long, value_name = "LIST")]
    rules: Option<RuleNames>,

    /// Read a link even if it has cosmetic drawings, which may stand for a custom rule
    #[arg(long)]
    ignore_drawings: bool,

    /// Take the rules that were read as the whole puzzle, whatever a link's written rules or stored solution say
    #[arg(long)]
    rules_as_read: bool,

    /// How digits are written, where the puzzle leaves a doubt
    #[arg(long, value_name = "KIND", ignore_case = true)]
    symbols: Option<SymbolsArg>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SymbolsArg {
    /// 1 to 9, then A, B, ...; 0 is a blank
    Digits,
    /// 0 to 9, then A, B, ...
    Hex,
    /// A, B, ...
    Letters,
    /// 1, 2, ... 16, with spaces between; 0 is a blank
    Numbers,
}

/// A puzzle may start with dashes for blanks, but a misspelt flag is no file name.
fn not_a_flag(text: &str) -> Result<PathBuf, &'static str> {
    let is_flag = text.starts_with('-') && text != "-" && !looks_like_cells(text);
    if is_flag { Err("there is no such option") } else { Ok(text.into()) }
}

/// Open input, and its name for messages.
pub struct Input {
    pub name: String,
    pub reader: Reader<Box<dyn Read + Send>>,
}

/// How many puzzles there are, when the first is a variant.
#[derive(Clone, Copy)]
pub enum Variants {
    One,
    Several,
}

impl Input {
    /// Looks ahead, and takes nothing.
    pub fn variants(&mut self) -> Option<Variants> {
        self.reader.peek(0)?.as_ref().ok().filter(|puzzle| puzzle.is_variant())?;
        Some(if self.reader.peek(1).is_some() { Variants::Several } else { Variants::One })
    }

    /// The puzzle for a command that shows only one.
    pub fn first_puzzle(self) -> Result<Puzzle, Diagnostic> {
        let puzzles: Result<Vec<_>, _> = self.reader.take(2).collect();
        let mut puzzles = puzzles.map_err(|error| diagnostic(&self.name, &error))?;
        if puzzles.len() > 1 {
            Diagnostic::warning(format!("{} has several puzzles; this is the first", self.name))
                .show();
        }
        // Input with no puzzle is read as an error.
        Ok(puzzles.remove(0))
    }

    /// The puzzle of an input that may hold only one, for the reason that `help` gives.
    pub fn only_puzzle(&mut self, help: &str) -> Result<Puzzle, Diagnostic> {
        let puzzles: Result<Vec<_>, _> = self.reader.by_ref().take(2).collect();
        let puzzles = puzzles.map_err(|error| diagnostic(&self.name, &error))?;
        let several =
            |_| Diagnostic::error(format!("{} holds several puzzles", self.name)).help(help);
        <[_; 1]>::try_from(puzzles).map(|[puzzle]| puzzle).map_err(several)
    }
}

impl Args {
    /// Another input, to be read in the same way.
    pub fn of(&self, input: &Path) -> Self {
        Self { input: Some(input.into()), ..*self }
    }

    pub fn open(&self, session: &Session) -> Result<Input, Failure> {
        self.open_as_work_on(None, session)
    }

    /// A grid does not say that its digits are such as 0 to 8, so its original does.
    pub fn open_as_work_on(
        &self,
        original: Option<&Puzzle>,
        session: &Session,
    ) -> Result<Input, Failure> {
        let mut options = ReadOptions::default();
        options.shape = self.shape;
        options.rules = self.rules.unwrap_or_default();
        options.ignore_drawings = self.ignore_drawings;
        options.rules_as_read = self.rules_as_read;
        options.symbols = self.symbols.map(|symbols| match symbols {
            SymbolsArg::Digits => Symbols::DIGITS,
            SymbolsArg::Hex => Symbols::HEX,
            SymbolsArg::Letters => Symbols::LETTERS,
            SymbolsArg::Numbers => Symbols::NUMBERS,
        });
        let own = original.map(Puzzle::symbols).filter(|symbols| symbols.offset() != 0);
        options.symbols = options.symbols.or(own);
        let path = self.input.as_deref();
        path.map_or(Ok(()), |path| session.flags.protect(path))?;
        let (name, bytes): (_, Box<dyn Read + Send>) =
            match path.filter(|path| !path.exists()).and_then(|path| path.to_str()) {
                Some(text) if is_puzzle_text(text) => {
                    ("<argument>".into(), Box::new(Cursor::new(text.to_owned())))
                }
                _ => {
                    if path.is_none() && std::io::stdin().is_terminal() {
                        csp_cli::note("Type or paste puzzles, and end with Ctrl-D.");
                    }
                    options.encoding = session.flags.encoding;
                    csp_cli::open(path, &session.cancel)?
                }
            };
        let (file, slips) = (String::clone(&name), AtomicUsize::new(0));
        let reader = Reader::with_options(bytes, options).on_slip(move |slip| {
            match slips.fetch_add(1, Ordering::Relaxed) {
                ..SLIPS_SHOWN => Diagnostic::warning_at(&slip.clone().in_file(&file)).show(),
                SLIPS_SHOWN => csp_cli::note("... and more such clues"),
                _ => {}
            }
        });
        Ok(Input { name, reader })
    }
}

pub fn diagnostic(name: &str, error: &ReadError) -> Diagnostic {
    let mut error = error.clone().in_file(name);
    if error.place.is_none() {
        error.message = format!("{name}: {}", error.message);
    }
    Diagnostic::error_at(&error)
}
