//! What is known so far of each view's values, closed under the symmetries.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use super::leads::Symmetry;
use super::steering::Wanted;
use crate::model::Solution;
use crate::search::answers::PossibleValues;
use crate::search::budget::Stop;
use crate::search::task::Task;
use crate::terms::{Lit, MAX_VALUE, View};
use crate::tuning::search::probing::{FAILED_GUESSES, MOSTLY, WIDEST_GAP};

pub(super) struct Supports<'a> {
    task: Task<'a>,
    pub(super) views: &'a [View],
    /// For each view, whether a value is possible, where that is known.
    settled: Vec<BTreeMap<i64, bool>>,
    /// For each view, the least value that may yet be undecided.
    from: Vec<i64>,
    /// Each with the wrong guesses that it may still make.
    symmetries: Vec<(&'a Symmetry, u32)>,
    /// What the refutations have proved, in their order.
    pub(super) facts: Vec<Lit>,
    pub(super) first: Option<Solution>,
    /// The solutions that the search has found, if they are to be kept.
    pub(super) found: Option<Vec<Vec<i64>>>,
    /// How many values are supported, and how many the views were declared with.
    supported: u64,
    declared: u64,
}

impl<'a> Supports<'a> {
    pub(super) fn new(task: Task<'a>, views: &'a [View], symmetries: &'a [Symmetry]) -> Self {
        let size = |view: &View| view.var().map_or(1, |var| task.model.domain(var).size());
        Self {
            task,
            views,
            settled: vec![BTreeMap::new(); views.len()],
            from: vec![-MAX_VALUE; views.len()],
            symmetries: symmetries.iter().map(|symmetry| (symmetry, FAILED_GUESSES)).collect(),
            facts: Vec::new(),
            first: None,
            found: None,
            supported: 0,
            declared: views.iter().map(size).fold(0, u64::saturating_add),
        }
    }

    /// It grows with each thing that is proved.
    pub(super) fn progress(&self) -> u64 {
        self.supported + self.facts.len() as u64
    }

    /// Whether so many values are supported that few are left to ask about.
    pub(super) fn are_most_supported(&self) -> bool {
        self.first.is_some() && self.supported as f64 >= MOSTLY * self.declared as f64
    }

    /// Takes a solution that a search has found.
    pub(super) fn note(&mut self, solution: &Solution) {
        let values = solution.values(self.views);
        self.found.iter_mut().for_each(|found| found.push(values.clone()));
        if self.is_news(&values) {
            self.support(values);
        }
    }

    /// Takes an assignment, if it is a solution.
    pub(super) fn guess(&mut self, values: &[i64]) {
        let is_of_use = values.len() == self.views.len() && self.is_news(values);
        if is_of_use && let Some(solution) = self.check(values) {
            self.first.get_or_insert(solution);
            self.support(values.into());
        }
    }

    fn is_news(&self, values: &[i64]) -> bool {
        self.settled.iter().zip(values).any(|(settled, value)| !settled.contains_key(value))
    }

    /// The solution that the values make, with any other variable at its least, if they do.
    fn check(&self, values: &[i64]) -> Option<Solution> {
        let Task { model, options, .. } = self.task;
        let mut all: Vec<_> = model.variables().map(|var| model.domain(var).min).collect();
        for (view, &value) in self.views.iter().zip(values) {
            let Some(var) = view.var() else { continue };
            all[var.index()] = view.preimage(value).filter(|&it| model.domain(var).contains(it))?;
        }
        let solution = model.solution(all);
        let holds = solution.values(self.views) == values
            && options.assumptions.iter().all(|lit| solution.value(lit))
            && model.violations(&solution).next().is_none();
        holds.then_some(solution)
    }

