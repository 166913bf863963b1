//! The record of every change on the current path: for undoing it, for waking propagators, and
//! for saying why a value is gone.

use super::holes::HoleSet;
use super::{Domains, Extent, NO_ENTRY};
use crate::terms::Var;

/// One change to one variable.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) var: Var,
    pub(crate) cause: Cause,
    pub(crate) changes: Changes,
    previous: u32,
    old: Extent,
}

/// Who made a change: the search itself, or a propagator by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cause(pub(crate) u32);

impl Cause {
    pub(crate) const SEARCH: Self = Self(u32::MAX);
}

/// What a change did, besides removing values.
#[derive(Clone, Copy)]
pub(crate) struct Changes {
    pub(crate) min: bool,
    pub(crate) max: bool,
    pub(crate) fixed: bool,
}

/// A number that a propagator keeps between runs, and that backtracking restores.
#[derive(Clone, Copy, Debug)]
pub struct Reversible(u32);

/// A point to backtrack to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    pub(crate) entries: usize,
    overwritten: usize,
}

impl Domains {
    #[inline]
    pub(super) fn record(&mut self, var: Var, new: Extent) {
        let slot = &mut self.slots[var.slot()];
        let old = std::mem::replace(&mut slot.now, new);
        let previous = std::mem::replace(&mut slot.latest, self.trail.len() as u32);
        let changes =
            Changes { min: new.min != old.min, max: new.max != old.max, fixed: new.size == 1 };
        self.trail.push(Entry { var, cause: self.cause, changes, previous, old });
    }

    /// Takes a run out of the inside of a large domain. Such a domain has no use for its `bits`,
    /// so the entry's hold the run's place in `punched`, counted from 1.
    pub(super) fn record_hole(&mut self, var: Var, set: HoleSet, run: (i64, i64)) {
        self.holes.punch(set, run);
        self.punched.push(run);
        let now = &mut self.slots[var.slot()].now;
        let new = Extent { size: now.size - (run.1.abs_diff(run.0) + 1), ..*now };
        now.bits = self.punched.len() as u64;
        self.record(var, new);
    }

    #[inline]
    pub(crate) fn trail(&self) -> &[Entry] {
        &self.trail
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { entries: self.trail.len(), overwritten: self.overwritten.len() }
    }

    pub(crate) fn undo_to(&mut self, mark: Mark) {
        for entry in self.trail[mark.entries..].iter().rev() {
            let slot = &mut self.slots[entry.var.slot()];
            (slot.now, slot.latest) = (entry.old, entry.previous);
            if let Some(set) = slot.holes
                && std::mem::take(&mut slot.now.bits) != 0
                && let Some(run) = self.punched.pop()
            {
                self.holes.mend(set, run);
            }
        }
        self.trail.truncate(mark.entries);
        for (reversible, value) in self.overwritten.drain(mark.overwritten..).rev() {
            self.reversibles[reversible.0 as usize] = value;
        }
    }

    /// Makes every change so far permanent, to free the memory of its history.
    pub(crate) fn forget_history(&mut self) {
        for entry in self.trail.drain(..) {
            self.slots[entry.var.slot()].latest = NO_ENTRY;
        }
        self.punched.clear();
        self.overwritten.clear();
    }

    /// The entry that removed a value which is now gone, unless it was never there.
    pub(crate) fn removal(&self, var: Var, value: i64) -> Option<&Entry> {
        let slot = &self.slots[var.slot()];
        let mut history = std::iter::successors(self.trail.get(slot.latest as usize), |entry| {
            self.trail.get(entry.previous as usize)
        });
        history.find(|Entry { old, .. }| {
            (old.min..=old.max).contains(&value)
                && match slot.holes {
                    None => old.bits >> (value - slot.base) & 1 == 1,
                    Some(set) if !self.holes.is_hole(set, value) => true,
                    Some(_) => old.bits.checked_sub(1).is_some_and(|run| {
                        let (first, last) = self.punched[run as usize];
                        (first..=last).contains(&value)
                    }),
                }
        })
    }

    pub(crate) fn add_reversible(&mut self, value: u64) -> Reversible {
        self.reversibles.push(value);
        Reversible(self.reversibles.len() as u32 - 1)
    }

    /// The current value of a reversible number.
    #[inline]
    pub fn get(&self, reversible: Reversible) -> u64 {
        self.reversibles[reversible.0 as usize]
    }

    #[inline]
    pub(crate) fn set(&mut self, reversible: Reversible, value: u64) {
        let old = std::mem::replace(&mut self.reversibles[reversible.0 as usize], value);
        if old != value {
            self.overwritten.push((reversible, old));
        }
    }
}
