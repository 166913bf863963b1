//! Reads the files that a command is given, and shows what is wrong with them.

use std::io::{IsTerminal, stdin};
use std::path::Path;

use clap::builder::{RangedU64ValueParser, TypedValueParser};
use csp_cli::{Diagnostic, Failure, Flags};
use csp_timetable::{Note, Place, Problem, ReadError, Source, Timetable};

/// Parses `--slots`.
pub fn slot_count() -> impl TypedValueParser<Value = usize> {
    RangedU64ValueParser::new().range(1..=Problem::MAX_SLOTS as u64)
}

/// Reads a problem, from stdin for `None` or `-`, and shows its warnings.
pub fn problem(path: Option<&Path>, flags: &Flags) -> Result<Problem, Failure> {
    path.map_or(Ok(()), |path| flags.protect(path))?;
    let loaded = match path.filter(|&path| path != "-") {
        Some(path) => Problem::load(path, flags.encoding),
        None => from_stdin(flags).and_then(|source| Problem::from_toml(&source)),
    };
    let loaded = loaded.map_err(failure)?;
    loaded.warnings.iter().for_each(|note| placed(Diagnostic::warning(&note.message), note).show());
    Ok(loaded.problem)
}

/// Reads a timetable, from stdin for `None` or `-`.
pub fn timetable(
    path: Option<&Path>,
    problem: &Problem,
    flags: &Flags,
) -> Result<Timetable, Failure> {
    path.map_or(Ok(()), |path| flags.protect(path))?;
    let source = path
        .filter(|&path| path != "-")
        .map_or_else(|| from_stdin(flags), |path| Source::open(path, flags.encoding));
    source.and_then(|source| Timetable::read(&source, problem)).map_err(failure)
}

fn from_stdin(flags: &Flags) -> Result<Source, ReadError> {
    if stdin().is_terminal() {
        csp_cli::note("Type or paste the file, and end with Ctrl-D.");
    }
    Source::read("<stdin>", stdin(), flags.encoding)
}

fn failure(error: ReadError) -> Failure {
    Failure::Errors(
        error.errors.iter().map(|note| placed(Diagnostic::error(&note.message), note)).collect(),
    )
}

fn placed(diagnostic: Diagnostic, note: &Note) -> Diagnostic {
    match &note.place {
        Some(Place { file, line, text, span, .. }) => {
            diagnostic.at(file, *line, text, span.clone())
        }
        None => diagnostic,
    }
    .help(&note.help)
}
