//! Deficit round robin among the neighbourhoods that a model has a use for.

use crate::local::landscape::Landscape;
use crate::tuning::local::moves::{ADAPTATION, BATCH};
use Neighbourhood::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Neighbourhood {
    /// One variable takes another value.
    Shift,
    /// Two variables trade values.
    Swap,
    /// One takes a value, and those in its way go wherever suits them best.
    Kick,
    /// One takes a value, its rivals there take its old one, and so on: up to this many.
    Chain(usize),
    /// One takes a value, and pieces cross between its old bin and its new one until both fit.
    Trade,
    /// One takes a value, and the pieces that fill its new bin go to other values.
    Eject,
    /// All the holders of two values trade places.
    Exchange,
    /// A run of values is turned round, with all their holders.
    Reverse,
    /// A piece goes into another bin at the same time.
    Repack,
}

struct Account {
    neighbourhood: Neighbourhood,
    /// Its work in each batch, and what it gets besides where the model is tight.
    share: f64,
    extra: f64,
    /// The work that it may still do. One long move can put it in debt.
    credit: i64,
}

pub(super) struct Mix {
    accounts: Vec<Account>,
    /// The share of recent shifts that the tables passed, and bins or trackers refused. Where that
    /// is high, little can move unless something else leaves as it comes.
    tightness: f64,
}

impl Mix {
    pub(super) fn new(landscape: &Landscape) -> Self {
        let can_move = !landscape.movable.is_empty();
        let has_rivals =
            landscape.movable.iter().any(|&var| landscape.rivals(var as usize).next().is_some());
        let has_pairs = can_move && !landscape.costs.others.is_empty();
        let has_bins = can_move && !landscape.packings.is_empty();
        let mut pieces = landscape.packings.iter().flat_map(|packing| &packing.pieces);
        let shares = [
            (Shift, can_move, 100.0, 0.0),
            (Swap, can_move, 4.0, 8.0),
            (Kick, has_rivals, 10.0, 0.0),
            (Chain(6), has_rivals, 10.0, 15.0),
            (Chain(100), has_rivals, 4.0, 5.0),
            (Trade, has_bins, 2.0, 120.0),
            (Eject, has_bins, 1.0, 120.0),
            (Exchange, can_move, 3.0, 0.0),
            (Reverse, has_pairs, 3.0, 0.0),
            (Repack, pieces.any(|piece| piece.choices.len() > 1), 8.0, 0.0),
        ];
        let useful = shares.into_iter().filter(|&(_, is_useful, ..)| is_useful);
        let scale = BATCH / useful.clone().map(|(.., share, _)| share).sum::<f64>();
        let account = |(neighbourhood, _, share, extra): (_, _, f64, f64)| Account {
            neighbourhood,
            share: scale * share,
            extra: scale * extra,
            credit: 0,
        };
        Self { accounts: useful.map(account).collect(), tightness: 0.0 }
    }

    /// The neighbourhood that has this turn of a batch, and the work that it may do.
    pub(super) fn open(&self, turn: usize) -> Option<(Neighbourhood, i64)> {
        let &Account { neighbourhood, share, extra, credit } = self.accounts.get(turn)?;
        Some((neighbourhood, credit + (share + extra * self.tightness) as i64))
    }

    /// Ends a turn that has left this much of its work undone.
    pub(super) fn close(&mut self, turn: usize, credit: i64, proposed: u32, made: u32) {
        self.accounts[turn].credit = credit;
        if self.accounts[turn].neighbourhood == Shift && proposed > 0 {
            let refused = f64::from(proposed - made) / f64::from(proposed);
            self.tightness += ADAPTATION * (refused - self.tightness);
        }
    }
}
