//! Constraints that follow from the rules and houses together, and that no one of them sees.
//!
//! These are the deductions of people who solve killers and jigsaws. That a solver gains most of
//! its speed by adding them before it searches is the lesson of Interactive Sudoku Solver
//! (sigh/Interactive-Sudoku-Solver).

mod areas;
mod leftovers;
mod merges;
mod remainders;
mod repeats;

use csp_core::LeanSort;

use super::Facts;
use crate::puzzle::{Fact, Rule, Sum};
use crate::{Cell, House};

pub(super) struct Implied {
    /// The fewest cells first.
    pub sums: Vec<HiddenSum>,
    pub leftovers: Vec<Leftovers>,
}

/// A sum that is not stated.
#[derive(Clone)]
pub(crate) struct HiddenSum {
    pub sum: Sum,
    /// The equations that add up to it, each with a sign.
    pub sources: Vec<(Source, i64)>,
}

/// A house's total or a stated sum, by its place among those.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    House(usize),
    Stated(usize),
}

impl Source {
    /// A stated sum, with its rule.
    pub(crate) fn stated(self, facts: &Facts) -> Option<(&dyn Rule, &Sum)> {
        let Self::Stated(place) = self else { return None };
        let all =
            facts.rules.iter().flat_map(|(rule, facts)| facts.iter().map(move |it| (rule, it)));
        all.filter_map(
            |(rule, fact)| if let Fact::Sum(sum) = fact { Some((&**rule, sum)) } else { None },
        )
        .nth(place)
    }
}

/// Two sets of cells with the same digits: what is left of each of two sets of houses, once the
/// cells that they share are taken away.
#[derive(Clone)]
pub(crate) struct Leftovers {
    pub sides: [Vec<Cell>; 2],
    pub houses: [Vec<House>; 2],
}

impl Implied {
    pub(super) fn new(facts: &Facts) -> Self {
        let mut sums = remainders::find(facts);
        sums.extend(merges::find(facts));
        sums.extend(repeats::find(facts));
        sums.sort_lean_by(|a, b| {
            let size = |it: &HiddenSum| it.sum.terms.len();
            (size(a), &a.sum, a.sources.len()).cmp(&(size(b), &b.sum, b.sources.len()))
        });
        sums.dedup_by(|a, b| a.sum == b.sum);
        let stated: std::collections::BTreeSet<_> = facts.sums().collect();
        sums.retain(|hidden| !stated.contains(&hidden.sum));
        Self { sums, leftovers: leftovers::find(facts) }
    }
}
