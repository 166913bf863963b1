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
/// The steps, for each variable, of one try at sending exams back to their rooms.
const ONE_TRY: u64 = 30_000;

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
    /// Those whose room is now closed in their slot.
    shut_out: BTreeSet<Exam>,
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
        let breaches = facts.check(old).breaches;
        let closures = breaches.iter().filter(|breach| breach.kind == "closed");
        let shut_out = closures.map(|breach| breach.exams[0]).collect();
        let troubled: BTreeSet<_> = breaches.into_iter().flat_map(|breach| breach.exams).collect();
        let is_troubled = problem.exams().map(|exam| troubled.contains(&exam)).collect();
        Self { facts, earlier, exams, slots, rooms, sittings, is_troubled, shut_out }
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

    /// The model, in which only the exams that a solution moves may change their slots.
    fn in_place(&self, solution: &Solution) -> Model {
        self.only(&self.exams.model, &self.slots, |exam| !self.slots[exam].is_kept(solution))
    }

    /// Whether each exam has moved or is in trouble; and then, whether it shares a slot with one
    /// that is. A walk shuffles every room that it is free to, so these are freed first.
    fn circles(&self, solution: &Solution) -> [Vec<bool>; 2] {
        let (exams, slot) =
            (0..self.slots.len(), |exam: usize| solution.value(self.exams.slots[exam]));
        let is_near = |&exam: &usize| self.is_troubled[exam] || !self.slots[exam].is_kept(solution);
        let busy: BTreeSet<_> = exams.clone().filter(is_near).map(slot).collect();
        [
            exams.clone().map(|exam| is_near(&exam)).collect(),
            exams.map(|exam| busy.contains(&slot(exam))).collect(),
        ]
    }

    /// A solution to start from, with the exams outside a circle back in their old rooms.
    fn restored(&self, solution: &Solution, circle: &[bool]) -> Vec<Lit> {
        let mut timetable = self.exams.timetable(solution);
        for exam in self.facts.problem.exams().filter(|exam| !circle[exam.0]) {
            timetable.reseat(exam, self.earlier.timetable.seatings(exam));
        }
        self.exams.hint(&timetable)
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
                let in_place = self.in_place(best);
                for circle in self.circles(best) {
                    least.anneal(
                        &self.only(&in_place, &self.rooms, |exam| circle[exam]),
                        &options.share(0.08),
                    );
                }
                least.anneal(&in_place, &options.share(0.1));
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
        let is_lost = |stay: &Stay| stay.0.iter().any(|(_, values)| values.is_empty());
        let lost = self.rooms.iter().filter(|stay| is_lost(stay)).count();
        // An exam whose room is closed keeps that room only by changing its slot.
        let evicted = self.shut_out.iter().filter(|exam| !is_lost(&self.rooms[exam.0])).count();
        least.bound = lost + evicted.saturating_sub(broken(&self.slots, first));

        let in_place = self.in_place(first);
        for circle in self.circles(first) {
            least.hint = self.restored(least.best.as_ref().unwrap_or(first), &circle);
            least.anneal(
                &self.only(&in_place, &self.rooms, |exam| circle[exam]),
                &options.share(0.1),
            );
        }
        if self.slots.len() > SMALL {
            self.send_back(&mut least, &in_place, &options.share(0.8));
        }
        least.prove(&whole, &options.share(0.3));
        least.anneal(&in_place, &options.share(0.6));
        least.prove(&whole, &options.share(1.0));
        (least.best.unwrap_or_else(|| first.clone()), least.bound)
    }

    /// Puts ever smaller groups of the exams that have changed room back, while the rest of those
    /// make way. In full rooms, any solution is far easier to find than a cheaper one.
    fn send_back(&self, least: &mut Least, in_place: &Model, options: &Options) {
        let has_moved =
            |best: &Solution| Vec::from_iter(self.rooms.iter().map(|stay| !stay.is_kept(best)));
        let mut size = least.count();
        while size > 1 {
            size = size.div_ceil(3);
            let Some(moved) = least.best.as_ref().map(has_moved) else { return };
            let mut exams: Vec<_> =
                (0..moved.len()).filter(|&exam| moved[exam] && !self.is_troubled[exam]).collect();
            // Small exams take least from the others.
            exams.sort_by_key(|&exam| self.facts.size(Exam(exam)));
            for group in exams.chunks(size) {
                let Some(best) =
                    least.best.as_ref().filter(|_| !least.is_settled() && !options.is_spent(0))
                else {
                    return;
                };
                let mut circle = has_moved(best);
                group.iter().for_each(|&exam| circle[exam] = false);
                let narrow = self.only(in_place, &self.rooms, |exam| circle[exam]);
                let effort = options.effort(ONE_TRY * in_place.variables().len() as u64);
                if let Ok(Some(found)) = effort.any_solution(&narrow, self.restored(best, &circle))
                {
                    least.offer(in_place, &found);
                }
            }
        }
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
