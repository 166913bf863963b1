//! Python's operators and protocols, on expressions and conditions.

use csp_core::{self as core, Formula};
use pyo3::exceptions::{PyTypeError, PyZeroDivisionError};
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;

use super::classes::{Condition, Expr, Made, Object, object};
use super::operands::{in_python, operand, wrong};
use super::store::{Origin, Store};
use super::term::{Connective, Term, Value};
use crate::errors::ModelError;

type Pickled<'py> = (Option<Bound<'py, Store>>, &'static str, String);

/// `a op b`, where `name` is that of the operator in Python's module `operator`.
fn binary<'py>(
    name: &str,
    [a, b]: [&Object<'py>; 2],
    apply: impl FnOnce(&Value, &Value, &Origin) -> PyResult<Value>,
) -> Made<'py> {
    let (Some(left), Some(right)) = (operand(a)?, operand(b)?) else {
        return in_python(a.py(), "elementwise")?.call1((name, a, b));
    };
    let mut origin = left.origin.clone();
    origin.join(&right.origin)?;
    object(a.py(), apply(&left.value, &right.value, &origin)?, origin)
}

fn arithmetic<'py>(name: &str, operands: [&Object<'py>; 2]) -> Made<'py> {
    binary(name, operands, |a, b, origin| {
        Ok(Value::Expr(match (name, b) {
            ("add", _) => return Ok(a.plus(b)),
            ("sub", _) => return Ok(a.plus(&Value::Expr(-b.expr()))),
            ("mul", _) => a.expr() * b.expr(),
            ("floordiv" | "mod", Value::Number(0)) => {
                return Err(PyZeroDivisionError::new_err("an expression is divided by zero"));
            }
            ("floordiv", _) => origin.model().div_floor(a.expr(), b.expr()),
            ("mod", _) => origin.model().mod_floor(a.expr(), b.expr()),
            (_, Value::Number(..0)) => {
                return Err(ModelError::new_err("a negative power is no integer: divide with //"));
            }
            _ => a.expr().pow(b.expr()),
        }))
    })
}

fn logic<'py>(name: &str, operands: [&Object<'py>; 2]) -> Made<'py> {
    binary(name, operands, |a, b, _| {
        let both = || a.condition().zip(b.condition());
        let joined = match name {
            "and_" => a.joined(Connective::All, b),
            "or_" => a.joined(Connective::Any, b),
            _ => both().map(|(a, b)| Value::Condition(core::iff(a, !b))),
        };
        joined.ok_or_else(|| wrong("not_joinable", operands[usize::from(a.is_condition())]))
    })
}

fn compared(a: &Value, b: &Value, relation: CompareOp) -> Value {
    use CompareOp::{Eq, Ge, Gt, Le, Lt, Ne};
    // A variable is known to equal itself, so that it can be the key of a dictionary.
    if a.var().is_some() && a.var() == b.var() && (a.expr() - b.expr()).collected().width() == 0 {
        return Value::Truth(matches!(relation, Eq | Le | Ge));
    }
    let is_compound = |it: &Value| matches!(it, Value::Condition(_) | Value::Joined(..));
    let both = (is_compound(a) || is_compound(b)).then(|| a.condition().zip(b.condition()));
    Value::Condition(match (relation, both.flatten()) {
        (Eq, Some((a, b))) => core::iff(a, b),
        (Ne, Some((a, b))) => core::iff(a, !b),
        (Eq, None) => core::equal(a.expr(), b.expr()),
        (Ne, None) => core::not_equal(a.expr(), b.expr()),
        (Lt, _) => core::less(a.expr(), b.expr()),
        (Le, _) => core::less_or_equal(a.expr(), b.expr()),
        (Gt, _) => core::greater(a.expr(), b.expr()),
        (Ge, _) => core::greater_or_equal(a.expr(), b.expr()),
    })
}

