//! Shares the work among the neighbourhoods that a model has a use for.

use super::Walker;
use super::moves::Neighbourhood::{self, *};
use crate::local::landscape::Landscape;

/// The work of one round of all the neighbourhoods: some 20 microseconds.
const BATCH: f64 = 20_000.0;

pub(super) struct Account {
    neighbourhood: Neighbourhood,
    /// Its work in each batch.
    share: i64,
    /// The work that it may still do. One long move can put it in debt.
    credit: i64,
}

pub(super) fn accounts(landscape: &Landscape) -> Vec<Account> {
    let can_move = !landscape.movable.is_empty();
    let has_rivals =
        landscape.movable.iter().any(|&var| landscape.rivals(var as usize).next().is_some());
    let has_pairs = can_move && !landscape.costs.others.is_empty();
    let mut pieces = landscape.packings.iter().flat_map(|packing| &packing.pieces);
    // Where bins are nearly full, little can move unless something else leaves as it comes.
    let trading = if landscape.is_plain() { 1.0 } else { 3.0 };
    let shares = [
        (Shift, can_move, 100.0),
        (Swap, can_move, 4.0 * trading),
        (Kick, has_rivals, 10.0),
        (Chain(6), has_rivals, 10.0 * trading),
        (Chain(100), has_rivals, 4.0 * trading),
        (Exchange, can_move, 3.0),
        (Reverse, has_pairs, 3.0),
        (Repack, pieces.any(|piece| piece.choices.len() > 1), 8.0),
    ];
    let useful = shares.into_iter().filter(|&(_, is_useful, _)| is_useful);
    let total: f64 = useful.clone().map(|(.., share)| share).sum();
    let account = |(neighbourhood, _, share): (_, _, f64)| Account {
        neighbourhood,
        share: (BATCH * share / total) as i64,
        credit: 0,
    };
    useful.map(account).collect()
}

impl Walker<'_> {
    /// Tries moves of every kind for a short while.
    pub(in crate::local) fn batch(&mut self) {
        self.work += 100;
        self.round_up_suspects();
        for place in 0..self.accounts.len() {
            let Account { neighbourhood, share, credit } = self.accounts[place];
            let end = self.work as i64 + credit + share;
            while (self.work as i64) < end {
                self.step(neighbourhood);
            }
            self.accounts[place].credit = end - self.work as i64;
        }
    }
}
