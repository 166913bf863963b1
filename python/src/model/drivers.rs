//! Searches over models that Python builds: each step is a call of its function.

use csp_core::{Budget, Cancel, Diagnosis, Stop};
use pyo3::prelude::*;

use super::classes::Object;

/// The places of a minimal set, among so many items, that has no solution.
#[pyfunction]
pub fn shrink_conflict(count: usize, has_solution: &Object) -> PyResult<Option<Vec<usize>>> {
    let (cancel, mut raised) = (Cancel::new(), None);
    let budget = Budget::unlimited().cancel_on(&cancel);
    let diagnosis = csp_core::shrink_conflict((0..count).collect(), &budget, |places, _| {
        if raised.is_some() {
            return None;
        }
        let answer = has_solution.call1((places.to_vec(),)).and_then(|it| it.is_truthy());
        answer.map_err(|error| raised = Some(error)).inspect_err(|()| cancel.cancel()).ok()
    });
    raised.map_or(Ok(()), Err)?;
    Ok(if let Diagnosis::Minimal(places) = diagnosis { Some(places) } else { None })
}

/// The least size from `least` for which `attempt` gives something, with that. `first` is for `most`.
#[pyfunction]
pub fn least_size<'py>(
    least: usize,
    most: usize,
    first: Object<'py>,
    attempt: &Object<'py>,
) -> PyResult<(usize, Object<'py>)> {
    let (cancel, mut raised) = (Cancel::new(), None);
    let budget = Budget::unlimited().cancel_on(&cancel);
    let step = |size: usize, _: &Object<'py>, _: &Budget| match attempt.call1((size,)) {
        Ok(found) => Ok((!found.is_none()).then_some((size, found))),
        Err(error) => {
            raised = Some(error);
            cancel.cancel();
            Err(Stop::Cancelled)
        }
    };
    let smallest = csp_core::least_size(least..most, first, &budget, Budget::clone, step);
    raised.map_or(Ok((smallest.bound, smallest.best)), Err)
}
