//! The changes that can be made to a variable. Each one narrows its domain, or does nothing, or
//! is refused.

use super::holes::HoleSet;
use super::{Conflict, Domains, Extent, low_bits};
use crate::terms::{Lit, Relation, Var};

impl Domains {
    /// Makes a literal true.
    #[inline]
    pub(crate) fn enforce(&mut self, lit: Lit) -> Result<(), Conflict> {
        match lit.relation {
            Relation::Equal => self.narrow(lit, lit.value, lit.value),
            Relation::NotEqual => self.remove(lit.var, lit.value),
            Relation::AtMost => self.narrow(lit, i64::MIN, lit.value),
            Relation::AtLeast => self.narrow(lit, lit.value, i64::MAX),
        }
    }

    /// Keeps only the values from `min` to `max`.
    #[inline]
    fn narrow(&mut self, asked: Lit, min: i64, max: i64) -> Result<(), Conflict> {
        let slot = &self.slots[asked.var.slot()];
        let (min, max) = (min.max(slot.now.min), max.min(slot.now.max));
        match slot.holes {
            _ if min > max => self.refuse(asked),
            _ if (min, max) == (slot.now.min, slot.now.max) => Ok(()),
            None => self.keep_bits(asked, low_bits(max - min + 1) << (min - slot.base)),
            Some(set) => self.narrow_large(asked, set, min, max),
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if !self.has(var, value) {
            return Ok(());
        }
        let slot = &self.slots[var.slot()];
        match slot.holes {
            None => self.keep_bits(var.is_not(value), !(1 << (value - slot.base))),
            Some(_) => self.remove_range(var, value, value),
        }
    }

    /// Removes `first + i` for each bit `i` of a mask, all of which are present. For a small domain
    /// that is one change.
    #[inline]
    pub(crate) fn remove_window(
        &mut self,
        var: Var,
        first: i64,
        mut present: u64,
    ) -> Result<(), Conflict> {
        let slot = &self.slots[var.slot()];
        if slot.holes.is_none() {
            // No bit of the mask falls outside the word, so one rotation shifts it either way.
            return self.keep_bits(var.is_not(0), !present.rotate_left((first - slot.base) as u32));
        }
        while present != 0 {
            self.remove(var, first + i64::from(present.trailing_zeros()))?;
            present &= present - 1;
        }
        Ok(())
    }

    /// Removes the values from `first` to `last`.
    pub(crate) fn remove_range(&mut self, var: Var, first: i64, last: i64) -> Result<(), Conflict> {
        let slot = &self.slots[var.slot()];
        match slot.holes {
            _ if first > last => Ok(()),
            _ if first <= slot.now.min => {
                self.narrow(var.is_not(first), last.saturating_add(1), i64::MAX)
            }
            _ if last >= slot.now.max => self.narrow(var.is_not(first), i64::MIN, first - 1),
            None => {
                self.keep_bits(var.is_not(0), !(low_bits(last - first + 1) << (first - slot.base)))
            }
            Some(set) => {
                let mut start = self.holes.at_or_above(set, first);
                while start <= last {
                    let end = self.holes.end_of_run(set, start, last);
                    self.record_hole(var, set, (start, end));
                    start = self.holes.at_or_above(set, end + 1);
                }
                Ok(())
            }
        }
    }

    /// Keeps only the values that pass a test. For a small domain that is one change.
    #[inline]
    pub(crate) fn retain(
        &mut self,
        var: Var,
        mut keep: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        let slot = &self.slots[var.slot()];
        if slot.holes.is_none() {
            let (mut untested, mut kept) = (slot.now.bits, 0);
            while untested != 0 {
                let bit = untested.trailing_zeros();
                kept |= u64::from(keep(self, slot.base + i64::from(bit))) << bit;
                untested &= untested - 1;
            }
            return self.keep_bits(var.is_not(0), kept);
        }
        let mut next = Some(slot.now.min);
        while let Some(value) = next {
            if !keep(self, value) {
                self.remove_range(var, value, value)?;
            }
            next = self.above(var, value);
        }
        Ok(())
    }

    /// Intersects a small domain with a mask.
    #[inline]
    fn keep_bits(&mut self, asked: Lit, mask: u64) -> Result<(), Conflict> {
        let slot = &self.slots[asked.var.slot()];
        let bits = slot.now.bits & mask;
        if bits == 0 {
            return self.refuse(asked);
        }
        if bits != slot.now.bits {
            let min = slot.base + i64::from(bits.trailing_zeros());
            let max = slot.base + i64::from(bits.ilog2());
            self.record(asked, Extent { min, max, size: bits.count_ones().into(), bits });
        }
        Ok(())
    }

    fn narrow_large(
        &mut self,
        asked: Lit,
        set: HoleSet,
        min: i64,
        max: i64,
    ) -> Result<(), Conflict> {
        let old = self.slots[asked.var.slot()].now;
        let (min, max) = (self.holes.at_or_above(set, min), self.holes.at_or_below(set, max));
        if min > max {
            return self.refuse(asked);
        }
        let size = if old.size == old.max.abs_diff(old.min) + 1 || min == max {
            max.abs_diff(min) + 1
        } else {
            // The ends are counted with the new bounds, so that neither range is empty.
            old.size + 2 - self.holes.count(set, old.min, min) - self.holes.count(set, max, old.max)
        };
        if let Some(index) = self.indexes.get_mut(asked.var.slot()) {
            index.moves.push((self.trail.len() as u32, old.min, old.max));
        }
        self.record(asked, Extent { min, max, size, bits: 0 });
        Ok(())
    }

    #[cold]
    fn refuse(&mut self, asked: Lit) -> Result<(), Conflict> {
        self.refused = Some(asked);
        Err(Conflict)
    }
}
