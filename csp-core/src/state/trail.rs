//! The record of every change on the current path: for undoing it, for waking propagators, and
//! for saying why a value is gone.

use super::holes::HoleSet;
use super::{Domains, Extent, NO_ENTRY};
use crate::terms::{Lit, Var};

/// One change to one variable.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// The literal that was to be made true. A change that removes several values has the `!=` of
    /// some value or other. More may have come of it, for a new bound skips holes.
    pub(crate) asked: Lit,
    pub(crate) cause: Cause,
    pub(crate) changes: Changes,
    pub(super) previous: u32,
    pub(crate) old: Extent,
}

impl Entry {
    /// Whether it fixed a variable that had two values at the root.
    #[inline]
    pub(crate) fn settles_a_flag(&self) -> bool {
        self.previous == NO_ENTRY && self.old.size == 2
    }
}

/// Who made a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Search,
    /// A propagator, by its number, which can be asked why.
    Propagator(u32),
    /// A propagator that gave its reason at once, by that reason's number.
    Stated(u32),
    /// A clause, by its place in the store.
    Clause(u32),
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
    pub(super) fn record(&mut self, asked: Lit, new: Extent) {
        let slot = &mut self.slots[asked.var.slot()];
        let old = std::mem::replace(&mut slot.now, new);
        let previous = std::mem::replace(&mut slot.latest, self.trail.len() as u32);
        let changes =
            Changes { min: new.min != old.min, max: new.max != old.max, fixed: new.size == 1 };
        self.trail.push(Entry { asked, cause: self.cause, changes, previous, old });
    }

    /// Takes a run out of the inside of a large domain. Such a domain has no use for its `bits`,
    /// so the entry's hold the run's place in `punched`, counted from 1.
    pub(super) fn record_hole(&mut self, var: Var, set: HoleSet, run: (i64, i64)) {
        self.holes.punch(set, run);
        self.punched.push(run);
        if let Some(index) = self.indexes.get_mut(var.slot()) {
            let base = self.slots[var.slot()].base;
            index.note_punch(self.trail.len(), (run.0 - base, run.1 - base), set);
        }
        let now = &mut self.slots[var.slot()].now;
        let new = Extent { size: now.size - (run.1.abs_diff(run.0) + 1), ..*now };
        now.bits = self.punched.len() as u64;
        self.record(var.is_not(run.0), new);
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
            let slot = &mut self.slots[entry.asked.var.slot()];
            (slot.now, slot.latest) = (entry.old, entry.previous);
            let Some(set) = slot.holes else { continue };
            if std::mem::take(&mut slot.now.bits) != 0
                && let Some(run) = self.punched.pop()
            {
                self.holes.mend(set, run);
            } else if let Some(index) = self.indexes.get_mut(entry.asked.var.slot()) {
                index.moves.pop();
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
            let slot = &mut self.slots[entry.asked.var.slot()];
            slot.latest = NO_ENTRY;
            if let Some(bounds) = self.root_bounds.get_mut(entry.asked.var.slot()) {
                *bounds = (slot.now.min, slot.now.max);
                self.indexes[entry.asked.var.slot()].moves.clear();
            }
        }
        self.punched.clear();
        self.overwritten.clear();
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
