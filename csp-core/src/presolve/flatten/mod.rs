//! Flattening: each nested expression becomes a helper variable, and each nested condition a
//! literal (Feydy, Somogyi and Stuckey, "Half reification and flattening", 2011).
//!
//! A condition is reified in one direction only, where that is enough. Equal parts share their
//! helpers. What defines a helper holds whatever the user's variables are, so it forbids nothing.

mod conditions;
mod expressions;
mod flattener;
mod hull;

pub(super) use flattener::Flattener;
