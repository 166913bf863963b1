//! Judges a timetable from the problem alone, with no use of the model or the search.

use std::collections::BTreeMap;

use crate::words::{counted, listed};
use crate::{Exam, Problem, Slot, Timetable};

/// A rule that a timetable breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Breach {
    /// An exam has no slot.
    Unplaced(Exam),
    /// An exam is in a slot past the last.
    NoSuchSlot(Exam, Slot),
    /// Two exams that conflict are in one slot.
    #[non_exhaustive]
    Clash {
        /// The exams.
        exams: [Exam; 2],
        /// The slot.
        slot: Slot,
        /// The students who sit both. There are none if the conflict was only listed.
        students: Vec<String>,
    },
}

/// A clash names this many of its students, and counts the rest.
const STUDENTS_NAMED: usize = 5;

impl Breach {
    /// The exams that it is about.
    pub fn exams(&self) -> &[Exam] {
        match self {
            Self::Unplaced(exam) | Self::NoSuchSlot(exam, _) => std::slice::from_ref(exam),
            Self::Clash { exams, .. } => exams,
        }
    }

    /// The breach in the problem's own names.
    pub fn describe(&self, problem: &Problem) -> String {
        let exams = listed(self.exams().iter().map(|&exam| problem.exam_name(exam)));
        match self {
            Self::Unplaced(_) => format!("{exams} has no slot"),
            Self::NoSuchSlot(_, slot) => {
                let slots = counted(problem.slot_count.unwrap_or(0), "slot");
                format!(
                    "{exams} is in {}, but the problem has only {slots}",
                    problem.slot_in_words(*slot)
                )
            }
            Self::Clash { slot, students, .. } => {
                let unnamed = students.len().checked_sub(STUDENTS_NAMED).filter(|&rest| rest > 0);
                let names = students
                    .iter()
                    .take(STUDENTS_NAMED)
                    .cloned()
                    .chain(unnamed.map(|rest| counted(rest, "other")));
                let why = match students.len() {
                    0 => "they are listed as a conflict".into(),
                    1 => format!("{} sits both", listed(names)),
                    _ => format!("{} sit both", listed(names)),
                };
                format!("{exams} clash in {}: {why}", problem.slot_in_words(*slot))
            }
        }
    }
}

impl Problem {
    /// Every rule that a timetable breaks. It is feasible if there is none.
    pub fn breaches(&self, timetable: &Timetable) -> Vec<Breach> {
        let misplaced = self.exams().filter_map(|exam| match timetable.slot(exam) {
            None => Some(Breach::Unplaced(exam)),
            Some(slot) => (slot.0 >= self.slot_count?).then_some(Breach::NoSuchSlot(exam, slot)),
        });
        let mut clashes = BTreeMap::<_, Vec<_>>::new();
        for group in &self.groups {
            for ((a, slot), (b, _)) in
                placed_pairs(&group.exams, timetable).filter(|(a, b)| a.1 == b.1)
            {
                clashes.entry((slot, [a, b])).or_default().extend(group.student.clone());
            }
        }
        let clashes = clashes.into_iter().map(|((slot, exams), students)| Breach::Clash {
            exams,
            slot,
            students,
        });
        misplaced.chain(clashes).collect()
    }

    /// A timetable's cost. Only a Toronto instance has one (Carter, Laporte and Lee, 1996): two
    /// exams of a student that are 1 to 5 slots apart cost 16, 8, 4, 2 or 1, and the total is
    /// divided by the number of students.
    pub fn cost(&self, timetable: &Timetable) -> f64 {
        if !self.costs_proximity || self.groups.is_empty() {
            return 0.0;
        }
        let pairs = self.groups.iter().flat_map(|group| placed_pairs(&group.exams, timetable));
        let gaps =
            pairs.map(|((_, a), (_, b))| a.0.abs_diff(b.0)).filter(|gap| (1..=5).contains(gap));
        gaps.map(|gap| 32 >> gap).sum::<u64>() as f64 / self.groups.len() as f64
    }
}

fn placed_pairs(
    exams: &[Exam],
    timetable: &Timetable,
) -> impl Iterator<Item = ((Exam, Slot), (Exam, Slot))> {
    let placed = |&exam: &Exam| Some((exam, timetable.slot(exam)?));
    let pairs = exams
        .iter()
        .enumerate()
        .flat_map(move |(place, a)| exams[place + 1..].iter().map(move |b| (a, b)));
    pairs.filter_map(move |(a, b)| placed(a).zip(placed(b)))
}
