//! Random models over all the built-ins. Few variables and many constants make for the chains and
//! cycles of definitions that the translation has to get right.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::ControlFlow;
use std::time::Duration;

use csp_flatzinc::{Options, Solver, Status};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::builtins::{CONNECTIVES, GLOBALS, OTHERS, RELATIONS};
use crate::{all, solve};

const INTEGERS: usize = 4;
const VARIABLES: usize = 8;

#[derive(Clone, Copy)]
enum Atom {
    Number(i64),
    Truth(bool),
    Variable(usize),
}

type Check = Box<dyn Fn(&[i64]) -> bool>;

struct Draft {
    rng: Xoshiro256PlusPlus,
    numbers: &'static [i64],
    text: String,
    domains: Vec<Vec<i64>>,
    printed: Vec<usize>,
    checks: Vec<Check>,
}

impl Atom {
    fn value(self, values: &[i64]) -> i64 {
        match self {
            Self::Number(number) => number,
            Self::Truth(truth) => truth.into(),
            Self::Variable(variable) => values[variable],
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Truth(truth) => truth.to_string(),
            Self::Variable(variable) => format!("v{variable}"),
        }
    }
}

impl Draft {
    /// Declares the variables. Unless the draft `is_finite`, ranges may be wide or missing.
    fn new(seed: u64, numbers: &'static [i64], is_finite: bool) -> Self {
        let (rng, text) = (Xoshiro256PlusPlus::seed_from_u64(seed), String::new());
        let mut draft =
            Self { rng, numbers, text, domains: vec![], printed: vec![], checks: vec![] };
        for variable in 0..VARIABLES {
            let some: BTreeSet<_> =
                (0..draft.rng.random_range(2..=6)).map(|_| draft.number()).collect();
            let (min, max) = (some.first().unwrap(), some.last().unwrap());
            let (kind, domain) = match draft.rng.random_range(0..5) {
                _ if variable >= INTEGERS => ("bool".to_owned(), vec![0, 1]),
                0 => ("0..1".to_owned(), vec![0, 1]),
                1 | 2 if !is_finite => ("int".to_owned(), vec![]),
                3 if !is_finite => (format!("{min}..{max}"), vec![]),
                _ => (format!("{some:?}"), some.into_iter().collect()),
            };
            let is_printed = draft.rng.random_ratio(1, 2);
            let annotation = if is_printed { " :: output_var" } else { "" };
            writeln!(draft.text, "var {kind}: v{variable}{annotation};").unwrap();
            draft.domains.push(domain);
            draft.printed.extend(is_printed.then_some(variable));
        }
        draft
    }

    fn number(&mut self) -> i64 {
        *self.numbers.choose(&mut self.rng).unwrap()
    }

    fn atom(&mut self, kind: char) -> Atom {
        match kind {
            'i' if self.rng.random_ratio(3, 4) => {
                Atom::Variable(self.rng.random_range(0..INTEGERS))
            }
            'b' if self.rng.random_ratio(9, 10) => {
                Atom::Variable(self.rng.random_range(INTEGERS..VARIABLES))
            }
            'b' | 't' => Atom::Truth(self.rng.random()),
            _ => Atom::Number(self.number()),
        }
    }

    fn call(&mut self, name: &str, signature: &str) -> Vec<Vec<Atom>> {
        let (mut arguments, mut texts, mut length) = (Vec::new(), Vec::new(), 0);
        for letter in signature.chars() {
            if letter.is_uppercase() {
                length = *[0, 1, 1, 2, 2, 2, 3, 3, 4].choose(&mut self.rng).unwrap();
            }
            let kind =
                "=~*".find(letter).map_or(letter.to_ascii_lowercase(), |at| ['i', 'b', 'k'][at]);
            let count = if letter.is_lowercase() { 1 } else { length };
            let atoms: Vec<_> = (0..count).map(|_| self.atom(kind)).collect();
            let list = atoms.iter().map(Atom::text).collect::<Vec<_>>().join(", ");
            texts.push(match letter {
                'S' => format!("{{{list}}}"),
                'a'..='z' => list,
                _ => format!("[{list}]"),
            });
            arguments.push(atoms);
        }
        let annotation = ["", "", " :: domain", " :: bounds"].choose(&mut self.rng).unwrap();
        writeln!(self.text, "constraint {name}({}){annotation};", texts.join(", ")).unwrap();
        arguments
    }

    fn constrain(&mut self) {
        let families =
            [(RELATIONS, "_reif"), (RELATIONS, "_reif"), (CONNECTIVES, ""), (OTHERS, "")];
        let family = self.rng.random_range(0..families.len());
        let (builtins, reified) = families[family];
        let &(name, signature, holds) = builtins.choose(&mut self.rng).unwrap();
        let (suffix, control, agrees): (_, _, fn(bool, bool) -> bool) =
            match self.rng.random_range(0..5) {
                mode if family == 3 || (mode == 0 && family < 2) => ("", "", |_, holds| holds),
                0..=2 => (reified, "b", |control, holds| control == holds),
                _ => ("_imp", "b", |control, holds| control <= holds),
            };
        let arguments = self.call(&format!("{name}{suffix}"), &format!("{signature}{control}"));
        self.checks.push(Box::new(move |values| {
            let value = |atoms: &Vec<Atom>| atoms.iter().map(|atom| atom.value(values)).collect();
            let values: Vec<Vec<_>> = arguments.iter().map(value).collect();
            agrees(values.last().unwrap() == &[1], holds(&values))
        }));
    }

