//! Who sits each exam, where and when. The students of a split exam fill its rooms in order of
//! their names, so that a sign on the door can say who belongs there.

use jiff::SignedDuration;
use jiff::civil::DateTime;

use super::Publication;
use crate::facts::Facts;
use crate::{Exam, Problem, Room, Slot, Student, Tag, Timetable};

/// An exam that has a slot.
pub(super) struct Entry {
    pub(super) exam: Exam,
    pub(super) slot: Slot,
    pub(super) start: Option<DateTime>,
    /// Its own length, or else its slot's.
    pub(super) minutes: Option<u32>,
    pub(super) groups: Vec<Group>,
}

/// Those of an exam's students who sit together.
pub(super) struct Group {
    pub(super) room: Option<Room>,
    pub(super) tags: Vec<Tag>,
    pub(super) size: u32,
    /// None, if the exam has only a size.
    pub(super) students: Vec<Student>,
}

/// One student's exams in order of time: the place of each entry, and their room.
pub(super) type Diary = Vec<(usize, Option<Room>)>;

impl Entry {
    /// When it ends for somebody with this much extra time.
    pub(super) fn end(&self, extra_time: u32) -> Option<DateTime> {
        let minutes = (u64::from(self.minutes?) * (100 + u64::from(extra_time))).div_ceil(100);
        Some(self.start?.saturating_add(SignedDuration::from_mins(minutes as i64)))
    }

    /// "09:30–11:30", or without dates "120 min".
    pub(super) fn hours(&self, extra_time: u32) -> String {
        match self.start.zip(self.end(extra_time)) {
            Some((start, end)) => format!("{}–{}", start.strftime("%H:%M"), end.strftime("%H:%M")),
            None => self
                .minutes
                .map(|minutes| format!("{} min", (minutes * (100 + extra_time)).div_ceil(100)))
                .unwrap_or_default(),
        }
    }
}

/// Names in the order that people expect: in any case, and numbers by their value.
pub(super) fn in_order(name: &str) -> (Option<u128>, String) {
    (name.parse().ok(), name.to_lowercase())
}

pub(super) fn entries(facts: &Facts, timetable: &Timetable) -> Vec<Entry> {
    let problem = facts.problem;
    let entry = |(exam, slot): (Exam, Slot)| {
        let info = problem.stated_slot(slot);
        let minutes = problem[exam].minutes.or(info.and_then(|info| info.minutes));
        Entry {
            exam,
            slot,
            start: info.and_then(|info| info.start),
            minutes,
            groups: groups(facts, timetable, exam),
        }
    };
    let placed = timetable.placements().filter(|(_, slot)| slot.0 < facts.calendar.slots().len());
    let mut entries: Vec<_> = placed.map(entry).collect();
    entries.sort_by_cached_key(|entry| (entry.slot, in_order(&problem[entry.exam].name)));
    entries
}

fn groups(facts: &Facts, timetable: &Timetable, exam: Exam) -> Vec<Group> {
    let problem: &Problem = facts.problem;
    let (mut waiting, mut seatings) =
        (facts.students(exam).to_vec(), timetable.seatings(exam).to_vec());
    waiting.sort_by_cached_key(|&student| in_order(&problem[student].name));
    seatings.sort_by_key(|seating| (seating.tags.clone(), seating.room));
    let mut groups = Vec::new();
    for seating in seatings {
        let is_theirs = |student: &mut Student| problem.tags_of(*student) == seating.tags;
        let students = waiting.extract_if(.., is_theirs).take(seating.students as usize).collect();
        groups.push(Group {
            room: Some(seating.room),
            tags: seating.tags,
            size: seating.students,
            students,
        });
    }
    if groups.is_empty() || !waiting.is_empty() {
        let size = if groups.is_empty() { facts.size(exam) } else { waiting.len() as u32 };
        groups.push(Group { room: None, tags: Vec::new(), size, students: waiting });
    }
    groups
}

impl Publication<'_> {
    /// Each student's.
    pub(super) fn diaries(&self) -> Vec<Diary> {
        let mut diaries = vec![Vec::new(); self.problem.students().len()];
        for (place, entry) in self.entries.iter().enumerate() {
            for group in &entry.groups {
                group
                    .students
                    .iter()
                    .for_each(|student| diaries[student.0].push((place, group.room)));
            }
        }
        diaries
    }

    pub(super) fn room_name(&self, room: Option<Room>) -> &str {
        room.map_or("", |room| &self.problem[room].name)
    }

    pub(super) fn tag_names(&self, tags: &[Tag]) -> String {
        tags.iter().map(|&tag| &*self.problem[tag]).collect::<Vec<_>>().join(", ")
    }
}
