//! The built-in constraints. Each has its data, a plain check, the propagators that it lowers
//! itself to, and a refutation, by which it is negated.

mod all_different;
mod arithmetic;
mod backoff;
mod circuit;
mod closure;
mod condition;
mod connected;
pub(crate) mod costs;
mod counting;
mod element;
mod formula;
mod implied;
mod inverse;
mod lex;
mod linear;
mod masks;
mod optional;
mod parity;
mod places;
mod predicate;
mod regular;
mod scheduling;
mod table;
mod theta_tree;

pub(crate) use implied::add_implied;
pub(crate) use linear::{bounds_of_sum, exclusive_literals};
pub(crate) use places::repeats_a_variable;

use crate::language::{Read, read_as};

/// Exports each constraint's functions, and lists them by name for models that are loaded.
macro_rules! register {
    ($($module:ident::$Builtin:ident: $($name:ident),+;)*) => {
        $(pub use $module::{$($name),+};)*
        pub(crate) const BUILTINS: &[(&str, Read)] =
            &[$($((stringify!($name), read_as::<$module::$Builtin>),)+)* costs::BIN_RULE];
    };
}

register! {
    all_different::AllDifferent: all_different;
    arithmetic::Absolute: absolute;
    arithmetic::Divide: divide;
    arithmetic::Extremum: maximum, minimum;
    arithmetic::Modulo: modulo;
    arithmetic::Power: power;
    arithmetic::Times: times;
    circuit::Circuit: circuit, subcircuit;
    circuit::Routes: routes;
    connected::Connected: connected;
    costs::PairCosts: pair_costs;
    costs::ValueCosts: value_costs;
    costs::WindowLimit: window_limit;
    counting::BinPacking: bin_packing;
    counting::GlobalCardinality: global_cardinality;
    counting::Occurrences: count;
    element::Element: element;
    inverse::Inverse: inverse;
    lex::Lex: lex_less, lex_less_or_equal;
    masks::DistinctSum: distinct_sum;
    masks::SameValues: same_values;
    masks::ValueSet: value_set;
    parity::Parity: parity;
    regular::Regular: regular;
    scheduling::Cumulative: cumulative;
    scheduling::Diffn: diffn;
    scheduling::Disjunctive: disjunctive;
    table::Table: table, forbidden;
}

pub use all_different::Consistency;
pub use connected::Edge;
pub use costs::{Item, PairTable, Part};
pub use counting::Total;
pub use formula::Formula;
pub use masks::binary;
pub use predicate::predicate;
pub use regular::Automaton;
