//! One cooling: its temperatures, and the pressure on the hard constraints as it goes.
//!
//! It starts with the hard constraints all but switched off. The heavy variables settle first,
//! then the light ones round them, and the last stretch keeps coming back to solutions.

use super::budget::{Budget, Stretch};
use crate::local::landscape::{NOTCH, Weights};
use crate::local::walk::{Pressure, Walker, knob};

/// The scale of a model's costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Temperatures {
    hot: f64,
    cold: f64,
    /// The greatest stake.
    heaviest: f64,
}

impl Temperatures {
    /// Sets them by the changes in cost of moves from the walker's solution.
    pub(super) fn sample(walker: &mut Walker) -> Self {
        walker.weights = Weights { soft: 1.0, penalty: 1e20 };
        let changes = walker.survey();
        let quantile = |share: f64| {
            changes.get((changes.len() as f64 * share) as usize).map_or(1.0, |&rise| rise as f64)
        };
        let heaviest = walker.stakes.iter().copied().fold(1.0, f64::max);
        let cold = knob("CK", 0.2) * quantile(knob("CQ", 0.05));
        let hot = (knob("HK", 0.5) * quantile(knob("HQ", 0.99))).max(3.0 * cold);
        if knob("DBG", 0.0) > 0.0 {
            eprintln!(
                "{:?} heaviest {heaviest}",
                [0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99].map(quantile)
            );
        }
        Self { hot: knob("T0", hot), cold: knob("T1", cold), heaviest }
    }

    fn at(self, progress: f64) -> f64 {
        self.hot * libm::pow(self.cold / self.hot, progress)
    }
}

/// What all the threads of one cooling share.
#[derive(Clone, Copy)]
pub(super) struct Cooling<'a> {
    pub(super) budget: &'a Budget,
    pub(super) stretch: Stretch,
    pub(super) temperatures: Temperatures,
    /// How far down the schedule it starts, from 0 to 1.
    pub(super) head_start: f64,
    /// No solution costs less.
    pub(super) floor: i64,
}

/// A walker, and what its cooling has to remember.
pub(super) struct Annealer<'a> {
    pub(super) walker: Walker<'a>,
    /// The progress when the multipliers were last raised, and last eased.
    pressed: f64,
    eased: f64,
    /// The logarithm of how much harder than usual it presses, to get back to a solution.
    pub(super) urgency: f64,
    /// The mean energy in the last round.
    pub(super) level: f64,
}

impl<'a> Annealer<'a> {
    pub(super) fn new(walker: Walker<'a>) -> Self {
        Self { walker, pressed: 0.0, eased: 0.0, urgency: 0.0, level: 0.0 }
    }

    pub(super) fn reheat(&mut self, cooling: &Cooling) {
        let notch = cooling.temperatures.heaviest / 8192.0;
        self.walker.weights = Weights { soft: 1.0, penalty: notch / NOTCH as f64 };
        self.walker.press(Pressure {
            keep: if cooling.head_start > 0.0 { knob("RK", 0.5) } else { 0.0 },
            ..Pressure::level(0.0)
        });
        (self.pressed, self.eased, self.urgency) = (cooling.head_start, cooling.head_start, 0.0);
    }

    /// Takes up another's walk.
    pub(super) fn follow(&mut self, leader: &Self) {
        self.walker.follow(&leader.walker);
        self.urgency = leader.urgency;
    }

    /// Cools until this much of the stretch has passed, or the cost is down to the floor.
    pub(super) fn cool(&mut self, cooling: &Cooling, until: f64) {
        let Cooling { stretch, temperatures, floor, budget, head_start } = *cooling;
        let (mut batches, mut total) = (0.0, 0.0);
        let (trifle, step, shape) = (knob("FO", 1.0), 1.0 / knob("UP", 3000.0), knob("SP", 1.0));
        let k = [
            knob("ETA", 150.0),
            knob("DEC", 8.0),
            knob("LAND", 0.75),
            knob("URG", 60.0),
            knob("G", 1.0),
            knob("GR", 2.0),
            knob("DP", 1.0),
        ];
        let mut next_press = 0;
        loop {
            let walker = &mut self.walker;
            let passed = stretch.progress(walker.work);
            if passed >= until
                || walker.best.cost <= Some(floor)
                || budget.check(walker.work).is_err()
            {
                break;
            }
            let progress = head_start + (1.0 - head_start) * passed;
            walker.temperature = temperatures.at(libm::pow(progress, shape));
            walker.trifle = trifle * walker.temperature;
            walker.batch();
            (batches, total) = (batches + 1.0, total + walker.weights.energy(walker.price));
            if progress >= self.pressed + step && walker.work >= next_press {
                let before = walker.work;
                self.press(progress, k);
                next_press = self.walker.work + 8 * (self.walker.work - before);
            }
        }
        self.level = if batches > 0.0 { total / batches } else { f64::INFINITY };
    }

    fn press(&mut self, progress: f64, [eta, dec, land, urg, g, gr, dp]: [f64; 7]) {
        let passed = progress - std::mem::replace(&mut self.pressed, progress);
        let has_landed = std::mem::take(&mut self.walker.has_been_feasible);
        if progress > land {
            self.urgency =
                (self.urgency + urg * passed * if has_landed { -4.0 } else { 1.0 }).clamp(0.0, 8.0);
        }
        self.walker.focus = if self.urgency > 1.0 { 0.1 } else { 0.0 };
        let force = passed * libm::exp(self.urgency) * libm::pow(g, progress - 0.5);
        let mut pressure = Pressure {
            growth: 1.0 + (gr * force).min(1.0),
            rise: (eta * force).min(1.0),
            keep: 1.0,
            floor: 0.0,
        };
        if progress - self.eased > 0.01 {
            let passed = progress - std::mem::replace(&mut self.eased, progress);
            pressure.keep = libm::exp(-dec * passed * libm::pow(2.0 * (1.0 - progress), dp));
        }
        self.walker.press(pressure);
    }
}
