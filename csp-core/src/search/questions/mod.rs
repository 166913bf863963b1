//! The questions that a search answers. Each states a task, runs the scheduler, and words the
//! answer in the user's own variables and constraints.

mod search;

mod minimization;

mod components;
mod splitting;

mod bisection;
mod conflicts;
mod corrections;
mod counting;
mod estimation;
mod listing;
mod optimization;
mod possible_values;
mod shrinking;

mod local_search;
mod perturbation;

pub use bisection::{Smallest, least_size};
pub use estimation::Estimate;
pub use listing::Solutions;
pub use local_search::LocalSearch;
pub use perturbation::Stay;
pub use possible_values::{Leads, Symmetry};
pub use search::Search;
pub use shrinking::shrink_conflict;
