//! Questions about the past, answered by walking one variable's entries back along the trail.
//!
//! A *time* is a length of the trail: at time `t`, the entries before `t` had been made.

use super::index::Index;
use super::{Domains, Entry, Extent};
use crate::sorting::LeanSort;
use crate::terms::{Lit, Relation, Var};

impl Domains {
    /// A variable's entries with their places, latest first.
    #[inline]
    fn history(&self, var: Var) -> impl Iterator<Item = (usize, &Entry)> {
        let mut next = self.slots[var.slot()].latest as usize;
        std::iter::from_fn(move || {
            let entry = self.trail.get(next)?;
            Some((std::mem::replace(&mut next, entry.previous as usize), entry))
        })
    }

    /// The place of a variable's latest entry.
    #[inline]
    pub(crate) fn last_change(&self, var: Var) -> Option<usize> {
        self.history(var).next().map(|(at, _)| at)
    }

    /// The index of a large domain, if indexes are kept.
    #[inline]
    fn index(&self, var: Var) -> Option<&Index> {
        self.slots[var.slot()].holes.and_then(|_| self.indexes.get(var.slot()))
    }

    /// A variable's extent at a time. The size of a large domain may be that of a later one.
    #[inline]
    pub(crate) fn extent_at(&self, time: usize, var: Var) -> &Extent {
        let slot = &self.slots[var.slot()];
        if (slot.latest as usize) < time {
            return &slot.now;
        } else if let Some(index) = self.index(var) {
            return index.first_move_from(time).map_or(&slot.now, |at| &self.trail[at].old);
        }
        let (mut extent, mut next) = (&slot.now, slot.latest as usize);
        while next >= time
            && let Some(entry) = self.trail.get(next)
        {
            (extent, next) = (&entry.old, entry.previous as usize);
        }
        extent
    }

    #[inline]
    pub(crate) fn had_at(&self, time: usize, var: Var, value: i64) -> bool {
        self.has(var, value) || self.removal(var, value).is_some_and(|at| at >= time)
    }

    /// The entry that made a literal true, unless it was true before the trail began.
    #[inline]
    pub(crate) fn when(&self, Lit { var, relation, value }: Lit) -> Option<usize> {
        let mut history = self.history(var);
        let found = match relation {
            Relation::AtMost if let Some(index) = self.index(var) => {
                return index.last_move(|_, max| max > value);
            }
            Relation::AtLeast if let Some(index) = self.index(var) => {
                return index.last_move(|min, _| min < value);
            }
            Relation::NotEqual => return self.removal(var, value),
            Relation::Equal => history.next(),
            Relation::AtMost => history.find(|(_, entry)| entry.old.max > value),
            Relation::AtLeast => history.find(|(_, entry)| entry.old.min < value),
        };
        found.map(|(at, _)| at)
    }

    /// The entry that removed a value which is now gone, unless it was never there.
    #[inline]
    pub(crate) fn removal(&self, var: Var, value: i64) -> Option<usize> {
        let slot = &self.slots[var.slot()];
        let Some(set) = slot.holes else {
            let bit =
                u32::try_from(value - slot.base).ok().and_then(|bit| 1u64.checked_shl(bit))?;
            return self
                .history(var)
                .find(|(_, entry)| entry.old.bits & bit != 0)
                .map(|(at, _)| at);
        };
        if !self.holes.spans(set, value - slot.base) {
            return None;
        }
        if self.holes.is_hole(set, value) {
            return self.punching(var, value);
        }
        self.when(if value < slot.now.min {
            var.at_least(value + 1)
        } else {
            var.at_most(value - 1)
        })
    }

    /// The entry that made a hole in a large domain.
    #[inline(never)]
    fn punching(&self, var: Var, value: i64) -> Option<usize> {
        let did_it = |entry: &Entry| {
            self.run_punched(&entry.old).is_some_and(|run| (run.0..=run.1).contains(&value))
        };
        let Some(index) = self.index(var) else {
            return self.history(var).find(|(_, entry)| did_it(entry)).map(|(at, _)| at);
        };
        let noted = index.puncher(value - self.slots[var.slot()].base);
        noted.filter(|&at| self.trail.get(at).is_some_and(|it| it.asked.var == var && did_it(it)))
    }

