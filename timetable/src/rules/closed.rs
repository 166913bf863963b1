//! Times when a room cannot be used.

use super::{Reading, Requirement, Rule, distinct};
use crate::cause::Cause;
use crate::check::Judge;
use crate::facts::{Facts, Openings};
use crate::formats::Fields;
use crate::model::Poster;
use crate::{Room, Slot};

const KIND: &str = "closed";
pub(super) const READINGS: &[Reading] = &[(KIND, |entry| {
    let (rooms, slots) = (entry.rooms("rooms"), entry.times(KIND));
    let slots = slots?;
    rooms?.into_iter().try_for_each(|room| entry.add(Rule::closed(room, slots.clone())))
})];

#[derive(Debug)]
struct Closed(Room, Vec<Slot>);

impl Rule {
    /// A room is not used in these slots. A weight is paid for each use.
    pub fn closed(room: Room, slots: impl IntoIterator<Item = Slot>) -> Self {
        Self::new(Closed(room, distinct(slots)))
    }
}

impl Requirement for Closed {
    fn kind(&self) -> &'static str {
        KIND
    }

    fn post(&self, poster: &mut Poster) {
        poster.close(self.0, &self.1);
    }

    fn causes(&self, Facts { problem, calendar, .. }: &Facts) -> Vec<Cause> {
        let slots: Vec<_> = calendar.slots().filter(|slot| self.1.contains(slot)).collect();
        if slots.is_empty() {
            return Vec::new();
        }
        let (room, when) = (problem.room_in_words(self.0), problem.some_slots(&slots));
        vec![Cause::new(Rule::closed(self.0, slots), &[], format!("{room} is closed in {when}"))]
    }

    fn narrow(&self, _: &Facts, openings: &mut Openings) {
        openings.closed.extend(self.1.iter().map(|&slot| (self.0, slot)));
    }

    fn bars_rooms(&self) -> bool {
        true
    }

    fn check(&self, judge: &mut Judge) {
        let problem = judge.problem;
        for (exam, slot) in judge.placed(problem.exams()) {
            for seating in judge
                .seatings(exam)
                .iter()
                .filter(|own| own.room == self.0 && self.1.contains(&slot))
            {
                let name = judge.facts.sitting_in_words(exam, &seating.tags);
                let (room, slot) = (problem.room_in_words(self.0), problem.slot_in_words(slot));
                judge.breach(
                    1,
                    &[exam],
                    &[],
                    format!("{name} is in {room}, which is closed in {slot}"),
                );
            }
        }
    }

    fn write(&self, fields: &mut Fields) {
        fields.rooms("rooms", &[self.0]);
        fields.times(KIND, &self.1);
    }
}
