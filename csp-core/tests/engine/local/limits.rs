//! Limits, hints and cancellation.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use csp_core::prelude::*;
use csp_core::{Cancel, Constraint};

use super::best_within;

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
fn a_cancelled_search_does_not_tabulate_its_constraints() {
    let (mut model, checks, cancel) = (Model::new(), Arc::default(), Cancel::new());
    let vars = model.vars(200, 0..100);
    vars.windows(2).for_each(|pair| model.prefer(counted(pair, &checks), 1));
    cancel.cancel();
    let end = model.local_search().cancel_on(&cancel).minimize();
    assert!(matches!(end, Optimum::Stopped(_, Stop::Cancelled)));
    assert!(checks.load(Ordering::Relaxed) < 1000);
}
