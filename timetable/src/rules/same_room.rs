//! Exams that are held in one room, at whatever times.

use csp_core::pair_costs;

use super::{Reading, Requirement, Rule, distinct};
use crate::Exam;
use crate::cause::Cause;
use crate::check::Judge;
use crate::facts::{Facts, pair_count, pairs};
use crate::formats::Fields;
use crate::model::Poster;

const KIND: &str = "same-room";
pub(super) const READINGS: &[Reading] =
    &[(KIND, |entry| entry.needs_rooms().and_then(|()| entry.add_for_each_group(Rule::same_room)))];

#[derive(Debug)]
struct SameRoom(Vec<Exam>);

impl Rule {
    /// The exams are in one room, and so are never split. Students with tags are not bound by it.
    /// A weight is paid for each pair in different rooms.
    pub fn same_room(exams: impl IntoIterator<Item = Exam>) -> Self {
        Self::new(SameRoom(distinct(exams)))
    }
}

impl SameRoom {
    /// The exams that have students with no tag to find a room for.
    fn bound(&self, facts: &Facts) -> Vec<Exam> {
        let is_bound =
            |&exam: &Exam| facts.sittings(exam).first().is_some_and(|main| main.tags.is_empty());
        self.0.iter().copied().filter(is_bound).collect()
    }
}

impl Requirement for SameRoom {
    fn kind(&self) -> &'static str {
        KIND
    }

    fn post(&self, poster: &mut Poster) {
        let table = poster.table(KIND, poster.facts.problem.rooms().len(), |a, b| a != b);
        let rooms: Vec<_> =
            self.bound(poster.facts).into_iter().map(|exam| poster.parts(exam)[0][0].bin).collect();
        poster.post(pair_costs(&table, pairs(&rooms).map(|(a, b)| (a, b, 1))));
    }

    fn causes(&self, Facts { problem, .. }: &Facts) -> Vec<Cause> {
        let cause = |exams: &[Exam]| {
            let text = format!("{} must be in one room", problem.exams_in_words(exams));
            Cause::new(Rule::same_room(exams.to_vec()), exams, text)
        };
        match self.0.len() {
            1 => vec![cause(&self.0)],
            _ => pairs(&self.0).map(|(x, y)| cause(&[x, y])).collect(),
        }
    }

    fn listed_exams(&self) -> &[Exam] {
        &self.0
    }

    fn pair_count(&self) -> usize {
        pair_count(self.0.len())
    }

    fn bars_rooms(&self) -> bool {
        true
    }

    fn check(&self, judge: &mut Judge) {
        let problem = judge.problem;
        for (x, y) in pairs(&self.bound(judge.facts)) {
            let room = |exam| {
                judge.seatings(exam).iter().find(|main| main.tags.is_empty()).map(|main| main.room)
            };
            if let Some((a, b)) = room(x).zip(room(y)).filter(|(a, b)| a != b) {
                let ([a, b], both) = (
                    [a, b].map(|room| problem.room_in_words(room)),
                    problem.exams_in_words(&[x, y]),
                );
                judge.breach(
                    1,
                    &[x, y],
                    &[],
                    format!("{both} should share a room, but are in {a} and {b}"),
                );
            }
        }
    }

    fn write(&self, fields: &mut Fields) {
        fields.exams(KIND, &self.0);
    }

    fn kept_whole(&self) -> &[Exam] {
        &self.0
    }
}
