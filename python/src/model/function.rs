//! A Python function as a constraint.
//!
//! The engine has no way to hear of an exception, so one unwinds through it, up to a
//! [`guarded`](crate::errors::guarded) call. A search of such a model keeps to one thread.

use std::cell::OnceCell;
use std::panic::resume_unwind;

use csp_core::{Cancel, binary, predicate};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::classes::{Object, object};
use super::store::Origin;
use super::term::Value;

thread_local! {
    /// The token of this thread's search. One propagation may make thousands of slow calls.
    pub static CANCEL: OnceCell<Cancel> = const { OnceCell::new() };
}

fn holds(test: &Py<PyAny>, values: &[i64]) -> bool {
    if CANCEL.with(|cancel| cancel.get().is_some_and(Cancel::is_cancelled)) {
        resume_unwind(Box::new("the search was cancelled"));
    }
    let answer = Python::attach(|py| test.bind(py).call1(PyTuple::new(py, values)?)?.is_truthy());
    answer.unwrap_or_else(|raised| resume_unwind(Box::new(raised)))
}

/// `predicate`; or `binary`, if it is to be tabulated and has two terms.
#[pyfunction]
pub fn function<'py>(
    terms: &Object<'py>,
    test: Py<PyAny>,
    is_tabulated: bool,
) -> PyResult<Object<'py>> {
    let mut origin = Origin { calls_python: true, ..Origin::default() };
    let condition = match &origin.exprs(terms)?[..] {
        [x, y] if is_tabulated => binary(x, y, move |x, y| holds(&test, &[x, y])),
        scope => predicate(scope, move |values| holds(&test, values)),
    };
    object(terms.py(), Value::Condition(condition), origin)
}
