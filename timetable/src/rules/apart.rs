//! Two exams that share students: the part of "no clashes" that a reason can name.

use csp_core::{PairTable, all_different, pair_costs};

use super::{Requirement, Rule};
use crate::cause::Cause;
use crate::check::Judge;
use crate::facts::{Facts, Length, meet};
use crate::formats::Fields;
use crate::model::Poster;
use crate::{Exam, Slot};

#[derive(Debug)]
struct Apart {
    exams: [Exam; 2],
    /// That of the slowest student who sits both.
    extra_time: u32,
}

impl Cause {
    pub(crate) fn shared_students(
        facts: &Facts,
        exams: [Exam; 2],
        counts_extra_time: bool,
    ) -> Self {
        let problem = facts.problem;
        let mut students = facts.students(exams[0]).to_vec();
        students.retain(|&student| problem[student].exams().binary_search(&exams[1]).is_ok());
        let slowest = students.iter().map(|&student| problem[student].extra_time).max();
        let mut apart =
            Apart { exams, extra_time: slowest.filter(|_| counts_extra_time).unwrap_or(0) };

        let verb = if students.len() == 1 { "sits" } else { "sit" };
        let (who, both) = (problem.some_students(&students), problem.exams_in_words(&exams));
        let mut text = format!("{who} {verb} both {both}");
        let plain = || facts.calendar.reach(Length::default());
        if apart.extra_time > 0 && apart.reaches(facts).iter().any(|reach| *reach != plain()) {
            text += &format!(", with up to {}% extra time", apart.extra_time);
        } else {
            apart.extra_time = 0;
        }
        Self::new(Rule::new(apart), &exams, text).of_students(problem, &students)
    }
}

impl Apart {
    fn reaches(&self, facts: &Facts) -> [Vec<std::ops::Range<usize>>; 2] {
        let length = |exam: Exam| Length {
            minutes: facts.problem[exam].minutes,
            extra_time: self.extra_time,
        };
        self.exams.map(|exam| facts.calendar.reach(length(exam)))
    }
}

impl Requirement for Apart {
    fn kind(&self) -> &'static str {
        "different-slot"
    }

    fn post(&self, poster: &mut Poster) {
        let [x, y] = self.exams.map(|exam| poster.slot(exam));
        if self.is_colouring(poster.facts) {
            return poster.post(all_different([x, y]));
        }
        let [first, second] = self.reaches(poster.facts);
        let table = PairTable::new(first.len(), |a, b| meet(&first[a], &second[b]).into());
        poster.post(pair_costs(&table, [(x, y, 1)]));
    }

    fn check(&self, judge: &mut Judge) {
        let [(_, Slot(a)), (_, Slot(b))] = judge.placed(self.exams)[..] else { return };
        let [first, second] = self.reaches(judge.facts);
        if meet(&first[a], &second[b]) {
            let text = format!("{} clash", judge.problem.exams_in_words(&self.exams));
            judge.breach(1, &self.exams, &[], text);
        }
    }

    fn write(&self, fields: &mut Fields) {
        fields.exams(self.kind(), &self.exams);
    }

    fn causes(&self, facts: &Facts) -> Vec<Cause> {
        let text = format!("{} share students", facts.problem.exams_in_words(&self.exams));
        vec![Cause::new(Rule::new(Self { ..*self }), &self.exams, text)]
    }

    fn listed_exams(&self) -> &[Exam] {
        &self.exams
    }

    fn rivals<'a>(&'a self, _: &'a Facts) -> Vec<&'a [Exam]> {
        vec![&self.exams]
    }

    fn is_colouring(&self, facts: &Facts) -> bool {
        self.extra_time == 0 && !facts.calendar.has_overlaps()
    }
}
