//! One cooling: its temperatures, and the pressure on the hard constraints as it goes.
//!
//! It starts with the hard constraints all but switched off. Heavy variables settle first, and
//! light ones round them, while the multipliers rise gently. Towards the end it presses ever harder
//! until it lands on a solution. Every rate is per cooling, so a longer one is smoother.

use super::budget::{Budget, Stretch};
use crate::local::landscape::{NOTCH, Weights};
use crate::local::walk::{Pressure, Walker, knob};

/// How often the multipliers of broken constraints are raised, at most, and all of them eased.
const PRESSES: f64 = 3000.0;
const EASINGS: f64 = 60.0;
/// The moves get this many times the work that the multipliers do, or more.
const MOVING: u64 = 6;
const MOST_URGENCY: f64 = 9.0;
/// How many notches make the greatest stake.
const NOTCHES: f64 = 8192.0;

/// The scale of a model's costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    hot: f64,
    cold: f64,
    /// The energy of the least multiplier.
    notch: f64,
}

impl Scale {
    /// Sets it, and the walkers' stakes, by the moves from the solution that they stand on.
    pub(super) fn survey(annealers: &mut [Annealer]) -> Self {
        let (first, others) = annealers.split_at_mut(1);
        let walker = &mut first[0].walker;
        walker.weights = Weights { soft: 1.0, penalty: 1e20 };
        let changes = walker.survey();
        others.iter_mut().for_each(|other| other.walker.stakes.clone_from(&walker.stakes));
        let quantile = |share: f64| {
            changes.get((changes.len() as f64 * share) as usize).map_or(1.0, |&size| size as f64)
        };
        let cold = knob("CK", 0.2) * quantile(knob("CQ", 0.04));
        let hot = (knob("HK", 0.3) * quantile(knob("HQ", 0.9))).max(4.0 * cold);
        let notch = walker.stakes.iter().copied().fold(1.0, f64::max) / NOTCHES;
        Self { hot: knob("T0", hot), cold: knob("T1", cold), notch }
    }

    fn temperature(self, progress: f64) -> f64 {
        // The last moments are a descent.
        let quench = ((1.0 - progress) / 0.02).clamp(0.0, 1.0);
        quench * self.hot * libm::pow(self.cold / self.hot, progress)
    }
}

/// What all the threads of one cooling share.
#[derive(Clone, Copy)]
pub(super) struct Cooling<'a> {
    pub(super) budget: &'a Budget,
    pub(super) stretch: Stretch,
    pub(super) scale: Scale,
    /// Whether it never breaks a hard constraint.
    pub(super) is_strict: bool,
    /// No solution costs less.
    pub(super) floor: i64,
}

/// A walker, and what its cooling has to remember.
pub(super) struct Annealer<'a> {
    pub(super) walker: Walker<'a>,
    /// The progress when the multipliers were last raised, and last eased.
    pressed: f64,
    eased: f64,
    /// The work before which they are left alone.
    next_press: u64,
    /// The logarithm of how much harder than usual it presses, to get back to a solution.
    pub(super) urgency: f64,
    /// The energies after recent batches, and their number.
    energies: (f64, f64),
    /// The progress when it was last on a solution.
    landed: Option<f64>,
    /// Whether it now keeps to solutions.
    is_strict: bool,
    k: [f64; 8],
}

impl<'a> Annealer<'a> {
    pub(super) fn new(walker: Walker<'a>) -> Self {
        let k = [
            knob("ETA", 30.0),
            knob("DEC", 4.0),
            knob("LAND", 0.7),
            knob("URG", 20.0),
            knob("FO", 3.0),
            knob("GS", 3.0),
            knob("SP", 1.0),
            knob("FIN", 0.9),
        ];
        Self {
            walker,
            pressed: 0.0,
            eased: 0.0,
            next_press: 0,
            urgency: 0.0,
            energies: (0.0, 0.0),
            is_strict: false,
            landed: None,
            k,
        }
    }

