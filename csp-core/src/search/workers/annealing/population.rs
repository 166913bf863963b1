//! Population annealing (Hukushima and Iba, 2003): many walks cool together, and those whose
//! energy has been low multiply at the others' expense.
//!
//! The large-scale order of a solution freezes early and by luck, and slower cooling mends that
//! far less than choosing among several does. The walks take turns on the threads and meet only
//! between rounds, so a work limit repeats exactly.

use std::f64::consts::LN_2;
use std::ops::Range;

use super::breakout;
use super::cooling::{Annealer, Cooling};
use super::temperature::Scale;
use crate::local::{Landscape, Rng, Walker, first_fit};
use crate::model::{Model, Solution};
use crate::search::budget::Meter;
use crate::search::options::Options;
use crate::search::threads::side_by_side;
use crate::tuning::search::annealing::PROVABLE;
use crate::tuning::search::population::*;

#[derive(Default)]
pub(super) struct Population<'a> {
    pub(super) walks: Vec<Annealer<'a>>,
    threads: usize,
    seed: u64,
    /// How many walks each thread had when this cooling began, and how many it has now. Those
    /// come first in `walks`.
    founders: usize,
    survivors: usize,
}

impl<'a> Population<'a> {
    /// A walk for each thread, ready to look for a first solution.
    pub(super) fn new(landscape: &'a Landscape, options: &Options, meter: &Meter) -> Self {
        let hint = options.steering.hinted_values(landscape.model);
        let hint = hint.map(|(var, value)| (landscape.leader(var), value));
        let hint = first_fit(landscape, hint.collect());
        // A small model gets one thread, so that its answer does not depend on the machine's cores.
        let threads = if is_small(landscape) { 1 } else { options.threads.clamp(1, MOST_WALKS) };
        let streams = (0..threads).take_while(|&stream| stream == 0 || meter.check(0).is_ok());
        let walk = |stream| {
            let mut walker = Walker::new(landscape, &hint, Rng::new(options.seed, stream));
            breakout::prepare(&mut walker);
            Annealer::new(walker)
        };
        let walks: Vec<_> = streams.map(walk).collect();
        Self { threads: walks.len(), walks, seed: options.seed, founders: 1, survivors: 1 }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.walks.is_empty()
    }

    /// The work of the busiest thread, which all are counted as having done.
    pub(super) fn work(&self) -> u64 {
        self.walks.iter().map(|walk| walk.walker.work).fold(0, u64::max)
    }

    pub(super) fn set_work(&mut self, work: u64) {
        self.walks.iter_mut().for_each(|walk| walk.walker.work = work);
    }

    /// Runs a round of one walk on each thread.
    pub(super) fn each(&mut self, round: impl Fn(&mut Annealer<'a>) + Sync) {
        self.each_thread(|walks| round(&mut walks[0]));
    }

    fn each_thread(&mut self, round: impl Fn(&mut [Annealer<'a>]) + Sync) {
        let (each, round) = (self.survivors, &round);
        let (own, others) = self.walks[..each * self.threads].split_at_mut(each);
        side_by_side(|| round(own), others.chunks_mut(each).map(|walks| move || round(walks)));
    }

    /// The cheapest solution of this cooling, by the landscape's variables.
    pub(super) fn best(&self) -> Option<(i64, &[i64])> {
        let bests = self.walks.iter().map(|walk| &walk.walker.best);
        bests.filter_map(|best| Some((best.cost?, &best.values[..]))).min_by_key(|best| best.0)
    }

    /// Starts a cooling, with as many walks as its length can bear.
    pub(super) fn reheat(&mut self, cooling: &Cooling) {
        let landscape = self.walks[0].walker.landscape;
        let work = cooling.horizon.length() as f64 * self.threads as f64;
        let room = (BREADTH * libm::sqrt(work)).min(MOST_ROOM);
        let wanted = ((room / landscape.bulk()).min(work / SHORTEST_WALK) as usize).min(MOST_WALKS);
        self.founders = if cooling.is_quick { 1 } else { (wanted / self.threads).max(1) };
        self.survivors = self.founders;
        while self.walks.len() < self.founders * self.threads {
            let rng = Rng::new(self.seed, self.walks.len());
            self.walks.push(Annealer::new(self.walks[0].walker.sibling(rng)));
        }
        self.walks.iter_mut().for_each(|walk| walk.reheat(cooling));
    }

    /// How many rounds to cut a cooling into, for the walks to meet between.
    pub(super) fn rounds(&self, cooling: &Cooling) -> u64 {
        cooling.horizon.rounds().max(if self.founders > 1 { FEWEST_ROUNDS } else { 1 })
    }

    /// Takes every walk through one span of a cooling's progress, and then resamples them.
    pub(super) fn cool(&mut self, cooling: &Cooling, span: Range<f64>, meter: &Meter) {
        self.each_thread(|walks| {
            let mut work = walks[0].walker.work;
            for (waiting, walk) in (1..=walks.len() as u32).rev().zip(walks) {
                walk.walker.work = work;
                let turn = cooling.horizon.turn(span.end, waiting, work);
                walk.cool(cooling, &span, turn, meter);
                work = walk.walker.work;
            }
        });
        self.resample(span.end);
    }

    /// Prunes and enriches (Grassberger, 1997): while the weights are too uneven, the lightest walk
    /// becomes a copy of the heaviest, and the two share its weight. As the walks grow alike, fewer
    /// are kept, and so each has more time.
    fn resample(&mut self, progress: f64) {
        let by_weight = |a: &Annealer, b: &Annealer| a.handicap.total_cmp(&b.handicap);
        self.walks[..self.survivors * self.threads].sort_by(by_weight);
        let breadth = ((1.0 - progress) / (1.0 - THINNING)).min(1.0);
        self.survivors = libm::round(libm::pow(self.founders as f64, breadth)) as usize;
        let walks = &mut self.walks[..self.survivors * self.threads];
        for _ in 1..walks.len() {
            if let [heaviest, .., lightest] = walks
                && lightest.handicap - heaviest.handicap > UNEVENNESS
            {
                heaviest.handicap += LN_2;
                lightest.follow(heaviest);
                walks.sort_by(by_weight);
            }
        }
    }

    /// Puts every walk on one solution.
    pub(super) fn gather(&mut self, solution: &Solution, model: &Model) {
        let values: Vec<_> = [0].into_iter().chain(solution.values(model.variables())).collect();
        self.walks.iter_mut().for_each(|walk| walk.walker.jump_to(&values));
    }

    /// Measures the costs on one walk, for all of them.
    pub(super) fn survey(&mut self, meter: &Meter) -> Scale {
        let (first, others) = self.walks.split_at_mut(1);
        let scale = Scale::survey(&mut first[0].walker, meter);
        let impacts = &first[0].walker.impacts;
        others.iter_mut().for_each(|other| other.walker.impacts.clone_from(impacts));
        self.set_work(self.work());
        scale
    }
}

pub(super) fn is_small(landscape: &Landscape) -> bool {
    landscape.movable.len() <= PROVABLE
}
