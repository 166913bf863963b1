//! Tells the search's events in the problem's own names.

use csp_core::prelude::*;
use csp_core::{ConstraintId, Event, Reason, Snapshot};

use super::colouring::Colouring;
use crate::words::{counted, listed};
use crate::{Problem, Slot};

/// One step of a search. It displays as a line, indented by its depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What happened.
    pub kind: StepKind,
    /// How many tries were in force.
    pub depth: usize,
    /// What happened, in words.
    pub text: String,
}

/// What a [`Step`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    /// A search began, or began again.
    Start,
    /// A slot was passed over, for it was already known to clash.
    Skip,
    /// An exam was put in a slot.
    Try,
    /// An exam had one slot left, and took it.
    Forced,
    /// The exams placed so far cannot all stay.
    Clash,
    /// A try was taken back.
    Undo,
    /// Every slot for an exam has failed.
    DeadEnd,
}

/// Deeper steps are indented no further, or a university's trace would be mostly spaces.
const DEEPEST_INDENT: usize = 20;

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:indent$}{}", "", self.text, indent = 2 * self.depth.min(DEEPEST_INDENT))
    }
}

pub(crate) struct Narrator<'a> {
    problem: &'a Problem,
    model: &'a Model,
    listener: &'a mut dyn FnMut(Step),
    /// For each depth, how many of the exams fixed there have been told of.
    told: Vec<usize>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn start(
        problem: &'a Problem,
        model: &'a Model,
        slots: usize,
        listener: &'a mut dyn FnMut(Step),
    ) -> Self {
        let room = counted(slots, "slot");
        let mut narrator = Self { problem, model, listener, told: Vec::new() };
        narrator.say(
            StepKind::Start,
            0,
            format!("start: {} in {room}", counted(problem.exams().len(), "exam")),
        );
        narrator
    }

    pub(crate) fn tell(&mut self, event: Event, state: &Snapshot) {
        let depth = state.depth();
        match event {
            Event::Try(lit) => {
                let Some((var, slot)) = lit.assignment() else { return };
                self.told.truncate(depth);
                for earlier in 0..slot {
                    if let Some(Reason::Constraint(group)) = state.why_not(var, earlier) {
                        let (placement, holder) =
                            (self.placement(var, earlier), self.holders(group, earlier, state));
                        self.say(
                            StepKind::Skip,
                            depth - 1,
                            format!("skip {placement}: it would clash with {holder}"),
                        );
                    }
                }
                self.say(StepKind::Try, depth - 1, format!("try {}", self.placement(var, slot)));
            }
            Event::Deeper => self.tell_forced(state),
            Event::Clash { constraint: Some(group), var, .. } => {
                self.tell_forced(state);
                self.say(
                    StepKind::Clash,
                    depth,
                    format!("clash: {}", self.clash(group, var, state)),
                );
            }
            Event::Undo(lit) => {
                let Some((var, slot)) = lit.assignment() else { return };
                self.say(StepKind::Undo, depth, format!("undo {}", self.placement(var, slot)));
            }
            Event::DeadEnd(var) => self.say(
                StepKind::DeadEnd,
                depth,
                format!("dead end: no slot is left for {}", self.name(var)),
            ),
            Event::Restart => {
                self.say(StepKind::Start, 0, "start again, from the exams that clashed most".into())
            }
            _ => {}
        }
    }

    fn tell_forced(&mut self, state: &Snapshot) {
        let depth = state.depth();
        self.told.resize(depth + 1, 0);
        for (var, reason) in state.newly_fixed().skip(self.told[depth]) {
            self.told[depth] += 1;
            if reason != Reason::Search {
                self.say(
                    StepKind::Forced,
                    depth,
                    format!("forced: {}", self.placement(var, state.min(var))),
                );
            }
        }
    }

    fn clash(&self, group: ConstraintId, emptied: Option<Var>, state: &Snapshot) -> String {
        match emptied.and_then(|var| state.value(var)) {
            Some(slot) => format!(
                "{} conflict, and are both in {}",
                self.holders(group, slot, state),
                self.slot(slot)
            ),
            None => format!(
                "too few slots are left for {}",
                listed(self.members(group).map(|var| self.name(var)))
            ),
        }
    }

    fn members(&self, group: ConstraintId) -> impl Iterator<Item = Var> {
        self.model.scope(group).iter().filter_map(|view| view.var())
    }

    /// The exams of a group that are in a slot: one, or in a clash two.
    fn holders(&self, group: ConstraintId, slot: i64, state: &Snapshot) -> String {
        listed(
            self.members(group)
                .filter(|&var| state.value(var) == Some(slot))
                .take(2)
                .map(|var| self.name(var)),
        )
    }

    fn name(&self, var: Var) -> &'a str {
        &self.problem[Colouring::exam(var)].name
    }

    fn slot(&self, slot: i64) -> String {
        self.problem.slot_in_words(Slot(slot as usize))
    }

    fn placement(&self, var: Var, slot: i64) -> String {
        format!("{} in {}", self.name(var), self.slot(slot))
    }

    fn say(&mut self, kind: StepKind, depth: usize, text: String) {
        (self.listener)(Step { kind, depth, text });
    }
}
