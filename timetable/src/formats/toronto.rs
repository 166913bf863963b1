//! The Toronto benchmark's format (Carter, Laporte and Lee, 1996). A line of the `.crs` file is an
//! exam and its enrolment, and a line of the `.stu` file is one student's exams.

use super::names::{self, ExamIndex};
use super::note::Notes;
use super::{Loaded, Note, ReadError, Source};
use crate::Problem;

/// The fields of each line that has any, but for comments.
fn records(source: &Source) -> impl Iterator<Item = Vec<&str>> {
    let is_separator =
        |character: char| character.is_whitespace() || ",;\u{1a}".contains(character);
    let lines = source.text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let records = lines.map(move |line| {
        line.split(is_separator).filter(|field| !field.is_empty()).collect::<Vec<_>>()
    });
    records.filter(|fields| !fields.is_empty())
}

impl Problem {
    /// Reads a Toronto instance. It does not say how many slots there are.
    pub fn from_toronto(students: &Source, courses: &Source) -> Result<Loaded, ReadError> {
        let mut problem = Problem::new();
        problem.costs_proximity = true;
        let (index, stated) = read_courses(courses, &mut problem)?;

        let (mut errors, mut enrolled) = (Notes::default(), vec![0; stated.len()]);
        for fields in records(students) {
            if let Some(extra) = fields.get(Problem::MAX_GROUP) {
                let help = format!(
                    "the most is {}; each student needs a line of their own",
                    Problem::MAX_GROUP
                );
                return Err(students
                    .note(students.span_of(extra), "this student has too many exams", help)
                    .into());
            }
            let unknown = |field| {
                students.note(
                    students.span_of(field),
                    format!("unknown exam {field:?}"),
                    format!("add it to {}", courses.name),
                )
            };
            let exams = fields.iter().filter_map(|&field| {
                let exam = index.loosely(field);
                if exam.is_none() {
                    errors.add(|| unknown(field));
                }
                exam
            });
            problem.add_student(
                format!("student {}", students.line_of(students.span_of(fields[0]).start)),
                exams,
            );
            problem
                .groups
                .last()
                .into_iter()
                .flat_map(|student| &student.exams)
                .for_each(|exam| enrolled[exam.0] += 1);
        }

        if problem.groups.is_empty() {
            let help = "give each student a line of exams, such as: 0001 0012";
            errors.add(|| Note::new(format!("{} names no students", students.name), help));
        }

        // The enrolments are of no other use, but they show up a file that is cut short.
        let mismatch =
            stated.iter().zip(enrolled).find(|&(&(_, stated), enrolled)| stated != enrolled);
        let warning = mismatch.map(|(&(field, stated), enrolled)| {
            let message =
                format!("this exam has {enrolled} students in {}, not {stated}", students.name);
            courses.note(
                courses.span_of(field),
                message,
                "check that both files are whole, and belong together",
            )
        });
        errors.or(Loaded { problem, warnings: warning.into_iter().collect() })
    }
}

/// The field that states an exam's number of students, and that number.
type Enrolment<'a> = (&'a str, usize);

/// Adds the exams to the problem.
fn read_courses<'a>(
    courses: &'a Source,
    problem: &mut Problem,
) -> Result<(ExamIndex, Vec<Enrolment<'a>>), ReadError> {
    let (mut index, mut stated, mut errors) =
        (ExamIndex::new(problem), Vec::new(), Notes::default());
    for fields in records(courses) {
        let name = fields[0];
        let error = |message: &str, help: &str| courses.note(courses.span_of(name), message, help);
        match (fields.get(1).and_then(|enrolment| enrolment.parse().ok()), fields.len()) {
            _ if stated.len() == Problem::MAX_EXAMS => {
                return Err(error(
                    "there are too many exams",
                    &format!("the most is {}", Problem::MAX_EXAMS),
                )
                .into());
            }
            _ if index.exactly(name).is_some() => {
                errors.add(|| error(&format!("duplicate exam {name:?}"), "remove one"))
            }
            (Some(enrolment), 2) if names::flaw(name).is_none() => {
                index.insert(name, problem.add_exam(name));
                stated.push((fields[1], enrolment));
            }
            _ => errors.add(|| {
                error("this is not an exam and its enrolment", "write a line such as: 0001 367")
            }),
        }
    }
    if stated.is_empty() {
        errors.add(|| {
            Note::new(
                format!("{} names no exams", courses.name),
                "give each a line such as: 0001 367",
            )
        });
    }
    errors.or((index, stated))
}
