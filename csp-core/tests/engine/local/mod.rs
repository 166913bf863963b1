//! Local search and its constraints, against brute force and planted optima.

mod extremes;
mod limits;
mod packings;
mod planted;
mod random_models;
mod trackers;

use csp_core::prelude::*;

/// The best solution within a work limit. It must be one, and cost what was last reported.
#[track_caller]
fn best_within(model: &Model, work: u64) -> Solution {
    let mut reported = None;
    let search = model.local_search().threads(2).work_limit(work);
    let search = search.observe(|status| reported = status.best.map(|(_, cost)| cost));
    let best = search.minimize().best().expect("there is a solution");
    assert_eq!((model.violations(&best).count(), Some(model.cost(&best))), (0, reported));
    best
}
