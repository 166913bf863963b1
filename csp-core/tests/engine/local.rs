//! Local search and its constraints, against brute force and planted optima.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use csp_core::prelude::*;
use csp_core::{Bins, Cancel, Constraint, Item, LocalForm, PairTable, Tracker};
use csp_core::{pair_costs, value_costs, window_limit};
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

/// How far a sum is from a target, with a tracker of its own.
struct Total(Vec<Var>, i64);

struct Excess(i64);

impl Constraint for Total {
    fn scope(&self) -> Vec<View> {
        self.0.iter().map(View::from).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.violation(values) == 0
    }

    fn violation(&self, values: &[i64]) -> u64 {
        values.iter().sum::<i64>().abs_diff(self.1)
    }

    fn local_form(&self) -> LocalForm<'_> {
        LocalForm::tracked(|values| Excess(values.iter().sum::<i64>() - self.1))
    }
}

impl Tracker for Excess {
    fn change(&mut self, _: usize, from: i64, to: i64) -> i64 {
        self.0 += to - from;
        self.0.abs() - (self.0 - to + from).abs()
    }
}

#[test]
fn a_tracker_leads_wide_variables_to_an_exact_total() {
    let mut model = Model::new();
    let vars = model.vars(50, -1_000_000..1_000_000);
    model.prefer(Total(vars.clone(), 31_415_926), 1);
    let Optimum::Proved(best) = model.local_search().work_limit(1_000_000_000).minimize() else {
        panic!()
    };
    assert_eq!(best.values(&vars).iter().sum::<i64>(), 31_415_926);
}

#[test]
fn a_search_with_no_limit_can_be_cancelled_and_keeps_its_best() {
    let (mut model, cancel) = (Model::new(), Cancel::new());
    let vars = model.vars(60, 0..5);
    model.prefer(all_different(&vars), 1);
    let search = model.local_search().cancel_on(&cancel).threads(2).observe(|status| {
        if status.best.is_some_and(|(_, cost)| cost == 5 * 66) {
            cancel.cancel();
        }
    });
    let Optimum::Stopped(Some(best), Stop::Cancelled) = search.minimize() else { panic!() };
    assert_eq!(model.cost(&best), 5 * 66);
}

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
fn a_large_model_can_be_proved_to_have_no_solution() {
    let mut model = super::pigeons(4);
    let free = model.vars(100, 0..100);
    model.post(all_different(&free));
    assert_eq!(model.local_search().threads(2).minimize(), Optimum::Infeasible);
}

#[test]
fn a_thousand_queens_are_placed() {
    let (model, queens) = super::queens(1000);
    let rows = best_within(&model, 2_000_000_000).values(queens);
    for (column, row) in rows.iter().enumerate() {
        let mut earlier = rows[..column].iter().rev().zip(1..);
        assert!(earlier.all(|(other, gap)| other != row && other.abs_diff(*row) != gap));
    }
}

#[test]
fn a_hint_that_is_a_solution_is_kept_under_the_least_limits() {
    let mut model = Model::new();
    let vars = model.vars(60, -30..30);
    model.post(all_different(&vars));
    model.prefer(equal(vars[0], vars[1]), 1);
    let flags = model.bools(20);
    let flags =
        flags.iter().zip(0..).map(|(&flag, at)| Lit::from(if at < 9 { flag } else { !flag }));
    let hint = || vars.iter().zip(-30..).map(|(var, value)| var.is(value)).chain(flags.clone());
    let search = || model.local_search().hint(hint());
    for (search, stop) in [
        (search().work_limit(0), Stop::Work),
        (search().work_limit(1).threads(usize::MAX), Stop::Work),
        (search().time_limit(Duration::ZERO), Stop::Time),
    ] {
        let hinted = (-30..30).chain([1; 9]).chain([0; 11]).collect();
        assert_eq!(search.minimize(), Optimum::Stopped(Some(hinted), stop));
    }
}

