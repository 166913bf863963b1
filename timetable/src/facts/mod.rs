//! What follows from a problem, worked out once for the model and for the checker.

mod calendar;
mod openings;

use std::cell::OnceCell;
use std::collections::BTreeMap;

pub(crate) use calendar::{Calendar, Length, meet};
pub(crate) use openings::Openings;

use crate::words::listed;
use crate::{Exam, Problem, Room, Student, Tag};

pub(crate) struct Facts<'p> {
    pub(crate) problem: &'p Problem,
    pub(crate) calendar: Calendar,
    students: Vec<Vec<Student>>,
    sittings: Vec<Vec<Sitting>>,
    shared: OnceCell<Vec<(Exam, Exam, u64)>>,
}

/// The students of one exam who have the same tags, and so need the same kind of room.
pub(crate) struct Sitting {
    /// In order.
    pub(crate) tags: Vec<Tag>,
    pub(crate) size: u32,
    /// That of its slowest student.
    pub(crate) length: Length,
    pub(crate) max_rooms: usize,
}

impl<'p> Facts<'p> {
    pub(crate) fn new(problem: &'p Problem, slots: usize) -> Self {
        let mut students = vec![Vec::new(); problem.exams().len()];
        for student in problem.students() {
            problem[student].exams.iter().for_each(|exam| students[exam.0].push(student));
        }
        let mut max_rooms: Vec<_> = problem.exams().map(|exam| problem[exam].max_rooms).collect();
        for exam in problem.rules().flat_map(|rule| rule.requirement.kept_whole()) {
            max_rooms[exam.0] = max_rooms[exam.0].min(1);
        }
        let sittings = |exam: Exam| sittings(problem, exam, &students[exam.0], max_rooms[exam.0]);
        let sittings = problem.exams().map(sittings).collect();
        Self {
            problem,
            calendar: Calendar::new(problem, slots),
            students,
            sittings,
            shared: OnceCell::new(),
        }
    }

    pub(crate) fn students(&self, exam: Exam) -> &[Student] {
        &self.students[exam.0]
    }

    pub(crate) fn size(&self, exam: Exam) -> u32 {
        match self.students(exam).len() {
            0 => self.problem[exam].size,
            enrolled => enrolled as u32,
        }
    }

    /// The sittings that need rooms: first that of the students with no tag, if there are any.
    pub(crate) fn sittings(&self, exam: Exam) -> &[Sitting] {
        &self.sittings[exam.0]
    }

    /// Each pair of exams that have students in common, with how many.
    pub(crate) fn shared(&self) -> &[(Exam, Exam, u64)] {
        self.shared.get_or_init(|| {
            let (mut pairs, mut counts) = (Vec::new(), vec![0; self.students.len()]);
            for exam in self.problem.exams() {
                let theirs =
                    self.students(exam).iter().flat_map(|&student| &self.problem[student].exams);
                let mut others = Vec::new();
                for &other in theirs.filter(|&&other| other > exam) {
                    others.extend((counts[other.0] == 0).then_some(other));
                    counts[other.0] += 1;
                }
                pairs.extend(
                    others
                        .into_iter()
                        .map(|other| (exam, other, std::mem::take(&mut counts[other.0]))),
                );
            }
            pairs
        })
    }

    /// Each distinct set of a student's exams, with how many students have it.
    pub(crate) fn programmes(&self) -> BTreeMap<&'p [Exam], u64> {
        let mut programmes = BTreeMap::new();
        for student in self.problem.students() {
            *programmes.entry(&self.problem[student].exams[..]).or_insert(0) += 1;
        }
        programmes
    }

    /// A sitting, to stand in a sentence.
    pub(crate) fn sitting_in_words(&self, exam: Exam, tags: &[Tag]) -> String {
        let (exam, names) =
            (self.problem.exams_in_words(&[exam]), tags.iter().map(|&tag| &self.problem[tag]));
        if tags.is_empty() { exam } else { format!("{exam} ({})", listed(names)) }
    }
}

impl Problem {
    /// A student's tags as their sitting has them: in order, and each once.
    pub(crate) fn tags_of(&self, student: Student) -> Vec<Tag> {
        let mut tags = self[student].tags.clone();
        tags.sort_unstable();
        tags.dedup();
        tags
    }

    /// The rooms that have all of these tags.
    pub(crate) fn rooms_with(&self, tags: &[Tag]) -> impl Iterator<Item = Room> {
        self.rooms().filter(move |&room| tags.iter().all(|tag| self[room].tags.contains(tag)))
    }
}

fn sittings(problem: &Problem, exam: Exam, students: &[Student], max_rooms: usize) -> Vec<Sitting> {
    if max_rooms == 0 || problem.rooms().len() == 0 {
        return Vec::new();
    }
    let mut groups = BTreeMap::new();
    if students.is_empty() {
        groups.insert(Vec::new(), (problem[exam].size, 0));
    }
    for &student in students {
        let (size, extra_time) = groups.entry(problem.tags_of(student)).or_insert((0, 0));
        (*size, *extra_time) = (*size + 1, problem[student].extra_time.max(*extra_time));
    }
    let sitting = |(tags, (size, extra_time)): (Vec<Tag>, _)| {
        // Rooms for special arrangements are small, so their students get as many as they need.
        let needed = if tags.is_empty() { 1 } else { rooms_needed(problem, &tags, size) };
        let length = Length { minutes: problem[exam].minutes, extra_time };
        Sitting { tags, size, length, max_rooms: max_rooms.max(needed) }
    };
    groups.into_iter().map(sitting).collect()
}

fn rooms_needed(problem: &Problem, tags: &[Tag], mut students: u32) -> usize {
    let mut seats: Vec<_> = problem.rooms_with(tags).map(|room| problem[room].seats).collect();
    seats.sort_unstable();
    let is_needed = |&&seats: &&u32| {
        let waiting = students;
        students = waiting.saturating_sub(seats);
        waiting > 0
    };
    seats.iter().rev().take_while(is_needed).count()
}

/// Each item with each later one.
pub(crate) fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items
        .iter()
        .enumerate()
        .flat_map(move |(place, &a)| items[place + 1..].iter().map(move |&b| (a, b)))
}

/// How many [`pairs`] so many items make.
pub(crate) fn pair_count(items: usize) -> usize {
    items * items.saturating_sub(1) / 2
}
