//! A walk through a landscape: its moves, and the incremental evaluation that prices them.

mod attention;
mod best;
mod candidate;
mod delta_table;
mod first_fit;
mod focus;
mod loads;
mod mix;
mod moves;
mod packer;
mod rng;
mod sampling;
mod survey;
mod table;
mod trackers;
mod trades;
mod walker;
mod weighting;
mod zones;

pub(crate) use first_fit::first_fit;
pub(crate) use rng::Rng;
pub(crate) use walker::Walker;
pub(crate) use weighting::Reweighting;