    fn brute_force(&self) -> Vec<Vec<i64>> {
        let mut all = self.domains.iter().fold(vec![vec![]], |starts: Vec<Vec<_>>, domain| {
            starts
                .iter()
                .flat_map(|start| domain.iter().map(|&value| [&start[..], &[value]].concat()))
                .collect()
        });
        all.retain(|values| self.checks.iter().all(|check| check(values)));
        all
    }

    fn print(&self, values: &[i64]) -> String {
        let line = |&variable: &usize| match variable < INTEGERS {
            true => format!("v{variable} = {};\n", values[variable]),
            false => format!("v{variable} = {};\n", values[variable] == 1),
        };
        self.printed.iter().map(line).collect()
    }
}

fn small_draft(seed: u64) -> Draft {
    let mut draft = Draft::new(seed, &[-3, -2, -1, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4], true);
    (0..1 + seed % 5).for_each(|_| draft.constrain());
    draft
}

#[test]
fn each_distinct_output_is_printed_once() {
    let mut satisfiable = 0;
    for seed in 0..crate::rounds(3000) {
        let draft = small_draft(seed);
        let expected: BTreeSet<_> = draft.brute_force().iter().map(|it| draft.print(it)).collect();
        let source = format!("{}solve satisfy;", draft.text);
        let (mut found, outcome) = solve(&source, all());
        found.sort();
        let status = if expected.is_empty() { Status::Unsatisfiable } else { Status::Complete };
        assert_eq!((&found, outcome.status), (&Vec::from_iter(expected), status), "\n{source}");
        satisfiable += u64::from(!found.is_empty());
    }
    assert!(satisfiable > crate::rounds(1400), "the models have become too tight to test much");
}

#[test]
fn the_last_solution_is_optimal() {
    for seed in 0..crate::rounds(2000) {
        let mut draft = small_draft(seed);
        let weights: Vec<_> = (0..3).map(|_| draft.number()).collect();
        let (sign, goal) = [(1, "minimize"), (-1, "maximize")][seed as usize / 5 % 2];
        let (low, scale) = (draft.number() * 9, [-1, 1, 2][seed as usize % 3]);
        let source = format!(
            "{}var {low}..99: cost;\nconstraint int_lin_eq([{scale}, {}, {}, {}], [cost, v0, v1, v2], 1);\n\
             solve :: int_search([v2, v1], smallest, indomain_max, complete) {goal} cost;",
            draft.text, weights[0], weights[1], weights[2],
        );
        let cost = |values: &Vec<i64>| {
            let rest =
                1 - weights.iter().zip(values).map(|(weight, value)| weight * value).sum::<i64>();
            Some(rest / scale).filter(|cost| cost * scale == rest && *cost >= low)
        };
        let solutions = draft.brute_force();
        let best = solutions.iter().filter_map(cost).min_by_key(|cost| sign * cost);

        let mut options = Options::default();
        options.free_search = seed % 7 < 3;
        let mut last = None;
        let outcome = Solver::new(&source, options).unwrap().solve(|answer| {
            last = answer.objective();
            let is_it = |values: &Vec<i64>| {
                cost(values) == last && draft.print(values) == answer.to_string()
            };
            assert!(solutions.iter().any(is_it), "\n{source}");
            ControlFlow::Continue(())
        });
        assert_eq!((last, outcome.bound), (best, best), "\n{source}");
    }
}

#[test]
fn no_number_is_too_large_to_answer_or_refuse() {
    const MOST: i64 = csp_core::MAX_VALUE;
    const NUMBERS: &[i64] = &[
        -MOST,
        -MOST / 2,
        -(1 << 40),
        -(1 << 31),
        -2,
        -1,
        0,
        0,
        1,
        1,
        2,
        3,
        1 << 20,
        1 << 32,
        MOST - 1,
        MOST,
    ];
    let mut loaded = 0;
    for seed in 0..crate::rounds(4000) {
        let mut draft = Draft::new(seed, NUMBERS, false);
        (0..seed % 4).for_each(|_| draft.constrain());
        if let Some((name, signature)) = GLOBALS.get(seed as usize / 4 % (2 * GLOBALS.len())) {
            draft.call(name, signature);
        }
        let goal = ["satisfy", "minimize v0", "maximize v1"][seed as usize % 3];
        let source = format!("{}solve {goal};", draft.text);
        let mut options = Options::default();
        options.time_limit = Some(Duration::from_millis(5));
        let run =
            || Solver::new(&source, options).map(|solver| solver.solve(|_| ControlFlow::Break(())));
        let result = std::panic::catch_unwind(run).unwrap_or_else(|_| panic!("\n{source}"));
        loaded += u64::from(result.is_ok());
    }
    assert!(loaded > crate::rounds(2500), "only {loaded} models got as far as the search");
}
