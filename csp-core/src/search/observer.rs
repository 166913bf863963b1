//! Search events: what an observer or a brancher is told, and what it can ask.

use std::ops::Deref;

use super::answers::Stats;
use crate::lowering::ConstraintId;
use crate::state::{Cause, Domains};
use crate::terms::{Lit, Var};

/// One step of the search.
///
/// A `Try` is followed by `Deeper` or `Clash`, and ends with its `Undo` or a `Restart`. After the
/// `Undo` of `x = v` comes a `Try` of `x`'s last value if it has just one left, a `DeadEnd` if it
/// has none, and otherwise `Refute`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A literal has been made true, and nothing inferred from it yet.
    Try(Lit),
    /// The last try survived propagation.
    Deeper,
    /// Propagation found a conflict. The domains are as they were at that moment.
    #[non_exhaustive]
    Clash {
        /// The constraint that cannot hold. `None` for an objective that cannot improve, or a
        /// variable that was declared with no values.
        constraint: Option<ConstraintId>,
        /// The variable that was left with no value, if that is how the conflict showed.
        var: Option<Var>,
    },
    /// A try, and all that followed from it, has been taken back.
    Undo(Lit),
    /// This negation of the undone try has been made true. It too may clash.
    Refute(Lit),
    /// Both a try of this variable and its negation have failed.
    DeadEnd(Var),
    /// Every variable has a value.
    Solution,
    /// Every try has been taken back, to start again.
    Restart,
}

/// Your own branching heuristic, with whatever state it needs. A closure from the domains to a
/// literal is one that has none.
pub trait Brancher {
    /// The literal to try next. The search tries its negation if that fails. On `None`, or a
    /// literal that is already decided, the variable and value orders choose.
    fn decide(&mut self, domains: &Domains) -> Option<Lit>;

    /// Hears of a conflict, before anything is undone. [`Snapshot::newly_fixed`] has what led to it.
    fn on_conflict(&mut self, _state: &Snapshot) {}

    /// Hears that the search is back at the root.
    fn on_restart(&mut self) {}

    /// A copy for another thread. With one, [`count_on_threads`](crate::Solutions::count_on_threads)
    /// and [`possible_values`](crate::Search::possible_values) can use the search's threads.
    fn fork(&self) -> Option<Box<dyn Brancher + Send>> {
        None
    }
}

impl<F: FnMut(&Domains) -> Option<Lit>> Brancher for F {
    fn decide(&mut self, domains: &Domains) -> Option<Lit> {
        self(domains)
    }
}

/// Why a value is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The variable was declared without it, or lost it at the root too long ago to remember.
    Declared,
    /// The search took it: by a try, a refutation or the objective's bound.
    Search,
    /// This constraint removed it.
    Constraint(ConstraintId),
}

/// The state of the search at an [`Event`]. It reads as [`Domains`] does.
///
/// A variable that an event names may be a constraint's own helper, which the model does not
/// have; its [`index`](Var::index) is then past the model's last.
pub struct Snapshot<'a> {
    pub(super) domains: &'a Domains,
    pub(super) origin: &'a dyn Fn(Cause) -> Option<ConstraintId>,
    pub(super) depth: usize,
    /// Where the changes since the latest try in force start on the trail.
    pub(super) level_start: usize,
    pub(super) stats: &'a Stats,
}

impl Snapshot<'_> {
    /// How many tries are in force.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The effort so far, less the time of the current run.
    pub fn stats(&self) -> Stats {
        *self.stats
    }

    /// Why a variable cannot have a value; `None` if it still can.
    pub fn why_not(&self, var: Var, value: i64) -> Option<Reason> {
        let removal = || {
            self.domains
                .removal(var, value)
                .map_or(Reason::Declared, |at| self.reason(self.domains.trail()[at].cause))
        };
        (!self.contains(var, value)).then(removal)
    }

    /// The variables that have come down to one value since the latest try in force, or since the
    /// start, in order, each with the reason for its last change.
    pub fn newly_fixed(&self) -> impl Iterator<Item = (Var, Reason)> {
        let entries = self.domains.trail()[self.level_start..].iter();
        entries
            .filter(|entry| entry.changes.fixed)
            .map(|entry| (entry.asked.var, self.reason(entry.cause)))
    }

    fn reason(&self, cause: Cause) -> Reason {
        (self.origin)(cause).map_or(Reason::Search, Reason::Constraint)
    }
}

impl Deref for Snapshot<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        self.domains
    }
}
