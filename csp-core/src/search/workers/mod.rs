//! The portfolio of workers. A new one is a file that implements `Worker`, and a line below.

mod annealing;
mod backtracking;
mod branch_and_bound;
mod feasibility_jump;
mod learning;

use super::worker::Kind;
use crate::tuning::IS_COMPACT;

pub(super) const KINDS: &[Kind] = if IS_COMPACT { COMPLETE } else { ALL };

/// Of those that are equally due, the first goes first.
const ALL: &[Kind] = &[
    annealing::KIND,
    annealing::ANCHORED,
    backtracking::SATISFIER,
    learning::SATISFIER,
    backtracking::OPTIMIZER,
    learning::OPTIMIZER,
    feasibility_jump::KIND,
];

const COMPLETE: &[Kind] =
    &[backtracking::SATISFIER, learning::SATISFIER, backtracking::OPTIMIZER, learning::OPTIMIZER];
