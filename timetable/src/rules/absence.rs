//! Times when a student or an examiner cannot attend.

use csp_core::value_costs;

use super::{Reading, Requirement, Rule, distinct};
use crate::cause::Cause;
use crate::check::Judge;
use crate::facts::{Facts, Openings};
use crate::formats::{Entry, Fields};
use crate::model::Poster;
use crate::{Exam, Problem, Slot, Student};

const KIND: &str = "unavailable";
pub(super) const READINGS: &[Reading] = &[(KIND, read)];

fn read(entry: &mut Entry) -> Option<()> {
    let slots = entry.times(KIND);
    if !entry.has("examiner") {
        let (students, slots) = entry.students("students").zip(slots)?;
        return students
            .into_iter()
            .try_for_each(|one| entry.add(Rule::student_unavailable(one, slots.clone())));
    }
    let (name, exams) = entry.examiner()?;
    entry.add(Rule::examiner_unavailable(name, exams, slots?))
}

#[derive(Debug)]
enum Person {
    Student(Student),
    Examiner(String, Vec<Exam>),
}

#[derive(Debug)]
struct Absence(Person, Vec<Slot>);

impl Rule {
    /// A student has no exam in these slots. A weight is paid for each that they have.
    pub fn student_unavailable(student: Student, slots: impl IntoIterator<Item = Slot>) -> Self {
        Self::new(Absence(Person::Student(student), distinct(slots)))
    }

    /// None of an examiner's exams is in these slots. A weight is paid for each that is.
    pub fn examiner_unavailable(
        name: impl Into<String>,
        exams: impl IntoIterator<Item = Exam>,
        slots: impl IntoIterator<Item = Slot>,
    ) -> Self {
        Self::new(Absence(Person::Examiner(name.into(), distinct(exams)), distinct(slots)))
    }
}

impl Absence {
    /// The name, and the student if it is one.
    fn who(&self, problem: &Problem) -> (String, &[Student]) {
        match &self.0 {
            Person::Student(student) => {
                (problem.student_in_words(*student), std::slice::from_ref(student))
            }
            Person::Examiner(name, _) => (name.clone(), &[][..]),
        }
    }

    fn exams<'a>(&'a self, problem: &'a Problem) -> &'a [Exam] {
        match &self.0 {
            Person::Student(student) => problem[*student].exams(),
            Person::Examiner(_, exams) => exams,
        }
    }
}

impl Requirement for Absence {
    fn kind(&self) -> &'static str {
        KIND
    }

    fn post(&self, poster: &mut Poster) {
        let costs = poster.facts.calendar.slots().map(|slot| self.1.contains(&slot).into());
        poster.post(value_costs(poster.slots(self.exams(poster.facts.problem)), costs));
    }

    fn causes(&self, facts: &Facts) -> Vec<Cause> {
        let (problem, slots) = (facts.problem, &self.1);
        let (who, students) = self.who(problem);
        let cause = |&exam: &Exam| {
            let (name, when) = (problem.exams_in_words(&[exam]), problem.some_slots(slots));
            let text = format!("{who}, who is needed at {name}, cannot attend in {when}");
            let cause = Cause::new(Rule::not_in_slots([exam], slots.clone()), &[exam], text);
            cause.of_students(problem, students)
        };
        self.exams(problem).iter().map(cause).collect()
    }

    fn listed_exams(&self) -> &[Exam] {
        if let Person::Examiner(_, exams) = &self.0 { exams } else { &[] }
    }

    fn narrow(&self, facts: &Facts, openings: &mut Openings) {
        for &exam in self.exams(facts.problem) {
            openings.bar(exam, |slot| self.1.contains(&slot));
        }
    }

    fn check(&self, judge: &mut Judge) {
        let problem = judge.problem;
        let (who, students) = self.who(problem);
        for (exam, slot) in judge.placed(self.exams(problem).iter().copied()) {
            if self.1.contains(&slot) {
                let (name, slot) = (problem.exams_in_words(&[exam]), problem.slot_in_words(slot));
                judge.breach(
                    1,
                    &[exam],
                    students,
                    format!("{name} is in {slot}, when {who} cannot attend"),
                );
            }
        }
    }

    fn write(&self, fields: &mut Fields) {
        match &self.0 {
            Person::Student(student) => fields.text("student", &fields.problem[*student].name),
            Person::Examiner(name, exams) => {
                fields.text("examiner", name);
                fields.exams("exams", exams);
            }
        }
        fields.times(KIND, &self.1);
    }
}
