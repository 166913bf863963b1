//! `csp_core._native.timetable`. Answers go to Python as JSON, from which it makes plain data.
//! Python keeps each timetable with its own problem.

mod answers;
mod forms;
mod problem;
mod search;

use pyo3::prelude::*;

pub fn register(parent: &Bound<PyModule>) -> PyResult<()> {
    let module = &crate::arguments::submodule(parent, "timetable")?;
    module.add_class::<problem::Source>()?;
    module.add_class::<problem::Problem>()?;
    module.add_class::<forms::Timetable>()?;
    module.add_function(wrap_pyfunction!(problem::is_header, module)?)?;
    module.add_function(wrap_pyfunction!(problem::load, module)?)?;
    module.add_function(wrap_pyfunction!(problem::from_tables, module)?)?;
    module.add_function(wrap_pyfunction!(forms::read, module)?)?;
    module.add_function(wrap_pyfunction!(forms::write, module)?)?;
    module.add_function(wrap_pyfunction!(forms::check, module)?)?;
    module.add_function(wrap_pyfunction!(forms::publish, module)?)?;
    module.add_function(wrap_pyfunction!(search::solve, module)?)
}
