//! A problem as a `csp-core` model: an exam is a variable, a slot is a value, and each group of
//! exams that share a student or a conflict is an all-different.

use csp_core::GraphTooLarge;
use csp_core::prelude::*;

use crate::{Exam, Problem, Slot, Timetable};

pub(crate) struct ExamModel {
    pub(crate) model: Model,
    vars: Vec<Var>,
}

/// About a second's work, and far more than a university's graph needs.
const CLIQUE_EFFORT: u64 = 200_000_000;

impl ExamModel {
    pub(crate) fn new(problem: &Problem, slots: usize) -> Self {
        let mut model = Model::new();
        let vars = model.vars(problem.exams().len(), 0..slots.min(problem.exams().len()));
        // Whole classes sit the same exams, and one constraint serves them all.
        let mut groups: Vec<_> = problem
            .groups
            .iter()
            .map(|group| &group.exams)
            .filter(|exams| exams.len() > 1)
            .collect();
        groups.sort_unstable();
        groups.dedup();
        for exams in groups {
            model.post(all_different(exams.iter().map(|exam| vars[exam.0])));
        }
        Self { model, vars }
    }

    pub(crate) fn exam(var: Var) -> Exam {
        Exam(var.index())
    }

    /// Slots are interchangeable, so exams that all conflict may as well take the first ones in
    /// order. That spares the search from trying every renaming of a timetable that fails.
    pub(crate) fn pin(&mut self, clique: &[Exam]) {
        for (exam, slot) in clique.iter().zip(0..) {
            self.model.post(self.vars[exam.0].is(slot));
        }
    }

    pub(crate) fn timetable(&self, problem: &Problem, solution: &Solution) -> Timetable {
        let mut timetable = Timetable::empty(problem);
        for (exam, var) in problem.exams().zip(&self.vars) {
            timetable.place(exam, Slot(solution.value(var) as usize));
        }
        timetable
    }
}

/// As many exams as could be found that each conflict with all the others.
pub(crate) fn large_clique(problem: &Problem) -> Vec<Exam> {
    let exams = ExamModel::new(problem, 1);
    let searched = exams
        .model
        .graph()
        .map(|graph| graph.largest_clique(CLIQUE_EFFORT).vars)
        .unwrap_or_default();
    match problem.groups.iter().map(|group| &group.exams).max_by_key(|exams| exams.len()) {
        Some(group) if group.len() > searched.len() => group.clone(),
        _ => searched.into_iter().map(ExamModel::exam).collect(),
    }
}

impl Problem {
    /// The conflict graph in Graphviz's DOT language.
    pub fn to_dot(&self) -> Result<String, GraphTooLarge> {
        let ExamModel { mut model, vars } = ExamModel::new(self, 1);
        self.exams().zip(vars).for_each(|(exam, var)| model.set_name(var, self.exam_name(exam)));
        Ok(model.graph()?.to_dot())
    }
}
