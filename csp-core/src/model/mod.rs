//! A problem, stated: variables, the constraints on them, and what makes a solution good.

mod bins;
mod cost;
mod data;
mod floor;
mod lower;
mod posting;
mod print;
mod saved;
mod solution;
mod stamps;
mod summands;
mod variables;

pub use bins::{Bins, Packed};
pub(crate) use cost::weighed;
pub(crate) use data::refused;
pub use data::{Model, Objective, Preference, Sense};
pub use solution::{Evaluate, Solution};
