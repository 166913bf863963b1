//! The rule of 45. Some houses have a known total; take away the sums that lie in them, and what
//! remains is a sum of "innies", less one of "outies". It is kept if it is short or extreme.
//! So is what remains of one stated sum, once the others that overlap it are taken away.

use csp_core::LeanSort;

use super::{HiddenSum, Source, areas};
use crate::model::Facts;
use crate::puzzle::Sum;
use crate::{House, Shape};

/// What an innie costs, and an outie: for the fewest of both, for no outies, and for no innies.
const COSTS: [[i64; 2]; 3] = [[1, 1], [1, 100], [100, 1]];

/// Beyond this many cells of stated sums, the search for more would cost more than it saves.
const MOST_TERMS: usize = 4096;

/// The most cells of a sum that is kept whatever they are.
const SHORT: usize = 5;
const LITTLE_SLACK: i64 = 6;

pub(super) fn find(facts: &Facts) -> Vec<HiddenSum> {
    let (shape, size) = (facts.shape, facts.shape.size() as i64);
    let within_reach = facts.sums().scan(MOST_TERMS, |left, sum| {
        *left = left.checked_sub(sum.terms.len().max(1))?;
        Some(sum)
    });
    let stated: Vec<_> = within_reach
        .zip(0..)
        .map(|(sum, at)| Equation::new(shape, sum, Source::Stated(at)))
        .collect();
    if stated.is_empty() {
        return Vec::new();
    }
    let house = |((_, cells), at): (&(House, Vec<_>), _)| {
        let sum = Sum::new(cells.iter().map(|&cell| (cell, 1)), size * (size + 1) / 2);
        Equation::new(shape, &sum, Source::House(at))
    };
    let houses: Vec<_> = facts.houses.iter().zip(0..).map(house).collect();
    let mut found = Vec::new();
    for area in areas::runs(facts).chain(areas::clusters(facts)) {
        let mut whole = Remainder::new(shape);
        area.iter().for_each(|&at| whole.add(&houses[at], 1));
        let near: Vec<_> = stated.iter().filter(|it| whole.overlap(it) > 0).collect();
        let mut last = None;
        for costs in COSTS {
            let mut remainder = whole.clone();
            let is_final = area.len() == 1 && costs == COSTS[1];
            if remainder.shorten(near.iter().copied(), costs)
                && last.as_ref() != Some(&(remainder.sources.clone(), is_final))
            {
                last = Some((remainder.sources.clone(), is_final));
                if !is_final {
                    remainder.shorten_by_houses(&houses);
                }
                found.extend(remainder.finish(facts));
            }
        }
    }
    for (at, equation) in stated.iter().enumerate() {
        let mut remainder = Remainder::new(shape);
        remainder.add(equation, 1);
        if remainder.shorten(&stated[..at], COSTS[0])
            | remainder.shorten(&stated[at + 1..], COSTS[0])
        {
            found.extend(remainder.finish(facts));
        }
    }
    // Many areas leave the same sum, and the shortest way to it is the one to tell.
    found.sort_lean_by(|a, b| (&a.sum, a.sources.len()).cmp(&(&b.sum, b.sources.len())));
    found.dedup_by(|a, b| a.sum == b.sum);
    found.retain(|hidden| is_worth_having(facts, &hidden.sum));
    found
}

struct Equation {
    terms: Vec<(usize, i64)>,
    total: i64,
    source: Source,
}

impl Equation {
    fn new(shape: Shape, sum: &Sum, source: Source) -> Self {
        let terms = sum.terms.iter().map(|&(cell, coefficient)| (shape.index(cell), coefficient));
        Self { terms: terms.collect(), total: sum.total, source }
    }
}

#[derive(Clone)]
struct Remainder {
    /// For every cell.
    coefficients: Vec<i64>,
    total: i64,
    sources: Vec<(Source, i64)>,
}

