//! Adding to a model, and reading it back. A call that fails changes nothing.

use csp_core::{Domain, Sense};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use super::classes::{Object, object};
use super::store::{Origin, Store};
use super::term::Value;
use crate::errors::refusal;

/// Variables whose values are these runs, each with both of its ends; or else Booleans.
#[pyfunction]
pub fn add_variables<'py>(
    store: &Bound<'py, Store>,
    count: usize,
    runs: Option<Vec<(i64, i64)>>,
    names: Vec<String>,
) -> PyResult<Vec<Object<'py>>> {
    let (origin, kind) = (Origin::of(store), if runs.is_some() { Value::Var } else { Value::Bool });
    let runs = runs.unwrap_or_else(|| vec![(0, 1)]);
    let domain = Domain::from_runs(runs.into_iter().map(|(first, last)| first..=last));
    let vars = store.get().change(&origin, |model| {
        let vars = (0..count).map(|_| model.try_var(&domain)).collect::<Result<Vec<_>, _>>()?;
        vars.iter().zip(names).for_each(|(&var, name)| model.set_name(var, name));
        Ok(vars)
    })?;
    vars.into_iter().map(|var| object(store.py(), kind(var), origin.clone())).collect()
}

/// A variable that equals an expression, or a Boolean that stands for a condition.
#[pyfunction]
pub fn define<'py>(
    store: &Bound<'py, Store>,
    term: &Object,
    is_bool: bool,
    name: Option<String>,
) -> PyResult<Object<'py>> {
    let mut origin = Origin::default();
    let condition = is_bool.then(|| origin.condition(term)).transpose()?;
    let expr = origin.expr(term)?;
    let var = store.get().change(&origin, |model| {
        let var = match condition {
            Some(condition) => {
                model.validate(&csp_core::iff(&condition, &condition))?;
                let var = model.try_var(0..=1)?;
                model.try_post(csp_core::iff(var.at_least(1), condition)).map(|_| var)?
            }
            None => model.try_define(expr)?,
        };
        name.into_iter().for_each(|name| model.set_name(var, name));
        Ok(var)
    })?;
    object(store.py(), if is_bool { Value::Bool(var) } else { Value::Var(var) }, Origin::of(store))
}

/// Returns the range of the new constraints' numbers.
#[pyfunction]
pub fn post(store: &Store, conditions: &Object, name: Option<&str>) -> PyResult<(usize, usize)> {
    let mut origin = Origin::default();
    let conditions = origin.conditions(conditions)?;
    store.change(&origin, |model| {
        let first = model.constraints().len();
        conditions.iter().skip(1).try_for_each(|later| model.validate(later))?;
        for condition in conditions {
            let id = model.try_post(condition)?;
            name.into_iter().for_each(|name| model.name_constraint(id, name));
        }
        Ok((first, model.constraints().len()))
    })
}

#[pyfunction]
pub fn prefer(store: &Store, conditions: &Object, weight: u64) -> PyResult<()> {
    let mut origin = Origin::default();
    let conditions = origin.conditions(conditions)?;
    store.change(&origin, |model| {
        conditions.iter().skip(1).try_for_each(|later| model.validate(later))?;
        conditions.into_iter().try_for_each(|condition| model.try_prefer(condition, weight))
    })
}

#[pyfunction]
pub fn set_objective(store: &Store, term: &Object, is_maximized: bool) -> PyResult<()> {
    let mut origin = Origin::default();
    let sense = if is_maximized { Sense::Maximize } else { Sense::Minimize };
    let expr = origin.expr(term)?;
    store.change(&origin, |model| model.try_set_objective(sense, expr))
}

#[pyfunction]
pub fn bounds(store: &Bound<Store>, term: &Object) -> PyResult<(i64, i64)> {
    let expr = Origin::of(store).expr(term)?;
    store.get().snapshot().model.bounds(expr).map_err(refusal)
}

#[pyfunction]
pub fn variables<'py>(store: &Bound<'py, Store>) -> PyResult<Vec<Object<'py>>> {
    let (origin, vars) = (Origin::of(store), store.get().snapshot().model.variables());
    vars.map(|var| object(store.py(), Value::Var(var), origin.clone())).collect()
}

/// The condition that a constraint was posted with, and its name.
#[pyfunction]
pub fn constraint<'py>(
    store: &Bound<'py, Store>,
    number: usize,
) -> PyResult<(Object<'py>, Option<String>)> {
    let state = store.get().snapshot();
    let id = state.model.constraints().nth(number).ok_or_else(|| PyIndexError::new_err(number))?;
    let origin = Origin { calls_python: state.calls_python, ..Origin::of(store) };
    let condition =
        object(store.py(), Value::Condition(state.model.constraint(id).clone()), origin)?;
    Ok((condition, state.model.constraint_name(id).map(String::from)))
}
