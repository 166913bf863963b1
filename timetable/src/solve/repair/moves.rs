//! What differs between an earlier timetable and its repair, and for whom.

use std::collections::BTreeSet;

use crate::facts::Facts;
use crate::words::listed;
use crate::{Earlier, Exam, Room, Seating, Student, Tag, Timetable};

/// An exam that is not where it was. If it is to neither another slot nor room, it is new.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The exam.
    pub exam: Exam,
    /// Whether its slot has changed.
    pub is_to_another_slot: bool,
    /// Whether any of its rooms has.
    pub is_to_another_room: bool,
    /// The students who must be told.
    pub students: Vec<Student>,
    /// The move, in the problem's own names.
    pub text: String,
}

fn rooms_of(timetable: &Timetable, exam: Exam, tags: &[Tag]) -> BTreeSet<Room> {
    timetable.seatings(exam).iter().filter(|own| own.tags == tags).map(|own| own.room).collect()
}

pub(super) fn between(facts: &Facts, earlier: &Earlier, new: &Timetable) -> Vec<Move> {
    let (problem, old) = (facts.problem, &earlier.timetable);
    let change = |(exam, slot)| {
        let (name, now) = (problem.exams_in_words(&[exam]), problem.slot_in_words(slot));
        let before = old
            .slot(exam)
            .map(|slot| problem.slot_in_words(slot))
            .or(earlier.lost_slots.get(&exam).cloned());
        let lost = earlier.lost_rooms.get(&exam);
        let has_changed = |tags: &&Vec<Tag>| {
            let rooms = rooms_of(old, exam, tags);
            if rooms.is_empty() { lost.is_some() } else { rooms != rooms_of(new, exam, tags) }
        };
        let changed: Vec<_> =
            facts.sittings(exam).iter().map(|sitting| &sitting.tags).filter(has_changed).collect();
        let is_to_another_slot = before.is_some() && old.slot(exam) != Some(slot);
        let is_to_another_room = lost.is_some() || !changed.is_empty();

        let names = |timetable: &Timetable| {
            timetable.rooms(exam).map(|room| problem.room_in_words(room)).collect::<Vec<_>>()
        };
        let from = listed(names(old).into_iter().chain(lost.into_iter().flatten().cloned()));
        let to = Some(listed(names(new))).filter(|rooms| !rooms.is_empty());
        let rooms = format!("from {from} to {}", to.as_deref().unwrap_or("no room"));
        let text = match (before.as_ref(), is_to_another_slot, is_to_another_room) {
            (None, ..) => format!(
                "{name} is new, and is in {now}{}",
                to.map(|to| format!(", in {to}")).unwrap_or_default()
            ),
            (Some(before), true, true) => {
                format!("{name} moves from {before} to {now}, and {rooms}")
            }
            (Some(before), true, false) => format!("{name} moves from {before} to {now}"),
            (_, false, true) => format!("{name} stays in {now}, but moves {rooms}"),
            (_, false, false) => return None,
        };
        let affects_all = before.is_none() || is_to_another_slot || changed.is_empty();
        let is_affected =
            |&student: &Student| affects_all || changed.contains(&&problem.tags_of(student));
        let students = facts.students(exam).iter().copied().filter(is_affected).collect();
        Some(Move { exam, is_to_another_slot, is_to_another_room, students, text })
    };
    new.placements().filter_map(change).collect()
}

/// The search is free to share out a split exam afresh. Where the old numbers still fit, they are
/// put back, so that nobody changes room for nothing.
pub(super) fn restore_numbers(facts: &Facts, old: &Timetable, new: &mut Timetable) {
    let is_in_place = |exam: Exam| {
        let (before, now) = (old.seatings(exam), new.seatings(exam));
        let is_kept =
            |own: &Seating| own.students > 0 && rooms_of(new, exam, &own.tags).contains(&own.room);
        before != now && before.len() == now.len() && before.iter().all(is_kept)
    };
    let mut exams: BTreeSet<_> = facts.problem.exams().filter(|&exam| is_in_place(exam)).collect();
    while !exams.is_empty() {
        let mut restored = new.clone();
        for &exam in &exams {
            restored.reseat(exam, old.seatings(exam));
        }
        let (breaches, tried) = (facts.check(&restored).breaches, exams.len());
        if breaches.is_empty() {
            return *new = restored;
        }
        breaches.iter().flat_map(|breach| &breach.exams).for_each(|exam| _ = exams.remove(exam));
        if exams.len() == tried {
            return;
        }
    }
}
