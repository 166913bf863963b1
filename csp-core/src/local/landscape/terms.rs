//! Sorts a model's constraints into the families that price them.

use std::collections::{BTreeMap, HashMap};

use petgraph::unionfind::UnionFind;

use super::NARROW;

use crate::local::costs::{BinRule, PairTable};
use crate::local::form::{Shape, StartTracker};
use crate::local::preference::weighed;
use crate::{Constraint, Model, Var, View};

/// A constraint, hard unless it has a weight.
#[derive(Clone, Copy)]
pub(in crate::local) struct Term<'m> {
    pub(in crate::local) constraint: &'m dyn Constraint,
    pub(in crate::local) scope: &'m [View],
    pub(in crate::local) weight: Option<i64>,
}

/// A term that no table holds, with its own tracker if it has one.
pub(in crate::local) struct Tracked<'m> {
    pub(in crate::local) term: Term<'m>,
    pub(in crate::local) start: Option<Box<dyn StartTracker + 'm>>,
}

/// A table between two variables. It is hard unless it has a weight.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) ends: [Var; 2],
    pub(super) table: u32,
    pub(super) weight: Option<i64>,
}

/// A cost for each value of some variables, or a ban where the weight is `None`.
pub(super) type Unary<'m> = (Vec<Var>, Box<dyn Fn(i64) -> u64 + 'm>, Option<i64>);

#[derive(Default)]
pub(super) struct Terms<'m> {
    pub(super) unary: Vec<Unary<'m>>,
    /// Hard tables hold only 0 and 1.
    pub(super) tables: Vec<PairTable>,
    pub(super) edges: Vec<Edge>,
    /// A hard, symmetric table between every two of some variables.
    pub(super) cliques: Vec<(&'m [View], u32)>,
    /// Variables that must be equal.
    equal: Vec<Edge>,
    pub(super) leaders: Vec<usize>,
    pub(super) heaviest_row: i64,
    pub(super) bins: Vec<(&'m BinRule, Option<i64>)>,
    pub(super) tracked: Vec<Tracked<'m>>,
}

/// The widest domains for which a check on two variables is turned into a table, and how many
/// calls of such checks that may take in all.
const WIDEST_CHECKED: usize = 128;
const MOST_CHECKS: usize = 50_000_000;
/// The most variables, and values, for which a relation on every pair becomes edges.
const LARGEST_CLIQUE: usize = 1024;

struct Sorter<'m> {
    model: &'m Model,
    terms: Terms<'m>,
    /// Each table's number, its largest entry, and whether it is free just where values are equal.
    by_address: BTreeMap<(usize, bool), (u32, u64, bool)>,
    by_content: HashMap<PairTable, PairTable>,
    by_relation: BTreeMap<(usize, usize), PairTable>,
    /// For each variable, the most that the soft costs in its row can add up to.
    heaviest: Vec<i128>,
    checks: usize,
}

impl<'m> Terms<'m> {
    pub(super) fn of(model: &'m Model) -> Self {
        let mut sorter = Sorter {
            model,
            terms: Self::default(),
            by_address: BTreeMap::new(),
            by_content: HashMap::new(),
            by_relation: BTreeMap::new(),
            heaviest: vec![0; model.variables().len() + 1],
            checks: 0,
        };
        for id in model.constraints() {
            sorter.add(Term { constraint: model.posted(id), scope: model.scope(id), weight: None });
        }
        sorter.terms.leaders = unite(model, &mut sorter.terms);
        for soft in &model.preferences {
            let (constraint, weight) = (&*soft.constraint, Some(soft.weight));
            sorter.add(Term { constraint, scope: &soft.scope, weight });
        }
        sorter.terms.heaviest_row = sorter.heaviest.into_iter().fold(0, i128::max) as i64;
        sorter.terms
    }
}

