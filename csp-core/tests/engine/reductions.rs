//! Each reduction on the models that it is for: that it applies, and keeps what brute force finds.

use csp_core::prelude::*;
use csp_core::{Presolve, Search};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::presolve::{brute_force, search, size, solution};
use crate::rounds;

/// Compares a count, a first solution and a least cost with brute force.
fn assert_agrees(model: &Model, cost: &Expr, seed: u64) {
    let all = brute_force(model);
    let least = all.iter().map(|values| solution(values).value(cost)).min();
    let best = search(model, seed).minimize(cost).best().map(|best| best.value(cost));
    assert_eq!(best, least, "{cost:?} in\n{model}");
    assert_eq!(search(model, seed).first().unwrap().is_some(), least.is_some(), "{model}");
    assert_eq!(search(model, seed).count(), Count::Exactly(all.len() as u64), "{model}");
}

fn presolved_text(search: Search) -> String {
    search.presolved(None).to_string()
}

/// Mostly rules that take values for names, and now and then one that tells some of them apart.
fn rule_on_colours(x: &[Var], model: &mut Model, rng: &mut Random) {
    let [a, b, c] = x.choose_multiple_array(rng).unwrap();
    let (value, colours) = (rng.random_range(0..4), 0..rng.random_range(3..=4));
    let holders = |colour| x.iter().zip(1..).map(move |(x, size)| Expr::from(x.is(colour)) * size);
    match rng.random_range(0..13) {
        0..=2 => model.post_all([not_equal(a, b)]),
        3 => model.post_all([all_different([a, b, c])]),
        4 => model.post_all([all_different([a + 0, b + 0, value.into()])]),
        5 => model.post_all([equal(a, b).or(equal(b, c))]),
        6 => model.post_all(colours.map(|it| clause([a.is_not(it), b.is_not(it), c.is(it)]))),
        7 => model.post_all(colours.map(|it| less_or_equal(holders(it).sum::<Expr>(), 5))),
        8 => model.post_all([a.is_not(value)]),
        9 => model.post_all([a.is(value).implies(not_equal(b, c))]),
        10 => model.post_all([a.is(value).or(b.is(3 - value))]),
        11 => model.post_all([less(a, b)]),
        _ => model.post_all([not_equal(a + 1, b)]),
    }
}

#[test]
fn renaming_values_keeps_a_solution_and_a_best_one() {
    let mut ordered = 0;
    for seed in 0..rounds(600) {
        let (mut model, rng) = (Model::new(), &mut Random::seed_from_u64(seed));
        let x = model.vars(4, 0..4);
        (0..2 + seed % 4).for_each(|_| rule_on_colours(&x, &mut model, rng));
        let cost = match rng.random_range(0..6) {
            0 => {
                let top = model.var(rng.random_range(0..3)..5);
                model.post_all(x[seed as usize % 2..].iter().map(|&x| less_or_equal(x, top)));
                top.into()
            }
            1 => max(&x[1..]),
            2 => -max(&x),
            3 => x[0].is(1).into(),
            _ => max(&x),
        };
        assert_agrees(&model, &cost, seed);
        let kept = search(&model, seed).presolved(None).count();
        ordered += u64::from(2 * kept < model.count());
    }
    assert!(ordered > rounds(100), "{ordered}");
}

#[test]
fn only_bins_that_are_alike_are_ordered() {
    for seed in 0..rounds(100) {
        let (mut model, rng) = (Model::new(), &mut Random::seed_from_u64(seed));
        let (bins, sizes) = (model.vars(3, 0..3), [(); 3].map(|()| rng.random_range(1..=3)));
        let loads = [(); 3].map(|()| model.var(0..=*[2, 3, 3, 3].choose(rng).unwrap()));
        model.post(bin_packing(&bins, sizes, loads));
        if rng.random_ratio(1, 3) {
            model.post(less(loads[0], loads[2]));
        }
        let cost = [max(&bins), loads[0].into()].choose(rng).unwrap().clone();
        assert_agrees(&model, &cost, seed);
    }
}

