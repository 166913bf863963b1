//! Reading Python's objects as terms.

use std::borrow::Cow;

use csp_core::{self as core, Mistake};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt};

use super::classes::{Expr, Made, Object};
use super::store::Origin;
use super::term::{Term, Value};
use crate::errors::refusal;

/// One of ours, or an integer or a truth value of Python's or NumPy's.
pub fn operand<'a>(object: &'a Object) -> PyResult<Option<Cow<'a, Term>>> {
    let value = if let Ok(expr) = object.cast::<Expr>() {
        return Ok(Some(Cow::Borrowed(&expr.get().0)));
    } else if let Ok(truth) = object.cast::<PyBool>() {
        Value::Truth(truth.is_true())
    } else {
        match object.extract::<i64>() {
            Ok(number) => Value::Number(number),
            Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => {
                return Err(refusal(Mistake::TooLarge));
            }
            Err(_) => match object.extract::<bool>() {
                Ok(truth) => Value::Truth(truth),
                Err(_) => return Ok(None),
            },
        }
    };
    Ok(Some(Cow::Owned(Term { value, origin: Origin::default() })))
}

pub fn is_plain_term(object: &Object) -> bool {
    object.is_instance_of::<Expr>() || object.is_instance_of::<PyInt>()
}

/// The package's own Python has the words for a wrong operand, and NumPy for an array.
pub fn in_python<'py>(py: Python<'py>, name: &str) -> Made<'py> {
    py.import("csp_core._operands")?.getattr(name)
}

pub fn wrong(complaint: &str, object: &Object) -> PyErr {
    match in_python(object.py(), complaint).and_then(|complain| complain.call1((object,))) {
        Ok(error) => PyErr::from_value(error),
        Err(error) => error,
    }
}

pub fn term<'a>(object: &'a Object) -> PyResult<Cow<'a, Term>> {
    operand(object)?.ok_or_else(|| wrong("not_a_term", object))
}

impl Origin {
    /// Reads an expression, and takes in where it is from. So do the next three.
    pub fn expr(&mut self, object: &Object) -> PyResult<core::Expr> {
        let term = term(object)?;
        self.join(&term.origin).map(|()| term.value.expr())
    }

    pub fn condition(&mut self, object: &Object) -> PyResult<core::Condition> {
        let term = operand(object)?.ok_or_else(|| wrong("not_a_condition", object))?;
        self.join(&term.origin)?;
        term.value.condition().ok_or_else(|| wrong("not_a_condition", object))
    }

    pub fn view(&mut self, object: &Object) -> PyResult<core::View> {
        let term = term(object)?;
        self.join(&term.origin)?;
        term.value.view().ok_or_else(|| wrong("not_a_variable", object))
    }

    pub fn var(&mut self, object: &Object) -> PyResult<core::Var> {
        let term = term(object)?;
        self.join(&term.origin)?;
        term.value.var().ok_or_else(|| wrong("not_a_variable", object))
    }
}
