//! The moves of local search, and their incremental evaluation. The annealing worker in `search`
//! decides which to accept.

mod landscape;
mod walk;

pub(crate) use landscape::{Landscape, PENALTY_UNIT, Weights};
pub(crate) use walk::{Reweighting, Rng, Walker, first_fit};
