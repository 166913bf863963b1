//! Mistakes and panics as Python's exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use csp_core::Mistake;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    csp_core,
    ModelError,
    PyValueError,
    "A mistake in stating a model. The model is left as it was."
);

pub fn refusal(mistake: Mistake) -> PyErr {
    ModelError::new_err(match mistake {
        Mistake::ForeignVariable => "that variable belongs to another model, or was made later: \
            use the variables of the model that you are asking"
            .into(),
        _ => mistake.to_string().replace("Model::", "model."),
    })
}

/// Runs the engine. A Python function that raises inside it unwinds with its exception, which is
/// raised again here.
pub fn guarded<T>(run: impl FnOnce() -> T) -> PyResult<T> {
    guarded_by(run, |message| {
        PyRuntimeError::new_err(format!(
            "{message}. A Python function that is a constraint must always give the same answer \
             for the same values. If the model has none, please report this as a fault"
        ))
    })
}

/// The same, for a call that is documented to panic on a mistake.
pub fn guarded_by<T>(run: impl FnOnce() -> T, error: fn(String) -> PyErr) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|panic| match panic.downcast::<PyErr>() {
        Ok(raised) => *raised,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            error(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic").into())
        }
    })
}