impl<'m> Sorter<'m> {
    fn add(&mut self, term: Term<'m>) {
        let Term { constraint, scope, weight } = term;
        let mut start: Option<Box<dyn StartTracker>> = None;
        let is_tabled = match (constraint.local_form().0, self.width(scope)) {
            (Shape::Bins(rule), _) => return self.terms.bins.push((rule, weight)),
            (Shape::Values(costs), Some(_)) => {
                self.add_unary(&costs.vars, costs.largest(), |value| costs.cost(value), weight)
            }
            (Shape::Pairs(costs), Some(_)) => self.add_edges(&costs.table, costs.edges(), weight),
            (Shape::Check, Some(width)) => self.tabulate(term, width),
            (Shape::Windows(limit), _) => {
                start = Some(Box::new(limit));
                false
            }
            (Shape::Tracked(own), _) => {
                start = Some(own);
                false
            }
            _ => false,
        };
        if !is_tabled {
            self.terms.tracked.push(Tracked { term, start });
        }
    }

    /// One more than the largest value of the scope's variables, if all can index a table.
    fn width(&self, scope: &[View]) -> Option<usize> {
        let mut domains = scope.iter().filter_map(|view| Some(self.model.domain(view.var()?)));
        domains.try_fold(1, |width: usize, domain| {
            let is_narrow = domain.min >= 0 && domain.max < NARROW as i64;
            is_narrow.then(|| width.max(domain.max as usize + 1))
        })
    }

    fn tabulate(&mut self, Term { constraint, scope, weight }: Term<'m>, width: usize) -> bool {
        let model = self.model;
        let mut vars: Vec<_> = scope.iter().filter_map(|view| view.var()).collect();
        vars.sort_unstable();
        vars.dedup();
        let violation = move |x: Var, a: i64, b: i64| {
            let value = |view: &View| view.var().map_or(0, |var| if var == x { a } else { b });
            let values: Vec<_> = scope.iter().map(|view| view.image(value(view))).collect();
            constraint.violation(&values)
        };
        let is_plain =
            vars.len() == scope.len() && scope.iter().all(|&view| view == view.var.into());
        match (&vars[..], constraint.on_every_pair()) {
            (_, Some(relation)) if is_plain && width.max(vars.len()) <= LARGEST_CLIQUE => {
                let fails = || PairTable::new(width, |a, b| (!relation(a as i64, b as i64)).into());
                let key = (relation as usize, width);
                let table = self.by_relation.entry(key).or_insert_with(fails).clone();
                if weight.is_none() {
                    let (table, ..) = self.number(&table, true);
                    self.terms.cliques.push((scope, table));
                    return true;
                }
                let later =
                    |place: usize| vars[place + 1..].iter().zip(std::iter::repeat(vars[place]));
                let edges: Vec<_> =
                    (0..vars.len()).flat_map(later).map(|(&y, x)| (x, y, 1)).collect();
                self.add_edges(&table, edges.into_iter(), weight)
            }
            (&[x], _) => {
                let largest =
                    model.domain(x).values().map(|a| violation(x, a, a)).fold(0, u64::max);
                self.add_unary(&vars, largest, move |a| violation(x, a, a), weight)
            }
            (&[x, y], _) if width <= WIDEST_CHECKED && self.checks < MOST_CHECKS => {
                self.checks += width * width;
                let [xs, ys] = [x, y].map(|var| model.domain(var));
                let is_possible = |a: i64, b: i64| xs.contains(a) && ys.contains(b);
                let table = PairTable::new(width, |a, b| {
                    let (a, b) = (a as i64, b as i64);
                    if is_possible(a, b) { violation(x, a, b) } else { (a != b).into() }
                });
                let table = self.by_content.entry(table.clone()).or_insert(table).clone();
                self.add_edges(&table, [(x, y, 1)].into_iter(), weight)
            }
            _ => false,
        }
    }

