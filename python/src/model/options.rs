//! The options of a search, read from a dictionary that Python has checked.

use std::fmt::Debug;
use std::time::Duration;

use csp_core::{
    Budget, Cancel, Learning, Lit, Model, Presolve, Restarts, Search, Strength, ValueOrder,
    VarOrder, View,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::assignment::Assignment;
use super::calls::flatten;
use super::classes::Object;
use super::store::Origin;
use crate::errors::{ModelError, refusal};

type Setting = Box<dyn for<'a> FnOnce(Search<'a>) -> Search<'a> + Send>;

/// A search cannot be sent to its thread, but the way to set it up can.
#[derive(Default)]
pub struct Options {
    settings: Vec<Setting>,
    pub assumptions: Vec<Lit>,
    pub has_work_limit: bool,
    pub cancel: Cancel,
}

/// Reads the terms of a question, which must all be of one model.
pub struct Reader<'m> {
    pub model: &'m Model,
    pub origin: Origin,
}

impl Reader<'_> {
    pub fn views(&mut self, nest: &Object) -> PyResult<Vec<View>> {
        let view = |item| {
            let view = self.origin.view(item)?;
            self.model.bounds(view).map(|_| view).map_err(refusal)
        };
        flatten(nest)?.iter().map(view).collect()
    }

    fn literals(&mut self, nest: &Object) -> PyResult<Vec<Lit>> {
        if let Ok(assignment) = nest.cast::<Assignment>() {
            let count = self.model.variables().len();
            return Ok(assignment.get().solution.literals().take(count).collect());
        }
        let literal = |condition| {
            self.model.validate(&condition).map_err(refusal)?;
            condition.to_literal().ok_or_else(|| {
                ModelError::new_err(format!(
                    "`{}` is not a Boolean, or a comparison of one variable with a number: \
                     make it one, with model.indicator(condition)",
                    self.model.show(&condition)
                ))
            })
        };
        self.origin.conditions(nest)?.into_iter().map(literal).collect()
    }
}

impl Options {
    pub fn read(given: &Bound<PyDict>, reader: &mut Reader) -> PyResult<Self> {
        let mut options = Self::default();
        macro_rules! set {
            ($method:ident($($argument:ident = $value:expr),*)) => {{
                $(let $argument = $value;)*
                options.settings.push(Box::new(move |search| search.$method($($argument),*)));
            }};
        }
        for (key, value) in given {
            let (key, value) = (key.extract::<String>()?, &value);
            match &*key {
                "time_limit" => {
                    let limit = Duration::try_from_secs_f64(value.extract()?);
                    // A lazy search renews its own limits, but never a budget.
                    let budget = Budget::unlimited().time_limit(limit.unwrap_or(Duration::MAX));
                    options.settings.push(Box::new(move |search| search.budget(&budget)));
                }
                "work_limit" => {
                    options.has_work_limit = true;
                    set!(work_limit(it = value.extract()?));
                }
                "cancelled" => options.cancel.cancel(),
                "threads" => set!(threads(it = value.extract()?)),
                "seed" => set!(seed(it = value.extract()?)),
                "assume" => {
                    options.assumptions = reader.literals(value)?;
                    set!(assume(it = options.assumptions.clone()));
                }
                "hint" => set!(hint(it = reader.literals(value)?)),
                "distinct_on" => set!(distinct_on(it = reader.views(value)?)),
                "learning" => {
                    use Learning::{Always, Auto, Never};
                    set!(learning(it = named(&key, value, &[Auto, Always, Never])?));
                }
                "presolve" => {
                    use Presolve::{Always, Auto, Never};
                    set!(presolve(it = named(&key, value, &[Auto, Always, Never])?));
                }
                "strength" => {
                    use Strength::{CheckOnly, ForwardChecking, Full};
                    set!(strength(it = named(&key, value, &[CheckOnly, ForwardChecking, Full])?));
                }
                "var_order" => set!(var_order(it = var_order(value)?)),
                "value_order" => set!(value_order(it = value_order(value)?)),
                "branch_on" => {
                    for [views, vars, values] in value.extract::<Vec<[Object; 3]>>()? {
                        let views = reader.views(&views)?;
                        set!(branch_on(
                            a = views,
                            b = var_order(&vars)?,
                            c = value_order(&values)?
                        ));
                    }
                }
                "restarts" => set!(restarts(it = restarts(value)?)),
                "strictly" => set!(strictly()),
                "local" => options.settings.push(Box::new(|search| search.local().into_search())),
                _ => return Err(PyValueError::new_err(format!("there is no option `{key}`"))),
            }
        }
        Ok(options)
    }

    pub fn apply(self, search: Search) -> Search {
        self.settings.into_iter().fold(search.cancel_on(&self.cancel), |search, set| set(search))
    }
}

/// The choice whose name this is, in snake case.
fn named<T: Copy + Debug>(option: &str, name: &Object, choices: &[T]) -> PyResult<T> {
    let spelled = |choice: &T| {
        let words = format!("{choice:?}");
        let letters = words.chars().flat_map(|c| [c.is_uppercase().then_some('_'), Some(c)]);
        letters.flatten().skip(1).collect::<String>().to_lowercase()
    };
    let (name, names) = (name.to_string(), choices.iter().map(spelled).collect::<Vec<_>>());
    names.iter().position(|it| *it == name).map(|place| choices[place]).ok_or_else(|| {
        PyValueError::new_err(format!("{option} is one of {}; not {name:?}", names.join(", ")))
    })
}

fn var_order(name: &Object) -> PyResult<VarOrder> {
    use VarOrder::*;
    let by_size = [FailFirst, SmallestDomain, LargestDomain];
    let others = [Degree, Input, Random, SmallestMin, LargestMax, MaxRegret];
    named("var_order", name, &[&by_size[..], &others].concat())
}

fn value_order(name: &Object) -> PyResult<ValueOrder> {
    use ValueOrder::*;
    let all = [Auto, Min, Max, Middle, Split, Random, Median, UpperHalf, NotMin, NotMax];
    named("value_order", name, &all)
}

fn restarts(given: &Object) -> PyResult<Restarts> {
    match given.extract::<(String, u64)>() {
        Ok((name, first)) if name == "luby" => Ok(Restarts::Luby(first)),
        Ok((name, first)) if name == "geometric" => Ok(Restarts::Geometric(first)),
        _ if given.to_string() == "never" => Ok(Restarts::Never),
        _ => Err(PyValueError::new_err(r#"restarts is "never", ("luby", n) or ("geometric", n)"#)),
    }
}
