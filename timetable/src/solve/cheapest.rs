//! The search for the cheapest timetable. Where rooms are reserved, fewer intruders come before any
//! cost: it first allows none, and only if that finds nothing does it look for the fewest.

use csp_core::{Model, Optimum, Stop};

use super::{Options, Progress, Solved, Solver, Unsolved, ruled_out};
use crate::Timetable;
use crate::facts::Facts;
use crate::model::ExamModel;

/// The part of its limits after which a search that allows no intruders gives up, if it has found
/// nothing; and the part of the rest that goes to making them fewer.
const PATIENCE: f64 = 0.5;
const EVICTING: f64 = 0.4;

/// A timetable, and why the search for a better one ended unless there is none.
type Found = Result<(Timetable, Option<Stop>), Unsolved>;

struct Annealing<'a, 'o> {
    facts: &'a Facts<'a>,
    /// With the costs. Every model that is searched has its variables.
    exams: ExamModel<'a>,
    options: &'a Options,
    observer: &'o mut dyn FnMut(Progress),
    best: Option<(Timetable, f64)>,
    /// What the last search has proved of the cost.
    least_cost: f64,
}

impl Solver<'_> {
    /// The search starts from `first`, which is the answer if it is feasible and time runs out at once.
    pub(super) fn lower_cost(
        &mut self,
        facts: &Facts,
        first: Option<Timetable>,
        options: &Options,
    ) -> Result<Solved, Unsolved> {
        let mut least_cost = 0.0;
        let found = options.model(facts, true).map_err(Unsolved::Unknown).and_then(|exams| {
            let observer = &mut *self.observer;
            let mut annealing =
                Annealing { facts, exams, options, observer, best: None, least_cost };
            annealing.run(first.as_ref()).inspect(|_| least_cost = annealing.least_cost)
        });
        let (mut timetable, stop) = match (found, first) {
            (Err(Unsolved::Unknown(stop)), Some(first)) if facts.check(&first).is_feasible() => {
                (first, Some(stop))
            }
            (found, _) => found?,
        };
        timetable.record_places(facts);
        let cost = facts.confirm(&timetable);
        Ok(Solved {
            cost,
            timetable,
            stop,
            least_cost: if stop.is_some() { least_cost } else { cost },
        })
    }
}

impl Annealing<'_, '_> {
    fn run(&mut self, first: Option<&Timetable>) -> Found {
        let (facts, options) = (self.facts, self.options);
        if facts.reserved.is_empty() {
            return self.search(None, first, options);
        }
        if !facts.problem.exams().any(|exam| facts.outgrows_open_rooms(exam)) {
            let mut strict = self.exams.model.clone();
            self.exams.bar_intruders(&mut strict, |_| true);
            let any =
                self.search(Some(&strict.without_preferences()), first, &options.share(PATIENCE));
            if let Ok((any, _)) = any {
                return Ok(self.improved(&strict, any));
            }
        }
        let (fewest, stop) = self.fewest_intruders(first)?;
        let (cheapest, last_stop) = self.with_no_more_intruders(fewest);
        Ok((cheapest, stop.or(last_stop)))
    }

    fn fewest_intruders(&mut self, first: Option<&Timetable>) -> Found {
        let mut model = self.exams.model.without_preferences();
        self.exams.price_intruders(&mut model);
        match self.search(Some(&model), first, &self.options.share(EVICTING)) {
            Err(Unsolved::Unknown(_)) => self.search(Some(&model), first, self.options),
            found => found,
        }
    }

    /// Annealing does far better if only the exams that intrude already may. A proof needs them all
    /// to be free to.
    fn with_no_more_intruders(&mut self, first: Timetable) -> (Timetable, Option<Stop>) {
        let (facts, mut best) = (self.facts, (first, None));
        let intruders =
            facts.problem.exams().map(|exam| facts.reserved.intruders_of(exam, &best.0));
        let intruders: Vec<_> = intruders.collect();
        for is_narrow in [true, false] {
            let mut model = self.exams.model.clone();
            self.exams.limit_intruders(&mut model, intruders.iter().sum());
            self.exams.bar_intruders(&mut model, |exam| is_narrow && intruders[exam.0] == 0);
            best = self.improved(&model, best.0);
            if is_narrow {
                self.least_cost = 0.0;
            }
            if best.1.is_some() {
                break;
            }
        }
        best
    }

    /// The cheapest timetable of a variant that is known to have one.
    fn improved(&mut self, variant: &Model, first: Timetable) -> (Timetable, Option<Stop>) {
        match self.search(Some(variant), Some(&first), self.options) {
            Ok(found) => found,
            Err(Unsolved::Unknown(stop)) => (first, Some(stop)),
            Err(_) => unreachable!("it starts from a timetable"),
        }
    }

    /// Searches a variant of the model, or with `None` the model itself.
    fn search(
        &mut self,
        variant: Option<&Model>,
        first: Option<&Timetable>,
        limits: &Options,
    ) -> Found {
        let Self { facts, ref exams, options, ref mut observer, ref mut best, ref mut least_cost } =
            *self;
        *least_cost = 0.0;
        limits.go_on().map_err(Unsolved::Unknown)?;
        let (_, unit) = facts.problem.cost_unit();
        let hint = first.iter().flat_map(|first| exams.hint(first));
        let search = limits.local_search(variant.unwrap_or(&exams.model)).hint(hint);
        let search = search.observe(|status| {
            if let Some((solution, cost)) = status.best.filter(|_| status.is_improved) {
                let cost = if variant.is_some() { exams.model.cost(solution) } else { cost };
                *best = Some((exams.timetable(solution), cost as f64 / unit));
            }
            observer(Progress {
                best: best.as_ref().map(|(timetable, cost)| (timetable, *cost)),
                is_improved: status.is_improved,
                fraction: options.budget.fraction_used(),
            });
        });
        let mut search = search.into_search();
        let optimum = search.optimize();
        *least_cost = search.bound().unwrap_or(0).max(0) as f64 / unit;
        let (solution, stop) = match optimum {
            Optimum::Infeasible => {
                return Err(ruled_out(facts.calendar.slots().len(), "breaks a rule"));
            }
            Optimum::Stopped(None, stop) => return Err(Unsolved::Unknown(stop)),
            Optimum::Stopped(Some(solution), stop) => (solution, Some(stop)),
            Optimum::Proved(solution) => (solution, None),
        };
        let timetable = exams.timetable(&solution);
        debug_assert_eq!(facts.confirm(&timetable), exams.model.cost(&solution) as f64 / unit);
        Ok((timetable, stop))
    }
}
