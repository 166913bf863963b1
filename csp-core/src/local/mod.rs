//! Soft constraints, and the local search that minimises their cost.
//!
//! | Part | Job |
//! |---|---|
//! | [`preference`], [`form`] | what a model and a constraint say about cost |
//! | [`costs`] | the constraints that have a fast form |
//! | [`landscape`] | a model compiled for local search, once, and shared by all threads |
//! | [`walk`] | one thread's assignment, and the moves that change it |
//! | [`run`] | the schedule, the threads, and the complete search that proves what it can |

mod costs;
mod form;
mod landscape;
mod preference;
mod run;
mod walk;

pub use costs::{
    BinRule, Bins, Item, Packed, PairCosts, PairTable, Part, ValueCosts, WindowLimit, pair_costs,
    value_costs, window_limit,
};
pub(crate) use form::plain_violation;
pub use form::{LocalForm, Tracker};
pub(crate) use preference::Preference;
pub use run::{LocalSearch, Status};
