//! Propagation from a constraint's plain check alone. It serves the constraints that have no
//! propagator of their own, and all of them at the weaker strengths.

use crate::propagation::{Attachment, Context, On, Priority, Propagator};
use crate::sorting::LeanSort;
use crate::state::{Conflict, Domains};
use crate::terms::{Var, View};
use crate::tuning::propagation::checking::COMBINATIONS;

/// How much the search infers after each decision (Haralick and Elliott, "Increasing tree search
/// efficiency for constraint satisfaction problems", 1980). The solutions are the same at each.
///
/// A variable with one value left counts as assigned, however it came to be so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strength {
    /// Plain backtracking: test the assigned variables, and remove nothing.
    CheckOnly,
    /// Also remove each value that would fail that test.
    ForwardChecking,
    /// Run every constraint's own propagators until nothing changes.
    #[default]
    Full,
}

/// The largest domain that a propagator goes through value by value. A larger one is narrowed by
/// its bounds alone, until it has shrunk.
pub(crate) const ENUMERABLE: u64 = 4096;

/// Whether a constraint holds when its scope has some values.
pub(crate) trait Check {
    fn accepts(&self, values: &[i64]) -> bool;
}

pub(super) struct Checker<'m> {
    constraint: &'m dyn Check,
    scope: &'m [View],
    strength: Strength,
    /// The scope's variables, each once and in order.
    vars: Vec<Var>,
    open: Vec<Wheel>,
    /// The open variables' values, wheel after wheel, and whether each has been in a solution.
    values: Vec<(i64, bool)>,
    tuple: Vec<i64>,
}

/// One wheel of the odometer that runs through the combinations: a stretch of `values`.
#[derive(Clone, Copy)]
struct Wheel {
    var: Var,
    start: usize,
    at: usize,
    end: usize,
}

impl<'m> Checker<'m> {
    pub(super) fn new(constraint: &'m dyn Check, scope: &'m [View], strength: Strength) -> Self {
        let mut vars: Vec<_> = scope.iter().filter_map(|view| view.var()).collect();
        vars.sort_lean();
        vars.dedup();
        Self { constraint, scope, strength, vars, open: vec![], values: vec![], tuple: vec![] }
    }

    fn few_enough(&self, domains: &Domains) -> bool {
        let mut sizes = self.vars.iter().map(|&var| domains.size(var)).filter(|&size| size > 1);
        let Some(first) = sizes.next() else { return true };
        let times =
            |product: u64, size| product.checked_mul(size).filter(|&all| all <= COMBINATIONS);
        match self.strength {
            Strength::CheckOnly => false,
            Strength::ForwardChecking => first <= ENUMERABLE && sizes.next().is_none(),
            Strength::Full => first <= ENUMERABLE && sizes.try_fold(first, times).is_some(),
        }
    }

    fn set_wheels(&mut self, domains: &Domains) {
        self.open.clear();
        self.values.clear();
        for &var in self.vars.iter().filter(|&&var| !domains.is_fixed(var)) {
            let start = self.values.len();
            self.values.extend(domains.values(var).map(|value| (value, false)));
            self.open.push(Wheel { var, start, at: start, end: self.values.len() });
        }
    }

    /// Moves to the next combination, if there is one.
    fn turn(&mut self) -> bool {
        self.open.iter_mut().any(|wheel| {
            wheel.at = if wheel.at + 1 == wheel.end { wheel.start } else { wheel.at + 1 };
            wheel.at != wheel.start
        })
    }

    fn holds_here(&mut self, domains: &Domains) -> bool {
        self.tuple.clear();
        self.tuple.extend(self.scope.iter().map(|&view| {
            let wheel = self.open.iter().find(|wheel| wheel.var == view.var);
            wheel.map_or(domains.min(view), |wheel| view.image(self.values[wheel.at].0))
        }));
        self.constraint.accepts(&self.tuple)
    }
}

impl Propagator for Checker<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        match self.strength {
            Strength::Full => attachment.watch(&self.vars, On::Domain).priority(Priority::Slow),
            Strength::ForwardChecking => attachment.watch(&self.vars, On::Domain),
            Strength::CheckOnly => attachment.watch(&self.vars, On::Fixed),
        }
        .idempotent();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        if !self.few_enough(cx) {
            return Ok(());
        }
        self.set_wheels(cx);
        let mut satisfiable = false;
        loop {
            let news = !satisfiable || self.open.iter().any(|wheel| !self.values[wheel.at].1);
            if news && self.holds_here(cx) {
                satisfiable = true;
                self.open.iter().for_each(|wheel| self.values[wheel.at].1 = true);
            }
            if !self.turn() {
                break;
            }
        }
        for wheel in &self.open {
            let mut values = self.values[wheel.start..wheel.end].iter();
            cx.retain(wheel.var, |_, _| values.next().is_some_and(|&(_, supported)| supported))?;
        }
        if self.open.len() <= 1 {
            cx.entail();
        }
        if satisfiable { Ok(()) } else { Err(Conflict) }
    }
}

/// Tests a newly assigned view against each of the others.
pub(super) struct PairChecker<'m> {
    pub(super) scope: &'m [View],
    pub(super) relation: fn(i64, i64) -> bool,
    pub(super) strength: Strength,
}

impl Propagator for PairChecker<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(self.scope, On::Fixed).list_changes();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let largest = if self.strength == Strength::CheckOnly { 1 } else { ENUMERABLE };
        for assigned in cx.changed() {
            let Some(value) = cx.value(self.scope[assigned]) else { continue };
            for (position, &other) in self.scope.iter().enumerate() {
                if position != assigned && cx.size(other) <= largest {
                    cx.retain(other, |_, theirs| (self.relation)(value, theirs))?;
                }
            }
        }
        Ok(())
    }
}
