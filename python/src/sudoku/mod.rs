//! `csp_core._native.sudoku`. Answers go to Python as JSON, from which it makes plain data.

mod answers;
mod batch;
mod generate;
mod puzzle;
mod questions;

use pyo3::prelude::*;

pub fn register(parent: &Bound<PyModule>) -> PyResult<()> {
    let module = &crate::arguments::submodule(parent, "sudoku")?;
    module.add("STATUSES", csp_sudoku::Verdict::STATUSES)?;
    module.add_class::<puzzle::Options>()?;
    module.add_class::<puzzle::Puzzle>()?;
    module.add_function(wrap_pyfunction!(puzzle::is_puzzle_text, module)?)?;
    module.add_function(wrap_pyfunction!(puzzle::read, module)?)?;
    module.add_function(wrap_pyfunction!(questions::solve, module)?)?;
    module.add_function(wrap_pyfunction!(questions::count, module)?)?;
    module.add_function(wrap_pyfunction!(questions::hint, module)?)?;
    module.add_function(wrap_pyfunction!(questions::explain, module)?)?;
    module.add_function(wrap_pyfunction!(questions::rate, module)?)?;
    module.add_function(wrap_pyfunction!(batch::solve_array, module)?)?;
    module.add_function(wrap_pyfunction!(batch::solve_list, module)?)?;
    module.add_function(wrap_pyfunction!(generate::generate, module)?)
}
