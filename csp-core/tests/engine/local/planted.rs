//! Models too large for brute force, whose answers are known.

use csp_core::prelude::*;
use csp_core::{Bins, Item, PairTable, pair_costs};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::best_within;

/// Only a walk can find this: the model is too large for complete search to be asked.
#[test]
fn annealing_finds_a_planted_optimum() {
    let (mut model, mut rng) = (Model::new(), Random::seed_from_u64(0));
    let (vars, planted) = (model.vars(100, 0..12), |place: usize| place % 12);
    let near = PairTable::new(12, |a, b| 3u64.saturating_sub(a.abs_diff(b) as u64));
    for _ in 0..1500 {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..vars.len()));
        match planted(a).abs_diff(planted(b)) {
            0 => continue,
            1 | 2 => {}
            _ => model.prefer(pair_costs(&near, [(vars[a], vars[b], 1)]), rng.random_range(1..9)),
        }
        model.post(not_equal(vars[a], vars[b]));
    }
    let Optimum::Proved(best) = model.local_search().work_limit(300_000_000).minimize() else {
        panic!()
    };
    assert_eq!(model.cost(&best), 0);
}

/// Nothing can move here unless something else does.
#[test]
fn thirty_bins_are_each_filled_to_within_two() {
    let (mut model, mut rng) = (Model::new(), Random::seed_from_u64(0));
    let mut bins = Bins::new(30, 1, |_, _| 102);
    for _ in 0..30 {
        let [a, b] = [(); 2].map(|()| rng.random_range(20..40));
        for size in [a, b, 100 - a - b] {
            let time = model.var(0..30);
            bins.add(&mut model, Item::new(size).at(time));
        }
    }
    let bins = bins.finish(&mut model);
    model.post(bins.within_capacity());
    best_within(&model, 300_000_000);
}

/// A core of 200 variables, with many rivals each in a crowd that could go anywhere.
#[test]
fn a_large_graph_that_a_greedy_colouring_suits_takes_no_search() {
    let (mut model, mut rng) = (Model::new(), Random::seed_from_u64(0));
    let (core, crowd) = (model.vars(200, 0..20), model.vars(2000, 0..20));
    core.chunks(10).for_each(|clique| _ = model.post(all_different(clique)));
    for &var in &crowd {
        model.post_all((0..10).map(|_| not_equal(var, core[rng.random_range(0..200)])));
    }
    best_within(&model, 10_000);
}

#[test]
fn rivals_that_cost_something_however_far_apart_give_a_bound() {
    let mut model = Model::new();
    let vars = model.vars(100, 0..9);
    let near = PairTable::new(9, |a, b| [0, 7, 3, 3, 3, 3, 3, 3, 3][a.abs_diff(b)]);
    for (place, pair) in vars.windows(2).enumerate() {
        model.prefer(pair_costs(&near, [(pair[0], pair[1], 2)]), 1);
        model.post_all((place % 3 > 0).then(|| not_equal(pair[0], pair[1])));
    }
    let best = model.local_search().work_limit(300_000_000).minimize();
    assert!(matches!(&best, Optimum::Proved(best) if model.cost(best) == 66 * 2 * 3), "{best:?}");
}

#[test]
fn more_walks_than_threads_repeat_under_a_work_limit() {
    let (mut model, mut rng) = (Model::new(), Random::seed_from_u64(0));
    let vars = model.vars(60, 0..8);
    let near = PairTable::new(8, |a, b| 8 >> a.abs_diff(b));
    for _ in 0..300 {
        let a = rng.random_range(1..vars.len());
        let (a, b) = (vars[a], vars[rng.random_range(0..a)]);
        model.prefer(pair_costs(&near, [(a, b, 1)]), rng.random_range(1..30));
        model.post(not_equal(a, b));
    }
    assert_eq!(best_within(&model, 300_000_000), best_within(&model, 300_000_000));
}

#[test]
fn a_large_model_can_be_proved_to_have_no_solution() {
    let mut model = crate::pigeons(4);
    let free = model.vars(100, 0..100);
    model.post(all_different(&free));
    assert_eq!(model.local_search().threads(2).minimize(), Optimum::Infeasible);
}

#[test]
fn a_thousand_queens_are_placed() {
    let (model, queens) = crate::queens(1000);
    let rows = best_within(&model, 2_000_000_000).values(queens);
    for (column, row) in rows.iter().enumerate() {
        let mut earlier = rows[..column].iter().rev().zip(1..);
        assert!(earlier.all(|(other, gap)| other != row && other.abs_diff(*row) != gap));
    }
}
