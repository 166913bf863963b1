//! Empty models, huge costs and distant values.

use std::sync::Arc;

use csp_core::prelude::*;
use csp_core::{Bins, Item, PairTable, pair_costs, value_costs, window_limit};

use super::best_within;

#[test]
fn models_with_nothing_to_move_are_settled() {
    let mut model = Model::new();
    assert!(matches!(model.local_search().minimize(), Optimum::Proved(_)));
    let fixed = model.vars(100, [-7]);
    model.prefer(all_different(&fixed), 2);
    let Optimum::Proved(best) = model.local_search().minimize() else { panic!() };
    assert_eq!(model.cost(&best), 100 * 99);
    model.post(less(fixed[0], fixed[1]));
    assert_eq!(model.local_search().minimize(), Optimum::Infeasible);
}

#[test]
fn huge_costs_are_exact_until_they_saturate_and_prove_nothing_false() {
    for (size, weight) in [(3, 1 << 57), (300, 1 << 51), (5000, 1 << 51), (300, u64::MAX)] {
        for family in 0..5 {
            let mut model = Model::new();
            let vars = model.vars(size, 0..2);
            // Each variable costs the weight once at 0, and twice at 1.
            let spans = Arc::from([0..1, 0..2]);
            match family {
                0 => model.prefer(value_costs(vars.clone(), [1, 2]), weight),
                1 => vars.iter().for_each(|&var| model.prefer(less(var, 0), weight)),
                2 => {
                    let table = PairTable::new(2, |a, _| a as u64 + 1);
                    let edges = (0..size).map(|at| (vars[at], vars[(at + 1) % size], weight));
                    model.prefer(pair_costs(&table, edges), 1);
                }
                3 => {
                    let groups = vars.iter().map(|&var| (vec![var], weight));
                    model.prefer(window_limit(0, [0..2, 1..2], groups), 1);
                }
                _ => {
                    let mut bins = Bins::new(2, 1, |_, _| 0);
                    for &var in &vars {
                        bins.add(&mut model, Item::new(1).during(var, Arc::clone(&spans)));
                    }
                    let bins = bins.finish(&mut model);
                    model.prefer(bins.within_capacity(), weight);
                }
            }
            let mut reported = None;
            let search = model.local_search().work_limit(500_000);
            let end = search.observe(|now| reported = now.best.map(|best| best.1)).minimize();
            let is_proved = matches!(end, Optimum::Proved(_));
            let best = end.best().unwrap();
            let ones = best.values(&vars).iter().sum::<i64>() as u64;
            let cost = weight.saturating_mul(size as u64 + ones);
            assert_eq!((model.cost(&best), reported), (cost, Some(cost)), "{size} {family}");
            assert!(!is_proved || ones == 0, "{size} {family}");
        }
    }
}

#[test]
fn the_lesser_of_two_huge_weights_is_the_one_paid() {
    for seed in 0..8 {
        let mut model = Model::new();
        let x = model.var(0..2);
        model.prefer(equal(x, 0), u64::MAX);
        model.prefer(equal(x, 1), 1 << 58);
        let Optimum::Proved(best) = model.local_search().seed(seed).minimize() else { panic!() };
        assert_eq!((best.value(x), model.cost(&best)), (0, 1 << 58));
    }
}

#[test]
fn windows_and_closures_may_reach_far_beyond_the_values() {
    let mut model = Model::new();
    let days = model.vars(3, 0..5);
    model.post(window_limit(1, [2..usize::MAX, 0..1, 1..2], [(days.clone(), 1)]));
    let mut bins = Bins::new(5, 1, |_, _| 1);
    days.iter().for_each(|&day| _ = bins.add(&mut model, Item::new(1).at(day)));
    let bins = bins.finish(&mut model);
    model.post(bins.closed([(2, 0), (3, 0), (usize::MAX, 0)]));
    assert_eq!(model.count(), 6);
    assert_eq!(best_within(&model, 1_000_000).values(days).iter().sum::<i64>(), 5);

    let (mut model, far) = (Model::new(), 1 << 40);
    let stamps = model.vars(50, [-2, 4095, 4096, far - 1, far, far + 9]);
    let windows = [4095..far as usize, far as usize + 1..usize::MAX];
    model.post(window_limit(0, windows, [(stamps.clone(), 1)]));
    let stamps = best_within(&model, 1_000_000).values(stamps);
    assert!(stamps.iter().all(|&stamp| stamp == -2 || stamp == far));
}