#[test]
fn a_hard_colouring_is_presolved_after_all() {
    let mut model = Model::new();
    let x = model.vars(14, 0..13);
    model.post_all(
        (0..14).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| not_equal(x[a], x[b])),
    );
    let search = |presolve| model.search().presolve(presolve).work_limit(1_000_000);
    assert_eq!(search(Presolve::Auto).first(), Ok(None));
    assert_eq!(search(Presolve::Never).first(), Err(Stop::Work));
}

#[test]
fn exclusions_in_pairs_become_cliques_with_the_same_solutions() {
    let mut merged = 0;
    for seed in 0..rounds(300) {
        let (mut model, rng) = (Model::new(), &mut Random::seed_from_u64(seed));
        let flags = model.vars(7, 0..=1);
        let x = Vec::from_iter(flags.iter().map(|&it| if rng.random() { it + 0 } else { 1 - it }));
        let mut posted = 0;
        for (a, b) in (0..7).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (others, is_turned) = (x[a] + x[b], rng.random_ratio(1, 30));
            posted += 1;
            match rng.random_range(0..12) {
                0..=5 => model.post(x[a].is(0).or(x[b].is(is_turned.into()))),
                6 if b > 0 => model.post(less_or_equal(others + x[0], 1)),
                7 if b > 1 && is_turned => model.post(equal(others + x[1], 1)),
                8 => model.post(less_or_equal(3 * x[a] + 4 * x[b], 5)),
                _ => {
                    posted -= 1;
                    continue;
                }
            };
        }
        assert_agrees(&model, &x.iter().map(|it| it * -rng.random_range(1..9)).sum(), seed);
        let (vars, constraints) = size(search(&model, seed));
        merged += u64::from(vars == 7 && constraints + 5 <= posted);
    }
    assert!(merged > rounds(50), "{merged}");
}

#[test]
fn substitution_through_equations_keeps_the_best_solution() {
    let mut eliminated = 0;
    for seed in 0..rounds(400) {
        let (mut model, rng) = (Model::new(), &mut Random::seed_from_u64(seed));
        let x = model.vars(3, 0..3);
        let totals = [(); 2].map(|()| model.var(rng.random_range(-9..=0)..rng.random_range(2..10)));
        let mut part =
            |vars: &[Var]| vars.iter().map(|it| it * rng.random_range(-2..=2)).sum::<Expr>();
        model.post(equal(part(&x), totals[0]));
        model.post(equal(part(&[x[0], totals[0]]) + 1, totals[1]));
        let (last, cost) = (part(&[x[1], x[2], totals[1]]), part(&x));
        match seed % 4 {
            0 => model.post(less_or_equal(last, 1)),
            1 => model.post(not_equal(last, 0)),
            2 => model.post(iff(x[0].is(1), greater(last, 0))),
            _ => model.post(less(x[0], x[1] + x[2])),
        };
        assert_agrees(&model, &cost, seed);
        // A count keeps the variables that substitution takes out.
        let (vars, _) = size(search(&model, seed));
        eliminated += u64::from(vars < size(search(&model, seed).distinct_on(model.variables())).0);
    }
    assert!(eliminated > rounds(100), "{eliminated}");
}

#[test]
fn a_cycle_of_implications_is_one_variable() {
    let mut model = Model::new();
    let x = model.bools(3000);
    model.post_all((0..x.len()).map(|place| x[place].implies(x[(place + 1) % x.len()])));
    assert_eq!(size(search(&model, 0)), (1, 0));
    assert_eq!(search(&model, 0).count(), Count::Exactly(2));
}

#[test]
fn probing_fixes_what_fails_and_keeps_what_every_case_implies() {
    let mut model = Model::new();
    let ([a, b], [x, y]) = ([(); 2].map(|()| model.bool()), model.array(0..100));
    model.post_all([a.implies(less(x + 60, y)), a.implies(less(y + 60, x))]);
    model.post_all([b.implies(greater(x, y + 20)), (!b).implies(greater(x + x, y + 80))]);
    let presolved = search(&model, 0).distinct_on(model.variables()).presolved(None);
    let bounds = presolved.variables().map(|var| presolved.domain(var).bounds().unwrap());
    assert_eq!(Vec::from_iter(bounds), [(0, 1), (21, 99), (0, 99)]);
}

