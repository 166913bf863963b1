//! The clues of a board in blocks of 64, so that those that are due to run are one word.

use csp_core::{Conflict, LeanSort};
use fearless_simd::prelude::*;

use super::cages::{Trials, narrow_cage, narrow_region};
use super::marks::MOST_CELLS;
use super::pad::{Pad, Watchers};
use super::sums::{GroupedSum, MOST_GROUPS, Range};

pub(super) struct Clue {
    pub cells: Vec<u8>,
    pub kind: Kind,
}

/// The cheaper ones first, for what they find.
pub(super) enum Kind {
    /// The sets with their spare places, and how many they are.
    Cage(Vec<u16>, usize),
    Sum(GroupedSum),
    Region,
}

#[derive(Default)]
pub(super) struct Scratch {
    trials: Trials,
    ranges: [Range; MOST_GROUPS],
}

pub(super) struct Block {
    clues: Vec<Clue>,
    pub watchers: Box<Watchers>,
}

impl Block {
    /// Each block has one kind, in order of size, which helps the processor to predict their loops.
    pub(super) fn all(mut clues: Vec<Clue>) -> Vec<Self> {
        let rank = |clue: &Clue| match clue.kind {
            Kind::Cage(..) => 0,
            Kind::Sum(_) => 1,
            Kind::Region => 2,
        };
        clues.sort_lean_by_key(|clue| (rank(clue), clue.cells.len()));
        let (mut blocks, mut clues) = (Vec::new(), clues.into_iter().peekable());
        while let Some(kind) = clues.peek().map(rank) {
            let alike = std::iter::from_fn(|| clues.next_if(|clue| rank(clue) == kind));
            let (clues, mut watchers) = (Vec::from_iter(alike.take(64)), Box::new([0; MOST_CELLS]));
            for (at, clue) in clues.iter().enumerate() {
                clue.cells.iter().for_each(|&cell| watchers[usize::from(cell)] |= 1 << at);
            }
            blocks.push(Self { clues, watchers });
        }
        blocks
    }

    /// Runs each of some clues once, and returns those that are then due again.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &self,
        mut due: u64,
        pad: &mut Pad<S>,
        Scratch { trials, ranges }: &mut Scratch,
    ) -> Result<u64, Conflict> {
        let mut again = 0;
        while due != 0 {
            let (Clue { cells, kind }, own) =
                (&self.clues[due.trailing_zeros() as usize], due & due.wrapping_neg());
            due ^= own;
            let is_settled = match kind {
                Kind::Cage(sets, count) => {
                    narrow_cage(pad, cells, (sets, *count), trials).map(|()| true)
                }
                Kind::Sum(sum) => sum.narrow(pad, ranges, trials),
                Kind::Region => narrow_region(pad, cells).map(|()| true),
            }?;
            again |= std::mem::take(&mut pad.woken) & !due & !(own * u64::from(is_settled));
        }
        Ok(again)
    }
}
