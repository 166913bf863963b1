//! The modelling language: nesting, negation, mistakes, printing and saving.

mod by_name;
mod choices;
mod grids;
mod mistakes;
mod negation;
mod nesting;
mod saving;
mod spelling;

use csp_core::prelude::*;

/// Every assignment of a model's variables, in ascending order.
fn assignments(model: &Model) -> Vec<Vec<i64>> {
    model.variables().fold(vec![vec![]], |prefixes, var| {
        let longer = |prefix: Vec<i64>| {
            model.domain(var).values().map(move |value| [&prefix[..], &[value]].concat())
        };
        prefixes.into_iter().flat_map(longer).collect()
    })
}

/// Those that the model's plain checks accept.
fn accepted(model: &Model) -> Vec<Vec<i64>> {
    let is_solution =
        |values: &Vec<i64>| model.violations(&values.iter().copied().collect()).count() == 0;
    assignments(model).into_iter().filter(is_solution).collect()
}

/// Holds the search of a model, in each of its ways, to a list of its solutions.
#[track_caller]
fn assert_solutions(model: &Model, expected: &[Vec<i64>]) {
    let ways = [
        (Learning::Never, Presolve::Never),
        (Learning::Always, Presolve::Never),
        (Learning::Auto, Presolve::Always),
    ];
    for (learning, presolve) in ways {
        let solutions = model.search().learning(learning).presolve(presolve).solutions();
        let mut found: Vec<_> = solutions.map(|it| it.unwrap().values(model.variables())).collect();
        found.sort();
        assert!(
            found == expected,
            "{found:?} are not {expected:?} in\n{model}\n{}",
            model.flattened()
        );
    }
}

fn reloaded(model: &Model) -> Model {
    let saved = serde_json::to_string(model).unwrap();
    serde_json::from_str(&saved).unwrap_or_else(|error| panic!("{error} in {saved}"))
}
