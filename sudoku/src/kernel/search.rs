//! The main loop: sweep for a round, and serve the lanes that have stopped.

use super::board::{self, Marks, TRIAD_WORDS};
use super::guess::{self, Guesses};
use super::lanes::{Lanes, contains, members};
use super::sweep::{self, SWEEPS_IN_ROUND};
use super::turn::Turned;
use super::vector::{LaneSet, Vector};
use super::{GUESSES_BETWEEN_ASKING, Jobs};

struct Search<'a, V: Vector, J: Jobs> {
    simd: V::Simd,
    jobs: &'a mut J,
    lanes: Lanes<J::Ticket>,
    /// Between sweeps, each lane's node.
    triads: Turned<V, TRIAD_WORDS>,
    /// Whether `jobs` has had no puzzle to give since the last one ended.
    starved: bool,
}

/// Returns the number of sweeps times the number of lanes.
#[inline(always)]
pub(super) fn run<V: Vector, J: Jobs>(zero: V, jobs: &mut J) -> u64 {
    zero.vectorize(
        #[inline(always)]
        || run_rounds(zero, jobs),
    )
}

#[inline(always)]
fn run_rounds<V: Vector, J: Jobs>(zero: V, jobs: &mut J) -> u64 {
    let simd = zero.simd();
    let (mut triads, mut marks) = ([zero; TRIAD_WORDS], [zero; 81]);
    let mut boxes = [[[zero; 3]; 3]; 9];
    let (lanes, only_counts) = (Lanes::new(), jobs.only_counts());
    let mut search = Search { simd, jobs, lanes, triads: Turned::new(zero), starved: false };
    let mut sweeps = 0;
    loop {
        let loaded = search.load_puzzles();
        search.share_branches(&mut marks);
        if search.lanes.busy == 0 {
            return sweeps * V::LANES as u64;
        } else if loaded == 0 {
            search.triads.write(&mut triads);
        } else {
            board::unpack(&search.triads, loaded, &mut triads, &mut marks);
        }
        for lane in members(loaded) {
            let exclude =
                |cell: usize, digit: usize| marks[cell].words_mut()[lane] &= !(1 << digit);
            search.jobs.restrict(search.lanes.at(lane).ticket, exclude);
        }

        let outcome = sweep::round(&mut triads, &marks, &mut boxes);
        sweeps += SWEEPS_IN_ROUND;

        search.triads.read(&triads);
        let stuck = outcome.stuck & search.lanes.busy;
        if stuck != 0 {
            let guesses = guess::choose(&triads, &boxes);
            // A lane with nothing to guess is one round from its end.
            for lane in members(stuck & !V::lanes_of(guesses.digit.is_zero())) {
                search.branch(lane, &guesses);
            }
        }
        for lane in members(outcome.dead & search.lanes.busy) {
            search.backtrack(lane);
        }
        // A solution stays as it is in its lane, until it is that lane's turn to report.
        let waiting = if only_counts { 0 } else { outcome.solved & search.lanes.following };
        for lane in members(outcome.solved & search.lanes.busy & !waiting) {
            search.report(lane);
        }
    }
}

impl<V: Vector, J: Jobs> Search<'_, V, J> {
    #[inline(always)]
    fn idle(&self) -> LaneSet {
        LaneSet::MAX >> (LaneSet::BITS as usize - V::LANES) & !self.lanes.busy
    }

    /// Fills idle lanes with new puzzles, and says which.
    #[inline(always)]
    fn load_puzzles(&mut self) -> LaneSet {
        let idle = self.idle();
        for lane in members(if self.starved { 0 } else { idle }) {
            let Some((ticket, givens)) = self.jobs.next() else {
                self.starved = true;
                break;
            };
            board::load(self.simd, givens, &mut self.triads, lane);
            self.lanes.start(lane, ticket);
        }
        idle & self.lanes.busy
    }

    /// Gives idle lanes a branch each, from as many busy ones.
    #[inline(always)]
    fn share_branches(&mut self, marks: &mut Marks<V>) {
        let mut givers = members(self.lanes.busy);
        for taker in members(self.idle()) {
            let Some(giver) = givers.find(|&lane| !self.lanes.at(lane).stack.is_empty()) else {
                return;
            };
            if self.lanes.at(taker).puzzle != self.lanes.at(giver).puzzle {
                for cell in &mut *marks {
                    cell.words_mut()[taker % V::LANES] = cell.words()[giver % V::LANES];
                }
            }
            self.triads.set(taker, &self.lanes.share(giver, taker));
        }
    }

    /// Makes a lane's guess, and stacks the branch in which it is wrong.
    #[inline(always)]
    fn branch(&mut self, lane: usize, guesses: &Guesses<V>) {
        let lane = lane % V::LANES;
        self.lanes.at(lane).guesses += 1;
        if !self.goes_on(lane) {
            return;
        }
        let (digit, first) =
            (guesses.digit.words()[lane], usize::from(guesses.first_triad.words()[lane]));
        let line = usize::from(guesses.line.words()[lane]);
        let other_branch = self.lanes.at(lane).stack.push_mut([0; TRIAD_WORDS]);
        self.triads.get(lane, other_branch);
        other_branch[first + line] &= !digit;
        // `line` is 0 or 1, so these are the box's other two triads.
        *self.triads.word(lane, first + 1 - line) &= !digit;
        *self.triads.word(lane, first + 2) &= !digit;
    }

    #[inline(always)]
    fn report(&mut self, lane: usize) {
        if !self.goes_on(lane) {
            return;
        }
        let ticket = self.lanes.at(lane).ticket;
        let wants_more = if self.jobs.only_counts() {
            self.jobs.solution(ticket, None)
        } else {
            self.jobs.solution(ticket, Some(&board::solution(self.simd, &self.triads, lane)))
        };
        if wants_more { self.backtrack(lane) } else { self.abandon(lane) }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        let stack = &mut self.lanes.at(lane).stack;
        if let Some(branch) = stack.last() {
            self.triads.set(lane, branch);
            stack.pop();
        } else if let Some(guesses) = self.lanes.retire(lane) {
            self.end(lane, guesses);
        }
    }

    /// Whether a lane is still wanted. A leader first asks as often as its guesses call for.
    #[inline(always)]
    fn goes_on(&mut self, index: usize) -> bool {
        let leads = contains(self.lanes.busy & !self.lanes.following, index);
        let lane = self.lanes.at(index);
        while lane.asks < lane.guesses / GUESSES_BETWEEN_ASKING && leads {
            lane.asks += 1;
            if !self.jobs.keep_going(lane.ticket) {
                self.abandon(index);
                return false;
            }
        }
        contains(self.lanes.busy, index)
    }

    #[inline(always)]
    fn abandon(&mut self, lane: usize) {
        let guesses = self.lanes.abandon(lane);
        self.end(lane, guesses);
    }

    #[inline(always)]
    fn end(&mut self, lane: usize, guesses: u64) {
        self.jobs.ended(self.lanes.at(lane).ticket, guesses);
        self.starved = false;
    }
}