#[pymethods]
impl Expr {
    fn __add__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("add", [slf.as_any(), other])
    }

    fn __radd__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("add", [other, slf.as_any()])
    }

    fn __sub__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("sub", [slf.as_any(), other])
    }

    fn __rsub__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("sub", [other, slf.as_any()])
    }

    fn __mul__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("mul", [slf.as_any(), other])
    }

    fn __rmul__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("mul", [other, slf.as_any()])
    }

    fn __floordiv__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("floordiv", [slf.as_any(), other])
    }

    fn __rfloordiv__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("floordiv", [other, slf.as_any()])
    }

    fn __mod__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("mod", [slf.as_any(), other])
    }

    fn __rmod__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        arithmetic("mod", [other, slf.as_any()])
    }

    fn __and__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        logic("and_", [slf.as_any(), other])
    }

    fn __rand__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        logic("and_", [other, slf.as_any()])
    }

    fn __or__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        logic("or_", [slf.as_any(), other])
    }

    fn __ror__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        logic("or_", [other, slf.as_any()])
    }

    fn __xor__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        logic("xor", [slf.as_any(), other])
    }

    fn __rxor__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        logic("xor", [other, slf.as_any()])
    }

    fn __truediv__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        true_division("truediv", [slf.as_any(), other])
    }

    fn __rtruediv__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        true_division("truediv", [other, slf.as_any()])
    }

    /// NumPy's scalars and arrays then leave an operator to us, and do not ask for a truth value.
    #[classattr]
    #[allow(non_upper_case_globals)]
    const __array_priority__: f64 = 100.0;

    fn __pow__<'py>(
        slf: &Bound<'py, Self>,
        other: &Object<'py>,
        modulus: &Object<'py>,
    ) -> Made<'py> {
        let power = arithmetic("pow", [slf.as_any(), other])?;
        if modulus.is_none() { Ok(power) } else { power.rem(modulus) }
    }

    fn __rpow__<'py>(
        slf: &Bound<'py, Self>,
        other: &Object<'py>,
        modulus: &Object<'py>,
    ) -> Made<'py> {
        let power = arithmetic("pow", [other, slf.as_any()])?;
        if modulus.is_none() { Ok(power) } else { power.rem(modulus) }
    }

    fn __richcmp__<'py>(slf: &Bound<'py, Self>, other: &Object<'py>, op: CompareOp) -> Made<'py> {
        let name = ["lt", "le", "eq", "ne", "gt", "ge"][op as usize];
        binary(name, [slf.as_any(), other], |a, b, _| Ok(compared(a, b, op)))
    }

    fn __neg__<'py>(&self, py: Python<'py>) -> Made<'py> {
        object(py, Value::Expr(-self.0.value.expr()), self.0.origin.clone())
    }

    fn __pos__<'py>(&self, py: Python<'py>) -> Made<'py> {
        object(py, Value::Expr(self.0.value.expr()), self.0.origin.clone())
    }

    fn __abs__<'py>(&self, py: Python<'py>) -> Made<'py> {
        object(py, Value::Expr(self.0.value.expr().abs()), self.0.origin.clone())
    }

    fn __invert__<'py>(slf: &Bound<'py, Self>) -> Made<'py> {
        let Term { value, origin } = &slf.get().0;
        let negated = value.negated().ok_or_else(|| wrong("not_joinable", slf.as_any()))?;
        object(slf.py(), negated, origin.clone())
    }

    fn __bool__(slf: &Bound<Self>) -> PyResult<bool> {
        let Value::Truth(truth) = slf.get().0.value else {
            return Err(wrong("no_truth", slf.as_any()));
        };
        Ok(truth)
    }

    fn __index__(&self) -> PyResult<i64> {
        Err(PyTypeError::new_err(
            "an expression has no value until the model is solved: read it with solution[x]. \
             To index a list by it, write array(values)[x] or select(values, x)",
        ))
    }

    fn __hash__(slf: &Bound<Self>) -> u64 {
        let Term { value, origin } = &slf.get().0;
        // Hashes that are equal lead to `==`, which has no truth value, so each variable has its own.
        // The low bits, which order a set, are the same in every run.
        let family = origin.store.as_ref().map_or(0, |store| store.get().family);
        value.var().map_or(slf.as_ptr().addr() as u64, |var| (family << 32) | var.index() as u64)
    }

    fn __repr__(&self) -> String {
        let (value, model) = (&self.0.value, self.0.origin.model());
        match (value, value.condition()) {
            (Value::NotBool(var), _) => format!("~{}", model.name(*var)),
            (Value::Bool(_), _) | (_, None) => model.show_expr(&value.expr()),
            (_, Some(condition)) => model.show(&condition),
        }
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __deepcopy__(slf: Py<Self>, _memo: &Object) -> Py<Self> {
        slf
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Pickled<'py>)> {
        let Term { value, origin } = &self.0;
        let (kind, formula) = match (value, value.condition()) {
            (Value::Var(var), _) => ("var", Formula::Term(var.into())),
            (Value::Bool(var), _) => ("bool", Formula::Term(var.into())),
            (Value::NotBool(var), _) => ("not", Formula::Term(var.into())),
            (_, Some(condition)) => ("", Formula::Condition(condition)),
            (_, None) => ("", Formula::Term(value.expr())),
        };
        let text = formula.text().ok_or_else(|| {
            ModelError::new_err(
                "this has a Python function, too much nesting or a mistake, and cannot be pickled",
            )
        })?;
        let store = origin.store.as_ref().map(|store| store.bind(py).clone());
        Ok((py.import("csp_core._native")?.getattr("restore")?, (store, kind, text)))
    }

    /// The condition that it has one of these values, which Python cannot say as `x in values`.
    fn isin<'py>(slf: &Bound<'py, Self>, values: &Object<'py>) -> Made<'py> {
        in_python(slf.py(), "isin")?.call1((slf, values))
    }
}

fn true_division<'py>(_: &str, _: [&Object<'py>; 2]) -> Made<'py> {
    Err(PyTypeError::new_err(
        "a model has only integers: divide with //, or multiply the other side",
    ))
}

#[pymethods]
impl Condition {
    /// If this holds, so does the other condition, or each in a list of them.
    fn implies<'py>(slf: &Bound<'py, Self>, other: &Object<'py>) -> Made<'py> {
        let mut origin = Origin::default();
        let (premise, conclusion) = (origin.condition(slf.as_any())?, origin.conjunction(other)?);
        object(slf.py(), Value::Condition(premise.implies(conclusion)), origin)
    }
}
