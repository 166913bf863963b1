//! The limits on a problem as a whole, in whichever format it came.

use super::{Loaded, Note};
use crate::Problem;
use crate::facts::pair_count;

impl Loaded {
    /// Fails if the problem is past a limit.
    pub(super) fn new(problem: Problem, file: &str) -> Result<Self, Note> {
        let (exams, rooms) = (problem.exams().len(), problem.rooms().len());
        let loads = problem.students().map(|student| problem[student].exams().len());
        let in_rules: usize = problem.rules().map(|rule| rule.requirement.pair_count()).sum();
        let limits = [
            (exams, Problem::MAX_EXAMS, "exams"),
            (rooms, Problem::MAX_ROOMS, "rooms"),
            (exams * rooms, Problem::MAX_PLACEMENTS, "exams times rooms"),
            (loads.clone().fold(0, usize::max), Problem::MAX_GROUP, "exams for one student"),
            (
                in_rules + loads.map(pair_count).sum::<usize>(),
                Problem::MAX_PAIRS,
                "pairs of exams, counted for each student and rule",
            ),
        ];
        match limits.into_iter().find(|(count, most, _)| count > most) {
            Some((count, most, what)) => Err(Note::new(
                format!("{file} is too large: it has {count} {what}"),
                format!("the most is {most}"),
            )),
            None => Ok(Self { problem, warnings: Vec::new(), files: Vec::new() }),
        }
    }
}