/// A rule that counts how often it is checked.
fn counted(vars: &[Var], checks: &Arc<AtomicU64>) -> impl Constraint + use<> {
    let checks = Arc::clone(checks);
    predicate(vars.to_vec(), move |values| {
        checks.fetch_add(1, Ordering::Relaxed);
        values.iter().sum::<i64>() < 0
    })
}

#[test]
fn a_work_limit_bounds_the_checks_of_a_long_constraint() {
    let (mut model, checks) = (Model::new(), Arc::default());
    let vars = model.vars(5000, 0..3);
    model.prefer(counted(&vars, &checks), 1);
    best_within(&model, 1_000_000);
    let values_read = 5000 * checks.load(Ordering::Relaxed);
    assert!(values_read < 3_000_000, "{values_read}");
}

#[test]
fn a_model_too_slow_to_survey_is_still_improved() {
    let mut model = Model::new();
    let vars = model.vars(2000, 0..2);
    model.prefer(equal(vars.iter().sum::<Expr>(), 0), 1);
    let search = model.local_search().hint(vars.iter().map(|var| var.is(1)));
    let best = search.work_limit(10_000_000).minimize().best().unwrap();
    assert!(model.cost(&best) < 1500);
}

#[test]
fn checks_past_the_room_for_tables_are_priced_as_exactly() {
    let mut model = Model::new();
    let vars = model.vars(300, 0..128);
    let holds = |link: usize, a: i64, b: i64| (a * link as i64 + b) % 401 < 200;
    for (link, pair) in vars.windows(2).enumerate() {
        model.prefer(predicate(pair.to_vec(), move |v| holds(link, v[0], v[1])), 1);
    }
    let best = best_within(&model, 20_000_000);
    let values = best.values(vars);
    let broken = (0..299).filter(|&link| !holds(link, values[link], values[link + 1]));
    assert!(broken.count() < 10);
}

/// No two are within 2 of each other.
struct Spaced(Vec<Var>);

impl Constraint for Spaced {
    fn scope(&self) -> Vec<View> {
        self.0.iter().map(View::from).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.violation(values) == 0
    }

    fn on_every_pair(&self) -> Option<fn(i64, i64) -> bool> {
        Some(|a, b| a.abs_diff(b) > 2)
    }
}

#[test]
fn a_relation_on_every_pair_is_followed_downhill_on_negative_values() {
    let mut model = Model::new();
    let vars = model.vars(50, -100..100);
    model.prefer(Spaced(vars.clone()), 1);
    let mut values = best_within(&model, 100_000_000).values(vars);
    values.sort_unstable();
    assert!(values.windows(2).all(|pair| pair[1] - pair[0] > 2));
}

