//! Models too large for brute force, whose answers are known.

use csp_core::prelude::*;
use csp_core::{PairTable, pair_costs};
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
