//! Shares the work among the neighbourhoods by what each has lately achieved.
//!
//! A neighbourhood earns the change in cost of the moves that it makes, up or down, for that is
//! how fast it stirs the assignment (Hustin and Sangiovanni-Vincentelli, 1987). Long chains earn
//! most while it is hot, and shifts once it is cold.

use super::moves::Neighbourhood::{self, *};
use super::{Walker, knob};
use crate::local::landscape::Landscape;

/// The work of one round of all the neighbourhoods: some 50 microseconds.
const BATCH: f64 = 50_000.0;
/// How much of its record a neighbourhood keeps from one batch to the next.
const MEMORY: f64 = 0.998;

pub(super) struct Mix {
    accounts: Vec<Account>,
    /// How often in 100 a move starts from a variable that is in trouble, if there is one.
    pub(super) focus: usize,
    floor: f64,
    power: f64,
}

struct Account {
    neighbourhood: Neighbourhood,
    /// The work that it may still do. One long move can put it in debt.
    credit: f64,
    spent: f64,
    earned: f64,
    bias: f64,
}

impl Mix {
    pub(super) fn new(landscape: &Landscape) -> Self {
        let can_move = !landscape.movable.is_empty();
        let has_rivals =
            |&var: &u32| landscape.graph.blocks(var as usize).iter().any(|block| block.rivals != 0);
        let has_rivals = landscape.movable.iter().any(has_rivals);
        let mut pieces = landscape.packings.iter().flat_map(|packing| &packing.pieces);
        let is_plain = landscape.packings.is_empty() && landscape.tracked.is_empty();
        let useful = [
            (Shift, can_move, knob("SH", 1.0)),
            (Swap, can_move && (!is_plain || landscape.linked > 0), knob("SW", 1.0)),
            (Kick, has_rivals, knob("KI", 1.0)),
            (Chain(knob("CL", 6.0) as usize), has_rivals, knob("CS", 1.0)),
            (Chain(knob("CM", 200.0) as usize), has_rivals, knob("CH", 1.0)),
            (TwoChains, has_rivals && !is_plain, knob("TW", 1.0)),
            (Exchange, can_move, knob("EX", 1.0)),
            (Repack, pieces.any(|piece| piece.choices.len() > 1), knob("RE", 1.0)),
        ];
        let account = |(neighbourhood, _, bias)| Account {
            neighbourhood,
            credit: 0.0,
            spent: 1.0,
            earned: 0.0,
            bias,
        };
        let accounts = useful.into_iter().filter(|&(_, is_useful, _)| is_useful).map(account);
        Self {
            accounts: accounts.collect(),
            focus: knob("FO", 30.0) as usize,
            floor: knob("FL", 0.3),
            power: knob("PW", 1.0),
        }
    }
}

impl Walker<'_> {
    /// Tries moves of every kind for a short while.
    pub(in crate::local) fn batch(&mut self) {
        self.work += 100;
        if !self.price.is_feasible() && !self.landscape.movable.is_empty() {
            self.round_up_suspects();
        }
        let rate = |account: &Account| account.earned / account.spent + f64::MIN_POSITIVE;
        let total: f64 = self.mix.accounts.iter().map(rate).sum();
        let (floor, power) = (self.mix.floor, self.mix.power);
        let even = floor / self.mix.accounts.len() as f64;
        for place in 0..self.mix.accounts.len() {
            let account = &mut self.mix.accounts[place];
            account.credit += account.bias * BATCH * (even + (1.0 - floor) * rate(account) / total);
            let (neighbourhood, start, mut earned) = (account.neighbourhood, self.work, 0.0);
            let end = start + account.credit as u64;
            while self.work < end {
                if let Some(price) = self.step(neighbourhood) {
                    earned += libm::pow(self.weights.energy(price).abs(), power);
                }
            }
            let (account, spent) = (&mut self.mix.accounts[place], (self.work - start) as f64);
            account.credit -= spent;
            account.spent = MEMORY * account.spent + spent;
            account.earned = MEMORY * account.earned + earned;
        }
    }
    pub(in crate::local) fn debug(&self) -> String {
        let total: f64 = self.mix.accounts.iter().map(|a| a.spent).sum();
        self.mix
            .accounts
            .iter()
            .map(|a| format!("{:?} {:.0} ", a.neighbourhood, 100.0 * a.spent / total))
            .collect()
    }
}
