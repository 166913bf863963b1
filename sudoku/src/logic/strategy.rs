//! The trait that every strategy implements, ours and the user's alike.

use std::cell::{Cell, OnceCell, RefCell, RefMut};

use super::patterns::StrongLinks;
use super::{Draft, Level, Logic, Marks, Rating, Step};
use crate::Shape;
use crate::model::Narrower;

/// A kind of deduction. `examples/own_strategy.rs` adds one from outside the crate.
///
/// A strategy must be sound: no step may rule out a solution that the marks allow.
pub trait Strategy: Send + Sync {
    /// The name, in kebab-case.
    fn name(&self) -> &'static str;

    /// The rating of its easiest steps. Strategies are tried in this order.
    fn rating(&self) -> Rating;

    /// The level of its hardest steps, so that a generator can refuse what it cannot make.
    fn hardest_level(&self) -> Level {
        Level::Diabolical
    }

    /// Easier strategies of which, on this shape, one always has a step when this one has.
    fn forestalled_by(&self, _shape: Shape) -> &'static [&'static str] {
        &[]
    }

    /// Whether its steps place a digit that is the last for its cell, or has one place left in
    /// the cells that they rest on. Such steps are shown without pencil marks.
    fn is_single(&self) -> bool {
        false
    }

    /// Whether it has steps only in a variant.
    fn needs_rules(&self) -> bool {
        false
    }

    /// Whether it is sound only for a puzzle with exactly one solution. Such a strategy is never used
    /// under variant rules, which can tell apart solutions that the houses cannot.
    fn needs_uniqueness(&self) -> bool {
        false
    }

    /// Its easiest step, begun with [`Scan::step`]. The marks are unsolved, and show no
    /// contradiction.
    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step>;
}

/// One look for the next step: what the solver wants from the strategies that it asks.
pub struct Scan<'a> {
    logic: &'a Logic<'a>,
    marks: &'a Marks,
    explained: bool,
    pub(super) ceiling: Rating,
    /// Set for good once a strategy has been told to stop, since its answer is then incomplete.
    pub(super) interrupted: Cell<bool>,
    /// Without groups and with: several strategies read each.
    links: [OnceCell<StrongLinks<'a>>; 2],
    /// For each of a variant's parts that has been asked about.
    narrowers: RefCell<Vec<Option<Narrower<'a>>>>,
}

impl<'a> Scan<'a> {
    pub(super) fn new(logic: &'a Logic, marks: &'a Marks, explained: bool) -> Self {
        let (interrupted, links, narrowers) = Default::default();
        Self { logic, marks, explained, ceiling: logic.cap, interrupted, links, narrowers }
    }

    /// Begins a step.
    #[inline]
    pub fn step(&self) -> Draft<'a> {
        Draft::new(self.marks, self.explained)
    }

    /// The highest rating that is still of use. Harder steps need not be looked for.
    pub fn ceiling(&self) -> Rating {
        self.ceiling
    }

    /// Whether the caller has run out of time. A slow strategy should ask often, and return `None`.
    #[inline]
    pub fn should_stop(&self) -> bool {
        self.interrupted.set(self.interrupted.get() || self.logic.should_stop());
        self.interrupted.get()
    }

    pub(super) fn is_unique(&self) -> bool {
        self.logic.unique
    }

    pub(super) fn narrower(&self, part: usize) -> RefMut<'_, Narrower<'a>> {
        let parts = self.marks.parts();
        RefMut::map(self.narrowers.borrow_mut(), |all| {
            all.resize_with(parts.len(), || None);
            all[part].get_or_insert_with(|| parts[part].narrower())
        })
    }

    pub(super) fn strong_links(&self, grouped: bool) -> &StrongLinks<'a> {
        self.links[usize::from(grouped)].get_or_init(|| StrongLinks::new(self.marks, grouped))
    }
}
