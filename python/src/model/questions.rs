//! Each question of a search, by name: how its arguments are read, and its answer told.

use std::collections::HashSet;

use csp_core::{
    ConstraintId, Correction, Count, Diagnosis, Expr, Model, Optimum, Search, Sense, Solution,
    Stay, Stop, Uniqueness,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::assignment::Assignment;
use super::classes::Object;
use super::job::{Job, Line, News};
use super::options::{Options, Reader};
use super::store::{Origin, State, Store};
use crate::errors::refusal;

/// Solutions are handed over in batches, of up to about this many values.
const BATCH_VALUES: usize = 1 << 14;
/// A batch is cut short after this much work, so that none waits on a solution that is hard to find.
const BATCH_WORK: u64 = 200_000;

type Groups = Vec<Vec<ConstraintId>>;

enum Question {
    First,
    Solutions,
    Count(u64),
    Estimate(f64),
    Uniqueness,
    PossibleValues(Vec<csp_core::View>),
    Minimize(Vec<Expr>),
    Maximize(Expr),
    Optimize,
    FewestChanges(Vec<Vec<Stay>>),
    Conflict(Groups),
    MinimalCorrection(Groups),
    LeastCorrection(Groups, Vec<u32>),
}

impl Question {
    /// The objective that the preferences count against, if it is an optimisation.
    fn objective(&self, model: &Model) -> Option<(Sense, Expr)> {
        let stated = match self {
            Self::Minimize(list) => list.last().map(|last| (Sense::Minimize, last.clone())),
            Self::Maximize(only) => Some((Sense::Maximize, only.clone())),
            Self::Optimize => model.objective().map(|own| (own.sense, own.expr.clone())),
            _ => return None,
        };
        Some(stated.unwrap_or((Sense::Minimize, Expr::default())))
    }
}

impl Reader<'_> {
    fn question(&mut self, name: &str, about: &Object) -> PyResult<Question> {
        Ok(match name {
            "first" => Question::First,
            "solutions" => Question::Solutions,
            "count" => Question::Count(about.extract()?),
            "estimate_count" => Question::Estimate(about.extract()?),
            "uniqueness" => Question::Uniqueness,
            "possible_values" => Question::PossibleValues(self.views(about)?),
            "minimize" => Question::Minimize(self.objectives(about)?),
            "maximize" => Question::Maximize(self.objectives(about)?.into_iter().sum()),
            "optimize" => Question::Optimize,
            "fewest_changes" => {
                let lists = about.try_iter()?.map(|list| self.stays(&list?));
                Question::FewestChanges(lists.collect::<PyResult<_>>()?)
            }
            "minimal_conflict" => Question::Conflict(self.groups(about.extract()?)),
            "minimal_correction" => Question::MinimalCorrection(self.groups(about.extract()?)),
            "least_correction" => {
                let (groups, weights) = about.extract()?;
                Question::LeastCorrection(self.groups(groups), weights)
            }
            _ => return Err(PyValueError::new_err(format!("there is no question `{name}`"))),
        })
    }

    fn objectives(&mut self, list: &Object) -> PyResult<Vec<Expr>> {
        let checked = |objective: PyResult<Object>| {
            let expr = self.origin.expr(&objective?)?;
            self.model.bounds(&expr).map(|_| expr).map_err(refusal)
        };
        list.try_iter()?.map(checked).collect()
    }

    fn stays(&mut self, list: &Object) -> PyResult<Vec<Stay>> {
        let stay = |(var, value): (Object, i64)| {
            let var = self.origin.var(&var)?;
            self.model.bounds(var).map(|_| Stay(vec![(var, vec![value])])).map_err(refusal)
        };
        list.extract::<Vec<_>>()?.into_iter().map(stay).collect()
    }

    fn groups(&self, numbers: Vec<Vec<usize>>) -> Groups {
        let ids: Vec<_> = self.model.constraints().collect();
        let group = |numbers: Vec<usize>| numbers.into_iter().map(|number| ids[number]).collect();
        numbers.into_iter().map(group).collect()
    }
}

