//! Solving: a portfolio of workers under one scheduler, and the questions that it answers.
//!
//! ```text
//! question -> formulation -> presolve -> workers -> postsolve -> check -> answer
//! ```
//!
//! Each module uses only those declared before it.

mod clause_pool;
mod clock;

mod budget;
mod round_robin;
mod threads;

mod answers;
mod branching;
mod observer;
mod options;

mod cost_bound;
mod formulation;
mod problem;
mod shared;
mod task;
mod worker;

mod workers;

mod lane;
mod scheduler;

mod questions;

pub use crate::presolve::Presolve;
pub use answers::{
    Correction, Count, Diagnosis, Improvement, Optimum, PossibleValues, Stats, Status, Uniqueness,
};
pub use branching::{Restarts, ValueOrder, VarOrder};
pub use budget::{Budget, Cancel, Stop};
pub use observer::{Brancher, Event, Reason, Snapshot};
pub use options::Learning;
pub use questions::{
    Estimate, Leads, LocalSearch, Search, Smallest, Solutions, Stay, Symmetry, least_size,
    shrink_conflict,
};
