//! A constraint solver. State variables and the rules between them, and ask for a solution, for
//! all of them, or for the best.
//!
//! ```
//! use csp_core::prelude::*;
//!
//! let n = 8;
//! let mut model = Model::new();
//! let queens = model.vars(n, 0..n);
//! model.post(all_different(&queens));
//! model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q + i)));
//! model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q - i)));
//!
//! for solution in model.solutions().take(3) {
//!     println!("{:?}", solution.values(&queens));
//! }
//! assert_eq!(model.count(), 92);
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | state a problem | [`Model`], then [`all_different`], [`equal`], [`table`], [`element`], [`predicate`] |
//! | steer, limit or watch the search | [`Search`] |
//! | learn why there is no solution | [`Model::minimal_conflict`], [`Search::assume`] |
//! | weigh wishes, and search a large model for a cheap solution | [`Model::prefer`], [`LocalSearch`] |
//! | assign thousands of people or things at the least cost | [`flow::Network`] |
//! | look at a problem's structure | [`ConstraintGraph`] |
//! | add a constraint of your own | [`Constraint`], [`Propagator`], [`Explanation`], [`Audit`] |

// Each layer uses only those before it.
mod note;
mod tuning;

mod sorting;

mod terms;

mod state;

mod propagation;

mod lowering;

mod language;

mod constraints;

mod model;

mod graph;
mod presolve;
mod relaxation;

mod local;
mod search;

pub mod flow;

mod audit;

pub use audit::{Audit, Case, Discrepancy};
pub use constraints::*;
pub use graph::{Clique, ConstraintGraph, GraphTooLarge};
pub use language::*;
pub use lowering::*;
pub use model::*;
pub use note::{Note, Place};
pub use petgraph;
pub use presolve::Probe;
pub use propagation::{Attachment, Context, Explanation, On, Priority, Propagator};
pub use search::*;
pub use sorting::LeanSort;
pub use state::{Conflict, Domains, Reversible};
pub use terms::{Bool, Domain, Integer, Lit, MAX_VALUE, Var, View};

/// What a model needs, for `use csp_core::prelude::*`.
pub mod prelude {
    pub use crate::{
        Automaton, Bool, Choice, Condition, Consistency, Count, Expr, Learning, Lit, Model,
        Optimum, Presolve, Restarts, Sense, Solution, Stop, Strength, Uniqueness, ValueOrder, Var,
        VarOrder, View,
    };
    pub use crate::{
        abs, absolute, all_different, all_of, any_of, at_most_one, bin_packing, binary, circuit,
        clause, conditions, connected, count, count_of, cumulative, diffn, disjunctive,
        distinct_sum, divide, dot, element, equal, exactly_one, forbidden, global_cardinality,
        greater, greater_or_equal, if_then_else, iff, implies, inverse, less, less_or_equal,
        lex_less, lex_less_or_equal, max, maximum, min, minimum, modulo, not, not_equal, parity,
        power, predicate, product, regular, reify, routes, same_values, select, select_2d,
        subcircuit, sum, table, terms, times, value_set,
    };
}
