//! The `--givens` flag, which tells a user's work from the puzzle as it was set.

use std::path::PathBuf;

use csp_cli::{Diagnostic, Failure};
use csp_sudoku::Puzzle;
use csp_sudoku::logic::Work;

use crate::{Session, input};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The puzzle as it was set, or a file of it: all other digits in INPUT are then your own
    #[arg(long, value_name = "ORIGINAL")]
    givens: Option<PathBuf>,
}

impl Args {
    /// The puzzle as it was set, read in the same way as `input`.
    pub fn read(&self, input: &input::Args, session: &Session) -> Result<Option<Puzzle>, Failure> {
        let Some(path) = &self.givens else { return Ok(None) };
        Ok(Some(input.of(path).open(session)?.only_puzzle("--givens takes one")?))
    }
}

pub fn work(original: Option<&Puzzle>, grid: &Puzzle) -> Result<Work, Diagnostic> {
    original.map_or_else(|| Ok(Work::new(grid)), |original| Work::on(original, grid)).map_err(
        |error| Diagnostic::error(error).help("give --givens the puzzle that you started from"),
    )
}
