//! How `solve` ends, whichever question it was asked.

use csp_cli::Exit;
use csp_timetable::{Outcome, Problem, Relaxed, Remedy, Repair, Timetable};
use serde_json::Value;

use super::advice;
use super::answer::{self, Answer};
use crate::words::cost_in_words;

pub struct Ending {
    pub timetable: Option<Timetable>,
    pub json: String,
    /// For stderr.
    pub lines: Vec<String>,
    pub exit: Exit,
}

impl Ending {
    /// With no timetable, its lines are what follows the reason.
    pub fn of_answer(answer: &Answer, remedies: Option<&[Remedy]>, problem: &Problem) -> Self {
        let more = remedies.map(|remedies| ("remedies", advice::remedies_json(remedies, problem)));
        let (timetable, lines, exit) = match &answer.outcome {
            Outcome::Solved(solved) => {
                (Some(solved.timetable.clone()), vec![answer.summary.clone()], Exit::Done)
            }
            Outcome::Infeasible(_) => {
                (None, remedies.map(advice::remedy_lines).unwrap_or_default(), Exit::No)
            }
            _ => (None, vec![answer.summary.clone()], Exit::Unknown),
        };
        Self { timetable, json: answer::json(answer, more, problem), lines, exit }
    }

    pub fn of_repair(repair: Repair, problem: &Problem) -> Self {
        let (lines, more) =
            (advice::repair_lines(&repair, problem), advice::repair_json(&repair, problem));
        Self::with(repair.timetable, "solved", ("repair", more), lines, problem)
    }

    pub fn of_relaxed(relaxed: Relaxed, problem: &Problem) -> Self {
        let more = ("relaxed", advice::relaxed_json(&relaxed, problem));
        if relaxed.clashes.is_empty() {
            let line = format!(
                "Solved: no student has a clash. Its cost is {}.",
                cost_in_words(relaxed.cost)
            );
            return Self::with(relaxed.timetable, "solved", more, vec![line], problem);
        }
        let lines = advice::relaxed_lines(&relaxed, problem);
        Self { exit: Exit::No, ..Self::with(relaxed.timetable, "relaxed", more, lines, problem) }
    }

    fn with(
        timetable: Timetable,
        status: &str,
        more: (&str, Value),
        lines: Vec<String>,
        problem: &Problem,
    ) -> Self {
        let json = answer::json_with(&timetable, status, Some(more), problem);
        Self { timetable: Some(timetable), json, lines, exit: Exit::Done }
    }
}
