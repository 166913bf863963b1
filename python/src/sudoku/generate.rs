//! Making puzzles.

use std::ops::ControlFlow;

use csp_sudoku::generate::{GenerateError, Recipe};
use csp_sudoku::logic::{Level, Strategies};
use pyo3::exceptions::PyLookupError;
use pyo3::prelude::*;

use super::puzzle::Puzzle;
use crate::arguments::{Limits, invalid};
use crate::interrupt::interruptible;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    shape: String,
    rules: String,
    difficulty: Option<String>,
    strategies: Option<String>,
    needs: Option<String>,
    symmetry: String,
    minimal: bool,
    attempts: Option<u64>,
}

/// The puzzles, which are fewer than `count` if time ran out or there is a signal.
#[pyfunction]
pub fn generate(
    py: Python,
    count: u64,
    request: Request,
    limits: Limits,
) -> PyResult<(Vec<Puzzle>, Option<PyErr>)> {
    let recipe: Recipe = request.rules.parse().map_err(invalid)?;
    let level = request.difficulty.as_deref().map(str::parse::<Level>);
    let strategies = request.strategies.as_deref().map(str::parse::<Strategies>);
    let generator = (recipe.generator(request.shape.parse().map_err(invalid)?).map_err(invalid)?)
        .level(level.transpose().map_err(invalid)?)
        .strategies(strategies.transpose().map_err(invalid)?)
        .needs(request.needs.as_deref())
        .symmetry(request.symmetry.parse().map_err(invalid)?)
        .minimal(request.minimal)
        .attempts(request.attempts)
        .seed(limits.seed)
        .time_limit(limits.time());
    let mut puzzles = Vec::new();
    let (outcome, signal) = interruptible(py, |cancel| {
        generator.cancel_on(cancel).each(0..count, limits.threads(), |batch| {
            puzzles.extend(batch.iter().map(|made| Puzzle(made.puzzle.clone())));
            if cancel.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    })?;
    match outcome {
        Err(GenerateError::Refused(reason)) => Err(invalid(reason)),
        Err(error @ GenerateError::NotFound(_)) if signal.is_none() => {
            Err(PyLookupError::new_err(format!(
                "{error}; there may be none at this size: ask for less, or allow more attempts"
            )))
        }
        _ => Ok((puzzles, signal)),
    }
}