    fn add_unary(
        &mut self,
        vars: &[Var],
        largest: u64,
        cost: impl Fn(i64) -> u64 + 'm,
        weight: Option<i64>,
    ) -> bool {
        let most = weighed(weight.unwrap_or(0), largest);
        let fits = weight.is_none() || self.make_room(vars.iter().map(|&var| (var, most)));
        if fits {
            self.terms.unary.push((vars.to_vec(), Box::new(cost), weight));
        }
        fits
    }

    fn add_edges(
        &mut self,
        table: &PairTable,
        edges: impl Iterator<Item = (Var, Var, u64)>,
        weight: Option<i64>,
    ) -> bool {
        let (number, largest, is_equality) = self.number(table, weight.is_none());
        let edge = |(x, y, times)| {
            let weight = weight.map(|weight| weighed(weight, times));
            Edge { ends: [x, y], table: number, weight }
        };
        let added: Vec<_> = edges.map(edge).collect();
        let costs = added.iter().flat_map(|edge| {
            edge.ends.map(|end| (end, weighed(edge.weight.unwrap_or(0), largest)))
        });
        let fits = weight.is_none() || self.make_room(costs);
        let is_covered = |var: Var| self.model.domain(var).max < table.size() as i64;
        for edge in added.into_iter().filter(|_| fits) {
            let unites = is_equality && weight.is_none() && edge.ends.into_iter().all(is_covered);
            if unites { &mut self.terms.equal } else { &mut self.terms.edges }.push(edge);
        }
        fits
    }

    /// Whether soft costs this large still fit in the table's entries. Those that do not are
    /// tracked, which is slower but as exact.
    fn make_room(&mut self, costs: impl Iterator<Item = (Var, i64)> + Clone) -> bool {
        const ROOM: i64 = 1 << 52;
        let costs = costs.map(|(var, most)| (self.terms.leaders[var.slot()], most.min(ROOM)));
        costs.clone().for_each(|(var, most)| self.heaviest[var] += i128::from(most));
        let fits = costs.clone().all(|(var, _)| self.heaviest[var] < ROOM.into());
        costs.filter(|_| !fits).for_each(|(var, most)| self.heaviest[var] -= i128::from(most));
        fits
    }

    fn number(&mut self, table: &PairTable, is_hard: bool) -> (u32, u64, bool) {
        *self.by_address.entry((table.address(), is_hard)).or_insert_with(|| {
            let size = table.size() as i64;
            let pairs = (0..size).flat_map(|a| (0..size).map(move |b| (a, b)));
            let largest = pairs.clone().map(|(a, b)| table.cost(a, b)).fold(0, u64::max);
            let is_equality = pairs.into_iter().all(|(a, b)| (table.cost(a, b) == 0) == (a == b));
            let cap = if is_hard { 1 } else { u64::MAX };
            let capped = |a, b| table.cost(a as i64, b as i64).min(cap);
            self.terms.tables.push(PairTable::new(table.size(), capped));
            (self.terms.tables.len() as u32 - 1, largest, is_equality)
        })
    }
}

/// For each variable, the first of those that it must equal. The parts of a divided item stay
/// apart, for the bins must be free to set them.
fn unite(model: &Model, terms: &mut Terms) -> Vec<usize> {
    let count = model.variables().len() + 1;
    let (mut sets, mut is_part) = (UnionFind::<usize>::new(count), vec![false; count]);
    for (_, parts) in terms.bins.iter().flat_map(|(rule, _)| &rule.layout.items) {
        let divided = parts.iter().filter_map(|part| Some([part.bin, part.amount?]));
        divided.flatten().for_each(|var| is_part[var.slot()] = true);
    }
    for edge in std::mem::take(&mut terms.equal) {
        let [x, y] = edge.ends.map(Var::slot);
        if is_part[x] || is_part[y] {
            terms.edges.push(edge);
        } else {
            sets.union(x, y);
        }
    }
    let mut firsts = vec![None; count];
    sets.into_labeling()
        .into_iter()
        .enumerate()
        .map(|(var, set)| *firsts[set].get_or_insert(var))
        .collect()
}
