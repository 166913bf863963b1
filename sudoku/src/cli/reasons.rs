//! How the commands tell a setter which clues conflict, and which are redundant.

use csp_cli::Exit;
use csp_sudoku::logic::Coach;
use csp_sudoku::{Conflict, Puzzle, Redundancy, Solver, Statement, Verdict};

use crate::Session;
use crate::batch::Answers;
use crate::json::{self, Object};
use crate::present::{Format, Style};

impl Session {
    /// A solver for questions that need not be settled to be of use.
    pub fn patient_solver(&self) -> Solver {
        self.solver().time_limit(self.flags.time_limit.unwrap_or(Coach::PATIENCE))
    }

    /// Why a puzzle that is known to have no solution has none.
    pub fn conflict(&self, puzzle: &Puzzle) -> Conflict {
        self.patient_solver().known_conflict(puzzle)
    }
}

impl Object {
    pub fn with_reason(self, conflict: Option<&Conflict>) -> Self {
        let Some(conflict) = conflict else { return self };
        let reason = Self::default()
            .with("clues", conflict.names())
            .with("text", conflict.text())
            .with("cells", json::cells(&conflict.cells()))
            .with("minimal", conflict.is_minimal);
        self.with("reason", reason)
    }
}

pub fn write_conflict(conflict: &Conflict, style: Style, text: &mut Vec<u8>) {
    match style.format {
        Format::Json => {
            text.extend(Object::status("none").with_reason(Some(conflict)).line().bytes())
        }
        _ => style.status(&format!("none: {}", conflict.text()), text),
    }
}

/// For a puzzle that is unique.
pub fn write_redundancy(puzzle: &Puzzle, found: &Redundancy, style: Style, answers: &mut Answers) {
    let Verdict::Unique(solution) = &found.verdict else { return };
    let names = |statements: &[Statement]| -> Vec<_> {
        statements.iter().map(|statement| statement.name(puzzle.symbols())).collect()
    };
    let (redundant, undecided) = (names(&found.redundant), names(&found.undecided));
    answers.note(if undecided.is_empty() { Exit::Done } else { Exit::Unknown });
    if style.format == Format::Json {
        let object =
            Object::status("unique").with("solution", json::rows(solution, puzzle.symbols()));
        let object = object.with("redundant", redundant).with("undecided", undecided);
        return answers.text.extend(object.line().bytes());
    }
    let (next, between) = if style.format == Format::Line { (" ", "; ") } else { ("\n  ", "\n") };
    let lists = [("redundant", redundant), ("undecided", undecided)];
    let lists = lists.iter().filter(|(_, names)| !names.is_empty()).map(|(label, names)| {
        let comma = if style.format == Format::Line { "," } else { "" };
        format!("{label}:{next}{}", names.join(&format!("{comma}{next}")))
    });
    let text = lists.collect::<Vec<_>>().join(between);
    style.status(if text.is_empty() { "nothing is redundant" } else { &text }, &mut answers.text);
}
