//! The library's answers as JSON, whose members are the fields of Python's classes.

use csp_timetable::{Breach, Cause, Change, Exam, Move, Origin, Problem, Reason, Repair, Student};
use serde_json::{Value, json};

/// Gives names in place of a problem's handles.
#[derive(Clone, Copy)]
pub struct Names<'a>(pub &'a Problem);

impl Names<'_> {
    pub fn exams(self, exams: &[Exam]) -> Value {
        exams.iter().map(|&exam| &*self.0[exam].name).collect()
    }

    pub fn students(self, students: &[Student]) -> Value {
        students.iter().map(|&student| &*self.0[student].name).collect()
    }

    pub fn breaches(self, breaches: &[Breach]) -> Value {
        let one = |breach: &Breach| {
            let Breach { kind, text, exams, students, origin, cost, .. } = breach;
            self.finding(kind, text, exams, students, origin.as_slice(), *cost)
        };
        breaches.iter().map(one).collect()
    }

    pub fn reason(self, reason: &Reason) -> Value {
        let one = |cause: &Cause| {
            self.finding(
                cause.kind,
                &cause.text,
                &cause.exams,
                &cause.students,
                &cause.origins,
                0.0,
            )
        };
        json!({
            "text": reason.text, "exams": self.exams(&reason.exams), "minimal": reason.is_minimal,
            "causes": Value::from_iter(reason.causes.iter().map(one))
        })
    }

    fn finding(
        self,
        kind: &str,
        text: &str,
        exams: &[Exam],
        students: &[Student],
        origins: &[Origin],
        cost: f64,
    ) -> Value {
        json!({
            "kind": kind, "text": text, "exams": self.exams(exams),
            "students": self.students(students), "cost": cost,
            "where": Value::from_iter(origins.iter().map(Origin::to_string))
        })
    }

    pub fn repair(self, repair: &Repair) -> Value {
        let problem = self.0;
        let moved = |it: &Move| {
            json!({
                "exam": problem[it.exam].name, "to_another_slot": it.is_to_another_slot,
                "to_another_room": it.is_to_another_room, "students": it.students.len(),
                "text": it.text
            })
        };
        let change = |it: &Change| {
            json!({
                "student": problem[it.student].name, "exam": problem[it.exam].name,
                "slot": problem.slot_name(it.slot), "room": it.room.map(|room| &problem[room].name),
                "seat": it.seat, "change": it.text
            })
        };
        json!({
            "proved": repair.slot_moves() == repair.least_slot_moves,
            "lower_bound": repair.least_slot_moves,
            "moves": Value::from_iter(repair.moves.iter().map(moved)),
            "changes": Value::from_iter(repair.changes.iter().map(change))
        })
    }
}
