//! Shares the work among the neighbourhoods that a model has a use for.

use super::moves::Neighbourhood::{self, *};
use super::{Walker, knob};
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
    let is_plain = landscape.is_plain();
    let shares = [
        (Shift, can_move, 100.0),
        (Swap, can_move, if is_plain { knob("SWP", 3.0) } else { knob("SW", 15.0) }),
        (Kick, has_rivals, knob("KI", 10.0)),
        (Chain(knob("CL", 6.0) as usize), has_rivals, knob("CS", 10.0)),
        (Chain(knob("CM", 100.0) as usize), has_rivals, knob("CH", 3.0)),
        (Exchange, can_move, knob("EX", 3.0)),
        (Reverse, has_pairs, knob("RV", 3.0)),
        (Repack, pieces.any(|piece| piece.choices.len() > 1), knob("RE", 8.0)),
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
