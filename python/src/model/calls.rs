//! The one bridge to every built-in constraint, function and connective: a name and its arguments.

use csp_core::{Condition, Expr, Formula, all_of};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMapping, PyString, PyTuple};

use super::classes::{Object, object, value_of};
use super::operands::is_plain_term;
use super::store::Origin;
use super::term::Value;
use crate::errors::{ModelError, refusal};

/// As many dimensions as NumPy has. A list that is deeper holds itself.
const DEEPEST: usize = 64;
/// A list that is longer is a slip, such as an endless generator, and would fill the memory.
const LONGEST: usize = 50_000_000;

/// What is in a nest of lists, generators and arrays, in order. Anything else is a list of one.
#[pyfunction]
pub fn flatten<'py>(nest: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
    fn walk<'py>(nest: Object<'py>, depth: usize, leaves: &mut Vec<Object<'py>>) -> PyResult<()> {
        let too_long = || ModelError::new_err(format!("a list may have {LONGEST} items at most"));
        if leaves.len() == LONGEST {
            return Err(too_long());
        } else if is_plain_term(&nest) {
            leaves.push(nest);
            return Ok(());
        } else if depth == DEEPEST {
            return Err(PyTypeError::new_err("a list is nested too deeply, or holds itself"));
        } else if let Ok(tuple) = nest.cast_exact::<PyTuple>() {
            return tuple.iter().try_for_each(|item| walk(item, depth + 1, leaves));
        } else if let Ok(list) = nest.cast::<PyList>() {
            return list.iter().try_for_each(|item| walk(item, depth + 1, leaves));
        }
        let is_text = nest.is_instance_of::<PyString>() || nest.is_instance_of::<PyBytes>();
        let Some(mut items) = (!is_text).then(|| nest.try_iter().ok()).flatten() else {
            leaves.push(nest);
            return Ok(());
        };
        // A dictionary and a data frame yield their labels, which might pass for constants.
        let is_generator = items.is(&nest);
        if !is_generator && (nest.cast::<PyMapping>().is_ok() || nest.hasattr("columns")?) {
            return Err(PyTypeError::new_err("expected a list: pass the values, without the keys"));
        } else if !is_generator && nest.len().is_ok_and(|length| length > LONGEST) {
            return Err(too_long());
        }
        items.try_for_each(|item| walk(item?, depth + 1, leaves))
    }
    let mut leaves = Vec::new();
    walk(nest.clone(), 0, &mut leaves).map(|()| leaves)
}

impl Origin {
    pub fn exprs(&mut self, nest: &Object) -> PyResult<Vec<Expr>> {
        flatten(nest)?.iter().map(|item| self.expr(item)).collect()
    }

    pub fn conditions(&mut self, nest: &Object) -> PyResult<Vec<Condition>> {
        flatten(nest)?.iter().map(|item| self.condition(item)).collect()
    }

    /// One condition, or else all in a list.
    pub fn conjunction(&mut self, nest: &Object) -> PyResult<Condition> {
        Ok(<[_; 1]>::try_from(self.conditions(nest)?).map_or_else(all_of, |[only]| only))
    }

    fn formula(&mut self, kind: char, argument: &Object) -> PyResult<Formula> {
        let list = Formula::List;
        Ok(match kind {
            't' => Formula::Term(self.expr(argument)?),
            'T' => list(self.exprs(argument)?.into_iter().map(Formula::Term).collect()),
            'c' => Formula::Condition(self.conjunction(argument)?),
            'C' => list(self.conditions(argument)?.into_iter().map(Formula::Condition).collect()),
            'F' => {
                let field = |(place, field): (usize, PyResult<Object>)| {
                    self.formula(if place == 0 { 't' } else { 'T' }, &field?)
                };
                list(argument.try_iter()?.enumerate().map(field).collect::<PyResult<_>>()?)
            }
            _ => {
                let rows = argument.try_iter()?.map(|row| self.formula('T', &row?));
                list(rows.collect::<PyResult<_>>()?)
            }
        })
    }
}

/// `kinds` has a letter for each argument: `t` for a term and `c` for a condition, `T` and `C` for
/// lists of those, `R` for rows of terms, and `F` for the fields of an automaton: a term, then lists.
#[pyfunction]
#[pyo3(signature = (name, kinds, *arguments))]
pub fn call<'py>(
    name: &str,
    kinds: &str,
    arguments: &Bound<'py, PyTuple>,
) -> PyResult<Object<'py>> {
    let mut origin = Origin::default();
    let formulas = kinds.chars().zip(arguments).map(|(kind, it)| origin.formula(kind, &it));
    let mut formulas = formulas.collect::<PyResult<Vec<_>>>()?;
    // These are operators, and so have no name in the language.
    let value = match (name, &mut formulas[..]) {
        ("", [Formula::Term(x)]) => Value::Expr(std::mem::take(x)),
        ("/", [Formula::Term(x), Formula::Term(y)]) => Value::Expr(&*x / &*y),
        ("%", [Formula::Term(x), Formula::Term(y)]) => Value::Expr(&*x % &*y),
        _ => value_of(Formula::call(name, formulas).map_err(refusal)?)?,
    };
    object(arguments.py(), value, origin)
}
