//! A timetable as plain data.

use crate::{Exam, Problem, Slot};

/// The slot of each exam of a problem. One that was read or edited may leave exams out, or have
/// clashes: see [`Problem::breaches`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timetable {
    slots: Vec<Option<Slot>>,
}

impl Timetable {
    /// A timetable in which no exam has a slot yet.
    pub fn empty(problem: &Problem) -> Self {
        Self { slots: vec![None; problem.exams().len()] }
    }

    /// An exam's slot.
    pub fn slot(&self, exam: Exam) -> Option<Slot> {
        self.slots.get(exam.0).copied().flatten()
    }

    /// Puts an exam in a slot.
    ///
    /// # Panics
    /// If the problem lacked the exam when the timetable was made.
    pub fn place(&mut self, exam: Exam, slot: Slot) {
        self.slots[exam.0] = Some(slot);
    }

    /// The exams that have a slot, in order.
    pub fn placements(&self) -> impl Iterator<Item = (Exam, Slot)> {
        self.slots.iter().enumerate().filter_map(|(exam, slot)| Some((Exam(exam), (*slot)?)))
    }

    /// How many slots there are up to the last one in use.
    pub fn length(&self) -> usize {
        self.placements().map(|(_, slot)| slot.0 + 1).max().unwrap_or(0)
    }
}
