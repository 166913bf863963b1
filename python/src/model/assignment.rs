//! The values of a solution, and what terms come to under them.

use csp_core::Solution;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::classes::Object;
use super::operands::term;
use super::store::Store;
use crate::errors::{ModelError, guarded, guarded_by, refusal};

/// The data of a `csp_core.Solution`.
#[pyclass(frozen, module = "csp_core._native")]
pub struct Assignment {
    pub solution: Solution,
    #[pyo3(get)]
    pub family: u64,
}

#[pymethods]
impl Assignment {
    #[new]
    fn new(family: u64, values: Vec<i64>) -> Self {
        Self { solution: values.into_iter().collect(), family }
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> (Bound<'py, PyType>, (u64, Vec<i64>)) {
        (slf.get_type(), (slf.get().family, slf.get().all()))
    }

    /// The value of each variable, in the order made.
    fn all(&self) -> Vec<i64> {
        self.solution.as_slice().to_vec()
    }

    fn value<'py>(&self, of: &Object<'py>) -> PyResult<Object<'py>> {
        let term = term(of)?;
        term.origin.check(self.family)?;
        match guarded(|| self.solution.try_value(term.value.expr()))?.map_err(refusal)? {
            Some(value) if term.value.is_condition() => (value == 1).into_bound_py_any(of.py()),
            Some(value) => match i64::try_from(value) {
                Ok(small) => small.into_bound_py_any(of.py()),
                Err(_) => value.into_bound_py_any(of.py()),
            },
            None => Err(ModelError::new_err(
                "this expression has no value here: it divides by 0, or indexes outside a list",
            )),
        }
    }

    fn values<'py>(&self, of: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
        of.try_iter()?.map(|item| self.value(&item?)).collect()
    }

    /// The numbers of the constraints that it breaks, and the cost of the preferences.
    fn judged(&self, store: &Store) -> PyResult<(Vec<usize>, u64)> {
        let model = store.snapshot().model;
        let judge = || {
            let broken = model.violations(&self.solution).map(|id| id.index()).collect();
            (broken, model.cost(&self.solution))
        };
        guarded_by(judge, ModelError::new_err)
    }
}