#[test]
fn a_large_coefficient_is_cut_down_to_what_it_needs() {
    let (mut model, mut tight) = (Model::new(), Model::new());
    for (model, large) in [(&mut model, 1000), (&mut tight, 6)] {
        let (open, [x, y]) = (model.var(0..=1), model.array(0..=3));
        model.post(less_or_equal(x + y, large * open));
    }
    assert_eq!(presolved_text(search(&model, 0)), tight.to_string());
}

#[test]
fn the_two_branches_of_an_if_exclude_each_other() {
    let mut model = Model::new();
    let ([a, b, c], part) = (model.array(1..=9), model.var(0..100));
    model.post(equal(a + b, c).implies(equal(part, a + b)));
    model.post(equal(c, b + a).or(part.is(0)));
    let presolved = search(&model, 0).distinct_on(model.variables()).presolved(None);
    assert!(presolved.variables().all(|var| presolved.domain(var).bounds().unwrap().1 <= 18));
}

#[test]
fn probing_tries_both_sides_of_a_condition_on_a_wide_variable() {
    let mut model = Model::new();
    let (common, [a, b, c]) = (model.var(0..100), model.array(1..=9));
    model.post(equal(a, b).and(equal(b, c)).implies(equal(common, a)));
    model.post(equal(a, b).and(equal(b, c)).or(common.is(0)));
    let presolved = search(&model, 0).distinct_on(model.variables()).presolved(None);
    assert_eq!(presolved.domain(presolved.variables().next().unwrap()).bounds(), Some((0, 9)));
    assert_agrees(&model, &(a - common), 0);
}

#[test]
fn one_of_several_values_is_within_their_bounds() {
    let mut model = Model::new();
    let (x, [a, b, c]) = (model.var(-1000..1000), model.array(10..=30));
    model.post(any_of([equal(x, a), equal(b + 5, x), equal(x + c, 35)]));
    let presolved = search(&model, 0).distinct_on([x]).presolved(None);
    assert_eq!(presolved.domain(presolved.variables().next().unwrap()).bounds(), Some((5, 35)));
}

#[test]
fn hulls_and_opposite_comparisons_keep_every_solution() {
    for seed in 0..rounds(150) {
        let (mut model, rng) = (Model::new(), &mut Random::seed_from_u64(seed));
        let (x, y) = (model.var(-8..=8), model.array::<3>(-1..=2));
        let mut view = |var: Var| var * *[1, 1, -1, -1, 3].choose(rng).unwrap();
        model.post(any_of(y.map(|y| equal(view(x) + view(y), seed as i64 % 5))));
        for _ in 0..4 {
            let sign = *[1, -1].choose(rng).unwrap();
            let (sum, total) = ((x + y[0]) * sign, rng.random_range(0..2) * sign);
            let test =
                [equal(&sum, total), less_or_equal(&sum, total)].choose(rng).unwrap().clone();
            let test = if rng.random() { !test } else { test };
            let when = y[rng.random_range(1..3)].is(rng.random_range(-1..=2));
            model.post(if rng.random_bool(0.8) { when.implies(test) } else { iff(when, test) });
        }
        assert_agrees(&model, &(x + y[1] - y[2]), seed);
    }
}

#[test]
fn probing_conditions_on_wide_variables_keeps_every_solution() {
    for seed in 0..rounds(150) {
        let (mut model, rng) = (Model::new(), &mut Random::seed_from_u64(seed));
        let (x, [a, b]) = (model.var(-3..=8), model.array(0..=2));
        for _ in 0..3 {
            let value = rng.random_range(-2..=4);
            let when = *[x.is(value), x.is_not(value), x.at_most(value)].choose(rng).unwrap();
            let tests = [equal(a, b), less(a, b), equal(x, a + b), a.is(1).into(), less(x, b)];
            let test = tests.choose(rng).unwrap().clone();
            model.post(if rng.random() { when.implies(test) } else { iff(when, test) });
        }
        assert_agrees(&model, &(x + a - b), seed);
    }
}