    /// Records a solution, and each image of it that has something to add, and theirs.
    fn support(&mut self, values: Vec<i64>) {
        self.record(&values);
        let mut queue = VecDeque::from([values]);
        while let Some(values) = queue.pop_front() {
            for at in 0..self.symmetries.len() {
                let (symmetry, patience) = self.symmetries[at];
                let image = (patience > 0).then(|| symmetry.apply(&values));
                let Some(image) = image.filter(|image| self.is_news(image)) else { continue };
                if self.check(&image).is_some() {
                    self.symmetries[at].1 += FAILED_GUESSES;
                    self.record(&image);
                    queue.push_back(image);
                } else {
                    self.symmetries[at].1 -= 1;
                }
            }
        }
    }

    fn record(&mut self, values: &[i64]) {
        for (settled, &value) in self.settled.iter_mut().zip(values) {
            self.supported += u64::from(settled.insert(value, true).is_none());
        }
    }

    /// The lowest run of a view's values that are neither supported nor refuted.
    pub(super) fn next_gap(&mut self, place: usize) -> Option<(i64, i64)> {
        let (least, greatest) = self.bounds(place);
        loop {
            let from = self.from[place].max(least);
            if from > greatest {
                self.from[place] = MAX_VALUE + 1;
                return None;
            }
            self.from[place] = from;
            match self.settled[place].range(from..).next() {
                Some((&next, _)) if next == from => self.from[place] += 1,
                next => return Some((from, next.map_or(greatest, |(next, _)| next - 1))),
            }
        }
    }

    /// The least and the greatest value that a view was declared with.
    fn bounds(&self, place: usize) -> (i64, i64) {
        let view = self.views[place];
        let domain = view.var().map(|var| self.task.model.domain(var));
        let [a, b] = domain.map_or([0, 0], |it| [it.min, it.max]).map(|end| view.image(end));
        (a.min(b), a.max(b))
    }

    /// Takes the proof that no solution has a value in a gap.
    pub(super) fn refute(&mut self, place: usize, (from, to): (i64, i64)) {
        let (view, (least, greatest)) = (self.views[place], self.bounds(place));
        self.from[place] = to + 1;
        if to - from >= WIDEST_GAP {
            self.facts.extend((from == least).then(|| view.at_least(to + 1)));
            self.facts.extend((to == greatest).then(|| view.at_most(from - 1)));
            return;
        }
        let mut refuted: Vec<_> = (from..=to).map(|value| (place, value)).collect();
        while let Some((place, value)) = refuted.pop() {
            if let Entry::Vacant(unsettled) = self.settled[place].entry(value) {
                unsettled.insert(false);
                self.facts.push(self.views[place].is_not(value));
                let certain = self.symmetries.iter().filter(|(it, _)| it.is_certain);
                refuted.extend(certain.map(|(symmetry, _)| symmetry.image(place, value)));
            }
        }
    }

    pub(super) fn wanted(&self) -> Wanted {
        let mut wanted = vec![(0, 0); self.task.model.variables().len() + 1];
        for (view, settled) in self.views.iter().zip(&self.settled) {
            let Some(var) = view.var() else { continue };
            let first = self.task.model.domain(var).min;
            let bits = settled.keys().filter_map(|&value| view.preimage(value)?.checked_sub(first));
            let known = bits.filter(|bit| (0..64).contains(bit)).fold(0, |all, bit| all | 1 << bit);
            wanted[var.slot()] = (first, !known);
        }
        wanted
    }

    /// The answer as it stands.
    pub(super) fn answer(&mut self, is_final: bool, stop: Option<Stop>) -> PossibleValues {
        let supported = |settled: &BTreeMap<i64, bool>| {
            settled
                .iter()
                .filter_map(|(&value, is_possible)| is_possible.then_some(value))
                .collect()
        };
        let places = 0..self.views.len();
        let open = |place| self.next_gap(place).filter(|_| !is_final).map(|(from, _)| from);
        PossibleValues {
            undecided_from: places.map(open).collect(),
            values: self.settled.iter().map(supported).collect(),
            solution: self.first.clone(),
            stop,
        }
    }
}
