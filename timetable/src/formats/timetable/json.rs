//! A timetable as JSON, out and in.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::rows::Row;
use crate::formats::node::{Node, Value};
use crate::formats::{Note, Source};
use crate::{Exam, Problem, Timetable};

/// It is read with each value left raw, so that an error can point at it.
#[derive(Deserialize, Serialize)]
struct Document<Name, Count> {
    exams: Vec<Placement<Name, Count>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    session: Option<Name>,
}

#[derive(Deserialize, Serialize)]
struct Placement<Name, Count> {
    exam: Name,
    slot: Name,
    #[serde(default = "Vec::new")]
    rooms: Vec<Name>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    seating: Vec<Seating<Name, Count>>,
}

#[derive(Deserialize, Serialize)]
struct Seating<Name, Count> {
    room: Name,
    tags: Vec<Name>,
    students: Count,
}

impl Timetable {
    /// An object whose `exams` each have an `exam`, a `slot` and `rooms`, and with rooms a
    /// `seating`. If the slots have dates it also names the [`session`](Self::session).
    pub fn to_json(&self, problem: &Problem) -> String {
        let seating = |own: &crate::Seating| Seating {
            room: problem[own.room].name.clone(),
            tags: own.tags.iter().map(|&tag| problem[tag].clone()).collect(),
            students: own.students,
        };
        let placement = |(exam, slot): (Exam, _)| Placement {
            exam: problem[exam].name.clone(),
            slot: problem.slot_name(slot),
            rooms: self.rooms(exam).map(|room| problem[room].name.clone()).collect(),
            seating: self.seatings(exam).iter().map(seating).collect(),
        };
        let exams = self.placements().map(placement).collect();
        serde_json::to_string(&Document { exams, session: self.session(problem) })
            .expect("plain data, written to memory")
    }
}

pub(super) fn json_rows(source: &Rc<Source>) -> Result<Vec<Row>, Note> {
    let document: Document<&RawValue, &RawValue> =
        serde_json::from_str(&source.text).map_err(|error| {
            let line = source
                .text
                .lines()
                .nth(error.line().saturating_sub(1))
                .map_or(0..0, |line| source.span_of(line));
            let at = line.end.min(line.start + error.column().saturating_sub(1));
            source.note(
                at..at + 1,
                format!("this is not a timetable: {error}"),
                "give the JSON that `timetable solve` writes",
            )
        })?;
    let node = |value: &RawValue| {
        let text =
            serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().replace("null", ""));
        Node::new(Value::Text(text), source, source.span_of(value.get()))
    };
    let mut rows = Vec::new();
    for Placement { exam, slot, rooms, seating } in document.exams {
        let row = |room| Row {
            session: document.session.map(node),
            ..Row::new(node(exam), node(slot), room)
        };
        let seated = |seating: &Seating<&RawValue, &RawValue>| {
            let tags = node(seating.room)
                .with(Value::List(seating.tags.iter().copied().map(node).collect()));
            Row {
                tags: Some(tags),
                students: Some(node(seating.students)),
                ..row(Some(node(seating.room)))
            }
        };
        // If `rooms` has been edited, `seating` is out of date.
        let is_listed =
            |own: &Seating<&RawValue, _>| rooms.iter().any(|room| room.get() == own.room.get());
        let is_seated = |room: &&RawValue| seating.iter().any(|own| room.get() == own.room.get());
        rows.push(row(None));
        if seating.iter().all(is_listed) && rooms.iter().all(is_seated) {
            rows.extend(seating.iter().map(seated));
        } else {
            rows.extend(rooms.iter().map(|room| row(Some(node(room)))));
        }
    }
    Ok(rows)
}
