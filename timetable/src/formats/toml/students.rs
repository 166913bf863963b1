//! Students, and their special arrangements.

use super::headers;
use super::reader::{Names, Reader};
use crate::formats::node::Node;
use crate::formats::values;
use crate::words::listed;
use crate::{Exam, Problem, Student, Tag};

impl Reader {
    pub(super) fn students(&mut self, node: &Node) {
        if let Some(file) = self.file(node) {
            return self.enrolments_in(&file);
        }
        let help = "under [students], write s1001 = [\"Maths\", \"Art\"]";
        let Some(entries) = node.table() else {
            return self.fail(node, "students must be a table", help);
        };
        for (key, exams) in entries {
            if self.is_misplaced(key, "students") {
                continue;
            }
            let Some(exams) = exams.list() else {
                let help = if exams.table().is_some() {
                    "if the name has a dot in it, put it in double quotes"
                } else {
                    help
                };
                self.fail(
                    if exams.table().is_some() { key } else { exams },
                    "a student's exams must be a list",
                    help,
                );
                continue;
            };
            let Some(student) = self.student_named(key) else { continue };
            let name = self.problem[student].name.clone();
            for exam in
                self.group(exams, Self::mention, |exam| format!("{name} has {exam:?} twice"))
            {
                self.enrol(student, exam, key);
            }
        }
    }

    /// The student with this name, who may be new.
    pub(super) fn student_named(&mut self, node: &Node) -> Option<Student> {
        let name = self.name(node)?;
        if let Some(student) = self.students.exactly(name) {
            if node.text() != Some(&self.problem[student].name) {
                self.warn_of_spelling(node, &self.problem[student].name.clone());
            }
            return Some(student);
        }
        if self.problem.students().len() == Problem::MAX_STUDENTS {
            self.is_news("limit", "students").then_some(())?;
            return self.error(
                node,
                "there are too many students",
                &format!("the most is {}", Problem::MAX_STUDENTS),
            );
        }
        if let Some(other) = self.students.loosely(name) {
            let message =
                format!("{name:?} and {:?} are read as two students", self.problem[other].name);
            self.warnings.add(|| node.note(message, "if they are one, export the column as text"));
        }
        let student = self.problem.add_student(name, []);
        self.problem[student].origin = Some(node.origin());
        self.students.insert(name, student);
        Some(student)
    }

    pub(super) fn known_student(&mut self, node: &Node) -> Option<Student> {
        let known: Names =
            |problem| problem.students().map(|student| &*problem[student].name).collect();
        let name = self.name(node)?;
        self.students
            .loosely(name)
            .or_else(|| self.unknown(node, "student", known, "they are in no enrolment"))
    }

    pub(super) fn enrol(&mut self, student: Student, exam: Exam, node: &Node) {
        if self.problem[student].exams().len() < Problem::MAX_GROUP {
            self.problem.enrol(student, exam);
        } else if self.is_news("limit", &student.0.to_string()) {
            self.fail(
                node,
                "this student has too many exams",
                &format!("the most is {}", Problem::MAX_GROUP),
            );
        }
    }

    /// The tag with this name, which may be new.
    pub(super) fn tag_named(&mut self, node: &Node) -> Option<Tag> {
        let name = self.name(node)?;
        Some(self.tags.exactly(name).unwrap_or_else(|| {
            let tag = self.problem.add_tag(name);
            self.tags.insert(name, tag);
            tag
        }))
    }

    /// In a file, a row for each student; in place, each tag with its students.
    pub(super) fn tags(&mut self, node: &Node) {
        if node.text().is_some() || node.get("file").is_some() || node.list().is_some() {
            for record in self.records(node, "tags", headers::TAGS, 1, "tag") {
                let Some(student) = self.required(&record, "student", "student = \"s1\"") else {
                    continue;
                };
                if record.get("tag").or(record.get("extra-time")).is_none() {
                    self.warnings.add(|| {
                        student.note(
                            "this student has no tag and no extra time",
                            "add a column headed tag or extra time",
                        )
                    });
                }
                let percent = record.get("extra-time").and_then(|percent| self.percent(percent));
                self.arrange(
                    student,
                    &record.get("tag").map(Node::items).unwrap_or_default(),
                    percent,
                );
            }
            return;
        }
        for (tag, students) in node.table().unwrap_or_default() {
            if students.list().is_some() || !self.is_misplaced(tag, "tags") {
                students
                    .items()
                    .iter()
                    .for_each(|student| self.arrange(student, std::slice::from_ref(tag), None));
            }
        }
    }

    fn arrange(&mut self, node: &Node, tags: &[Node], extra_time: Option<u32>) {
        let tags: Vec<_> = tags.iter().filter_map(|tag| self.tag_named(tag)).collect();
        let Some(name) = self.name(node) else { return };
        // The office that keeps this list also lists students who have no exam this time.
        let Some(student) = self.students.loosely(name) else {
            return self.warnings.add(|| {
                node.note(format!("{name:?} is in no enrolment"), "check the ID, or remove it")
            });
        };
        let info = &mut self.problem[student];
        info.extra_time = info.extra_time.max(extra_time.unwrap_or(0));
        info.tags.extend(tags);
        info.tags.sort_unstable();
        info.tags.dedup();

        let (problem, info) = (&self.problem, &self.problem[student]);
        let needs_room = problem.rooms().len() > 0
            && info.exams().iter().any(|&exam| problem[exam].max_rooms > 0);
        if needs_room && problem.rooms_with(&info.tags).next().is_none() {
            let tags = listed(info.tags.iter().map(|&tag| format!("{:?}", problem[tag])));
            if self.is_news("tags", &tags) {
                self.fail(
                    node,
                    format!("this student needs a room tagged {tags}, and there is none"),
                    "add that to a room's tags",
                );
            }
        }
    }

    /// The percentage for each tag.
    pub(super) fn extra_time(&mut self, node: &Node) {
        let Some(entries) = node.table() else {
            return self.fail(
                node,
                "extra-time must be a table",
                "under [extra-time], write a tag and its percentage: reader = 25",
            );
        };
        for (key, percent) in entries {
            let known: Names = |problem| problem.tags().map(|tag| &*problem[tag]).collect();
            let tag = key.text().and_then(|name| self.tags.exactly(name));
            let tag = tag.or_else(|| {
                self.unknown(key, "tag", known, "give it to some students under [tags]")
            });
            let Some((tag, percent)) = tag.zip(self.percent(percent)) else { continue };
            for student in self.problem.students() {
                let info = &mut self.problem[student];
                info.extra_time =
                    info.extra_time.max(if info.tags.contains(&tag) { percent } else { 0 });
            }
        }
    }

    /// `25` or `25%`; or `0.25`, which is how a workbook keeps that.
    fn percent(&mut self, node: &Node) -> Option<u32> {
        let parse = |text: &str| {
            let fraction = || {
                text.parse::<f64>()
                    .ok()
                    .filter(|part| (0.0..1.0).contains(part))
                    .map(|part| (part * 100.0).round() as u64)
            };
            let percent = values::whole_number(text.trim_end_matches('%')).or_else(fraction)?;
            // A bare 1 could be 100%, or a way to say yes.
            (percent <= 1000 && text != "1").then_some(percent as u32)
        };
        self.parsed(node, parse, "a percentage", "write one such as 25 or 25%")
    }
}