    /// The run that the entry of a large domain punched out of it, if that is what it did.
    fn run_punched(&self, old: &Extent) -> Option<(i64, i64)> {
        old.bits.checked_sub(1).map(|run| self.punched[run as usize])
    }

    /// Visits the runs of values from `first` to `last` that entries before a time had removed.
    /// The range must lie within the variable's bounds at that time.
    pub(crate) fn each_hole_at(
        &self,
        time: usize,
        var: Var,
        (first, last): (i64, i64),
        mut visit: impl FnMut(i64, i64),
    ) {
        let (slot, then) = (&self.slots[var.slot()], self.extent_at(time, var));
        if first > last || then.size > then.max.abs_diff(then.min) {
            return;
        }
        let mut clipped = |from: i64, to: i64| {
            if from <= last && to >= first {
                visit(from.max(first), to.min(last));
            }
        };
        if slot.holes.is_none() {
            let gone = self.extent_at(0, var).bits & !then.bits;
            return each_bit(gone, slot.base, |value| clipped(value, value));
        }
        if slot.holes.is_some_and(|set| self.holes.count(set, first, last) > last.abs_diff(first)) {
            return;
        }
        let earlier = self.history(var).filter(|&(at, _)| at < time);
        for (from, to) in earlier.filter_map(|(_, entry)| self.run_punched(&entry.old)) {
            clipped(from, to);
        }
    }

    /// Visits the runs of values that an entry removed from between its variable's present bounds.
    #[inline]
    pub(crate) fn each_hole_since(&self, entry: &Entry, mut visit: impl FnMut(i64, i64)) {
        let slot = &self.slots[entry.asked.var.slot()];
        if slot.holes.is_none() {
            let inside =
                super::low_bits(slot.now.max - slot.now.min + 1) << (slot.now.min - slot.base);
            each_bit(entry.old.bits & !slot.now.bits & inside, slot.base, |at| visit(at, at));
        } else if let Some((first, last)) = self.run_punched(&entry.old) {
            visit(first, last);
        }
    }

    /// The values that a variable had at a time, from `first` up.
    pub(crate) fn values_at(&self, time: usize, var: Var, first: i64) -> impl Iterator<Item = i64> {
        let (slot, then) = (&self.slots[var.slot()], self.extent_at(time, var));
        // Holes that were punched since then, to be mended.
        let later = self.history(var).take_while(move |&(at, _)| at >= time);
        let mut mended: Vec<_> = match slot.holes {
            None => Vec::new(),
            Some(_) => later.filter_map(|(_, entry)| self.run_punched(&entry.old)).collect(),
        };
        mended.sort_lean();
        let at_or_above = move |value: i64| {
            (value <= then.max).then(|| match slot.holes {
                None => value + i64::from((then.bits >> (value - slot.base)).trailing_zeros()),
                Some(set) => match mended.get(mended.partition_point(|run| run.1 < value)) {
                    Some(run) if run.0 <= value => value,
                    Some(run) => self.holes.at_or_above(set, value).min(run.0),
                    None => self.holes.at_or_above(set, value),
                },
            })
        };
        let mut from = first.max(then.min);
        std::iter::from_fn(move || at_or_above(from).inspect(|value| from = value + 1))
    }

    /// Starts keeping what explanations often ask for, or extends it to new variables. These must
    /// have no history yet.
    pub(crate) fn index_history(&mut self) {
        self.indexes.resize_with(self.len(), Index::default);
        for slot in self.root_bounds.len()..self.len() {
            let root = self.extent_at(0, Var::at(slot));
            self.root_bounds.push((root.min, root.max));
        }
    }

    /// A variable's bounds before the trail began.
    #[inline]
    pub(crate) fn root_bounds(&self, var: Var) -> (i64, i64) {
        self.root_bounds[var.slot()]
    }
}

#[inline]
fn each_bit(mut bits: u64, base: i64, mut visit: impl FnMut(i64)) {
    while bits != 0 {
        visit(base + i64::from(bits.trailing_zeros()));
        bits &= bits - 1;
    }
}
