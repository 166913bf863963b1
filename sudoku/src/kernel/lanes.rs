//! The search: each lane has its own puzzle and its own stack, and none waits for another.

use fearless_simd::prelude::*;

use super::board::{Bands, Board, EVERY_ROW};
use super::sweep::{Outcome, sweep};
use super::{GUESSES_BETWEEN_ASKING, Jobs};

struct Lane<T> {
    ticket: Option<T>,
    /// The branches that are still to be searched.
    stack: Vec<Board>,
    guesses: u64,
}

#[inline(always)]
pub(super) fn run<S: Simd, J: Jobs>(simd: S, jobs: &mut J) {
    let zero = S::u32s::splat(simd, 0);
    let mut boards = Board { places: [[zero; 3]; 9], singles: [zero; 3] };
    let mut scratch = boards.places;
    let mut lanes: Vec<_> =
        (0..S::u32s::LEN).map(|_| Lane { ticket: None, stack: Vec::new(), guesses: 0 }).collect();
    let all = u64::MAX >> (64 - S::u32s::LEN);
    let (mut idle, mut just_ended) = (all, true);
    loop {
        if just_ended {
            for index in members(idle) {
                let Some((ticket, givens)) = jobs.next() else { break };
                let mut board = Board::of_givens(simd, givens);
                jobs.restrict(ticket, &mut board);
                put::<S>(&mut boards, index, &board);
                lanes[index].ticket = Some(ticket);
                idle ^= 1 << index;
            }
            if idle == all {
                return;
            }
        }

        let outcome = sweep(simd, &mut boards, &mut scratch);
        let idle_before = idle;
        for index in members((outcome.dead | outcome.stuck) & !idle) {
            let lane = &mut lanes[index];
            let Some(ticket) = lane.ticket else { continue };
            let backtrack = if outcome.dead >> index & 1 == 1 {
                true
            } else if outcome.full >> index & 1 == 1 {
                jobs.solution(ticket, &get::<S>(&boards, index).cells(simd))
            } else {
                lane.guesses += 1;
                if !lane.guesses.is_multiple_of(GUESSES_BETWEEN_ASKING) || jobs.keep_going(ticket) {
                    guess(&mut boards, &outcome, index, &mut lane.stack);
                    continue;
                }
                false
            };
            if backtrack && let Some(other_branch) = lane.stack.last() {
                put::<S>(&mut boards, index, other_branch);
                lane.stack.pop();
            } else {
                lane.stack.clear();
                jobs.ended(ticket, std::mem::take(&mut lane.guesses));
                idle |= 1 << index;
            }
        }
        just_ended = idle != idle_before;
    }
}

/// The places of a mask's bits.
#[inline(always)]
fn members(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

#[inline(always)]
fn get_cells<S: Simd>(cells: &Bands<S::u32s>, lane: usize) -> Bands<u32> {
    // The remainder changes nothing, but proves the index in range.
    let lane = lane % S::u32s::LEN;
    [cells[0][lane], cells[1][lane], cells[2][lane]]
}

#[inline(always)]
fn get<S: Simd>(boards: &Board<S::u32s>, lane: usize) -> Board {
    let mut board = Board { singles: get_cells::<S>(&boards.singles, lane), ..Board::default() };
    for digit in 0..9 {
        board.places[digit] = get_cells::<S>(&boards.places[digit], lane);
    }
    board
}

#[inline(always)]
fn put<S: Simd>(boards: &mut Board<S::u32s>, lane: usize, board: &Board) {
    let lane = lane % S::u32s::LEN;
    for band in 0..3 {
        for digit in 0..9 {
            boards.places[digit][band][lane] = board.places[digit][band];
        }
        boards.singles[band][lane] = board.singles[band];
    }
}

/// Gives a cell its lowest digit, and stacks the branch in which it has another.
#[inline(always)]
fn guess<S: Simd>(
    boards: &mut Board<S::u32s>,
    outcome: &Outcome<S>,
    lane: usize,
    stack: &mut Vec<Board>,
) {
    let lane = lane % S::u32s::LEN;
    let (open, pairs) =
        (joined(get_cells::<S>(&outcome.open, lane)), joined(get_cells::<S>(&outcome.pairs, lane)));
    let cell = best_connected(if pairs == 0 { open } else { pairs }, open);
    let (band, bit) = ((cell / 32).min(2), 1 << (cell % 32));

    let other = stack.push_mut(get::<S>(boards, lane));
    let mut digits = 0u32;
    for digit in 0..9 {
        digits |= u32::from(other.places[digit][band] & bit != 0) << digit;
        boards.places[digit][band][lane] &= !bit;
    }
    let lowest = (digits | 1 << 8).trailing_zeros() as usize;
    boards.places[lowest][band][lane] |= bit;
    boards.singles[band][lane] |= bit;
    other.places[lowest][band] ^= bit;
    other.singles[band] |= if pairs == 0 { 0 } else { bit };
}

/// The three bands in one number, 32 bits apart.
#[inline(always)]
const fn joined([top, middle, bottom]: Bands<u32>) -> u128 {
    top as u128 | (middle as u128) << 32 | (bottom as u128) << 64
}

/// Of some cells, the one with the most open peers. Its value decides the most, and on hard
/// puzzles that saves a third of the guesses.
#[inline(always)]
fn best_connected(mut cells: u128, open: u128) -> usize {
    let mut best = 0;
    while cells != 0 {
        let cell = cells.trailing_zeros() as usize % PEERS.len();
        best = best.max((PEERS[cell] & open).count_ones() as usize * PEERS.len() + cell);
        cells &= cells - 1;
    }
    best % PEERS.len()
}

/// For each cell of a [`joined`] set: its row, its column and its box.
static PEERS: [u128; 128] = {
    let (mut peers, mut cell) = ([0; 128], 0);
    while cell < 81 {
        let (band, row, column) = (cell / 27, cell / 9 % 3, cell % 9);
        let mut bands = [EVERY_ROW << column; 3];
        bands[band] = 0x1ff << (10 * row) | (0b111 * EVERY_ROW) << (column - column % 3);
        peers[32 * band + 10 * row + column] = joined(bands);
        cell += 1;
    }
    peers
};
