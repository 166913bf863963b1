//! Modelling and solving. What runs once for each term is here; the rest is in Python.
//!
//! Each module uses only those declared before it.

mod chain;
mod store;

mod term;

mod classes;

mod operands;

mod assignment;
mod bins;
mod calls;
mod function;
mod graph;
mod operators;
mod posting;

mod drivers;
mod job;
mod options;
mod questions;

use pyo3::prelude::*;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<store::Store>()?;
    module.add_class::<classes::Expr>()?;
    module.add_class::<classes::Var>()?;
    module.add_class::<classes::Condition>()?;
    module.add_class::<classes::Bool>()?;
    module.add_class::<assignment::Assignment>()?;
    module.add_class::<bins::Packed>()?;
    module.add_class::<job::Job>()?;
    macro_rules! functions {
        ($($function:path),*) => { $(module.add_function(wrap_pyfunction!($function, module)?)?;)* };
    }
    functions!(
        bins::pack,
        calls::call,
        calls::flatten,
        classes::restore,
        drivers::least_size,
        drivers::shrink_conflict,
        function::function,
        graph::graph,
        posting::add_variables,
        posting::bounds,
        posting::constraint,
        posting::define,
        posting::post,
        posting::prefer,
        posting::set_objective,
        posting::variables,
        questions::ask
    );
    Ok(())
}
