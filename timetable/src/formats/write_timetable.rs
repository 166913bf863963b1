//! A timetable as a table for people, as CSV, and in the Toronto benchmark's own form.

use crate::{Problem, Slot, Timetable};

/// What a spreadsheet takes for the start of a formula, and the mark that says it is not one.
pub(super) const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', TEXT_MARK];
pub(super) const TEXT_MARK: char = '\'';

const LINE_WIDTH: usize = 80;

impl Timetable {
    /// Each slot with its exams, on lines of about 80 characters.
    pub fn to_table(&self, problem: &Problem) -> String {
        let mut slots = vec![Vec::new(); self.length()];
        self.placements().for_each(|(exam, slot)| slots[slot.0].push(problem.exam_name(exam)));
        let names: Vec<_> = (0..slots.len()).map(|slot| problem.slot_name(Slot(slot))).collect();
        let margin = names.iter().map(|name| name.chars().count()).fold("Slot".len(), usize::max);

        let mut table = format!("{:margin$}  Exams\n", "Slot");
        for (name, exams) in names.iter().zip(slots) {
            let mut line = format!("{name:margin$} ");
            for (place, exam) in exams.iter().enumerate() {
                line.extend((place > 0).then_some(','));
                if place > 0 && line.chars().count() + exam.chars().count() + 2 > LINE_WIDTH {
                    table += &std::mem::replace(&mut line, " ".repeat(margin + 1));
                    table.push('\n');
                }
                line +=
                    &if exam.contains(',') { format!(" \"{exam}\"") } else { format!(" {exam}") };
            }
            table += line.trim_end();
            table.push('\n');
        }
        table
    }

    /// The columns `exam`, `slot` and `room`. A name that a spreadsheet would run as a formula gets
    /// an apostrophe before it, which reading takes off again.
    pub fn to_csv(&self, problem: &Problem) -> String {
        let as_text = |name: &str| {
            if name.starts_with(FORMULA_STARTS) {
                format!("{TEXT_MARK}{name}")
            } else {
                name.into()
            }
        };
        let rows = self.placements().map(|(exam, slot)| {
            [as_text(problem.exam_name(exam)), as_text(&problem.slot_name(slot)), String::new()]
        });
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        for row in [["exam", "slot", "room"].map(String::from)].into_iter().chain(rows) {
            writer.write_record(row).expect("rows of one length, written to memory");
        }
        drop(writer);
        String::from_utf8_lossy(&bytes).into()
    }

    /// A line for each exam: its name, and its slot counted from 0.
    pub fn to_sol(&self, problem: &Problem) -> String {
        self.placements()
            .map(|(exam, slot)| format!("{} {}\n", problem.exam_name(exam), slot.0))
            .collect()
    }
}