impl Remainder {
    fn new(shape: Shape) -> Self {
        Self { coefficients: vec![0; shape.cell_count()], total: 0, sources: Vec::new() }
    }

    fn add(&mut self, equation: &Equation, sign: i64) {
        equation
            .terms
            .iter()
            .for_each(|&(at, coefficient)| self.coefficients[at] += sign * coefficient);
        self.total += sign * equation.total;
        match self.sources.iter().position(|&used| used == (equation.source, -sign)) {
            Some(at) => _ = self.sources.remove(at),
            None => self.sources.push((equation.source, sign)),
        }
    }

    /// How many of an equation's cells it has.
    fn overlap(&self, equation: &Equation) -> usize {
        equation.terms.iter().filter(|&&(at, _)| self.coefficients[at] != 0).count()
    }

    /// A house can shorten it only if it has most of that house's cells.
    fn shorten_by_houses(&mut self, houses: &[Equation]) {
        let is_mostly_in = |house: &&Equation| 2 * self.overlap(house) > house.terms.len();
        self.shorten(Vec::from_iter(houses.iter().filter(is_mostly_in)), COSTS[0]);
    }

    /// What adding an equation, or taking it away, would save at best, and which of the two.
    fn saving(&self, equation: &Equation, [innie, outie]: [i64; 2]) -> (i64, i64) {
        let cost = |coefficient: i64| (coefficient * innie).max(-coefficient * outie);
        let (mut added, mut taken) = (0, 0);
        for &(at, change) in &equation.terms {
            let now = self.coefficients[at];
            added += cost(now) - cost(now + change);
            taken += cost(now) - cost(now - change);
        }
        (added, 1).max((taken, -1))
    }

    /// Uses the equations that lower its cost, the best first, and says whether there were any.
    fn shorten<'a>(
        &mut self,
        equations: impl IntoIterator<Item = &'a Equation>,
        costs: [i64; 2],
    ) -> bool {
        let savings =
            equations.into_iter().map(|equation| (self.saving(equation, costs).0, equation));
        let mut useful: Vec<_> = savings.filter(|&(saving, _)| saving > 0).collect();
        useful.sort_lean_by_key(|&(saving, _)| -saving);
        for (_, equation) in &useful {
            if let (1.., sign) = self.saving(equation, costs) {
                self.add(equation, sign);
            }
        }
        !useful.is_empty()
    }

    fn finish(mut self, facts: &Facts) -> Option<HiddenSum> {
        let terms =
            self.coefficients.iter().enumerate().filter(|&(_, &coefficient)| coefficient != 0);
        let count = terms.clone().count();
        (count <= 2 * facts.shape.size()).then_some(())?;
        // Of the two ways to write it, the one with more added than taken away.
        let lean =
            (self.coefficients.iter().sum::<i64>(), terms.clone().next().map_or(1, |term| *term.1));
        let sign = if lean < (0, 0) { -1 } else { 1 };
        let sum = Sum::new(
            terms.map(|(at, coefficient)| (facts.shape.cell(at), sign * coefficient)),
            sign * self.total,
        );
        ((count, sum.total) != (0, 0)).then_some(())?;
        self.sources.iter_mut().for_each(|source| source.1 *= sign);
        self.sources.sort_lean();
        Some(HiddenSum { sum, sources: self.sources })
    }
}

/// A sum says much if it is short, if its cells all differ, or if it is near its least or greatest.
fn is_worth_having(facts: &Facts, sum: &Sum) -> bool {
    let (sight, count, size) = (facts.sight(), sum.terms.len(), facts.shape.size());
    // Of nearly a whole house, the few cells that are left out say the same.
    let is_small = |group: usize| group < size - 1;
    if count <= SHORT {
        return true;
    }
    let groups = sight.groups(sum);
    count <= SHORT + 2 && is_small(count) && groups.len() == 1
        || sight.slack_of_groups(&groups, sum.total) <= LITTLE_SLACK
            && groups.iter().all(|(_, cells)| is_small(cells.len()))
}
