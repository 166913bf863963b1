//! The three searches of a repair. All their models have the same variables.

use std::collections::BTreeSet;

use csp_core::Part;
use csp_core::prelude::*;

use super::least::Least;
use super::stay::{MovesAtMost, Stay, broken};
use crate::facts::{Facts, Sitting};
use crate::model::ExamModel;
use crate::solve::Options;
use crate::{Earlier, Exam, Timetable};

/// In a problem with up to this many exams, every one is always free to be the one that moves.
pub(super) const SMALL: usize = 40;

pub(super) struct Stages<'a> {
    facts: &'a Facts<'a>,
    earlier: &'a Earlier,
    exams: ExamModel<'a>,
    /// For each exam. One that is new has nothing to keep, and a lost place cannot be kept.
    slots: Vec<Stay>,
    rooms: Vec<Stay>,
    /// For each exam and each of its sittings.
    sittings: Vec<Vec<Stay>>,
    /// Whether each exam is in a breach of the earlier timetable.
    is_troubled: Vec<bool>,
}

impl<'a> Stages<'a> {
    pub(super) fn new(facts: &'a Facts, earlier: &'a Earlier) -> Self {
        let (problem, old, exams) =
            (facts.problem, &earlier.timetable, ExamModel::new(facts, false));
        let lost = |exam: Exam| (exams.slots[exam.0], Vec::new());
        let slot = |exam: Exam| {
            let kept = old.slot(exam).map(|slot| (exams.slots[exam.0], vec![slot.0 as i64]));
            Stay(
                kept.or_else(|| earlier.lost_slots.get(&exam).map(|_| lost(exam)))
                    .into_iter()
                    .collect(),
            )
        };
        let of_sittings = |exam: Exam| {
            let stay = |(sitting, parts): (&Sitting, &Vec<Part>)| {
                let own = old.seatings(exam).iter().filter(|own| own.tags == sitting.tags);
                let rooms: Vec<_> = own.map(|own| own.room.0 as i64).collect();
                let unused = vec![problem.rooms().len() as i64];
                let values =
                    |place| if place < rooms.len() { rooms.clone() } else { unused.clone() };
                let terms = parts
                    .iter()
                    .enumerate()
                    .filter(|_| !rooms.is_empty())
                    .map(|(place, part)| (part.bin, values(place)));
                Stay(terms.chain((rooms.len() > parts.len()).then(|| lost(exam))).collect())
            };
            facts.sittings(exam).iter().zip(&exams.parts[exam.0]).map(stay).collect::<Vec<_>>()
        };
        let sittings: Vec<_> = problem.exams().map(of_sittings).collect();
        let of_rooms = |exam: Exam| {
            let terms = sittings[exam.0].iter().flat_map(|stay| stay.0.clone());
            Stay(terms.chain(earlier.lost_rooms.get(&exam).map(|_| lost(exam))).collect())
        };
        let (slots, rooms) =
            (problem.exams().map(slot).collect(), problem.exams().map(of_rooms).collect());
        let troubled: BTreeSet<_> =
            facts.check(old).breaches.into_iter().flat_map(|breach| breach.exams).collect();
        let is_troubled = problem.exams().map(|exam| troubled.contains(&exam)).collect();
        Self { facts, earlier, exams, slots, rooms, sittings, is_troubled }
    }

    /// The model, in which the stays of all but some exams are kept.
    fn only(&self, model: &Model, stays: &[Stay], is_free: impl Fn(usize) -> bool) -> Model {
        let mut model = model.clone();
        stays
            .iter()
            .enumerate()
            .filter(|&(exam, _)| !is_free(exam))
            .for_each(|(_, stay)| stay.enforce(&mut model));
        model
    }

    fn may_move(&self, exam: usize) -> bool {
        self.is_troubled[exam] || self.slots.len() <= SMALL
    }

