//! The multipliers of the hard constraints, which let a walk pass through broken ones.
//!
//! Each edge, each bin in each period and each tracked constraint has its own. It rises while its
//! constraint is broken, in step with what is at stake for the lightest variable that could mend
//! it. So a heavy variable moves as if the light ones were not there, and they then make way.

use super::{Dice, Walker};
use crate::local::landscape::Weights;

/// One revision of the multipliers. All of them are energies, for a typical violation.
#[derive(Clone, Copy)]
pub(in crate::local) struct Pressure {
    /// A broken constraint's is multiplied by `growth`, and gains `rise` times its stake.
    pub(in crate::local) growth: f64,
    pub(in crate::local) rise: f64,
    /// Every one keeps this share of its height above `floor`.
    pub(in crate::local) keep: f64,
    pub(in crate::local) floor: f64,
}

impl Pressure {
    /// Sets them all to one energy.
    pub(in crate::local) fn level(floor: f64) -> Self {
        Self { growth: 1.0, rise: 0.0, keep: 0.0, floor }
    }
}

/// What a family revises its multipliers with.
pub(super) struct Press<'w> {
    pressure: Pressure,
    weights: Weights,
    pub(super) stakes: &'w [f64],
    dice: &'w mut Dice,
    pub(super) work: &'w mut u64,
}

impl Press<'_> {
    /// Whether the constraints that hold are revised too.
    pub(super) fn is_easing(&self) -> bool {
        self.pressure.keep < 1.0
    }

    /// A multiplier's new value, if it has one. A typical violation has a penalty of `typical`
    /// times the multiplier, and a constraint has a stake if it is broken.
    #[inline]
    pub(super) fn revised(
        &mut self,
        multiplier: i64,
        typical: i64,
        stake: Option<f64>,
    ) -> Option<i64> {
        let Pressure { growth, rise, keep, floor } = self.pressure;
        *self.work += 3;
        if stake.is_none() && (keep == 1.0 || multiplier == 1 && floor == 0.0) {
            return None;
        }
        let unit = self.weights.penalty * typical as f64;
        let eased = floor + keep * (unit * multiplier as f64 - floor);
        let energy = stake.map_or(eased, |stake| growth * eased + rise * stake);
        // Rounding at random lets many small steps add up.
        let revised = ((energy / unit + self.dice.fraction()) as i64)
            .clamp(1, LARGEST_PENALTY / typical.min(LARGEST_PENALTY));
        *self.work += if revised == multiplier { 10 } else { 80 };
        (revised != multiplier).then_some(revised)
    }
}

/// The most that a typical violation may cost, so that sums of penalties stay within 64 bits.
const LARGEST_PENALTY: i64 = 1 << 34;

impl Walker<'_> {
    /// Revises the multipliers.
    pub(in crate::local) fn press(&mut self, pressure: Pressure) {
        if pressure.keep == 1.0 && self.price.is_feasible() {
            return;
        }
        let Self { weights, stakes, dice, work, .. } = self;
        *work += 4 * stakes.len() as u64;
        let mut press = Press { pressure, weights: *weights, stakes, dice, work };
        self.price.penalty += self.table.press(&self.draft.values, &mut press);
        self.price.penalty += self.trackers.press(&mut press);
        for packer in &mut self.packers {
            self.price.penalty += packer.loads.press(&mut press);
        }
    }
}
