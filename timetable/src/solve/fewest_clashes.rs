//! The timetable in which the fewest students have a clash, for when every one has some.
//!
//! Annealing lowers the number of clashes, which it can price quickly. A student with two is still
//! one student, so the true count is then a least correction: the fewest students to excuse. Last,
//! the cost is lowered with just those clashes allowed.

use std::collections::{BTreeMap, BTreeSet};

use csp_core::prelude::*;
use csp_core::{PairTable, pair_costs};

use super::bulletin::Bulletin;
use super::colouring::clique_within;
use super::reason::{self, excerpt};
use super::{Options, Progress, Reason, Solver, Unsolved};
use crate::facts::{Facts, Length, meet, pairs};
use crate::problem::Allowance;
use crate::{Breach, Exam, Problem, Rule, Student, StudentInfo, Timetable};

/// A timetable that may have clashes, but breaks no other hard rule.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Relaxed {
    /// The timetable.
    pub timetable: Timetable,
    /// Its cost.
    pub cost: f64,
    /// Its clashes: none, if a timetable without any was found after all.
    pub clashes: Vec<Breach>,
    /// The students who have one, in order.
    pub students: Vec<Student>,
    /// Why every timetable has a clash, if that is proved.
    pub reason: Option<Reason>,
    /// Why the search for fewer ended; `None` if it is proved that there cannot be fewer.
    pub stop: Option<Stop>,
}

fn is_clash(rule: &Rule) -> bool {
    rule.weight().is_none() && rule.topic.is_clash()
}

fn students_in(clashes: &[Breach]) -> Vec<Student> {
    clashes
        .iter()
        .flat_map(|clash| &clash.students)
        .copied()
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

fn exams_in(clashes: &[Breach]) -> Vec<Exam> {
    clashes.iter().flat_map(|clash| clash.exams.clone()).collect()
}

impl Timetable {
    /// Has its forms say which exams clash, as those of a [`Relaxed`] one do until it is saved.
    pub fn mark_clashes(&mut self, problem: &Problem) {
        let mut breaches = problem.check(self).breaches;
        breaches.retain(Breach::is_clash);
        self.clashing = exams_in(&breaches);
    }
}

/// A listed conflict stands for somebody, and counts as one student.
fn head_count(facts: &Facts, timetable: &Timetable) -> usize {
    let clashes = facts.check(timetable).breaches;
    students_in(&clashes).len() + clashes.iter().filter(|clash| clash.students.is_empty()).count()
}

impl Solver<'_> {
    /// A timetable with no clash if it can find one, and otherwise the one in which the fewest
    /// students have any. It fails if the other hard rules leave none.
    pub fn fewest_clashes(&mut self) -> Result<Relaxed, Unsolved> {
        let (problem, options) = (self.problem, self.started(self.problem.fitting_time()));
        let facts = Facts::new(problem, problem.slots().len());
        let first = self.first_or_reason(
            problem.slots().len(),
            &clique_within(&facts, &options),
            &options.share(0.25),
        );
        // The searches are of looser problems, so the real one judges what they find.
        let finish = |mut timetable: Timetable| {
            let score = facts.check(&timetable);
            timetable.clashing = exams_in(&score.breaches);
            score.breaches.iter().all(Breach::is_clash).then_some((timetable, score.cost))
        };
        let mut bulletin = Bulletin::new(&finish, &options, &mut *self.observer);
        let report = &mut |Progress { best, is_improved, .. }: Progress| {
            bulletin.post(best.filter(|_| is_improved).map(|(better, _)| better.clone()))
        };
        let (mut timetable, reason) = match first {
            Ok(timetable) => (timetable, None),
            Err(Unsolved::Infeasible(reason)) => {
                (fewest_pairs(problem, &options.share(0.6), report)?, Some(reason))
            }
            Err(_) => (fewest_pairs(problem, &options.share(0.6), report)?, None),
        };
        let mut stop = None;
        if head_count(&facts, &timetable) > reason.iter().count() {
            let found = fewest_students(&facts, &timetable, &options.share(0.5));
            (timetable, stop) = found.unwrap_or_else(|stop| (timetable, Some(stop)));
        }
        report(Progress { best: Some((&timetable, 0.0)), is_improved: true, fraction: 0.0 });
        let mut timetable = cheaper(&facts, timetable, &options, report);
        timetable.record_places(&facts);
        let score = facts.check(&timetable);
        let (students, clashes) = (students_in(&score.breaches), score.breaches);
        timetable.clashing = exams_in(&clashes);
        Ok(Relaxed { timetable, cost: score.cost, clashes, students, reason, stop })
    }
}

/// The hard rules, with a weight on those against clashes, and no other cost.
fn tolerant(problem: &Problem, weight: u32) -> Problem {
    let mut tolerant = excerpt::bare(problem, &problem.exams().collect::<Vec<_>>());
    for rule in problem.rules().filter(|rule| rule.weight().is_none()).cloned() {
        tolerant.add_rule(if is_clash(&rule) { rule.weighted(weight) } else { rule });
    }
    problem.rooms().for_each(|room| tolerant[room].general = true);
    tolerant
}

/// The fewest clashes, each counted for each of its students.
pub(super) fn fewest_pairs(
    problem: &Problem,
    options: &Options,
    observer: &mut dyn FnMut(Progress),
) -> Result<Timetable, Unsolved> {
    options.with_overtime().go_on().map_err(Unsolved::Unknown)?;
    let tolerant = tolerant(problem, 1);
    let facts = Facts::new(&tolerant, problem.slots().len());
    if let Some(reason) = reason::at_a_glance(&facts, options) {
        return Err(Unsolved::Infeasible(reason));
    }
    let solved = Solver::new(&tolerant).observe(observer).lower_cost(&facts, None, options);
    match solved {
        Ok(solved) => Ok(solved.timetable),
        Err(unsolved) => Err(reason::explained(unsolved, &facts, options)),
    }
}

