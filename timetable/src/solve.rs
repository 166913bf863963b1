//! Finds a timetable, or the fewest slots that have one.

use std::time::{Duration, Instant};

use csp_core::{Cancel, Stop, Strength};

use crate::model::{ExamModel, large_clique};
use crate::trace::{Narrator, Step};
use crate::words::{counted, listed};
use crate::{Exam, Problem, Timetable};

/// The answer for a given number of slots.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A timetable with no clash.
    Solved(Timetable),
    /// Proved: there is none.
    Infeasible(Reason),
    /// A limit was reached with no answer either way.
    Unknown(Stop),
}

/// Why some number of slots is too few.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// Exams that cannot be timetabled even by themselves, if the proof names any.
    pub exams: Vec<Exam>,
    /// The reason, in the problem's own names.
    pub text: String,
}

/// The shortest timetable that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fewest {
    /// The timetable. Its [`length`](Timetable::length) is the number of slots.
    pub timetable: Timetable,
    /// No timetable has fewer slots than this.
    pub lower_bound: usize,
    /// Why one slot fewer is too few, or why the search for that ended.
    pub proof: Result<Reason, Stop>,
}

/// Searches one problem.
#[must_use]
pub struct Solver<'a> {
    problem: &'a Problem,
    time_limit: Duration,
    seed: u64,
    cancel: Cancel,
    strength: Strength,
    listener: Option<Box<dyn FnMut(Step) + 'a>>,
}

/// How long to go on narrating a search that a clique has already shown to be hopeless.
const HOPELESS_WORK: u64 = 2000;

impl<'a> Solver<'a> {
    /// A solver with no time limit.
    pub fn new(problem: &'a Problem) -> Self {
        let (cancel, strength) = (Cancel::new(), Strength::Full);
        Self { problem, time_limit: Duration::MAX, seed: 0, cancel, strength, listener: None }
    }

    /// Gives up on each question after this long.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Breaks ties at random, for another timetable.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up once the token is cancelled.
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// How much to infer after each try.
    pub fn strength(self, strength: Strength) -> Self {
        Self { strength, ..self }
    }

    /// Narrates each step. The search then places every exam itself, with none pinned beforehand,
    /// so it may reach another timetable.
    pub fn trace(self, listener: impl FnMut(Step) + 'a) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Finds a timetable in this many slots.
    pub fn solve(&mut self, slots: usize) -> Outcome {
        let start = Instant::now();
        self.attempt(slots, &large_clique(self.problem), start)
    }

    /// Finds a timetable, and then shorter ones until that is proved impossible or a limit is
    /// reached. It fails only if the limit comes before the first.
    pub fn fewest_slots(&mut self) -> Result<Fewest, Stop> {
        let (start, clique) = (Instant::now(), large_clique(self.problem));
        let (mut best, mut slots) = (None, usize::MAX);
        let proof = loop {
            match self.attempt(slots, &clique, start) {
                Outcome::Infeasible(reason) => break Ok(reason),
                Outcome::Unknown(stop) => break Err(stop),
                Outcome::Solved(timetable) => {
                    match best.insert(timetable).length().checked_sub(1) {
                        Some(fewer) => slots = fewer,
                        None => {
                            break Ok(Reason {
                                exams: Vec::new(),
                                text: "there are no exams".into(),
                            });
                        }
                    }
                }
            }
        };
        let Some(timetable) = best else {
            return Err(proof.expect_err("every exam can have a slot to itself"));
        };
        let lower_bound = if proof.is_ok() { timetable.length() } else { clique.len() };
        Ok(Fewest { timetable, lower_bound, proof })
    }

    fn attempt(&mut self, slots: usize, clique: &[Exam], start: Instant) -> Outcome {
        let too_many = clique.get(..slots.saturating_add(1)).map(|exams| self.clique_reason(exams));
        let mut exams = ExamModel::new(self.problem, slots);
        if self.listener.is_none() {
            if let Some(reason) = too_many {
                return Outcome::Infeasible(reason);
            }
            exams.pin(clique);
        }

        let search =
            exams.model.search().strength(self.strength).seed(self.seed).cancel_on(&self.cancel);
        let mut search = search.time_limit(self.time_limit.saturating_sub(start.elapsed()));
        if let Some(listener) = &mut self.listener {
            let mut narrator = Narrator::start(self.problem, &exams.model, slots, listener);
            search = search.work_limit(if too_many.is_some() { HOPELESS_WORK } else { u64::MAX });
            search = search.observe(move |event, state| narrator.tell(event, state));
        }
        match (search.first(), too_many) {
            (_, Some(reason)) => Outcome::Infeasible(reason),
            (Ok(Some(solution)), _) => Outcome::Solved(exams.timetable(self.problem, &solution)),
            (Ok(None), _) => {
                let text = format!(
                    "every way to place the exams in {} has a clash",
                    counted(slots, "slot")
                );
                Outcome::Infeasible(Reason { exams: Vec::new(), text })
            }
            (Err(stop), _) => Outcome::Unknown(stop),
        }
    }

    fn clique_reason(&self, exams: &[Exam]) -> Reason {
        let names = listed(exams.iter().map(|&exam| self.problem.exam_name(exam)));
        let text = match exams.len() {
            1 => format!("{names} needs a slot"),
            2 => format!("{names} conflict, so they need 2 slots"),
            count => format!(
                "{names} each conflict with the other {}, so they need {count} slots",
                count - 1
            ),
        };
        Reason { exams: exams.to_vec(), text }
    }
}
