//! `csp_core._native`, the extension module under the Python package: a shell over the libraries.

mod arguments;
mod errors;
mod interrupt;

mod model;
mod sudoku;
mod timetable;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    // A panic becomes an exception with its message, so there is nothing to print. The hook is that
    // of this library's own copy of `std`.
    std::panic::set_hook(Box::new(|_| {}));
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_VALUE", csp_core::MAX_VALUE)?;
    module.add("ModelError", module.py().get_type::<errors::ModelError>())?;
    module.add("ReadError", module.py().get_type::<arguments::ReadError>())?;
    model::register(module)?;
    sudoku::register(module)?;
    timetable::register(module)?;
    Ok(())
}
