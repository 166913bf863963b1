//! The public API against independent oracles: plain checks, brute force and published counts.

mod arithmetic;
mod components;
mod exact_cover;
mod first_solutions;
mod flow;
mod globals;
mod graph;
mod implied;
mod kinds;
mod language;
mod learning;
mod limits;
mod local;
mod masks;
mod mixed_models;
mod modelling;
mod observer;
mod optional;
mod perturbation;
mod presolve;
mod propagators;
mod questions;
mod random_models;
mod reductions;
mod relaxation;
mod roster;
mod routes;
mod scale;
mod scheduling;
mod threads;

use csp_core::Audit;
use csp_core::prelude::*;

/// How many seeded cases to run. `TEST_EFFORT=20` runs twenty times the usual number.
fn rounds(usual: u64) -> u64 {
    usual * std::env::var("TEST_EFFORT").map_or(1, |times| times.parse().unwrap())
}

fn audit(cases: u64) -> Audit {
    Audit::new().cases(rounds(cases))
}

fn queens(n: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let queens = model.vars(n, 0..n);
    for slope in [0, 1, -1] {
        model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q + slope * i)));
    }
    (model, queens)
}

/// One pigeon too many, stated in pairs so that no propagator can count them.
fn pigeons(holes: usize) -> Model {
    let mut model = Model::new();
    let pigeons = model.vars(holes + 1, 0..holes);
    for (i, &a) in pigeons.iter().enumerate() {
        pigeons[..i].iter().for_each(|&b| _ = model.post(not_equal(a, b)));
    }
    model
}
