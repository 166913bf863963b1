//! The constraints that local search prices fastest. Each may be posted, so that it must hold, or
//! preferred, so that its violation is a cost.

mod bins;
mod every_pair;
mod pairs;
mod values;
mod windows;

pub use bins::{BinRule, Bins, Item, Packed, Part};
pub(super) use bins::{Demand, Layout};
pub(super) use every_pair::{Distinct, EveryPair};
pub use pairs::{PairCosts, PairTable, pair_costs};
pub use values::{ValueCosts, value_costs};
pub use windows::{WindowLimit, window_limit};

use crate::Var;

/// Variables without repeats, so that a constraint can refer to each by its place.
struct Scope(Vec<Var>);

impl Scope {
    fn new(vars: impl IntoIterator<Item = Var>) -> Self {
        let mut vars: Vec<_> = vars.into_iter().collect();
        vars.sort_unstable();
        vars.dedup();
        vars.shrink_to_fit();
        Self(vars)
    }

    fn place(&self, var: Var) -> u32 {
        self.0.partition_point(|&other| other < var) as u32
    }
}

/// The entry for a value, which may be any integer.
fn entry<T>(list: &[T], value: i64) -> Option<&T> {
    list.get(usize::try_from(value).ok()?)
}
