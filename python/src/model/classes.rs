//! The classes of expressions and conditions.
//!
//! All four hold the same data. The subclasses are for `isinstance` and for type checkers.

use csp_core::{self as core, Formula};
use pyo3::prelude::*;

use super::store::{Origin, Store};
use super::term::{Term, Value};
use crate::errors::{ModelError, refusal};

pub type Object<'py> = Bound<'py, PyAny>;
pub type Made<'py> = PyResult<Object<'py>>;

/// An integer that depends on variables, such as `2 * x + abs(y)`.
///
/// Operators make further expressions, and comparisons make conditions. `//` and `%` round down, as
/// on Python's integers.
#[pyclass(frozen, subclass, module = "csp_core")]
pub struct Expr(pub Term);

/// An integer variable. `Model.var` makes one.
#[pyclass(frozen, extends = Expr, module = "csp_core")]
pub struct Var;

/// A statement about variables, to post, to prefer, or to count as 1 or 0 in a sum.
///
/// Join conditions with `&`, `|`, `^` and `~`, and put brackets round each comparison.
#[pyclass(frozen, subclass, extends = Expr, module = "csp_core")]
pub struct Condition;

/// A Boolean variable, which is a condition too. `Model.bool` makes one.
#[pyclass(frozen, extends = Condition, module = "csp_core")]
pub struct Bool;

pub fn object(py: Python<'_>, value: Value, origin: Origin) -> Made<'_> {
    let (is_var, is_condition) = (value.var().is_some(), value.is_condition());
    let base = PyClassInitializer::from(Expr(Term { value, origin }));
    Ok(match (is_var, is_condition) {
        (false, false) => Bound::new(py, base)?.into_any(),
        (true, false) => Bound::new(py, base.add_subclass(Var))?.into_any(),
        (false, true) => Bound::new(py, base.add_subclass(Condition))?.into_any(),
        (true, true) => Bound::new(py, base.add_subclass(Condition).add_subclass(Bool))?.into_any(),
    })
}

impl Expr {
    fn name(&self) -> Option<String> {
        self.0.value.var().map(|var| self.0.origin.model().name(var))
    }

    fn index(&self) -> Option<usize> {
        self.0.value.var().map(core::Var::index)
    }
}

#[pymethods]
impl Var {
    /// The name that it was given, or else `x0`, `x1` and so on.
    #[getter]
    fn name(slf: &Bound<Self>) -> Option<String> {
        slf.as_super().get().name()
    }

    /// Its place among the variables of its model.
    #[getter]
    fn index(slf: &Bound<Self>) -> Option<usize> {
        slf.as_super().get().index()
    }

    /// The values that it was declared with, as a list of ranges.
    #[getter]
    fn domain<'py>(slf: &Bound<'py, Self>) -> PyResult<Vec<Object<'py>>> {
        let Term { value, origin } = &slf.as_super().get().0;
        let (model, range) = (origin.model(), slf.py().import("builtins")?.getattr("range")?);
        let runs = value.var().into_iter().flat_map(|var| model.domain(var).runs());
        runs.map(|run| range.call1((run.start(), run.end() + 1))).collect()
    }
}

#[pymethods]
impl Bool {
    /// The name that it was given, or else `x0`, `x1` and so on.
    #[getter]
    fn name(slf: &Bound<Self>) -> Option<String> {
        slf.as_super().as_super().get().name()
    }

    /// Its place among the variables of its model.
    #[getter]
    fn index(slf: &Bound<Self>) -> Option<usize> {
        slf.as_super().as_super().get().index()
    }
}

pub fn value_of(formula: Formula) -> PyResult<Value> {
    match formula {
        Formula::Term(expr) => Ok(Value::Expr(expr)),
        Formula::Condition(condition) => Ok(Value::Condition(condition)),
        Formula::List(_) => Err(ModelError::new_err("expected a term, not a list")),
    }
}

/// Unpickles a term.
#[pyfunction]
pub fn restore<'py>(
    py: Python<'py>,
    store: Option<Bound<'py, Store>>,
    kind: &str,
    text: &str,
) -> Made<'py> {
    let value = value_of(Formula::parse(text).map_err(refusal)?)?;
    let value = match (kind, value.view().and_then(core::View::var)) {
        ("var", Some(var)) => Value::Var(var),
        ("bool", Some(var)) => Value::Bool(var),
        ("not", Some(var)) => Value::NotBool(var),
        _ => value,
    };
    object(py, value, store.as_ref().map(Origin::of).unwrap_or_default())
}
