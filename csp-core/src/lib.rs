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
//! | look at a problem's structure | [`ConstraintGraph`] |
//! | add a constraint of your own | [`Constraint`], [`Propagator`], [`Audit`] |

// Each layer uses only those before it.
mod terms;

mod state;

mod propagation;

mod constraints;

mod model;

mod graph;
mod search;

mod audit;

pub use audit::{Audit, Case, Discrepancy};
pub use constraints::*;
pub use graph::{Clique, ConstraintGraph, GraphTooLarge};
pub use model::{Choice, Evaluate, Model, Probe, Solution};
pub use petgraph;
pub use propagation::{Attachment, Context, Explanation, On, Priority, Propagator};
pub use search::*;
pub use state::{Conflict, Domains, Reversible};
pub use terms::{Bool, Domain, Expr, Lit, MAX_VALUE, Var, View};

/// What a model needs, for `use csp_core::prelude::*`.
pub mod prelude {
    pub use crate::{absolute, divide, maximum, minimum, modulo, parity, power, times};

    pub use crate::{
        Automaton, bin_packing, circuit, connected, count, cumulative, diffn, disjunctive,
        forbidden, global_cardinality, inverse, lex_less, lex_less_or_equal, regular, subcircuit,
    };
    pub use crate::{
        Bool, Choice, Consistency, Count, Expr, Learning, Lit, Model, Optimum, Restarts, Solution,
        Stop, Strength, Uniqueness, ValueOrder, Var, VarOrder, View, all_different, clause,
        element, equal, greater, greater_or_equal, iff, implies, less, less_or_equal, not,
        not_equal, predicate, reify, table,
    };
}
