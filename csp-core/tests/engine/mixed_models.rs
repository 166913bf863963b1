//! Every kind of constraint in one model, so that a learned clause rests on the explanations of
//! several. Learning must agree with plain search, which the audits hold to brute force.

use csp_core::Constraint;
use csp_core::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const VARS: usize = 16;
const WORK: u64 = 60_000;

/// How many views a constraint takes, a bound on values that satisfy it now and then, and its maker.
type Kind = (usize, i64, fn(&[View]) -> Box<dyn Constraint>);

const KINDS: &[Kind] = &[
    (5, 5, |v| Box::new(equal(v[0] + 2 * v[1] + v[2], 3 * v[3] + v[4]))),
    (4, 5, |v| Box::new(less(3 * v[0] + v[1], 2 * v[2] + v[3]))),
    (6, 7, |v| Box::new(all_different(v))),
    (6, 7, |v| Box::new(all_different(v).consistency(Consistency::Bounds))),
    (6, 7, |v| Box::new(all_different(v).consistency(Consistency::Domain))),
    (3, 7, |v| Box::new(times(v[0] - 3, v[1] - 2, v[2] - 3))),
    (3, 7, |v| Box::new(divide(2 * v[0] - 5, v[1] - 3, v[2] - 3))),
    (3, 7, |v| Box::new(modulo(3 * v[0] - 7, v[1] - 2, v[2] - 3))),
    (3, 5, |v| Box::new(power(v[0] - 2, v[1] - 1, v[2] - 1))),
    (2, 7, |v| Box::new(absolute(v[0] - 3, v[1]))),
    (5, 7, |v| Box::new(maximum(&v[1..], v[0]))),
    (5, 7, |v| Box::new(minimum(&v[1..], v[0]))),
    (6, 4, |v| Box::new(element(&v[2..], v[0], v[1]))),
    (7, 4, |v| Box::new(count(&v[2..], v[0], v[1]))),
    (7, 4, |v| Box::new(global_cardinality(&v[2..], [(1, v[0]), (2, v[1])]))),
    (6, 3, |v| Box::new(inverse(&v[..3], &v[3..]))),
    (6, 4, |v| Box::new(lex_less(&v[..3], &v[3..]))),
    (5, 5, |v| Box::new(circuit(v))),
    (6, 6, |v| Box::new(subcircuit(v))),
    (6, 7, |v| Box::new(disjunctive(&v[..5], [1.into(), 2.into(), 1.into(), 1.into(), v[5]]))),
    (8, 5, |v| {
        let [durations, demands] =
            [v[5], v[6]].map(|it| [2.into(), 1.into(), it, 2.into(), 3.into()]);
        Box::new(cumulative(&v[..5], durations, demands, v[7]))
    }),
    (9, 5, |v| {
        Box::new(diffn(&v[..4], &v[4..8], [2.into(), 1.into(), 3.into(), v[8]], [2, 3, 1, 2]))
    }),
    (7, 3, |v| Box::new(bin_packing(&v[..4], [1, 2, 1, 3], [v[4] + 1, v[5] + 1, v[6] + 1]))),
    (5, 5, |v| Box::new(parity(v.iter().map(|view| view.at_most(2)), Lit::TRUE))),
    (6, 5, |v| {
        let edges = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (1, 4)];
        Box::new(connected(v.iter().map(|view| view.at_least(2)), edges))
    }),
    (6, 5, |v| {
        let moves = (0..15).map(|at| (at / 5, at as i64 % 5, (at * at + 1) % 4));
        Box::new(regular(v, Automaton::new(0, moves, [0, 1])))
    }),
    (3, 6, |v| Box::new(table(v, (0..70).map(|at| [at % 6, at * at % 7, at * 5 % 11 % 6])))),
    (3, 6, |v| Box::new(forbidden(v, (0..90).map(|at| [at % 6, at * at % 7, at % 11 % 6])))),
    (2, 7, |v| Box::new(binary(v[0], v[1], |a, b| (a * b + a).rem_euclid(3) != 1))),
    (4, 7, |v| Box::new(distinct_sum(v, 12))),
    (6, 5, |v| Box::new(same_values(&v[..3], &v[3..]))),
];

/// Each constraint sees the variables shifted so that one hidden assignment satisfies it.
fn planted_model(rng: &mut Random) -> (Model, Vec<View>) {
    let mut model = Model::new();
    let mut planted: Vec<(View, i64)> = Vec::new();
    for _ in 0..VARS {
        let outlier = *[3, 3, 3, 3, 70, -9000].choose(rng).unwrap();
        let var = model.var(Vec::from_iter((0..6).chain([outlier])));
        planted
            .push((if rng.random_ratio(1, 4) { 5 - var } else { var + 0 }, rng.random_range(0..6)));
    }
    for _ in 0..rng.random_range(6..14) {
        let &(arity, bound, make) = KINDS.choose(rng).unwrap();
        let values = loop {
            let values: Vec<View> = (0..arity).map(|_| rng.random_range(0..bound).into()).collect();
            let trial = make(&values);
            if trial.holds(&Solution::from_iter([]).values(trial.scope())) {
                break Solution::from_iter([]).values(values);
            }
        };
        planted.shuffle(rng);
        let shifted = planted.iter().zip(values).map(|(&(view, own), value)| view + (value - own));
        let constraint = make(&shifted.collect::<Vec<_>>());
        let &(view, own) = planted.choose(rng).unwrap();
        match rng.random_range(0..8) {
            0 => model.post(reify(view.at_most(own), constraint)),
            1 | 2 => model.post(implies(view.at_least(2), constraint)),
            _ => model.post(constraint),
        };
    }
    (model, planted.into_iter().map(|(view, _)| view).collect())
}

#[test]
fn learning_agrees_with_plain_search_on_counts_and_optima() {
    let rounds = crate::rounds(200);
    let (mut compared, mut learned) = (0, 0);
    for seed in 0..rounds {
        let rng = &mut Random::seed_from_u64(seed);
        let (model, x) = planted_model(rng);
        let cost: Expr = x.iter().map(|view| view * rng.random_range(-5..=5)).sum();
        let search = |learning| model.search().learning(learning).work_limit(WORK);
        let restarts =
            *[Restarts::Luby(1), Restarts::Luby(30), Restarts::Never].choose(rng).unwrap();
        let learner = search(Learning::Always).restarts(restarts).seed(seed % 3);
        let mut searches = [search(Learning::Never), learner].map(|it| it.distinct_on(&x[..3]));

        let answers = searches.each_mut().map(|search| match seed % 2 {
            0 => match search.count() {
                Count::Exactly(count) => Some(count as i64),
                _ => None,
            },
            _ => match search.minimize(&cost) {
                Optimum::Proved(best) => Some(best.value(&cost)),
                Optimum::Infeasible => panic!("seed {seed}: the planted solution is lost"),
                Optimum::Stopped(..) => None,
            },
        });
        if let [Some(plain), Some(learning)] = answers {
            assert_eq!(learning, plain, "seed {seed}");
            (compared, learned) = (compared + 1, learned + searches[1].stats().learned);
        }
    }
    assert!(compared > rounds * 3 / 4 && learned > 5 * rounds, "{compared} {learned}");
}