    pub(super) fn reheat(&mut self, cooling: &Cooling) {
        self.walker.weights = Weights { soft: 1.0, penalty: cooling.scale.notch / NOTCH as f64 };
        self.walker.press(Pressure::level(0.0));
        (self.walker.best.cost, self.is_strict, self.landed) = (None, false, None);
        if cooling.is_strict {
            self.become_strict(cooling.scale);
        }
        (self.pressed, self.eased, self.urgency, self.walker.focus) = (0.0, 0.0, 0.0, 0.0);
    }

    fn become_strict(&mut self, scale: Scale) {
        (self.walker.weights.penalty, self.is_strict) = (1e12 * scale.notch, true);
    }

    /// Its mean energy of late.
    pub(super) fn level(&self) -> f64 {
        self.energies.0 / self.energies.1.max(1.0)
    }

    /// Takes up another's walk.
    pub(super) fn follow(&mut self, leader: &Self) {
        self.walker.follow(&leader.walker);
        (self.urgency, self.energies, self.is_strict) =
            (leader.urgency, leader.energies, leader.is_strict);
    }

    /// Cools until this much of the stretch has passed, or the cost is down to the floor.
    pub(super) fn cool(&mut self, cooling: &Cooling, until: f64) {
        let Cooling { budget, stretch, scale, floor, .. } = *cooling;
        let memory = (1.0 - 30.0 / stretch.rounds() as f64).max(0.0);
        self.energies = (memory * self.energies.0, memory * self.energies.1);
        loop {
            let walker = &mut self.walker;
            let progress = stretch.progress(walker.work);
            let is_done = walker.best.cost.is_some_and(|cost| cost <= floor);
            if progress >= until || is_done || budget.check(walker.work).is_err() {
                return;
            }
            walker.temperature = scale.temperature(libm::pow(progress, self.k[6]));
            walker.trifle = self.k[4] * walker.temperature;
            walker.batch();
            self.energies =
                (self.energies.0 + walker.weights.energy(walker.price), self.energies.1 + 1.0);
            let is_due = progress >= self.pressed + 1.0 / PRESSES && walker.work >= self.next_press;
            if self.is_strict {
                continue;
            }
            if progress > self.k[7]
                && self.landed.is_some_and(|landed| landed > self.k[2])
                && walker.best.cost.is_some()
            {
                walker.jump_to(&walker.best.values.clone());
                self.become_strict(scale);
            } else if is_due {
                self.press(progress, scale);
            }
        }
    }

    fn press(&mut self, progress: f64, scale: Scale) {
        let [eta, dec, land, urg, _, gs, ..] = self.k;
        let walker = &mut self.walker;
        let passed = progress - std::mem::replace(&mut self.pressed, progress);
        let has_landed = std::mem::take(&mut walker.has_been_feasible);
        if has_landed {
            self.landed = Some(progress);
        }
        let haste = if has_landed { -4.0 } else { 1.0 + 10.0 * (progress - 0.8).max(0.0) * 2.0 };
        if progress > land {
            self.urgency = (self.urgency + urg * haste * passed).clamp(0.0, MOST_URGENCY);
        }
        // In a large model some constraint that has never been pressed is always broken.
        let sternness = libm::exp((self.urgency - gs).max(0.0));
        walker.weights.penalty = sternness * scale.notch / NOTCH as f64;
        walker.focus = 0.08 * (self.urgency - 1.0).max(0.0);

        let rise = (eta * passed * libm::exp(self.urgency.min(gs))).min(0.3) * sternness;
        let (mut pressure, before) = (Pressure { rise, keep: 1.0, floor: 0.0 }, walker.work);
        if progress >= self.eased + 1.0 / EASINGS {
            let passed = progress - std::mem::replace(&mut self.eased, progress);
            pressure.keep = libm::exp(-dec * passed * 2.0 * (1.0 - progress));
        }
        walker.press(pressure);
        self.next_press =
            walker.work + if pressure.keep < 1.0 { 0 } else { MOVING * (walker.work - before) };
    }
}
