//! Whatever the options, a search agrees with brute force. The oracle here is closures of our
//! own, so it tests the constraints' plain checks too.

use std::collections::BTreeSet;

use csp_core::Search;
use csp_core::prelude::*;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const VARS: usize = 5;
type Values = [i64; VARS];

struct Instance {
    model: Model,
    vars: [Var; VARS],
    solutions: Vec<Values>,
}

fn instance(rng: &mut Random) -> Instance {
    let mut model = Model::new();
    let domains: [BTreeSet<i64>; VARS] =
        std::array::from_fn(|_| (0..5).map(|_| rng.random_range(-2..4)).collect());
    let vars = domains.each_ref().map(|domain| model.var(Vec::from_iter(domain.iter().copied())));
    let mut solutions = vec![[0; VARS]];
    for (i, domain) in domains.iter().enumerate() {
        let with = |mut values: Values, value| {
            values[i] = value;
            values
        };
        solutions = solutions
            .iter()
            .flat_map(|&values| domain.iter().map(move |&v| with(values, v)))
            .collect();
    }
    for _ in 0..rng.random_range(0..5) {
        let [a, b, c, d] = std::array::from_fn(|_| rng.random_range(0..VARS));
        let (x, k) = (vars, rng.random_range(-2..=2));
        let (_, rule): (_, &dyn Fn(&Values) -> bool) = match rng.random_range(0..9) {
            0 => (model.post(equal(x[a] + 2 * x[b], x[c] + k)), &|v| v[a] + 2 * v[b] == v[c] + k),
            1 => (model.post(not_equal(x[a], k - x[b])), &|v| v[a] != k - v[b]),
            2 => (model.post(less(x[a] * k, x[b] - x[c])), &|v| v[a] * k < v[b] - v[c]),
            3 => (model.post(greater_or_equal(2 * x[a], 4 * x[b] + k)), &|v| {
                2 * v[a] >= 4 * v[b] + k
            }),
            4 => (model.post(greater(x[a] + x[b], k)), &|v| v[a] + v[b] > k),
            5 => (model.post(all_different([x[a] + k, x[b].into(), -x[c]])), &|v| {
                BTreeSet::from([v[a] + k, v[b], -v[c]]).len() == 3
            }),
            6 => (model.post(element([x[a], x[b]], x[c], x[d])), &|v| {
                (v[c] == 0 && v[a] == v[d]) || (v[c] == 1 && v[b] == v[d])
            }),
            7 => (model.post(table([x[a], x[b]], [[0, 1], [k, k], [3, 2], [1, -1]])), &|v| {
                [(0, 1), (k, k), (3, 2), (1, -1)].contains(&(v[a], v[b]))
            }),
            _ => (model.post(predicate([x[a], x[b]], |v| v[0] * v[1] != 2)), &|v| v[a] * v[b] != 2),
        };
        solutions.retain(rule);
    }
    Instance { model, vars, solutions }
}

fn any_search<'a>(instance: &'a Instance, rng: &mut Random) -> Search<'a> {
    use {Restarts::*, Strength::*, ValueOrder as Value, VarOrder::*};
    let values = [Value::Auto, Value::Min, Value::Max, Value::Middle, Value::Split, Value::Random];
    let search = (instance.model.search())
        .strength(*[Full, Full, ForwardChecking, CheckOnly].choose(rng).unwrap())
        .var_order(
            *[FailFirst, SmallestDomain, Degree, Input, VarOrder::Random].choose(rng).unwrap(),
        )
        .value_order(*values.choose(rng).unwrap())
        .restarts(*[Never, Luby(1), Geometric(1)].choose(rng).unwrap())
        .learning(*[Learning::Auto, Learning::Always, Learning::Never].choose(rng).unwrap())
        .seed(rng.random_range(0..3));
    let [a, b] = [(); 2].map(|()| *instance.vars.choose(rng).unwrap());
    match rng.random_range(0..3) {
        0 => search.hint([a.is(rng.random_range(-3..5)), b.at_least(1)]),
        1 => search.branch_with(move |domains| Some(a.is_not(domains.max(a)))),
        _ => search,
    }
}

fn for_each_instance(usual: u64, test: impl Fn(&Instance, &mut Random)) {
    for seed in 0..crate::rounds(usual) {
        let mut rng = Random::seed_from_u64(seed);
        test(&instance(&mut rng), &mut rng);
    }
}

#[test]
fn every_solution_is_found_once() {
    for_each_instance(1000, |instance, rng| {
        let solutions = any_search(instance, rng).solutions();
        let mut found: Vec<_> =
            solutions.map(|solution| solution.unwrap().values(instance.vars)).collect();
        found.sort();
        assert_eq!(found, instance.solutions);
    });
}

#[test]
fn uniqueness_and_limited_counts_are_right() {
    for_each_instance(2000, |instance, rng| {
        let total = instance.solutions.len() as u64;
        match any_search(instance, rng).uniqueness() {
            Uniqueness::None => assert_eq!(total, 0),
            Uniqueness::One(only) => assert_eq!([only.values(instance.vars)], *instance.solutions),
            Uniqueness::Several(a, b) => assert!(total > 1 && a != b),
            stopped => panic!("{stopped:?}"),
        }
        let expected = if total < 7 { Count::Exactly(total) } else { Count::AtLeast(7) };
        assert_eq!(any_search(instance, rng).count_up_to(7), expected);
    });
}

#[test]
fn a_count_over_chosen_variables_ignores_the_others() {
    for_each_instance(2000, |instance, rng| {
        let chosen: Vec<_> = (0..VARS).filter(|_| rng.random()).collect();
        let distinct: BTreeSet<Vec<_>> = instance
            .solutions
            .iter()
            .map(|values| chosen.iter().map(|&i| values[i]).collect())
            .collect();
        let count =
            any_search(instance, rng).distinct_on(chosen.iter().map(|&i| instance.vars[i])).count();
        assert_eq!(count, Count::Exactly(distinct.len() as u64));
    });
}

#[test]
fn optima_are_right() {
    for_each_instance(2000, |instance, rng| {
        let weights: Values =
            std::array::from_fn(|_| rng.random_range(-9..=9) * rng.random_range(0..3));
        let objective = instance.vars.iter().zip(weights).map(|(&x, w)| x * w).sum::<Expr>() + 5;
        let costs = instance
            .solutions
            .iter()
            .map(|v| v.iter().zip(weights).map(|(x, w)| x * w).sum::<i64>() + 5);
        let value = |optimum| match optimum {
            Optimum::Proved(solution) => Some(solution.value(&objective)),
            Optimum::Infeasible => None,
            stopped => panic!("{stopped:?}"),
        };
        assert_eq!(value(any_search(instance, rng).minimize(&objective)), costs.clone().min());
        assert_eq!(value(any_search(instance, rng).maximize(&objective)), costs.max());
    });
}

#[test]
fn a_search_that_keeps_stopping_and_resuming_loses_nothing() {
    for_each_instance(400, |instance, rng| {
        let mut solutions =
            any_search(instance, rng).work_limit(rng.random_range(1..6)).solutions();
        let mut found = Vec::new();
        while let Some(next) = solutions.next() {
            match next {
                Ok(solution) => found.push(solution.values(instance.vars)),
                Err(_) => solutions.resume(),
            }
        }
        found.sort();
        assert_eq!(found, instance.solutions);
    });
}
