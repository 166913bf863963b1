//! How a command ends.

use std::process::ExitCode;

use crate::Diagnostic;

/// An exit status. A batch exits with the greatest of its items'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// A solution was found, or the check passed.
    #[default]
    Done = 0,
    /// It is proved that there is no solution, or a rule is broken.
    No,
    /// A limit was reached with no answer either way.
    Unknown,
    /// Bad input or usage.
    BadInput,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Done => 0,
            Exit::No => 1,
            Exit::BadInput => 2,
            Exit::Unknown => 3,
        })
    }
}

/// Why a command could not go on.
#[derive(Debug)]
pub enum Failure {
    /// Errors to show.
    Errors(Vec<Diagnostic>),
    /// Whoever was reading the output has gone, and wants nothing more.
    ClosedPipe,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Errors(vec![error])
    }
}

/// Runs a command, and shows its errors.
pub fn run(command: impl FnOnce() -> Result<Exit, Failure>) -> ExitCode {
    match command() {
        Ok(exit) => exit,
        Err(Failure::ClosedPipe) => Exit::Done,
        Err(Failure::Errors(errors)) => {
            errors.iter().for_each(Diagnostic::show);
            Exit::BadInput
        }
    }
    .into()
}
