//! Constraint weighting: the multipliers that let a walk pass through violated hard constraints.
//!
//! Each edge, each bin in each period and each tracked constraint has its own. It rises while its
//! constraint is broken, in step with the impact of the lightest variable that could mend it. So a
//! heavy variable moves as if the light ones were not there, and they then make way.

use super::rng::Rng;
use crate::local::landscape::{Piece, Weights};

/// One revision of the multipliers. All of them are energies, for a typical violation.
#[derive(Clone, Copy)]
pub(crate) struct Reweighting {
    /// A broken constraint's gains this many times its impact.
    pub(crate) rise: f64,
    /// A bin's gains only this share of that.
    pub(crate) on_bins: f64,
    /// Every one keeps this share of its height above `floor`.
    pub(crate) keep: f64,
    pub(crate) floor: f64,
}

impl Reweighting {
    /// Sets them all to one energy.
    pub(crate) fn level(floor: f64) -> Self {
        Self { rise: 0.0, on_bins: 1.0, keep: 0.0, floor }
    }
}

/// What a family revises its multipliers with.
pub(super) struct Reweigher<'w> {
    pub(super) reweighting: Reweighting,
    pub(super) weights: Weights,
    pub(super) impacts: &'w [f64],
    pub(super) rng: &'w mut Rng,
    pub(super) work: &'w mut u64,
}

impl Reweigher<'_> {
    /// Whether the constraints that hold are revised too.
    pub(super) fn is_easing(&self) -> bool {
        self.reweighting.keep < 1.0
    }

    /// That of moving a piece, to another time or to another bin, as a bin's multiplier feels it.
    pub(super) fn impact_of(&self, piece: &Piece) -> f64 {
        self.reweighting.on_bins * self.impacts[piece.time].max(self.impacts[piece.parts[0].0])
    }

    /// A multiplier's new value, if it has one. A typical violation has a penalty of `typical`
    /// times the multiplier, and a constraint has an impact if it is broken.
    #[inline]
    pub(super) fn revised(
        &mut self,
        multiplier: i64,
        typical: i64,
        impact: Option<f64>,
    ) -> Option<i64> {
        let Reweighting { rise, keep, floor, .. } = self.reweighting;
        *self.work += 3;
        if impact.is_none() && (keep == 1.0 || multiplier == 1 && floor == 0.0) {
            return None;
        }
        let unit = self.weights.penalty * typical as f64;
        let eased = floor + keep * (unit * multiplier as f64 - floor);
        let energy = impact.map_or(eased, |impact| eased + rise * impact);
        // Rounding at random lets many small steps add up.
        let revised = ((energy / unit + self.rng.fraction()) as i64)
            .clamp(1, LARGEST_PENALTY / typical.min(LARGEST_PENALTY));
        *self.work += if revised == multiplier { 10 } else { 80 };
        (revised != multiplier).then_some(revised)
    }
}

/// The most that a typical violation may cost, so that sums of penalties stay within 64 bits.
const LARGEST_PENALTY: i64 = 1 << 34;
