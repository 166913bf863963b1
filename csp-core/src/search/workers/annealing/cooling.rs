//! One cooling schedule, with adaptive penalties for the hard constraints.
//!
//! It starts with the hard constraints all but switched off. Heavy variables settle first, and
//! light ones round them, while the multipliers rise gently. Towards the end it presses ever harder
//! until it lands on a solution. Every rate is per cooling, so a longer one is smoother.

use std::ops::Range;

use super::horizon::Horizon;
use super::temperature::Scale;
use crate::local::{Reweighting, Walker};
use crate::search::budget::Meter;
use crate::tuning::search::cooling::*;

/// What all the walks of one cooling share.
#[derive(Clone, Copy)]
pub(super) struct Cooling {
    pub(super) horizon: Horizon,
    pub(super) scale: Scale,
    /// Whether it never breaks a hard constraint.
    pub(super) is_strict: bool,
    /// Whether it is only to have a fair answer soon, and so has one walk to a thread.
    pub(super) is_quick: bool,
    /// No solution costs less.
    pub(super) floor: u64,
}

/// A walker, and what its cooling has to remember.
pub(super) struct Annealer<'a> {
    pub(super) walker: Walker<'a>,
    /// The progress when the multipliers were last raised, and last eased.
    reweighted: f64,
    eased: f64,
    /// The work before which they are left alone.
    next_reweighting: u64,
    /// The logarithm of how much harder than usual it presses, to get back to a solution.
    urgency: f64,
    /// Minus the logarithm of its weight in the population: its energy, integrated over the inverse
    /// temperature.
    pub(super) handicap: f64,
    /// Whether it has been on a solution since [`LANDING`].
    has_landed: bool,
    /// Whether it now keeps to solutions.
    is_strict: bool,
}

impl<'a> Annealer<'a> {
    pub(super) fn new(walker: Walker<'a>) -> Self {
        Self {
            walker,
            reweighted: 0.0,
            eased: 0.0,
            next_reweighting: 0,
            urgency: 0.0,
            handicap: 0.0,
            has_landed: false,
            is_strict: false,
        }
    }

    pub(super) fn reheat(&mut self, cooling: &Cooling) {
        self.walker.weights = cooling.scale.weights(1.0);
        self.walker.reweight(Reweighting::level(0.0));
        (self.walker.best.cost, self.is_strict, self.has_landed) = (None, false, false);
        if cooling.is_strict {
            self.become_strict(cooling.scale);
        }
        (self.reweighted, self.eased, self.urgency, self.walker.focus) = (0.0, 0.0, 0.0, 0.0);
        self.handicap = 0.0;
    }

    fn become_strict(&mut self, scale: Scale) {
        (self.walker.weights, self.is_strict) = (scale.weights(STRICT), true);
    }

    /// Takes up another's walk.
    pub(super) fn follow(&mut self, leader: &Self) {
        self.walker.follow(&leader.walker);
        (self.urgency, self.has_landed, self.is_strict) =
            (leader.urgency, leader.has_landed, leader.is_strict);
        self.handicap = leader.handicap;
    }

    /// Cools through a span of the whole in one turn, or until the cost is down to the floor.
    pub(super) fn cool(
        &mut self,
        cooling: &Cooling,
        span: &Range<f64>,
        turn: Horizon,
        meter: &Meter,
    ) {
        let Cooling { scale, floor, .. } = *cooling;
        let energy = |walker: &Walker| walker.weights.energy(walker.price);
        let (mut energies, mut samples) = (energy(&self.walker), 1.0);
        loop {
            let walker = &mut self.walker;
            let progress = span.start + (span.end - span.start) * turn.progress(walker.work);
            let is_done = walker.best.cost.is_some_and(|cost| cost as u64 <= floor);
            if progress >= span.end || is_done || meter.check(walker.work).is_err() {
                break;
            }
            walker.temperature = scale.temperature(progress);
            walker.least_impact = LEAST_IMPACT * walker.temperature;
            walker.batch();
            (energies, samples) = (energies + energy(walker), samples + 1.0);
            if self.is_strict {
                continue;
            }
            if progress > FINISH && self.has_landed && walker.best.cost.is_some() {
                walker.jump_to(&walker.best.values.clone());
                self.become_strict(scale);
            } else if progress >= self.reweighted + 1.0 / REWEIGHTINGS
                && walker.work >= self.next_reweighting
            {
                self.reweight(progress, scale);
            }
        }
        self.handicap += energies / samples * scale.chill(span);
    }

    fn reweight(&mut self, progress: f64, scale: Scale) {
        let walker = &mut self.walker;
        let passed = progress - std::mem::replace(&mut self.reweighted, progress);
        let has_touched = std::mem::take(&mut walker.has_been_feasible);
        if progress > LANDING {
            let lateness = (progress - LATE).max(0.0) / (1.0 - LATE);
            let growth = if has_touched { -RELIEF } else { HASTE * (1.0 + 4.0 * lateness) };
            self.urgency = (self.urgency + growth * passed).clamp(0.0, MOST_URGENCY);
            self.has_landed |= has_touched;
        }
        let sternness = libm::exp((self.urgency - STERN_URGENCY).max(0.0));
        walker.weights = scale.weights(sternness);
        walker.focus = FOCUS * (self.urgency - 1.0).max(0.0);

        let rise = RISE * passed * libm::exp(self.urgency.min(STERN_URGENCY));
        let on_bins = (ON_BINS * libm::exp(self.urgency)).min(1.0);
        let mut reweighting = Reweighting {
            rise: rise.min(STEEPEST_RISE) * sternness,
            on_bins,
            keep: 1.0,
            floor: 0.0,
        };
        if progress >= self.eased + 1.0 / EASINGS {
            let passed = progress - std::mem::replace(&mut self.eased, progress);
            reweighting.keep = libm::exp(-DECAY * passed * (1.0 - progress));
        }
        let before = walker.work;
        walker.reweight(reweighting);
        self.next_reweighting =
            walker.work + if reweighting.keep < 1.0 { 0 } else { MOVING * (walker.work - before) };
    }
}