/// Each distinct set of exams that must not clash, with its extra time if it can run on into
/// another slot, and how many have it.
fn groups(facts: &Facts) -> BTreeMap<(Vec<Exam>, Option<Allowance>), u32> {
    let (problem, can_overrun, mut groups) = (facts.problem, facts.can_overrun(), BTreeMap::new());
    for rule in problem.rules().filter(|rule| is_clash(rule)) {
        let listed = pairs(rule.requirement.listed_exams()).map(|(a, b)| (vec![a, b], None));
        let students = problem.students().filter(|_| rule.forbids_clashes());
        let enrolled = students.map(|student| {
            let (exams, extra) = (problem[student].exams(), problem[student].allowance());
            (exams.to_vec(), can_overrun(exams, extra).then_some(extra))
        });
        for group in listed.chain(enrolled).filter(|(exams, _)| exams.len() > 1) {
            *groups.entry(group).or_default() += 1;
        }
    }
    groups
}

/// The timetable, and why the search for fewer ended unless there cannot be.
fn fewest_students(
    facts: &Facts,
    first: &Timetable,
    options: &Options,
) -> Result<(Timetable, Option<Stop>), Stop> {
    options.go_on()?;
    let (problem, calendar) = (facts.problem, &facts.calendar);
    let tolerant = tolerant(problem, 0);
    let tolerant = Facts::new(&tolerant, calendar.slots().len());
    let mut exams = options.model(&tolerant, false)?;
    let (mut excusable, mut tables) = (Vec::new(), BTreeMap::new());
    for ((members, extra), students) in groups(facts) {
        options.go_on()?;
        let length =
            |exam: Exam| extra.map_or(Length::default(), |extra| problem.length(exam, extra));
        let mut apart = Vec::new();
        if extra.is_none() && !calendar.has_overlaps() {
            apart.push(all_different(members.iter().map(|exam| exams.slots[exam.0])));
        } else {
            for (a, b) in pairs(&members) {
                let table = tables.entry([a, b].map(length)).or_insert_with_key(|lengths| {
                    let [first, second] = lengths.map(|length| calendar.reach(length));
                    PairTable::new(first.len(), |a, b| meet(&first[a], &second[b]).into())
                });
                apart.push(pair_costs(table, [(exams.slots[a.0], exams.slots[b.0], 1)]));
            }
        }
        let posted = Vec::from_iter(apart.into_iter().map(|apart| exams.model.post(apart)));
        excusable.push((posted, students));
    }
    let least = options.search(&exams.model).hint(exams.hint(first)).least_correction(excusable)?;
    let least = least.expect("the first timetable breaks no other rule");
    let found = exams.timetable(&least.solution);
    let is_better = head_count(facts, &found) < head_count(facts, first);
    Ok((if is_better { found } else { first.clone() }, least.stop))
}

/// Lowers the cost, with no clash that the timetable does not have already.
fn cheaper(
    facts: &Facts,
    first: Timetable,
    options: &Options,
    observer: &mut dyn FnMut(Progress),
) -> Timetable {
    if options.is_spent() {
        return first;
    }
    let (problem, clashes) = (facts.problem, facts.check(&first).breaches);
    let mut excused = problem.clone();
    let is_broken = |exams: &[Exam]| {
        clashes.iter().any(|clash| clash.exams.iter().all(|exam| exams.contains(exam)))
    };
    let is_waived = |rule: &Rule| is_clash(rule) && is_broken(rule.requirement.listed_exams());
    excused.retain_rules(|rule| !is_waived(rule));
    let mut groups: Vec<_> = problem
        .rules()
        .filter(|rule| is_waived(rule))
        .map(|rule| rule.requirement.listed_exams())
        .collect();
    // A stand-in takes the student's seat at each exam that clashes.
    for clash in &clashes {
        for &student in &clash.students {
            let Ok(place) = excused[student].exams.binary_search(&clash.exams[1]) else { continue };
            let exam = excused[student].exams.remove(place);
            let stand_in = excused.add_student("", [exam]);
            excused[stand_in] = StudentInfo { exams: vec![exam], ..problem[student].clone() };
        }
    }
    groups.extend(students_in(&clashes).into_iter().map(|student| problem[student].exams()));
    let broken: BTreeSet<_> = clashes
        .iter()
        .flat_map(|clash| [(clash.exams[0], clash.exams[1]), (clash.exams[1], clash.exams[0])])
        .collect();
    for (a, b) in groups.into_iter().flat_map(pairs).filter(|pair| !broken.contains(pair)) {
        excused.add_rule(Rule::different_slot([a, b]));
    }
    let solved = Solver::new(&excused).observe(observer).lower_cost(
        &Facts::new(&excused, problem.slots().len()),
        Some(first.clone()),
        options,
    );
    let Ok(solved) = solved else { return first };
    // A stand-in has none of the student's own rules, so the result is judged by the real problem.
    let score = facts.check(&solved.timetable);
    let only_clashes = score.breaches.iter().all(Breach::is_clash);
    let is_no_worse = head_count(facts, &solved.timetable) <= head_count(facts, &first);
    if only_clashes && is_no_worse { solved.timetable } else { first }
}
