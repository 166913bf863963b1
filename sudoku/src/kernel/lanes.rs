//! Which lane searches what.
//!
//! A lane searches depth first, with a stack of its own. Once there is no puzzle left to load, an
//! idle lane takes the oldest branch of a busy one, which is the last that that lane would have
//! come to. So the lanes of a puzzle form a *chain*, in the order in which one lane alone would do
//! their work. Only the chain's leader reports, and guesses are counted in that order too, so the
//! sharing changes no answer.

use super::board::Triads;
use super::vector::LaneSet;

/// The most lanes that any vector has.
const MOST: usize = 32;

#[derive(Default)]
pub(super) struct Lane<T> {
    pub(super) ticket: T,
    /// The serial number, from 1, of the puzzle whose marks it has. An idle lane keeps its last.
    pub(super) puzzle: u64,
    /// The branches that are still to be searched, oldest first.
    pub(super) stack: Vec<Triads>,
    /// The guesses since the previous lane's part of the search; for a leader, since the start.
    pub(super) guesses: u64,
    /// The guesses of lanes that came between this one and the next, and have finished.
    guesses_after: u64,
    /// How often a leader has asked whether to go on.
    pub(super) asks: u64,
    next: Option<usize>,
    previous: Option<usize>,
}

pub(super) struct Lanes<T> {
    lanes: [Lane<T>; MOST],
    pub(super) busy: LaneSet,
    /// The busy lanes that do not lead their chain.
    pub(super) following: LaneSet,
    puzzles: u64,
}

impl<T: Copy + Default> Lanes<T> {
    pub(super) fn new() -> Self {
        Self { lanes: Default::default(), busy: 0, following: 0, puzzles: 0 }
    }

    #[inline(always)]
    pub(super) fn at(&mut self, lane: usize) -> &mut Lane<T> {
        &mut self.lanes[lane % MOST]
    }

    /// Gives an idle lane a new puzzle.
    #[inline(always)]
    pub(super) fn start(&mut self, index: usize, ticket: T) {
        self.puzzles += 1;
        self.occupy(index, ticket, self.puzzles);
    }

    /// Makes an idle lane a chain of one.
    #[inline(always)]
    fn occupy(&mut self, index: usize, ticket: T, puzzle: u64) {
        self.busy |= 1 << index;
        let lane = self.at(index);
        (lane.ticket, lane.puzzle, lane.next, lane.previous) = (ticket, puzzle, None, None);
        (lane.guesses, lane.guesses_after, lane.asks) = (0, 0, 0);
    }

    /// Chains an idle lane behind one that has a branch to spare, and returns the branch.
    #[inline(always)]
    pub(super) fn share(&mut self, giver: usize, taker: usize) -> Triads {
        let Lane { ticket, puzzle, next, guesses_after, .. } = *self.at(giver);
        self.occupy(taker, ticket, puzzle);
        self.following |= 1 << taker;
        self.link(Some(giver), Some(taker));
        self.link(Some(taker), next);
        (self.at(giver).guesses_after, self.at(taker).guesses_after) = (0, guesses_after);
        self.at(giver).stack.remove(0)
    }

    /// Frees a lane that has searched all its branches. If it was the last of its chain, returns
    /// the puzzle's guesses.
    #[inline(always)]
    pub(super) fn retire(&mut self, index: usize) -> Option<u64> {
        let Lane { guesses, guesses_after, asks, next, previous, .. } = *self.at(index);
        self.busy &= !(1 << index);
        match (previous, next) {
            (None, None) => return Some(guesses + guesses_after),
            (None, Some(heir)) => {
                self.following &= !(1 << heir);
                self.at(heir).guesses += guesses + guesses_after;
                self.at(heir).asks = asks;
            }
            (Some(previous), _) => {
                self.following &= !(1 << index);
                self.at(previous).guesses_after += guesses + guesses_after;
            }
        }
        self.link(previous, next);
        None
    }

    /// Frees a lane's whole chain, and returns the puzzle's guesses up to that lane's last.
    #[inline(always)]
    pub(super) fn abandon(&mut self, index: usize) -> u64 {
        let (mut first, mut guesses) = (index, self.at(index).guesses);
        while let Some(previous) = self.at(first).previous {
            guesses += self.at(previous).guesses + self.at(previous).guesses_after;
            first = previous;
        }
        let mut link = Some(first);
        while let Some(lane) = link {
            self.busy &= !(1 << lane);
            self.at(lane).stack.clear();
            link = self.at(lane).next;
        }
        self.following &= self.busy;
        guesses
    }

    #[inline(always)]
    fn link(&mut self, first: Option<usize>, second: Option<usize>) {
        if let Some(first) = first {
            self.at(first).next = second;
        }
        if let Some(second) = second {
            self.at(second).previous = first;
        }
    }
}

#[inline(always)]
pub(super) fn members(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

#[inline(always)]
pub(super) fn contains(lanes: LaneSet, lane: usize) -> bool {
    lanes >> lane & 1 == 1
}
