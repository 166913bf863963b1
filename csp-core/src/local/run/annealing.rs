//! One cooling: its temperatures, and the penalties that let it pass through broken constraints.

use super::budget::{Budget, Stretch};
use super::repair::even_weights;
use crate::local::landscape::{Landscape, Weights};
use crate::local::walk::{Walker, knob};

/// The first and last temperatures.
#[derive(Clone, Copy, Debug)]
pub(super) struct Temperatures {
    hot: f64,
    cold: f64,
}

const SAMPLED_BATCHES: usize = 40;

impl Temperatures {
    /// Sets them by the changes in cost of moves from a random solution.
    pub(super) fn sample(walker: &mut Walker, landscape: &Landscape) -> Self {
        let barred = even_weights(landscape).hard.map(|weight| weight * 1e30);
        (walker.weights, walker.temperature) = (Weights { soft: 1.0, hard: barred }, 1e20);
        walker.rises = Some(Vec::new());
        (0..SAMPLED_BATCHES.min(2 + landscape.vars.len() / 4)).for_each(|_| walker.batch());
        let mut rises = walker.rises.take().unwrap_or_default();
        rises.sort_unstable();
        let quantile = |share: f64| {
            rises.get((rises.len() as f64 * share) as usize).map_or(1.0, |&rise| rise as f64)
        };
        let (hot, cold) = (
            knob("HK", 1.0) * quantile(knob("HQ", 0.9)),
            knob("CK", 0.2) * quantile(knob("CQ", 0.03)),
        );
        if knob("DBG", 0.0) > 0.0 {
            eprintln!(
                "{} samples {:?} mean {}",
                rises.len(),
                [0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99].map(quantile),
                rises.iter().sum::<i64>() / rises.len() as i64
            );
        }
        Self { hot: knob("T0", hot), cold: knob("T1", cold) }
    }

    fn at(self, progress: f64) -> f64 {
        self.hot * libm::pow(self.cold / self.hot, progress)
    }
}

/// A walker, and what its cooling has to remember.
pub(super) struct Annealer<'a> {
    pub(super) walker: Walker<'a>,
    /// The last solution that it stood on at the end of a round.
    pub(super) refuge: Vec<i64>,
    /// Batches since it last ended one with nothing broken.
    adrift: u64,
    /// The mean energy in the last round.
    pub(super) level: f64,
    pub(super) feasible: f64,
}

impl<'a> Annealer<'a> {
    pub(super) fn new(walker: Walker<'a>) -> Self {
        Self { refuge: walker.best.values.clone(), walker, adrift: 0, level: 0.0, feasible: 0.0 }
    }

    pub(super) fn reheat(&mut self, landscape: &Landscape, temperatures: Temperatures) {
        let hard =
            even_weights(landscape).hard.map(|weight| weight * knob("L0", 30.0) * temperatures.hot);
        self.walker.weights = Weights { soft: 1.0, hard };
    }

    /// Cools until this much of the stretch has passed, or the cost is down to `floor`.
    pub(super) fn cool(&mut self, cooling: &Cooling, until: f64) {
        let Cooling { stretch, temperatures, floor, budget, landscape } = *cooling;
        let (walker, even) = (&mut self.walker, even_weights(landscape));
        let (mut batches, mut total, mut feasible) = (0.0, 0.0, 0.0);
        let (up, share, least, shape) =
            (knob("UP", 0.01), knob("IN", 0.3), knob("LM", 2.0), knob("SP", 1.0));
        let patience = knob("PA", 2000.0) as u64;
        loop {
            let progress = stretch.progress(walker.work);
            if progress >= until
                || walker.best.cost <= Some(floor)
                || budget.check(walker.work).is_err()
            {
                break;
            }
            walker.temperature = temperatures.at(libm::pow(progress, shape));
            walker.batch();
            for (family, weight) in walker.weights.hard.iter_mut().enumerate() {
                let factor = if walker.price.hard[family] > 0 {
                    1.0 + up * (1.0 - share)
                } else {
                    1.0 - up * share
                };
                *weight =
                    (*weight * factor).clamp(least * walker.temperature * even.hard[family], 1e30);
            }
            if walker.price.is_feasible() {
                if self.adrift > 0 || feasible == 0.0 {
                    self.refuge.copy_from_slice(walker.values());
                }
                (self.adrift, feasible) = (0, feasible + 1.0);
                total += walker.price.soft as f64;
            } else if self.adrift == patience {
                walker.jump_to(&self.refuge);
                if knob("DBG", 0.0) > 0.0 {
                    eprintln!("refuge");
                }
            } else {
                self.adrift += 1;
            }
            batches += 1.0;
        }
        self.level = if feasible > 0.0 { total / feasible } else { f64::INFINITY };
        self.feasible = feasible / batches;
    }
}

/// What all the threads of one cooling share.
#[derive(Clone, Copy)]
pub(super) struct Cooling<'a> {
    pub(super) landscape: &'a Landscape<'a>,
    pub(super) budget: &'a Budget,
    pub(super) stretch: Stretch,
    pub(super) temperatures: Temperatures,
    /// No solution costs less.
    pub(super) floor: i64,
}
