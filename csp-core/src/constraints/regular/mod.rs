//! A list of views spells a word that an automaton accepts (Pesant, "A regular language membership
//! constraint for finite sequences of variables", 2004).

mod automaton;
mod diagram;
mod paths;

pub use automaton::Automaton;

use super::{Builder, Constraint, views};
use crate::terms::{Lit, View};
use diagram::Diagram;
use paths::Paths;

/// See [`regular`].
#[derive(Clone, Debug)]
pub struct Regular {
    scope: Vec<View>,
    automaton: Automaton,
}

/// The automaton accepts the values of the views, read in order. Domain-consistent.
///
/// ```
/// # use csp_core::prelude::*;
/// // Never two night shifts in a row. The state is whether the last shift was one.
/// let rested = Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]);
/// let mut model = Model::new();
/// let nights = model.bools(7);
/// model.post(regular(&nights, rested));
/// assert_eq!(model.count(), 34);
/// ```
pub fn regular(scope: impl IntoIterator<Item: Into<View>>, automaton: Automaton) -> Regular {
    Regular { scope: views(scope), automaton }
}

impl Constraint for Regular {
    fn scope(&self) -> Vec<View> {
        self.scope.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.automaton.accepts(values)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        match Diagram::unroll(&self.automaton, &self.scope, builder.domains()) {
            Some(diagram) => {
                let paths = Paths::new(diagram, builder);
                builder.add(paths);
            }
            None => builder.clause([Lit::FALSE]),
        }
    }
}
