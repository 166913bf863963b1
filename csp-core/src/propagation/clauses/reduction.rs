//! Clause database reduction, by literal block distance (LBD) and recent use.
//!
//! Clauses over few decision levels are the valuable ones (Audemard and Simon, "Predicting learnt
//! clauses quality in modern SAT solvers", 2009), and otherwise those that conflicts have used of
//! late. Reduction happens at the root, where no clause is a reason and all can be moved.

use super::{Atom, BINARY, Clauses, HEADER, LEARNED};
use crate::sorting::LeanSort;
use crate::tuning::propagation::reduction::{GLUE, TIGHT};

/// What is known of a learned clause.
#[derive(Clone, Copy)]
pub(super) struct Record {
    clause: u32,
    /// How many decision levels it spanned when it was learned.
    lbd: u32,
    /// Grows with each use, and decays at each reduction.
    uses: f32,
}

impl Record {
    pub(super) fn new(clause: u32, lbd: u32) -> Self {
        Self { clause, lbd, uses: 1.0 }
    }

    fn worth(&self) -> f32 {
        if self.lbd <= GLUE {
            return 1e6 + self.uses;
        }
        self.uses / self.lbd as f32 * if self.lbd <= TIGHT { 4.0 } else { 1.0 }
    }
}

impl Clauses {
    /// How many learned clauses are stored.
    pub(crate) fn learned(&self) -> usize {
        self.records.len()
    }

    /// About how many literals they have.
    pub(crate) fn learned_size(&self) -> usize {
        self.records.first().map_or(0, |first| self.arena.len() - first.clause as usize)
    }

    /// Notes that a clause has been of use.
    #[inline]
    pub(crate) fn reward(&mut self, clause: u32, amount: f32) {
        let tag = self.arena[clause as usize + 1];
        if tag & LEARNED != 0 {
            self.records[(tag & !LEARNED) as usize].uses += amount;
        }
    }

    /// Drops the worse half of the learned clauses, and the atoms that only they used. The engine
    /// must be at a fixpoint at the root, with its history forgotten.
    pub(crate) fn reduce(&mut self) {
        let Some(start) = self.records.first().map(|first| first.clause) else { return };
        let mut order: Vec<_> = (0..self.records.len()).collect();
        order.sort_lean_by(|&a, &b| self.records[a].worth().total_cmp(&self.records[b].worth()));
        let mut is_kept = vec![true; order.len()];
        order[..order.len() / 2].iter().for_each(|&record| is_kept[record] = false);

        for list in &mut self.watchers {
            list.retain(|watcher| watcher.clause & !BINARY < start);
        }
        let (old, records) =
            (self.arena.split_off(start as usize), std::mem::take(&mut self.records));
        let mut rest = &old[..];
        while let &[length, tag, ..] = rest {
            let atoms;
            (atoms, rest) = rest[HEADER..].split_at(length as usize);
            let record = (tag & LEARNED != 0).then_some((tag & !LEARNED) as usize);
            let is_satisfied = atoms.iter().any(|&atom| self.atoms.truth(Atom(atom)) == Some(true));
            if !is_satisfied && record.is_none_or(|record| is_kept[record]) {
                self.store_again(atoms, tag, record.map(|record| records[record]));
            }
        }
        self.free_atoms();
    }

    /// Stores a clause without its false atoms. At a fixpoint, at least two are left.
    fn store_again(&mut self, atoms: &[u32], mut tag: u32, record: Option<Record>) {
        let clause = self.arena.len();
        if let Some(record) = record {
            tag = LEARNED | self.records.len() as u32;
            self.records.push(Record { clause: clause as u32, uses: record.uses / 4.0, ..record });
        }
        self.arena.extend([0, tag]);
        self.arena.extend(atoms.iter().filter(|&&atom| self.atoms.truth(Atom(atom)).is_none()));
        self.arena[clause] = (self.arena.len() - clause - HEADER) as u32;
        self.watch(clause as u32);
    }

    fn free_atoms(&mut self) {
        let mut is_used = vec![false; self.atoms.pairs()];
        self.all()
            .flat_map(|clause| self.members(clause))
            .for_each(|atom| is_used[atom.pair()] = true);
        self.atoms.retain(|atom| is_used[atom.pair()]);
    }
}
