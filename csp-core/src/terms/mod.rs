//! The words of a model: variables, views, literals and linear expressions.
//!
//! Terms are small values that mean something only in the model that made their variables.

mod debug;
mod domain;
mod expr;
mod literal;
mod operators;
mod view;

pub use domain::Domain;
pub use expr::Expr;
pub use literal::Lit;
pub(crate) use literal::Relation;
pub use view::{Bool, Var, View};

/// The largest magnitude of a value: of a variable, or of a view in a constraint.
///
/// A model checks this once, as each constraint is posted. In return a propagator can add or
/// subtract up to nine values in an `i64`, and any number of them in an `i128`.
pub const MAX_VALUE: i64 = 1_000_000_000_000_000_000;

/// Unwraps checked arithmetic on terms, which must not wrap even in a release build.
#[track_caller]
fn no_overflow(result: Option<i64>) -> i64 {
    result.expect("a coefficient or constant of this expression overflows 64 bits")
}
