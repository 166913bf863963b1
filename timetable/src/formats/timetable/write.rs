//! A timetable as a table for people, as CSV, and in each benchmark's own form.

use crate::formats::csv;
use crate::{Exam, Problem, Seating, Slot, Timetable};

const NOT_CLASH_FREE: &str = "NOT CLASH-FREE";
const LINE_WIDTH: usize = 80;

impl Timetable {
    /// Each slot with its exams, on lines of about 80 characters.
    pub fn to_table(&self, problem: &Problem) -> String {
        let mut slots = vec![Vec::new(); self.length()];
        self.placements()
            .for_each(|(exam, slot)| slots[slot.0].push(self.with_rooms(problem, exam)));
        let names: Vec<_> = (0..slots.len()).map(|slot| problem.slot_name(Slot(slot))).collect();
        let margin = names.iter().map(|name| name.chars().count()).fold("Slot".len(), usize::max);

        let mut table = format!("{:margin$}  Exams\n", "Slot");
        if !self.clashing.is_empty() {
            table = format!("{NOT_CLASH_FREE}\n{table}");
        }
        for (name, exams) in names.iter().zip(slots) {
            let mut line = format!("{name:margin$} ");
            for (place, exam) in exams.iter().enumerate() {
                line.extend((place > 0).then_some(','));
                if place > 0 && line.chars().count() + exam.chars().count() + 2 > LINE_WIDTH {
                    table += &std::mem::replace(&mut line, " ".repeat(margin + 1));
                    table.push('\n');
                }
                line += " ";
                line += exam;
            }
            table += line.trim_end();
            table.push('\n');
        }
        table
    }

    fn with_rooms(&self, problem: &Problem, exam: Exam) -> String {
        let name = &problem[exam].name;
        let name = if name.contains(',') { format!("\"{name}\"") } else { name.clone() };
        let rooms: Vec<_> = self.rooms(exam).map(|room| &*problem[room].name).collect();
        if rooms.is_empty() { name } else { format!("{name} ({})", rooms.join(" + ")) }
    }

    /// The columns `exam`, `slot` and `room`, with a row for each of an exam's rooms. Where the
    /// problem has them, `students` and `tags` follow, and the exam's `date`, `start`, `end` and
    /// [`session`](Self::session). A name that a spreadsheet would run as a formula gets an
    /// apostrophe before it, which reading takes off again.
    pub fn to_csv(&self, problem: &Problem) -> String {
        csv(self.rows(problem))
    }

    /// The header and the rows of a sheet.
    pub(super) fn rows(&self, problem: &Problem) -> Vec<Vec<String>> {
        let (has_rooms, is_dated) = (problem.rooms().len() > 0, problem.is_dated());
        let has_tags = has_rooms && problem.tags().len() > 0;
        let shown = [
            true,
            true,
            true,
            has_rooms,
            has_tags,
            is_dated,
            is_dated,
            is_dated,
            is_dated,
            !self.clashing.is_empty(),
        ];
        let (mut rows, session) = (Vec::new(), self.session(problem).unwrap_or_default());
        let mut write = |row: [String; 10]| {
            rows.push(
                row.into_iter().zip(shown).filter(|field| field.1).map(|field| field.0).collect(),
            );
        };
        write(
            [
                "exam", "slot", "room", "students", "tags", "date", "start", "end", "session",
                "warning",
            ]
            .map(String::from),
        );
        for (exam, slot) in self.placements() {
            let in_room = |Seating { room, tags, students }: &Seating| {
                let tags: Vec<_> = tags.iter().map(|&tag| &*problem[tag]).collect();
                [problem[*room].name.clone(), students.to_string(), tags.join("; ")]
            };
            let rooms = self.seatings(exam).iter().map(in_room);
            for [room, students, tags] in
                rooms.chain(self.seatings(exam).is_empty().then(Default::default))
            {
                let [date, start, end] = times(problem, exam, slot).unwrap_or_default();
                let (name, slot) = (problem[exam].name.clone(), problem.slot_name(slot));
                let warning =
                    if self.clashing.contains(&exam) { NOT_CLASH_FREE } else { "" }.into();
                write([
                    name,
                    slot,
                    room,
                    students,
                    tags,
                    date,
                    start,
                    end,
                    session.clone(),
                    warning,
                ]);
            }
        }
        rows
    }

    /// The form of ITC 2007 if the problem has rooms: each exam's slot and room, from 0. Otherwise
    /// Toronto's: each exam's name, and its slot from 0. `None` if some exam does not have the one
    /// slot and room that the first has space for.
    pub fn to_sol(&self, problem: &Problem) -> Option<String> {
        let line = |exam: Exam| match (self.slot(exam)?.0, self.seatings(exam)) {
            (slot, _) if problem.rooms().len() == 0 => {
                Some(format!("{} {slot}\n", problem[exam].name))
            }
            (slot, [only]) => Some(format!("{slot}, {}\n", only.room.0)),
            _ => None,
        };
        problem.exams().map(line).collect()
    }
}

impl Problem {
    /// Whether [`Timetable::to_sol`] can hold every timetable: no exam is split, has students with
    /// tags, or goes without a room where others have one.
    pub fn fits_sol(&self) -> bool {
        let has_one_room = self.exams().all(|exam| self[exam].max_rooms == 1);
        self.rooms().len() == 0
            || has_one_room && self.students().all(|student| self[student].tags.is_empty())
    }
}

/// An exam's date, start and end, without extra time.
fn times(problem: &Problem, exam: Exam, slot: Slot) -> Option<[String; 3]> {
    let mut slot = problem.stated_slot(slot)?.clone();
    slot.minutes = problem[exam].minutes.or(slot.minutes);
    let [start, end] = [slot.start?, slot.end()?].map(|time| time.strftime("%H:%M").to_string());
    Some([slot.start?.date().to_string(), start, end])
}
