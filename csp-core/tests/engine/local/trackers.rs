//! Constraints that no table holds.

use csp_core::prelude::*;
use csp_core::{Constraint, LocalForm, Tracker};

use super::best_within;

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

/// The limit is far too short for complete search to be started.
#[test]
fn a_walk_is_led_to_a_hard_constraint_from_far_away() {
    let mut model = Model::new();
    let vars = model.vars(400, 0..1_000_000_000);
    let total: Expr = vars.iter().sum();
    model.post(greater(total, 30_000_000_000i64));
    assert!(best_within(&model, 1_900_000).values(vars).iter().sum::<i64>() > 30_000_000_000);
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
