//! The searches for a timetable.

use std::time::{Duration, Instant};

use csp_timetable::{Cancel, Earlier, Remedy, Solver, Unsolved};
use pyo3::prelude::*;
use serde_json::{Value, json};

use super::answers::Names;
use super::forms::Timetable;
use super::problem::{Problem, Source, whole};
use crate::arguments::{Limits, seconds, worded};
use crate::interrupt::interruptible;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request<'py> {
    min_slots: bool,
    fewest_clashes: bool,
    /// The timetable to repair.
    earlier: Option<Bound<'py, Source>>,
    /// In millions of steps.
    work_limit: Option<u64>,
    remedy_time: Option<f64>,
}

enum Question {
    Cheapest,
    FewestSlots,
    FewestClashes,
    Repair(Box<Earlier>),
}

/// The answer, any timetable, and the changed problem and the timetable of each remedy.
type Found = (String, Option<Timetable>, Vec<(Problem, Timetable)>);

#[pyfunction]
pub fn solve(
    py: Python,
    problem: &Problem,
    request: Request,
    limits: Limits,
) -> PyResult<(Found, Option<PyErr>)> {
    let Request { min_slots, fewest_clashes, earlier, work_limit, remedy_time } = request;
    let (start, problem, names) = (Instant::now(), &problem.0, Names(&problem.0));
    let question = match earlier.as_ref().map(Bound::get) {
        Some(source) => {
            let earlier = whole(py, |budget| Earlier::read_within(&source.0, problem, budget))?;
            Question::Repair(Box::new(earlier))
        }
        None if min_slots => Question::FewestSlots,
        None if fewest_clashes => Question::FewestClashes,
        None => Question::Cheapest,
    };
    let left = || limits.time().map(|limit| limit.saturating_sub(start.elapsed()));
    let solver = |time: Option<Duration>, cancel: &Cancel| {
        let solver = time.into_iter().fold(Solver::new(problem), Solver::time_limit);
        let steps = work_limit.map(|millions| millions.saturating_mul(1_000_000));
        let solver = steps.into_iter().fold(solver, Solver::work_limit);
        solver.threads(limits.threads()).seed(limits.seed).cancel_on(cancel)
    };
    interruptible(py, |cancel| {
        let (mut answer, timetable, remedies) = match ask(&question, solver(left(), cancel), names)
        {
            Ok((answer, timetable)) => (answer, Some(Timetable(timetable)), Vec::new()),
            Err(Unsolved::Infeasible(reason)) => {
                let usual = left().map(|_| problem.remedy_time());
                let time = remedy_time.map(seconds).or(usual).into_iter().chain(left()).min();
                let remedies = match problem.slots().len() == 0 || time == Some(Duration::ZERO) {
                    true => Vec::new(),
                    false => solver(time, cancel).remedies(&reason),
                };
                (json!({ "status": "infeasible", "reason": names.reason(&reason) }), None, remedies)
            }
            Err(_) => (json!({ "status": "unknown" }), None, Vec::new()),
        };
        if let Question::Repair(earlier) = &question {
            answer["warnings"] = earlier.warnings.iter().map(worded).collect();
        }
        let remedy =
            |it: &Remedy| json!({ "text": it.text, "students": names.students(&it.students) });
        answer["remedies"] = remedies.iter().map(remedy).collect();
        let remedies =
            remedies.into_iter().map(|it| (Problem(it.problem), Timetable(it.timetable)));
        (answer.to_string(), timetable, remedies.collect())
    })
}

fn ask(
    question: &Question,
    mut solver: Solver,
    names: Names,
) -> Result<(Value, csp_timetable::Timetable), Unsolved> {
    let (mut answer, cost, timetable) = match question {
        Question::Cheapest => {
            let found = solver.solve()?;
            (
                json!({ "proved": found.stop.is_none(), "least_cost": found.least_cost }),
                found.cost,
                found.timetable,
            )
        }
        Question::FewestSlots => {
            let found = solver.fewest_slots()?;
            let answer = json!({
                "proved": found.lower_bound == found.slots, "lower_bound": found.lower_bound,
                "slots": found.slots, "least_cost": found.solved.least_cost
            });
            (answer, found.solved.cost, found.solved.timetable)
        }
        Question::FewestClashes => {
            let found = solver.fewest_clashes()?;
            let answer = json!({
                "proved": found.stop.is_none(), "clashes": names.breaches(&found.clashes),
                "reason": found.reason.map(|reason| names.reason(&reason))
            });
            (answer, found.cost, found.timetable)
        }
        Question::Repair(earlier) => {
            let found = solver.repair(earlier)?;
            (names.repair(&found), found.cost, found.timetable)
        }
    };
    let has_clashes = answer["clashes"].as_array().is_some_and(|clashes| !clashes.is_empty());
    answer["status"] = if has_clashes { "relaxed" } else { "solved" }.into();
    answer["cost"] = cost.into();
    Ok((answer, timetable))
}
