//! Questions about the constraint graph. Variables are given by their places.

use csp_core::Var;
use pyo3::prelude::*;

use super::store::Store;
use crate::errors::ModelError;
use crate::interrupt::interruptible;

/// Lists of variables, and the graph in DOT if that is the question.
#[pyfunction]
pub fn graph(
    py: Python,
    store: &Store,
    name: &str,
    limit: u64,
) -> PyResult<(Vec<Vec<usize>>, String)> {
    let model = store.snapshot().model;
    let (answer, signal) = interruptible(py, |cancel| {
        let graph = model.graph()?;
        let lists: Vec<Vec<Var>> = match name {
            "neighbours" => model.variables().map(|var| graph.neighbours(var).collect()).collect(),
            "components" => graph.components(),
            "largest_clique" => vec![graph.largest_clique(limit).vars],
            "cliques" => graph
                .cliques()
                .take(limit as usize)
                .take_while(|_| !cancel.is_cancelled())
                .collect(),
            _ => return Ok((Vec::new(), graph.to_dot())),
        };
        let places = |vars: Vec<Var>| vars.into_iter().map(Var::index).collect();
        Ok((lists.into_iter().map(places).collect(), String::new()))
    })?;
    signal.map_or(Ok(()), Err)?;
    answer.map_err(|error: csp_core::GraphTooLarge| ModelError::new_err(error.to_string()))
}
