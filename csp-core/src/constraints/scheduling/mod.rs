//! Tasks that share a resource, and rectangles that share a plane.

mod cumulative;
mod diffn;
mod disjunctive;
mod edge_finding;
mod overload;
mod precedences;
mod profile;
mod separation;
mod task;
mod time_table;

pub use cumulative::{Cumulative, cumulative};
pub use diffn::{Diffn, diffn};
pub use disjunctive::{Disjunctive, disjunctive};
