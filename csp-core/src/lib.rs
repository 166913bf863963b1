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
//! | look at a problem's structure | [`ConstraintGraph`] |
//! | add a constraint of your own | [`Constraint`], [`Propagator`], [`Explanation`], [`Audit`] |

// Each layer uses only those before it.
mod terms;

mod state;

mod propagation;

mod constraints;

mod model;

mod graph;
mod search;

mod local;

mod audit;

pub use audit::{Audit, Case, Discrepancy};
pub use constraints::*;
pub use graph::{Clique, ConstraintGraph, GraphTooLarge};
pub use local::*;
pub use model::{Choice, Evaluate, Model, Probe, Solution};
pub use petgraph;
pub use propagation::{Attachment, Context, Explanation, On, Priority, Propagator};
pub use search::*;
pub use state::{Conflict, Domains, Reversible};
pub use terms::{Bool, Domain, Expr, Lit, MAX_VALUE, Var, View};

/// What a model needs, for `use csp_core::prelude::*`.
pub mod prelude {
    pub use crate::{
        Automaton, Bool, Choice, Consistency, Count, Expr, Learning, Lit, Model, Optimum, Restarts,
        Solution, Stop, Strength, Uniqueness, ValueOrder, Var, VarOrder, View,
    };
    pub use crate::{
        absolute, all_different, bin_packing, binary, circuit, clause, connected, count,
        cumulative, diffn, disjunctive, distinct_sum, divide, element, equal, forbidden,
        global_cardinality, greater, greater_or_equal, iff, implies, inverse, less, less_or_equal,
        lex_less, lex_less_or_equal, maximum, minimum, modulo, not, not_equal, parity, power,
        predicate, regular, reify, same_values, subcircuit, table, times, value_set,
    };
}
