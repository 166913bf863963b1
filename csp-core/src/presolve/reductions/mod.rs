//! The reductions. Each rewrites the working model, and keeps a solution, and a best one, for every
//! value that the observed variables can take together.
//!
//! To add one, write its file and list it here. To take a variable out, replace it, or push a
//! [`Definition`](super::working::Definition) for postsolve.

mod cliques;
mod disjunctive;
mod dual;
mod elimination;
mod equivalences;
mod exclusions;
mod opposites;
mod substitution;
mod symmetry;
mod unary_clauses;

use super::working::{Body, Row, WorkingModel};

type Reduction = fn(&mut WorkingModel);

/// Runs them in order. Probing is handed in, for it needs the encoder. It goes after symmetry
/// breaking, which it could hinder by treating like values differently.
pub(super) fn reduce(model: &mut WorkingModel, probe: Reduction) {
    let reductions = [
        substitution::substitute,
        equivalences::merge_literals,
        dual::replace_conditions,
        unary_clauses::absorb,
        disjunctive::detect,
        symmetry::order_values,
        opposites::link,
        probe,
        substitution::substitute,
        elimination::eliminate_variables,
        cliques::merge_exclusions,
    ];
    for reduction in reductions {
        reduction(model);
        if model.variables.is_infeasible {
            model.rows = vec![Row::always(Body::Clause([].into()))];
            return;
        }
    }
}
