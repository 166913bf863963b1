//! The logic solver, checked against a brute-force oracle that shares no code with it.

mod drawing;
mod forcing;
mod hints;
#[path = "../oracle/mod.rs"]
mod oracle;
mod patterns;
mod puzzles;
mod solving;
mod soundness;
mod work;
