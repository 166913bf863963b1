//! Runs all that is on the board until nothing changes, the cheapest first.
//!
//! Nothing keeps a list of changes. Each part has a copy of the marks as it last saw them, and a few
//! vector comparisons tell it which cells differ.

use csp_core::Conflict;
use fearless_simd::{prelude::*, u16x32};

use super::clues::Scratch;
use super::houses::Table;
use super::layout::Layout;
use super::marks::{Cells, Line, Marks};
use super::pad::Pad;

pub(super) struct Fixpoint<'a> {
    layout: &'a Layout,
    pub marks: Marks,
    banned: Marks,
    /// The marks as singles and pairs know them.
    known: Marks,
    /// The same for each block, with the clues of it that are due.
    blocks: Vec<(Marks, u64)>,
    table: Table,
    scratch: Scratch,
}

impl<'a> Fixpoint<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            marks: Marks::NONE,
            banned: Marks::NONE,
            known: Marks::NONE,
            blocks: vec![(Marks::NONE, 0); layout.blocks.len()],
            table: layout.houses.table(),
            scratch: Scratch::default(),
        }
    }

    /// Goes back to an earlier fixpoint.
    #[inline(always)]
    pub(super) fn restore<S: Simd>(&mut self, simd: S, saved: &[Line]) {
        for (line, digits) in saved.iter().enumerate() {
            let digits = digits.load(simd);
            self.marks.store(line, digits);
            self.known.store(line, digits);
            self.banned.store(line, u16x32::splat(simd, 0));
            for (known, due) in &mut self.blocks {
                known.store(line, digits);
                *due = 0;
            }
        }
    }

    #[inline(always)]
    pub(super) fn settle<S: Simd>(&mut self, simd: S) -> Result<(), Conflict> {
        let Layout { peers, houses, blocks, .. } = self.layout;
        let (lines, mut next) = (peers.lines, 0);
        loop {
            if self.follow_singles_and_pairs(simd)? {
                next = 0;
                if houses.fill_singles(simd, &mut self.table, &mut self.marks, lines)? {
                    continue;
                }
            }
            loop {
                let Some((block, (known, due))) = blocks.get(next).zip(self.blocks.get_mut(next))
                else {
                    return Ok(());
                };
                next += 1;
                for word in known.catch_up(simd, &self.marks, lines).words(lines) {
                    for cell in word {
                        *due |= block.watchers[usize::from(cell)];
                    }
                }
                if *due != 0 {
                    let (marks, banned, watchers) =
                        (&mut self.marks, &mut self.banned, &*block.watchers);
                    let pad = &mut Pad { simd, marks, banned, peers, known, watchers, woken: 0 };
                    *due = block.run(*due, pad, &mut self.scratch)?;
                    break;
                }
            }
        }
    }

    /// Says whether anything had changed.
    #[inline(always)]
    fn follow_singles_and_pairs<S: Simd>(&mut self, simd: S) -> Result<bool, Conflict> {
        let Layout { peers, pairs, .. } = self.layout;
        let (lines, mut has_changed) = (peers.lines, false);
        loop {
            let mut least = u16x32::splat(simd, 1);
            for line in 0..lines {
                let digits = self.marks.load(simd, line) & !self.banned.load(simd, line);
                self.marks.store(line, digits);
                least = least.min(digits);
            }
            if least.simd_eq(0).any_true() {
                return Err(Conflict);
            }
            let changed = self.known.catch_up(simd, &self.marks, lines);
            let (filled, linked): (Cells, _) =
                (changed.and(self.marks.filled(simd, lines)), changed.and(pairs.linked));
            has_changed |= !changed.is_empty();
            if filled.is_empty() && linked.is_empty() {
                return Ok(has_changed);
            }
            for word in filled.words(lines) {
                for cell in word {
                    peers.confine(simd, (&[cell], self.marks[cell]), &self.marks, &mut self.banned);
                }
            }
            for word in linked.words(lines) {
                for cell in word {
                    pairs.follow(cell, &mut self.marks);
                }
            }
        }
    }
}