    pub(super) fn fewest_slot_moves(&self, options: &Options) -> Least<'_> {
        let (whole, hint) = (&self.exams.model, self.exams.hint(&self.earlier.timetable));
        let mut least = Least::new(&self.slots, hint);
        if whole.variables().len() > self.slots.len() {
            // Without its rooms the problem is easy to bound, and the rooms can often follow.
            let unseated = self.without_rooms(&options.share(0.15));
            least.bound = unseated.bound;
            if let Some(best) = &unseated.best {
                let has_moved = |exam: usize| !self.slots[exam].is_kept(best);
                least.anneal(&self.only(whole, &self.slots, has_moved), &options.share(0.1));
            }
        } else {
            least.prove(whole, &options.share(0.6));
        }
        least.anneal(
            &self.only(whole, &self.slots, |exam| self.is_troubled[exam]),
            &options.share(0.1),
        );
        least.anneal(whole, &options.share(if self.slots.len() <= SMALL { 0.1 } else { 0.4 }));
        least.prove(whole, &options.share(0.6));
        if least.best.is_none() {
            least.anneal(whole, &options.share(1.0));
        }
        least
    }

    fn without_rooms(&self, options: &Options) -> Least<'_> {
        let mut problem = self.facts.problem.clone();
        problem.exams().for_each(|exam| problem[exam].max_rooms = 0);
        let facts = Facts::new(&problem, problem.slots().len());
        let exams = ExamModel::new(&facts, false);
        let mut least = Least::new(&self.slots, exams.hint(&self.earlier.timetable));
        least.prove(&exams.model, options);
        least
    }

    /// The best solution, and a bound on its moves to another room.
    pub(super) fn fewest_room_moves(
        &self,
        first: &Solution,
        options: &Options,
    ) -> (Solution, usize) {
        let mut least = Least::new(&self.rooms, Vec::new());
        least.offer(&self.exams.model, first);
        if least.is_settled() {
            return (first.clone(), 0);
        }
        let mut whole = self.exams.model.clone();
        whole.post(MovesAtMost::new(&self.slots, broken(&self.slots, first)));
        least.bound = self
            .rooms
            .iter()
            .filter(|stay| stay.0.iter().any(|(_, values)| values.is_empty()))
            .count();

        // Ever wider circles: the exams that have moved or are in trouble, then those beside them.
        let has_moved = |exam: usize| !self.slots[exam].is_kept(first);
        let is_near = |exam: usize| has_moved(exam) || self.is_troubled[exam];
        let slot = |exam: usize| first.value(self.exams.slots[exam]);
        let busy: BTreeSet<_> =
            (0..self.slots.len()).filter(|&exam| is_near(exam)).map(slot).collect();
        let in_place = self.only(&self.exams.model, &self.slots, has_moved);
        least.anneal(&self.only(&in_place, &self.rooms, is_near), &options.share(0.15));
        least.anneal(
            &self.only(&in_place, &self.rooms, |exam| busy.contains(&slot(exam))),
            &options.share(0.2),
        );
        least.prove(&whole, &options.share(0.3));
        least.anneal(&in_place, &options.share(0.6));
        least.prove(&whole, &options.share(1.0));
        (least.best.unwrap_or_else(|| first.clone()), least.bound)
    }

    pub(super) fn cheapest(&self, first: &Solution, options: &Options) -> Timetable {
        let ExamModel { mut model, .. } = ExamModel::new(self.facts, true);
        let one_each = |stays| <[Stay]>::iter(stays).enumerate().collect::<Vec<_>>();
        let sittings = self
            .sittings
            .iter()
            .enumerate()
            .flat_map(|(exam, stays)| stays.iter().map(move |stay| (exam, stay)));
        for stays in [one_each(&self.slots), one_each(&self.rooms), sittings.collect()] {
            let (free, fixed): (Vec<_>, Vec<_>) = stays
                .into_iter()
                .partition(|&(exam, stay)| self.may_move(exam) || !stay.is_kept(first));
            fixed.iter().for_each(|(_, stay)| stay.enforce(&mut model));
            match free.iter().filter(|(_, stay)| !stay.is_kept(first)).count() {
                0 => free.iter().for_each(|(_, stay)| stay.enforce(&mut model)),
                all if all == free.len() => {}
                moves => {
                    _ = model.post(MovesAtMost::new(free.iter().map(|&(_, stay)| stay), moves))
                }
            }
        }
        let hint = model.variables().map(|var| var.is(first.value(var)));
        let found = options.search(&model).hint(hint).minimize().best();
        let cheaper = found.filter(|found| model.cost(found) < model.cost(first));
        self.exams.timetable(cheaper.as_ref().unwrap_or(first))
    }
}