#[test]
fn a_cancelled_search_does_not_tabulate_its_constraints() {
    let (mut model, checks, cancel) = (Model::new(), Arc::default(), Cancel::new());
    let vars = model.vars(200, 0..100);
    vars.windows(2).for_each(|pair| model.prefer(counted(pair, &checks), 1));
    cancel.cancel();
    let end = model.local_search().cancel_on(&cancel).minimize();
    assert!(matches!(end, Optimum::Stopped(_, Stop::Cancelled)));
    assert!(checks.load(Ordering::Relaxed) < 1000);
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

/// The limit is far too short for complete search to be started.
#[test]
fn a_walk_is_led_to_a_hard_constraint_from_far_away() {
    let mut model = Model::new();
    let vars = model.vars(400, 0..1_000_000_000);
    let total: Expr = vars.iter().sum();
    model.post(greater(total, 30_000_000_000i64));
    assert!(best_within(&model, 1_900_000).values(vars).iter().sum::<i64>() > 30_000_000_000);
}

/// Divided items, every rule about bins, and other constraints on the bins' own variables.
fn warehouse(items: usize, rng: &mut Random) -> Model {
    let mut model = Model::new();
    let mut bins = Bins::new(3, 3, |_, _| rng.random_range(2..4 + items as u32));
    let (spans, mut own) = (Arc::from([0..1, 0..2, 2..3, 1..1]), Vec::new());
    for _ in 0..items {
        let item = Item::new(rng.random_range(0..4)).in_parts(rng.random_range(1..3));
        let item = item.class(rng.random_range(0..2)).owner(rng.random_range(0..items as u32));
        let time = match own.choose(rng).filter(|_| rng.random_bool(0.1)) {
            Some(&var) => var,
            None => model.var(0..4),
        };
        let item = if rng.random_bool(0.8) { item.during(time, Arc::clone(&spans)) } else { item };
        let parts = bins.add(&mut model, item);
        own.extend(parts.iter().flat_map(|part| [Some(part.bin), part.amount]).flatten());
    }
    let bins = bins.finish(&mut model);
    let mut rules: Vec<Box<dyn Constraint>> = vec![
        Box::new(bins.within_capacity()),
        Box::new(bins.unmixed()),
        Box::new(bins.alone([0, 0, 1])),
        Box::new(bins.closed([(0, 0), (0, 0), (3, 1), (1, 3), (2, 2)])),
    ];
    for _ in 0..2 {
        let [x, y] = [(); 2].map(|()| *own.choose(rng).unwrap());
        rules.push(Box::new(not_equal(x, rng.random_range(0..4))));
        let table = PairTable::new(4, |a, b| (a + b == 6).into());
        rules.push(Box::new(pair_costs(&table, [(x, y, 1)])));
    }
    for rule in rules {
        match rng.random_range(0..3) {
            0 => _ = model.post(rule),
            weight => model.prefer(rule, weight),
        }
    }
    model
}

#[test]
fn small_packings_are_proved_as_plain_backtracking_has_them() {
    for seed in 0..60 {
        let model = warehouse(2, &mut Random::seed_from_u64(seed));
        let all = model.search().strength(Strength::CheckOnly).solutions();
        let costs: Vec<_> = all.map(|solution| model.cost(&solution.unwrap())).collect();
        assert_eq!(model.count(), costs.len() as u64, "seed {seed}");
        let found = model.local_search().seed(seed).minimize().best();
        assert_eq!(found.map(|best| model.cost(&best)), costs.into_iter().min(), "seed {seed}");
    }
}

#[test]
fn in_larger_packings_every_reported_cost_is_true() {
    let mut reports = 0;
    for seed in 0..40 {
        let model = warehouse(60, &mut Random::seed_from_u64(seed));
        let search = model.local_search().threads(2).work_limit(3_000_000).observe(|status| {
            let Some((best, cost)) = status.best.filter(|_| status.is_improved) else { return };
            assert_eq!((model.violations(best).count(), model.cost(best)), (0, cost), "{seed}");
            reports += 1;
        });
        search.minimize();
    }
    assert!(reports > 30, "most of them must have solutions to report: {reports}");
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

#[test]
fn long_sums_cost_their_distance_from_holding() {
    let mut model = Model::new();
    let vars = model.vars(50, 0..2);
    let twice = || vars.iter().map(|&var| 2 * var).sum::<Expr>();
    model.post(not_equal(twice(), 40));
    model.prefer(less(twice(), 36), 2);
    model.prefer(greater(twice(), 50), 3);
    model.prefer(equal(twice(), 39), 5);
    let cost = |total: i64| {
        (2 * (total - 35).max(0) + 3 * (51 - total).max(0) + 5 * (total - 39).abs()) as u64
    };
    let least = (0..=100).step_by(2).filter(|&total| total != 40).map(cost).min().unwrap();
    let best = model.local_search().work_limit(20_000_000).minimize().best().unwrap();
    assert_eq!(
        (cost(2 * best.values(&vars).iter().sum::<i64>()), model.cost(&best)),
        (least, least)
    );
}
