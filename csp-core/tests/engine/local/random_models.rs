//! Mixtures of every kind of cost, against the same written as closures.

use std::sync::Arc;

use csp_core::prelude::*;
use csp_core::{Bins, Constraint, Item, PairTable, pair_costs, value_costs, window_limit};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const VALUES: usize = 4;
type Violation = Box<dyn Fn(&[i64]) -> u64>;

/// A model, and the same as closures.
#[derive(Default)]
struct Instance {
    model: Model,
    vars: Vec<Var>,
    terms: Vec<(Option<u64>, Violation)>,
}

impl Instance {
    fn new(size: usize, terms: usize, hardness: f64, rng: &mut Random) -> Self {
        let mut instance = Self::default();
        instance.vars = instance.model.vars(size, 0..VALUES);
        for _ in 0..terms {
            // The greatest weight needs the tables' wide entries.
            let weight =
                (!rng.random_bool(hardness)).then(|| *[1, 2, 5, 40, 1 << 33].choose(rng).unwrap());
            instance.add_some_term(weight, rng);
        }
        instance
    }

    fn add(
        &mut self,
        weight: Option<u64>,
        constraint: impl Constraint,
        violation: impl Fn(&[i64]) -> u64 + 'static,
    ) {
        match weight {
            Some(weight) => self.model.prefer(constraint, weight),
            None => _ = self.model.post(constraint),
        }
        self.terms.push((weight, Box::new(violation)));
    }

    fn add_some_term(&mut self, weight: Option<u64>, rng: &mut Random) {
        let [a, b, c] = std::array::from_fn(|_| rng.random_range(0..self.vars.len()));
        let [x, y, z] = [a, b, c].map(|place| self.vars[place]);
        let costs: [u64; 16] = std::array::from_fn(|_| rng.random_range(0..7u64).saturating_sub(3));
        match rng.random_range(0..8) {
            0 => self.add(weight, value_costs([x], costs[..3].to_vec()), move |v| {
                costs[v[a] as usize] * u64::from(v[a] < 3)
            }),
            1 | 2 => {
                let table = PairTable::new(VALUES, |p, q| costs[VALUES * p + q]);
                let cost = move |p: i64, q: i64| costs[VALUES * p as usize + q as usize];
                self.add(weight, pair_costs(&table, [(x, y, 2), (z, x, 1)]), move |v| {
                    2 * cost(v[a], v[b]) + cost(v[c], v[a])
                });
            }
            3 => self.add(weight, all_different([x, y, z]), move |v| {
                [(a, b), (a, c), (b, c)].iter().filter(|&&(p, q)| v[p] == v[q]).count() as u64
            }),
            4 => self.add(weight, equal(x, y), move |v| v[a].abs_diff(v[b])),
            5 => self.add(weight, predicate([x, y, z], |v| v[0] + v[1] != v[2]), move |v| {
                (v[a] + v[b] == v[c]).into()
            }),
            6 => self.add(weight, window_limit(1, [0..2, 1..3], [(vec![x, y, z], 3)]), move |v| {
                let within = |low| {
                    [a, b, c].iter().filter(|&&p| (low..low + 2).contains(&v[p])).count() as u64
                };
                3 * (within(0).saturating_sub(1) + within(1).saturating_sub(1))
            }),
            _ => {
                let (mut hall, spans) =
                    (Bins::new(VALUES + 1, 1, |_, _| 4), Arc::from([0..2, 1..2, 2..3, 3..5]));
                for (var, size) in [(x, 1), (y, 2), (z, 3)] {
                    hall.add(&mut self.model, Item::new(size).during(var, Arc::clone(&spans)));
                }
                let hall = hall.finish(&mut self.model);
                self.add(weight, hall.within_capacity(), move |v| {
                    let load = |now| {
                        (1..)
                            .zip([a, b, c])
                            .filter(|&(_, p)| spans[v[p] as usize].contains(&now))
                            .map(|(size, _)| size)
                            .sum::<u64>()
                    };
                    (0..=VALUES).map(|now| load(now).saturating_sub(4)).sum()
                });
            }
        }
    }

    /// `None` if a hard constraint is broken.
    fn cost(&self, values: &[i64]) -> Option<u64> {
        let cost =
            |(weight, violation): &(Option<u64>, Violation)| match (weight, violation(values)) {
                (_, 0) => Some(0),
                (weight, violation) => weight.map(|weight| weight * violation),
            };
        self.terms.iter().map(cost).sum()
    }
}

#[test]
fn small_models_are_proved_as_brute_force_has_them() {
    for seed in 0..400 {
        let instance = Instance::new(4, 6, 0.25, &mut Random::seed_from_u64(seed));
        let all = (0..256).map(|code: i64| [0, 2, 4, 6].map(|shift| code >> shift & 3));
        let costs: Vec<_> = all.filter_map(|values| instance.cost(&values)).collect();
        assert_eq!(instance.model.count(), costs.len() as u64, "seed {seed}");
        let found = match instance.model.local_search().seed(seed).minimize() {
            Optimum::Proved(best) => Some(instance.cost(&best.values(&instance.vars)).unwrap()),
            Optimum::Infeasible => None,
            Optimum::Stopped(..) => panic!("there is no limit"),
        };
        assert_eq!(found, costs.into_iter().min(), "seed {seed}");
    }
}

#[test]
fn on_larger_models_every_reported_cost_is_true_and_a_work_limit_repeats() {
    let mut reports = 0;
    for seed in 0..16 {
        let instance = Instance::new(70, 120, 0.1, &mut Random::seed_from_u64(seed));
        let mut solve = || {
            let search = instance.model.local_search().threads(3).seed(seed).work_limit(8_000_000);
            let search = search.observe(|status| {
                let Some((best, cost)) = status.best.filter(|_| status.is_improved) else { return };
                assert_eq!(instance.cost(&best.values(&instance.vars)), Some(cost));
                reports += 1;
            });
            search.minimize().best()
        };
        assert_eq!(solve(), solve());
    }
    assert!(reports > 25, "most of them must have solutions to report: {reports}");
}
