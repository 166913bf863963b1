//! What can be asked of one puzzle. Each answer comes with any signal that cut it short.

use csp_sudoku::logic::{Advice, Coach, Drawing, Marks, Strategies, Work};
use csp_sudoku::{Cancel, Count, Solver, Standing, Verdict};
use pyo3::prelude::*;
use serde_json::{Value, json};

use super::answers;
use super::puzzle::Puzzle;
use crate::arguments::{Limits, invalid};
use crate::interrupt::interruptible;

type Answer = PyResult<(String, Option<PyErr>)>;

pub fn solver(limits: &Limits, cancel: &Cancel) -> Solver {
    Solver::new().time_limit(limits.time()).seed(limits.seed).cancel_on(cancel)
}

fn coach<'a>(strategies: &'a Strategies, limits: &Limits, cancel: &Cancel) -> Coach<'a> {
    Coach::new(strategies).time_limit(limits.time()).seed(limits.seed).cancel_on(cancel)
}

/// The answer with any `warning`, or only a `doubt` if it would be none on the setter's puzzle. If the
/// puzzle had to be solved to know that, `answer` is given the verdict.
fn ask(
    py: Python,
    puzzle: &csp_sudoku::Puzzle,
    limits: &Limits,
    answer: impl FnOnce(Option<Verdict>, &Cancel) -> Value + Send,
) -> Answer {
    interruptible(py, |cancel| {
        let verdict = puzzle.may_be_doubtful().then(|| solver(limits, cancel).solve(puzzle));
        let warning = match verdict.as_ref().map(|verdict| puzzle.standing(verdict)) {
            Some(Standing::Doubtful(why)) => return json!({ "doubt": why }).to_string(),
            Some(Standing::Unconfirmed(why)) => Some(why),
            _ => None,
        };
        let mut answer = answer(verdict, cancel);
        answer["warning"] = warning.into();
        answer.to_string()
    })
}

#[pyfunction]
pub fn solve(py: Python, puzzle: &Puzzle, first: bool, limits: Limits) -> Answer {
    let puzzle = &puzzle.0;
    ask(py, puzzle, &limits, |known, cancel| {
        let solver = solver(&limits, cancel);
        let verdict = known.unwrap_or_else(|| solver.clone().first_only(first).solve(puzzle));
        let reason = (verdict == Verdict::None).then(|| {
            let time = limits.time().unwrap_or(Coach::PATIENCE);
            answers::reason(&solver.time_limit(time).known_conflict(puzzle))
        });
        json!({
            "status": Verdict::STATUSES[usize::from(verdict.code())], "reason": reason,
            "solution": verdict.solution().map(|grid| answers::grid(grid, puzzle.symbols()))
        })
    })
}

#[pyfunction]
pub fn count(py: Python, puzzle: &Puzzle, most: u64, limits: Limits) -> Answer {
    ask(py, &puzzle.0, &limits, |_, cancel| match solver(&limits, cancel).count(&puzzle.0, most) {
        Count::Exactly(count) | Count::AtLeast(count) => {
            json!({ "count": count, "stopped": false })
        }
        Count::Stopped(count, _) => json!({ "count": count, "stopped": true }),
    })
}

#[pyfunction]
pub fn rate(py: Python, puzzle: &Puzzle, limits: Limits) -> Answer {
    ask(py, &puzzle.0, &limits, |known, cancel| {
        let verdict = known.unwrap_or_else(|| solver(&limits, cancel).solve(&puzzle.0));
        match coach(&Strategies::all(), &limits, cancel).rate(&puzzle.0, &verdict) {
            Ok(found) => json!({
                "rating": answers::rating(found.rating), "level": found.rating.level().name(),
                "hardest": found.hardest
            }),
            Err(halt) => json!({ "halt": halt.status() }),
        }
    })
}

/// A grid that somebody is working on, and the strategies that they know.
#[derive(FromPyObject)]
pub struct Progress<'py>(Bound<'py, Puzzle>, Option<Bound<'py, Puzzle>>, bool, Option<String>);

impl Progress<'_> {
    fn read(&self) -> PyResult<(Work, Strategies)> {
        let Self(grid, original, has_partial_marks, strategies) = self;
        let work = match original {
            Some(original) => Work::on(&original.get().0, &grid.get().0).map_err(|error| {
                invalid(format!("{error}; as givens, pass the puzzle that you started from"))
            })?,
            None => Work::new(&grid.get().0),
        };
        let strategies = strategies.as_deref().map(str::parse::<Strategies>);
        let strategies = strategies.transpose().map_err(invalid)?.unwrap_or_default();
        Ok((if *has_partial_marks { work.without_marks() } else { work }, strategies))
    }

    fn as_set(&self) -> &csp_sudoku::Puzzle {
        &self.1.as_ref().unwrap_or(&self.0).get().0
    }
}

#[pyfunction]
pub fn hint(py: Python, progress: Progress, one_step: bool, limits: Limits) -> Answer {
    let (work, strategies) = progress.read()?;
    ask(py, progress.as_set(), &limits, |_, cancel| {
        let (coach, position) = (coach(&strategies, &limits, cancel), work.position());
        let advice = if one_step { coach.next_step(&work) } else { coach.hint(&work) };
        let route = if let Advice::Steps(route) = &advice { Some(route) } else { None };
        let marks = Marks::new(&position);
        let drawing = match route.map(|route| &route.whole) {
            Some(step) if step.is_single() && !position.has_marks() => {
                Drawing::without_marks(&marks, step)
            }
            step => Drawing::new(&marks, step),
        };
        let steps = route.map_or(&[][..], |route| &route.steps);
        json!({
            "status": advice.status(), "text": advice.text(&marks),
            "cells": answers::cells(&advice.cells()), "diagram": drawing.to_string(),
            "steps": answers::steps(steps, marks.symbols())
        })
    })
}

#[pyfunction]
pub fn explain(py: Python, progress: Progress, limits: Limits) -> Answer {
    let ((work, strategies), has_givens) = (progress.read()?, progress.1.is_some());
    ask(py, progress.as_set(), &limits, |_, cancel| {
        let coach = coach(&strategies, &limits, cancel);
        let path = if has_givens { coach.explain_rest(&work) } else { coach.explain(&work) };
        let symbols = path.end.symbols();
        json!({
            "status": path.status(), "text": path.ending(),
            "steps": answers::steps(&path.steps, symbols),
            "grid": answers::grid(path.end.grid(), symbols)
        })
    })
}
