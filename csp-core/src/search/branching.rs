//! Choosing the next literal to try: first a variable, then a value.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Options;
use super::ranking::{LAST, Ranking};
use crate::model::Model;
use crate::state::Domains;
use crate::terms::{Lit, Var, View};

/// Which open variable to branch on. Remaining ties go to the one that was made first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VarOrder {
    /// The fewest values for its share of past clashes, and then the highest degree: dom/wdeg
    /// (Boussemart, Hemery, Lecoutre and Sais, 2004).
    #[default]
    FailFirst,
    /// The fewest values.
    SmallestDomain,
    /// The highest degree: the most other views, added up over its constraints.
    Degree,
    /// The first that was made.
    Input,
    /// A random order, drawn again at each restart.
    Random,
}

/// What to try first for that variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least value, or the lower half of a domain of thousands. When optimising: its value in
    /// the best solution so far, and otherwise the end that the objective favours.
    #[default]
    Auto,
    /// The least value.
    Min,
    /// The greatest value.
    Max,
    /// A value nearest to the middle of the bounds.
    Middle,
    /// The lower half.
    Split,
    /// A random value.
    Random,
}

/// Variables are branched on tier by tier. Solutions that differ only in a later tier than the
/// first count as one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tier {
    Chosen,
    Other,
    /// Made by a constraint or the objective, and mostly fixed by propagation.
    Helper,
}

/// What the search knows about one variable.
#[derive(Clone, Copy)]
struct Record {
    tier: Tier,
    weight: f32,
    /// Breaks ties: the less, the sooner. Below [`TIES`].
    tie: u32,
    prefers_high: bool,
    hint: Option<Lit>,
}

const TIES: u32 = 1 << 30;
/// Beyond this many values, trying them one by one is hopeless.
const SPLIT_ABOVE: u64 = 4096;
/// A clash in a constraint larger than this says nothing about any one of its variables.
const LARGEST_BLAMED: usize = 1024;

pub(super) struct Branching {
    var_order: VarOrder,
    value_order: ValueOrder,
    records: Vec<Record>,
    pub(super) ranking: Ranking,
    rng: Xoshiro256PlusPlus,
}

impl Branching {
    pub(super) fn new(model: &Model, options: &Options, domains: &Domains) -> Self {
        let helper = Record {
            tier: Tier::Helper,
            weight: 1.0,
            tie: TIES - 1,
            prefers_high: false,
            hint: None,
        };
        let mut branching = Self {
            var_order: options.var_order,
            value_order: options.value_order,
            records: vec![helper; domains.len()],
            ranking: Ranking::new(domains.len()),
            rng: Xoshiro256PlusPlus::seed_from_u64(options.seed),
        };
        let records = &mut branching.records[..=model.variables().len()];
        let tier = if options.chosen.is_some() { Tier::Other } else { Tier::Chosen };
        records.iter_mut().for_each(|record| record.tier = tier);
        options.chosen.iter().flatten().for_each(|var| records[var.slot()].tier = Tier::Chosen);
        options.hint.iter().for_each(|&lit| records[lit.var.slot()].hint = Some(lit));

        if matches!(options.var_order, VarOrder::FailFirst | VarOrder::Degree) {
            for scope in model.constraints().map(|constraint| model.scope(constraint)) {
                for view in scope {
                    let tie = &mut records[view.var.slot()].tie;
                    *tie = tie.saturating_sub(scope.len() as u32 - 1);
                }
            }
        }
        if options.var_order == VarOrder::Random
            || (options.var_order == VarOrder::FailFirst && options.seed != 0)
        {
            branching.shuffle_ties();
        }
        branching
    }

    fn shuffle_ties(&mut self) {
        self.records.iter_mut().for_each(|record| record.tie = self.rng.random_range(0..TIES));
        self.ranking.touch_all();
    }

    pub(super) fn restart(&mut self) {
        if self.var_order == VarOrder::Random {
            self.shuffle_ties();
        }
    }

    /// Whether solutions that differ in this variable are different solutions.
    pub(super) fn is_chosen(&self, var: Var) -> bool {
        self.records[var.slot()].tier == Tier::Chosen
    }

    /// Leans each term of an objective toward its least value.
    pub(super) fn favour_low(&mut self, terms: &[View]) {
        terms.iter().for_each(|term| self.records[term.var.slot()].prefers_high = term.scale < 0);
    }

    /// Looks for the next solution near the current one.
    pub(super) fn follow(&mut self, domains: &Domains) {
        for (record, var) in self.records.iter_mut().zip((0..).map(Var)) {
            record.hint = (self.value_order == ValueOrder::Auto).then(|| var.is(domains.min(var)));
        }
    }

    /// Shares out the blame for a clash in a constraint.
    pub(super) fn blame(&mut self, scope: &[View], emptied: Option<Var>) {
        if self.var_order != VarOrder::FailFirst {
            return;
        }
        let scope = if scope.len() <= LARGEST_BLAMED { scope } else { &[] };
        let share = 2.0 / scope.len() as f32;
        for (var, blame) in
            scope.iter().map(|view| (view.var, share)).chain(emptied.map(|var| (var, 1.0)))
        {
            self.records[var.slot()].weight += blame;
            self.ranking.touch(var);
        }
    }

    /// The open variable that comes first, if any is open.
    pub(super) fn variable(&mut self, domains: &Domains) -> Option<Var> {
        // tier (2 bits) | score (31 bits: a positive float orders as its bits do) | tie (30 bits)
        let key = |var: Var| {
            let (size, record) = (domains.size(var), &self.records[var.slot()]);
            let score = match self.var_order {
                VarOrder::FailFirst | VarOrder::SmallestDomain => {
                    size as i64 as f32 / record.weight
                }
                VarOrder::Degree | VarOrder::Input | VarOrder::Random => 0.0,
            };
            let key = (record.tier as u64) << 61
                | u64::from(score.to_bits()) << 30
                | u64::from(record.tie);
            if size == 1 { LAST } else { key }
        };
        self.ranking.least(domains, key)
    }

    /// The literal to try for an open variable. It is neither true nor false yet.
    pub(super) fn literal(&mut self, domains: &Domains, var: Var) -> Lit {
        let Record { hint, prefers_high, .. } = self.records[var.slot()];
        if let Some(hint) = hint.filter(|&hint| domains.truth(hint).is_none()) {
            return hint;
        }
        let (min, max, size) = (domains.min(var), domains.max(var), domains.size(var));
        let middle = min + (max - min) / 2;
        let nearest = |target: i64| {
            let around = [domains.below(var, target + 1), domains.above(var, target)];
            around.into_iter().flatten().min_by_key(|value| value.abs_diff(target)).unwrap_or(min)
        };
        match self.value_order {
            ValueOrder::Auto if size > SPLIT_ABOVE && prefers_high => var.at_least(middle + 1),
            ValueOrder::Auto if size > SPLIT_ABOVE => var.at_most(middle),
            ValueOrder::Auto if prefers_high => var.is(max),
            ValueOrder::Auto | ValueOrder::Min => var.is(min),
            ValueOrder::Max => var.is(max),
            ValueOrder::Middle => var.is(nearest(middle)),
            ValueOrder::Split => var.at_most(middle),
            ValueOrder::Random if size > SPLIT_ABOVE => {
                var.is(nearest(self.rng.random_range(min..=max)))
            }
            ValueOrder::Random => var.is(domains
                .values(var)
                .nth(self.rng.random_range(0..size) as usize)
                .unwrap_or(min)),
        }
    }
}
