//! `sudoku render`.

use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;
use csp_cli::{Diagnostic, Exit, Failure};
use csp_sudoku::logic::{Level, Strategies};
use csp_sudoku::{Booklet, BookletEntry, Puzzle, Verdict};

use crate::input::{self, Input};
use crate::{Session, standing};

const EXAMPLES: &str = "\
A booklet holds up to 1000 puzzles, and prints on A4 or Letter.

Examples:
  sudoku render puzzle.txt --output puzzle.svg
  sudoku render puzzles.sdm --output booklet.html --title 'Train journey' --per-page 6
  sudoku render broken.toml --why --output broken.svg
  sudoku render 1.....2..3.....4 --format svg";

const MOST_PUZZLES: usize = 1000;
const MOST_ERRORS: usize = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// [default: that of the output's extension]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// The booklet's title, of up to 120 characters [default: Sudoku]
    #[arg(long, value_name = "TEXT", value_parser = title)]
    title: Option<String>,

    /// How many puzzles go on a page of the booklet, up to 12 [default: by the largest on each page; 4 of 9x9]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=Booklet::MAX_PER_PAGE as u64))]
    per_page: Option<usize>,

    /// If a puzzle has no solution, tint and name the clues and givens that cannot hold together
    #[arg(long)]
    why: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A picture of one puzzle
    Svg,
    /// A booklet of every puzzle, with the answers at the back
    #[value(alias = "htm")]
    Html,
}

fn title(text: &str) -> Result<String, String> {
    match text.chars().count() {
        ..=Booklet::MAX_TITLE => Ok(text.into()),
        length => {
            Err(format!("a page has room for {} characters, not {length}", Booklet::MAX_TITLE))
        }
    }
}

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let format = self.format.or_else(|| session.flags.format_of_output()).ok_or_else(|| {
            Diagnostic::error("render writes SVG or HTML, and cannot tell which you want").help(
                "pass --output FILE.svg, --output FILE.html or --format; for a PDF, print the HTML",
            )
        })?;
        if matches!(format, Format::Svg) && (self.title.is_some() || self.per_page.is_some()) {
            let error = Diagnostic::error("--title and --per-page are for a booklet, not an SVG");
            return Err(error.help("leave them out, or write HTML").into());
        }
        let (input, output) = (self.input.open(session)?, session.flags.open_output()?);
        let (text, exit) = match format {
            Format::Svg => {
                let puzzle = input.first_puzzle()?;
                session.mention_unread(&puzzle);
                let verdict = self.why.then(|| session.patient_solver().solve(&puzzle));
                match verdict {
                    None => (puzzle.to_svg(), Exit::Done),
                    Some(Verdict::None) => (with_conflict(puzzle, session).to_svg(), Exit::No),
                    Some(Verdict::Unknown(None)) => {
                        csp_cli::note("Nothing is tinted: a limit came before any verdict.");
                        (puzzle.to_svg(), Exit::Unknown)
                    }
                    Some(_) => {
                        csp_cli::note("Nothing is tinted: the puzzle has a solution.");
                        (puzzle.to_svg(), Exit::Done)
                    }
                }
            }
            Format::Html => self.booklet(every_puzzle(input)?, session),
        };
        output.write_and_finish(text.as_bytes())?;
        if session.cancel.is_cancelled() {
            csp_cli::note("Interrupted. Puzzles or answers may be missing.");
            return Ok(Exit::Unknown);
        }
        Ok(exit)
    }

    fn booklet(&self, puzzles: Vec<Puzzle>, session: &Session) -> (String, Exit) {
        let verdicts = session.patient_solver().solve_batch(&puzzles);
        let exit = puzzles.iter().zip(&verdicts).map(|(puzzle, verdict)| match verdict {
            _ if let Some(why) = standing::doubt(puzzle, verdict) => {
                standing::warn(&why);
                Exit::Unknown
            }
            Verdict::Unique(_) | Verdict::Multiple(_) => Exit::Done,
            Verdict::None => Exit::No,
            _ => Exit::Unknown,
        });
        let exit = exit.max().unwrap_or_default();

        let strategies = Strategies::all();
        let entries = puzzles.into_iter().zip(verdicts).zip(1..).map(|((puzzle, verdict), n)| {
            let level = level(&puzzle, &verdict, &strategies, session);
            let is_broken = self.why && verdict == Verdict::None;
            let puzzle = if is_broken { with_conflict(puzzle, session) } else { puzzle };
            let mut entry = BookletEntry::new(puzzle, verdict);
            if let Some(level) = level.filter(|_| entry.flaw().is_none()) {
                entry = entry.caption(level.name());
            }
            if let Some(flaw) = entry.flaw() {
                Diagnostic::warning(format!("puzzle {n} {flaw}, so it gets no answer")).show();
            }
            entry
        });
        let mut booklet = Booklet::new(entries).per_page(self.per_page);
        if let Some(title) = &self.title {
            booklet = booklet.title(title);
        }
        (booklet.to_html(), exit)
    }
}

/// A puzzle that has no solution, with the reason drawn on it.
fn with_conflict(puzzle: Puzzle, session: &Session) -> Puzzle {
    let conflict = session.conflict(&puzzle);
    csp_cli::note(format!("No solution: {}.", conflict.text()));
    conflict.shown_on(&puzzle).unwrap_or(puzzle)
}

/// The level of a unique puzzle.
fn level(
    puzzle: &Puzzle,
    verdict: &Verdict,
    strategies: &Strategies,
    session: &Session,
) -> Option<Level> {
    let Verdict::Unique(_) = verdict else { return None };
    session.coach(strategies).reason(verdict, |logic| logic.level(puzzle)).ok()?.ok()
}

/// All of the puzzles or none: a booklet with some missing would number the rest wrongly.
fn every_puzzle(Input { name, reader }: Input) -> Result<Vec<Puzzle>, Failure> {
    let (mut puzzles, mut errors) = (Vec::new(), Vec::new());
    for entry in reader {
        match entry {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(error) => errors.push(input::diagnostic(&name, &error)),
        }
        if puzzles.len() > MOST_PUZZLES {
            let error = Diagnostic::error(format!("{name} has more than {MOST_PUZZLES} puzzles"));
            errors.push(error.help("that is the most for one booklet: split the file"));
            break;
        }
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    if errors.is_empty() { Ok(puzzles) } else { Err(Failure::Errors(errors)) }
}
