//! Shortcuts into the history of one large domain.
//!
//! A small domain has at most 63 entries, and they are simply walked. A large one can have
//! millions, when bounds creep, and walking them for each literal would make learning quadratic.

use std::collections::BTreeMap;

use super::holes::HoleSet;

#[derive(Default)]
pub(super) struct Index {
    /// The entries that moved a bound, each with the bounds before it.
    pub(super) moves: Vec<(u32, i64, i64)>,
    /// For each value of a bit set that has had holes, the entry that last punched it out.
    punchers: Vec<u32>,
    /// The same for a domain too wide for a bit set, by the first value of each run.
    run_punchers: BTreeMap<i64, u32>,
}

impl Index {
    #[inline]
    pub(super) fn first_move_from(&self, time: usize) -> Option<usize> {
        let first = self.moves.partition_point(|&(at, ..)| (at as usize) < time);
        self.moves.get(first).map(|&(at, ..)| at as usize)
    }

    /// The last move from bounds that pass a test, which any wider bounds must pass too.
    #[inline]
    pub(super) fn last_move(&self, were_wider: impl Fn(i64, i64) -> bool) -> Option<usize> {
        let count = self.moves.partition_point(|&(_, min, max)| were_wider(min, max));
        self.moves[..count].last().map(|&(at, ..)| at as usize)
    }

    /// The only entry that can have punched out the value at an offset. It may be left over from
    /// a path that has been undone or forgotten.
    pub(super) fn puncher(&self, offset: i64) -> Option<usize> {
        let of_run = || self.run_punchers.range(..=offset).next_back().map(|(_, at)| at);
        self.punchers.get(offset as usize).or_else(of_run).map(|&at| at as usize)
    }

    pub(super) fn note_punch(&mut self, entry: usize, (first, last): (i64, i64), set: HoleSet) {
        if let HoleSet::Bits { span, .. } = set {
            self.punchers.resize(span.into(), 0);
            self.punchers[first as usize..=last as usize].fill(entry as u32);
        } else {
            self.run_punchers.extract_if(first..=last, |_, _| true).for_each(drop);
            self.run_punchers.insert(first, entry as u32);
        }
    }
}
