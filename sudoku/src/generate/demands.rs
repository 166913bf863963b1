//! How hard a puzzle must be: a level, the strategies that must suffice, and one that it needs.

use crate::logic::{Level, Logic, Strategies, Strategy};
use crate::{Cell, Puzzle, Shape};

use super::GenerateError::{self, Refused};
use super::full_grid;

/// A request for difficulty, as tests of a puzzle that is known to be unique.
pub(super) struct Demands {
    /// What ratings are made with: the built-in strategies and the caller's own.
    scale: Strategies,
    level: Option<Level>,
    /// The level, or else the highest that its hardest step can have.
    ceiling: Option<Level>,
    /// These must solve it.
    enough: Option<Strategies>,
    need: Option<Need>,
}

struct Need {
    name: &'static str,
    /// These must not solve it.
    not_enough: Strategies,
    /// An explanation with these must use it.
    explained_by: Strategies,
    as_hardest: bool,
}

impl Demands {
    /// Refuses a request that contradicts itself.
    pub(super) fn new(
        shape: Shape,
        level: Option<Level>,
        chosen: Option<&Strategies>,
        needs: Option<&str>,
    ) -> Result<Self, GenerateError> {
        let scale = chosen.map_or_else(Strategies::all, |chosen| Strategies::all().union(chosen));
        let (mut enough, mut need, mut ceiling) = (chosen.cloned(), None, level);
        if let Some(name) = needs {
            let needed = scale.get(name).map_err(|unknown| Refused(unknown.to_string()))?;
            check_can_be_needed(needed, chosen.unwrap_or(&scale), shape, level)?;
            let as_hardest =
                chosen.is_none() && level.is_none_or(|level| level == needed.rating().level());
            let up_to_it = scale.until(needed);
            need = Some(Need {
                name: needed.name(),
                not_enough: chosen.unwrap_or(&up_to_it).filter(|it| it.name() != needed.name()),
                explained_by: chosen.unwrap_or(&scale).clone(),
                as_hardest,
            });
            enough = enough.or(as_hardest.then_some(up_to_it));
            ceiling = ceiling.or(as_hardest.then(|| needed.hardest_level()));
        }
        if let Some(chosen) = chosen {
            check_can_be_enough(chosen, shape, level)?;
        }
        Ok(Self { scale, level, ceiling, enough, need })
    }

    pub(super) fn are_none(&self) -> bool {
        self.level.is_none() && self.enough.is_none() && self.need.is_none()
    }

    /// Whether a puzzle can be too hard.
    pub(super) fn have_ceiling(&self) -> bool {
        self.enough.is_some() || self.level.is_some_and(|level| level < Level::Diabolical)
    }

    /// Whether the puzzle is not too hard.
    pub(super) fn allow(&self, puzzle: &Puzzle, stop: &dyn Fn() -> bool) -> bool {
        let within = |level: Level| {
            level == Level::Diabolical
                || logic(&self.scale, stop).up_to(*level.ratings().end()).solves(puzzle)
        };
        self.enough.as_ref().is_none_or(|enough| logic(enough, stop).solves(puzzle))
            && self.ceiling.is_none_or(within)
    }

    /// Whether the puzzle meets every demand. The tests that most puzzles fail come first.
    pub(super) fn are_met(&self, puzzle: &Puzzle, stop: &dyn Fn() -> bool) -> bool {
        let solve = |strategies| logic(strategies, stop).solves(puzzle);
        let met = self.need.as_ref().is_none_or(|need| !solve(&need.not_enough))
            && self.enough.as_ref().is_none_or(solve)
            && self.level.is_none_or(|level| self.is_at(level, puzzle, stop))
            && self.need.as_ref().is_none_or(|need| need.is_used(puzzle, stop));
        // Logic that was cut short has proved nothing.
        met && (self.are_none() || !stop())
    }

    fn is_at(&self, level: Level, puzzle: &Puzzle, stop: &dyn Fn() -> bool) -> bool {
        logic(&self.scale, stop).up_to(*level.ratings().end()).level(puzzle) == Ok(level)
    }
}

impl Need {
    fn is_used(&self, puzzle: &Puzzle, stop: &dyn Fn() -> bool) -> bool {
        let logic = logic(&self.explained_by, stop);
        if self.as_hardest {
            logic.rate(puzzle).is_ok_and(|difficulty| difficulty.hardest == Some(self.name))
        } else {
            logic.explain(puzzle).steps.iter().any(|step| step.strategy() == self.name)
        }
    }
}

fn logic<'a>(strategies: &'a Strategies, stop: &'a dyn Fn() -> bool) -> Logic<'a> {
    Logic::new(strategies).known_unique(true).stop_when(stop)
}

fn check_can_be_needed(
    needed: &dyn Strategy,
    among: &Strategies,
    shape: Shape,
    level: Option<Level>,
) -> Result<(), GenerateError> {
    let (name, rating, easier) = (needed.name(), needed.rating(), needed.forestalled_by(shape));
    if !among.has(name) {
        Err(Refused(format!("{name} is needed, but is not among the strategies")))
    } else if let Some(level) = level.filter(|&level| level < rating.level()) {
        Err(Refused(format!("no {level} puzzle needs {name}, which rates {rating}")))
    } else if !easier.is_empty() && easier.iter().all(|name| among.has(name)) {
        Err(Refused(format!(
            "no puzzle with {shape} boxes needs {name}: {} always has an easier step; choose \
             strategies without one of those, or larger boxes",
            easier.join(" or ")
        )))
    } else {
        Ok(())
    }
}

fn check_can_be_enough(
    chosen: &Strategies,
    shape: Shape,
    level: Option<Level>,
) -> Result<(), GenerateError> {
    let mut last_cell = full_grid(shape, 0);
    last_cell.set(Cell::new(0, 0), None);
    let reach = chosen.iter().map(Strategy::hardest_level).max();
    if !Logic::new(chosen).known_unique(true).solves(&last_cell.into()) {
        Err(Refused(format!(
            "{chosen} cannot fill even the last cell of a grid: add hidden-single"
        )))
    } else if let Some(level) = level.filter(|&level| reach < Some(level)) {
        Err(Refused(format!("no puzzle that is solved by {chosen} is {level}")))
    } else {
        Ok(())
    }
}