/// Starts a question about the model as it is now. If Python `listens`, the search waits after each
/// improvement until it is resumed.
#[pyfunction]
pub fn ask(
    store: &Bound<Store>,
    name: &str,
    about: &Object,
    options: &Bound<PyDict>,
    listens: bool,
) -> PyResult<Job> {
    let (State { model, calls_python }, family) = (store.get().snapshot(), store.get().family);
    let mut reader = Reader { model: &model, origin: Origin::of(store) };
    let (question, options) = (reader.question(name, about)?, Options::read(options, &mut reader)?);
    let calls_python = calls_python || reader.origin.calls_python;
    Job::start(options.cancel.clone(), calls_python, move |line| {
        let (assumptions, is_limited) = (options.assumptions.clone(), options.has_work_limit);
        let mut search = options.apply(model.search());
        if calls_python {
            search = search.threads(1);
        }
        if let Question::Solutions = question {
            // A Python function is called no sooner than its answer is needed.
            let most =
                if calls_python { 1 } else { 1 + BATCH_VALUES / (16 + model.variables().len()) };
            return list(search, line, family, most, is_limited);
        }
        let mut search = search.on_improvement(|better| {
            let improvement = Some((better.value, better.bound, better.priority));
            line.tell(News { improvement, ..found(family, [better.solution.clone()], None) });
            _ = listens && line.pause();
        });
        let objective = question.objective(&model);
        let mut news = answer(question, &mut search, family);
        if let Some(((sense, expr), best)) = objective.zip(news.solutions.first()) {
            let sign = if sense == Sense::Minimize { 1 } else { -1 };
            let cost = sign * i128::from(model.cost(&best.solution));
            news.objective = Some(i128::from(best.solution.value(expr)) + cost);
        }
        let failed: HashSet<_> = search.failed_assumptions().iter().collect();
        let failed = (0..assumptions.len()).filter(|&at| failed.contains(&assumptions[at]));
        let bounds = search.bounds().to_vec();
        News { failed: failed.collect(), bounds, ..news }.with_stats(search.stats())
    })
}

fn found(family: u64, solutions: impl IntoIterator<Item = Solution>, stop: Option<Stop>) -> News {
    let solutions = solutions.into_iter().map(|solution| Assignment { solution, family }).collect();
    let stop = stop.map(|stop| match stop {
        Stop::Time => "time",
        Stop::Work => "work",
        _ => "cancelled",
    });
    News { solutions, stop, ..News::default() }
}

fn answer(question: Question, search: &mut Search, family: u64) -> News {
    let some = |solution: Option<Solution>, stop| found(family, solution, stop);
    let best = |optimum| match optimum {
        Optimum::Stopped(best, stop) => some(best, Some(stop)),
        proved => some(proved.best(), None),
    };
    let corrected = |correction: Result<Option<Correction>, Stop>| match correction {
        Ok(Some(Correction { dropped, solution, stop, .. })) => {
            News { places: Some(dropped), ..some(Some(solution), stop) }
        }
        other => some(None, other.err()),
    };
    match question {
        Question::First | Question::Solutions => {
            search.first().map_or_else(|stop| some(None, Some(stop)), |first| some(first, None))
        }
        Question::Count(limit) => match search.count_up_to(limit) {
            Count::Exactly(count) | Count::AtLeast(count) => News { count, ..some(None, None) },
            Count::Stopped(count, stop) => News { count, ..some(None, Some(stop)) },
        },
        Question::Estimate(error) => {
            let estimate = search.estimate_count(error).map(|it| (it.log10, it.error));
            News { estimate, ..some(None, None) }
        }
        Question::Uniqueness => match search.uniqueness() {
            Uniqueness::None => some(None, None),
            Uniqueness::One(only) => some(Some(only), None),
            Uniqueness::Several(first, second) => found(family, [first, second], None),
            Uniqueness::Stopped(first, stop) => some(first, Some(stop)),
        },
        Question::PossibleValues(views) => {
            let possible = search.possible_values(views);
            News { values: possible.values, ..some(possible.solution, possible.stop) }
        }
        Question::Minimize(objectives) => best(search.minimize_in_order(objectives)),
        Question::Maximize(objective) => best(search.maximize(objective)),
        Question::Optimize => best(search.optimize()),
        Question::FewestChanges(lists) => {
            best(search.fewest_changes(&lists.iter().map(Vec::as_slice).collect::<Vec<_>>(), 0))
        }
        Question::Conflict(groups) => match search.minimal_conflict_of_groups(groups) {
            Diagnosis::Feasible => some(None, None),
            Diagnosis::Minimal(places) => News { places: Some(places), ..some(None, None) },
            Diagnosis::Stopped(places, stop) => News { places, ..some(None, Some(stop)) },
        },
        Question::MinimalCorrection(groups) => corrected(search.minimal_correction(groups)),
        Question::LeastCorrection(groups, weights) => {
            corrected(search.least_correction(groups.into_iter().zip(weights)))
        }
    }
}

/// Sends batches that double in size, each only when it is asked for.
fn list(search: Search, line: &Line, family: u64, most: usize, is_limited: bool) -> News {
    if !line.pause() {
        return found(family, None, Some(Stop::Cancelled));
    }
    let mut solutions = if is_limited { search } else { search.work_limit(BATCH_WORK) }.solutions();
    let (mut batch, mut size) = (Vec::new(), 1);
    let stop = loop {
        let is_due = match solutions.next() {
            Some(Ok(solution)) => {
                batch.push(solution);
                batch.len() == size
            }
            Some(Err(Stop::Work)) if !is_limited => {
                solutions.resume();
                !batch.is_empty()
            }
            Some(Err(stop)) => break Some(stop),
            None => break None,
        };
        if is_due {
            line.tell(found(family, batch.drain(..), None).with_stats(solutions.stats()));
            if !line.pause() {
                break Some(Stop::Cancelled);
            }
            size = most.min(2 * size);
        }
    };
    found(family, batch, stop).with_stats(solutions.stats())
}
