//! Constraints: each is data, a plain check, and the propagators that it lowers itself to.

mod all_different;
mod arithmetic;
mod backoff;
mod builder;
mod checking;
mod circuit;
mod clause;
mod connected;
mod counting;
mod element;
mod forbidden;
mod iff;
mod inverse;
mod lex;
mod linear;
mod literal;
mod logic;
mod masks;
mod parity;
mod places;
mod predicate;
mod regular;
mod scheduling;
mod table;
mod theta_tree;
mod tuples;

pub use all_different::{AllDifferent, Consistency, all_different};
pub use arithmetic::*;
pub use builder::Builder;
pub(crate) use builder::Lowering;
pub use checking::Strength;
pub use circuit::{Circuit, circuit, subcircuit};
pub use clause::{Clause, clause};
pub use connected::{Connected, Edge, connected};
pub use counting::{
    BinPacking, GlobalCardinality, Occurrences, bin_packing, count, global_cardinality,
};
pub use element::{Element, element};
pub use forbidden::{Forbidden, forbidden};
pub use iff::{Iff, iff};
pub use inverse::{Inverse, inverse};
pub use lex::{Lex, lex_less, lex_less_or_equal};
pub(crate) use linear::bounds_of_sum;
pub use linear::{Linear, equal, greater, greater_or_equal, less, less_or_equal, not_equal};
pub use logic::{Implies, Not, Reify, implies, not, reify};
pub use masks::*;
pub use parity::{Parity, parity};
pub use predicate::{Predicate, predicate};
pub use regular::{Automaton, Regular, regular};
pub use scheduling::{Cumulative, Diffn, Disjunctive, cumulative, diffn, disjunctive};
pub use table::{Table, table};

use std::any::Any;

use crate::terms::View;

/// A rule about some variables.
///
/// [`scope`](Self::scope) and [`holds`](Self::holds) define it, and are enough to solve with.
/// [`lower`](Self::lower) makes it fast.
pub trait Constraint: Any + Send + Sync {
    /// The views that the rule is about. A variable may occur more than once.
    fn scope(&self) -> Vec<View>;

    /// Whether the rule holds when the scope has these values, in order. Keep it plain: it is the
    /// oracle that propagators and solutions are tested against.
    fn holds(&self, values: &[i64]) -> bool;

    /// Adds the propagators, and any variables, that enforce the rule during one search.
    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.add_check();
    }

    /// A constraint that holds exactly when this one does not, if there is one that propagates
    /// well. [`not`] and [`reify`] use it.
    fn negation(&self) -> Option<Box<dyn Constraint>> {
        None
    }

    /// If the rule is one symmetric relation on every pair of its scope, that relation. The weaker
    /// [`Strength`]s use it to notice a clash before the whole scope is assigned.
    fn on_every_pair(&self) -> Option<fn(i64, i64) -> bool> {
        None
    }

    /// How far these values are from satisfying the rule: 0 exactly when it holds. A
    /// [preference](crate::Model::prefer) costs this much, and local search follows it downhill.
    /// By default it is 1, or the number of pairs that fail [`on_every_pair`](Self::on_every_pair).
    fn violation(&self, values: &[i64]) -> u64 {
        crate::local::plain_violation(self, values)
    }

    /// How local search prices a move. By default it asks for the violation afresh.
    fn local_form(&self) -> crate::LocalForm<'_> {
        crate::LocalForm::default()
    }
}

/// For a model whose constraints are chosen at run time.
impl Constraint for Box<dyn Constraint> {
    fn scope(&self) -> Vec<View> {
        (**self).scope()
    }

    fn holds(&self, values: &[i64]) -> bool {
        (**self).holds(values)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        (**self).lower(builder);
    }

    fn negation(&self) -> Option<Box<dyn Constraint>> {
        (**self).negation()
    }

    fn on_every_pair(&self) -> Option<fn(i64, i64) -> bool> {
        (**self).on_every_pair()
    }

    fn violation(&self, values: &[i64]) -> u64 {
        (**self).violation(values)
    }

    fn local_form(&self) -> crate::LocalForm<'_> {
        (**self).local_form()
    }
}

/// A posted constraint, as [`Model::post`](crate::Model::post) returns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub(crate) u32);

impl ConstraintId {
    /// The constraint's place among those posted to its model, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The largest domain that a propagator goes through value by value. A larger one is narrowed by
/// its bounds alone, until it has shrunk.
const ENUMERABLE: u64 = 4096;

fn views(terms: impl IntoIterator<Item: Into<View>>) -> Vec<View> {
    terms.into_iter().map(Into::into).collect()
}

pub(crate) fn repeats_a_variable(views: &[View]) -> bool {
    let vars = views.iter().filter_map(|view| view.var());
    vars.clone().enumerate().any(|(at, var)| vars.clone().take(at).any(|other| other == var))
}
