//! What the strategies share while they look for one step.

use std::cell::{Cell, OnceCell, RefCell, RefMut};

use web_time::Instant;

use super::aim::Aim;
use super::strong_links::StrongLinks;
use super::{Draft, Marks, Rating};
use crate::model::Narrower;

/// What the solver may assume, and how far it may go.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub unique: bool,
    pub cap: Rating,
    pub aim: Aim<'a>,
    pub deadline: Option<Instant>,
    pub stop: Option<&'a dyn Fn() -> bool>,
}

impl Settings<'_> {
    pub(super) fn should_stop(&self) -> bool {
        self.stop.is_some_and(|stop| stop()) || self.deadline.is_some_and(|at| Instant::now() >= at)
    }
}

/// One look for the next step: what the solver wants from the strategies that it asks.
pub struct Scan<'a> {
    settings: Settings<'a>,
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
    pub(super) fn new(settings: Settings<'a>, marks: &'a Marks, explained: bool) -> Self {
        let (interrupted, links, narrowers) = Default::default();
        Self { settings, marks, explained, ceiling: settings.cap, interrupted, links, narrowers }
    }

    /// Begins a step.
    #[inline]
    pub fn step(&self) -> Draft<'a> {
        Draft::new(self.marks, self.settings.aim, self.explained)
    }

    /// The highest rating that is still of use. Harder steps need not be looked for.
    pub fn ceiling(&self) -> Rating {
        self.ceiling
    }

    /// Whether the caller has run out of time. A slow strategy should ask often, and return `None`.
    #[inline]
    pub fn should_stop(&self) -> bool {
        self.interrupted.set(self.interrupted.get() || self.settings.should_stop());
        self.interrupted.get()
    }

    #[inline]
    pub(super) fn aim(&self) -> Aim<'a> {
        self.settings.aim
    }

    pub(super) fn is_unique(&self) -> bool {
        self.settings.unique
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
