//! One deduction, and how a strategy puts one together.

use csp_core::LeanSort;
use smallvec::SmallVec;

use super::aim::Aim;
use super::paragraphs::paragraphs;
use super::{Candidate, Marks, Rating, Words};
use crate::{Cell, Digit, Digits};

/// A deduction: what it places or removes, and why. It changes the marks that it was found on,
/// unless it [continues](Self::continues).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) strategy: &'static str,
    pub(super) rating: Rating,
    pub(super) is_single: bool,
    placements: SmallVec<[Candidate; 4]>,
    removals: SmallVec<[Candidate; 8]>,
    cells: Vec<Cell>,
    text: String,
}

impl Step {
    /// The name of the strategy that found it.
    pub fn strategy(&self) -> &'static str {
        self.strategy
    }

    /// How hard it is.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// Whether it is a [single](super::Strategy::is_single).
    pub fn is_single(&self) -> bool {
        self.is_single
    }

    /// The digits that it places. Their peers lose them too, which [`Self::removals`] leaves out.
    pub fn placements(&self) -> &[Candidate] {
        &self.placements
    }

    /// The candidates that it removes, in reading order.
    pub fn removals(&self) -> &[Candidate] {
        &self.removals
    }

    /// The cells that it rests on, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The reason and the conclusion in plain words. A forcing chain takes a line for each
    /// implication, indented by how deeply it is nested; every other built-in step is one line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is the first part of a long argument, which the next step goes on with. Only the
    /// last part places or removes anything.
    pub fn continues(&self) -> bool {
        self.placements.is_empty() && self.removals.is_empty()
    }

    /// The same deduction, as steps of at most a short paragraph each.
    pub fn in_paragraphs(mut self) -> Vec<Self> {
        let mut texts = paragraphs(&self.text);
        self.text = texts.pop().unwrap_or_default();
        let (placements, removals) = (SmallVec::new(), SmallVec::new());
        let blank =
            || Self { placements: placements.clone(), removals: removals.clone(), ..self.clone() };
        let mut steps: Vec<_> = texts.into_iter().map(|text| Self { text, ..blank() }).collect();
        steps.push(self);
        steps
    }

    /// One or more steps as one, named for the first of the hardest.
    pub(super) fn merged(steps: &[Self]) -> Self {
        let hardest = steps.iter().rev().max_by_key(|step| step.rating).expect("there is a step");
        let mut removals: SmallVec<_> = steps.iter().flat_map(Self::removals).copied().collect();
        removals.sort_lean();
        removals.dedup();
        Self {
            strategy: hardest.strategy,
            rating: hardest.rating,
            is_single: steps.len() == 1 && hardest.is_single,
            placements: steps.iter().flat_map(Self::placements).copied().collect(),
            removals,
            cells: Cell::each_once(
                &steps.iter().flat_map(Self::cells).copied().collect::<Vec<_>>(),
            ),
            text: steps.iter().map(Self::text).collect::<Vec<_>>().join("\n"),
        }
    }
}

/// A step in the making, from [`Scan::step`](super::Scan::step). It ignores digits that are not
/// candidates, so a strategy may name all that its pattern rules out.
#[must_use = "a draft becomes a step in `because`"]
#[derive(Debug)]
pub struct Draft<'a> {
    marks: &'a Marks,
    aim: Aim<'a>,
    explained: bool,
    /// Whether the conclusion may name the digits that a cell keeps.
    is_narrowing: bool,
    step: Step,
}

impl<'a> Draft<'a> {
    #[inline]
    pub(super) fn new(marks: &'a Marks, aim: Aim<'a>, explained: bool) -> Self {
        let step = Step {
            strategy: "",
            rating: Rating::default(),
            is_single: false,
            placements: SmallVec::new(),
            removals: SmallVec::new(),
            cells: Vec::new(),
            text: String::new(),
        };
        Self { marks, aim, explained, is_narrowing: false, step }
    }

    /// Places a digit.
    #[inline]
    pub fn place(mut self, cell: Cell, digit: Digit) -> Self {
        if self.marks.candidates(cell).contains(digit) && self.aim.may_place((cell, digit)) {
            self.step.placements.push((cell, digit));
        }
        self
    }

    /// Removes a digit, or several, from each of the cells.
    #[inline]
    pub fn remove(
        mut self,
        cells: impl IntoIterator<Item = Cell>,
        digits: impl Into<Digits>,
    ) -> Self {
        let digits = digits.into();
        for cell in cells {
            for digit in (self.marks.candidates(cell) & digits).iter() {
                if self.aim.may_remove((cell, digit)) {
                    self.step.removals.push((cell, digit));
                }
            }
        }
        self
    }

    /// Leaves each of some different cells only these digits. If that brings any down to one, the
    /// step places those digits, and does nothing else.
    pub fn narrow(mut self, kept: impl IntoIterator<Item = (Cell, Digits)>) -> Self {
        for (cell, digits) in kept {
            let own = self.marks.candidates(cell);
            if let Some(last) = (own & digits).only().filter(|_| own.len() > 1) {
                self = self.place(cell, last);
            }
            self = self.remove([cell], own - digits);
        }
        if !self.step.placements.is_empty() {
            self.step.removals.clear();
        }
        Self { is_narrowing: true, ..self }
    }

    /// The digits that it places so far.
    pub(super) fn placements(&self) -> &[Candidate] {
        &self.step.placements
    }

    /// Names cells of the pattern, to be shown on the grid.
    #[inline]
    pub fn rests_on(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        if self.explained {
            self.step.cells.extend(cells);
        }
        self
    }

    /// Rates this step above its strategy's usual rating.
    #[inline]
    pub fn rated(mut self, rating: Rating) -> Self {
        self.step.rating = rating;
        self
    }

    /// Gives the reason, in whole sentences; the conclusion is added after them. `reason` runs
    /// only if someone will read it. Returns `None` if the step would change nothing.
    #[inline]
    pub fn because(self, reason: impl FnOnce(Words) -> String) -> Option<Step> {
        let Self { marks, aim, explained, is_narrowing, mut step } = self;
        if step.continues() || !aim.is_met_by(&step.removals) {
            return None;
        }
        if explained {
            step.removals.sort_lean();
            step.removals.dedup();
            step.cells.sort_lean();
            step.cells.dedup();
            let words = Words(marks.symbols());
            let reason = reason(words);
            let gap = if reason.ends_with('\n') { "" } else { " " };
            let candidates = |cell| is_narrowing.then(|| marks.candidates(cell));
            let conclusion = words.conclusion(&step.placements, &step.removals, candidates);
            step.text = format!("{reason}{gap}So {conclusion}.");
        }
        Some(step)
    }
}

impl Marks {
    /// Makes a step's removals and placements.
    pub fn apply(&mut self, step: &Step) {
        step.removals().iter().for_each(|&(cell, digit)| self.remove(cell, digit));
        step.placements().iter().for_each(|&(cell, digit)| self.place(cell, digit));
    }
}
