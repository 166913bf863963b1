//! How hard a puzzle must be: a level, the strategies that must suffice, and one that it needs.

use crate::logic::{Level, Logic, Rating, Strategies, Unsolved};
use crate::{Cell, Puzzle, Shape};

use super::{GenerateError, full_grid};

/// A request for difficulty, as tests of a puzzle that is known to be unique.
pub(super) struct Demands {
    /// What ratings are made with: the built-in strategies and the caller's own.
    scale: Strategies,
    level: Option<Level>,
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
        let refuse = |reason| Err(GenerateError::Refused(reason));
        let scale = chosen.map_or_else(Strategies::all, |chosen| Strategies::all().union(chosen));
        let mut demands = Self { scale: scale.clone(), level, enough: chosen.cloned(), need: None };

        if let Some(name) = needs {
            let needed = match scale.get(name) {
                Ok(needed) => needed,
                Err(unknown) => return refuse(unknown.to_string()),
            };
            let (name, rating) = (needed.name(), needed.rating());
            if chosen.is_some_and(|chosen| chosen.get(name).is_err()) {
                return refuse(format!("{name} is needed, but is not among the strategies"));
            }
            if let Some(level) = level.filter(|&level| level < rating.level()) {
                return refuse(format!("no {level} puzzle needs {name}, which rates {rating}"));
            }
            let easier: Vec<_> =
                scale.iter().map(|other| other.name()).take_while(|&other| other != name).collect();
            let as_hardest = chosen.is_none() && level.is_none_or(|level| level == rating.level());
            let up_to_it =
                scale.filter(|other| other.name() == name || easier.contains(&other.name()));
            let not_enough = chosen.unwrap_or(&up_to_it).filter(|other| other.name() != name);
            let explained_by = chosen.unwrap_or(&scale).clone();
            demands.need = Some(Need { name, not_enough, explained_by, as_hardest });
            demands.enough = demands.enough.or(as_hardest.then_some(up_to_it));
        }

        if let Some(chosen) = chosen {
            let mut last_cell = full_grid(shape, 0);
            last_cell.set(Cell::new(0, 0), None);
            if !Logic::new(chosen).known_unique(true).solves(&last_cell.into()) {
                return refuse(format!(
                    "{chosen} cannot fill even the last cell of a grid: add hidden-single"
                ));
            }
            let reach = chosen.iter().map(|strategy| reach(strategy.name(), strategy.rating()));
            if let Some(level) = level.filter(|&level| reach.max() < Some(level)) {
                return refuse(format!("no puzzle that is solved by {chosen} is {level}"));
            }
        }
        Ok(demands)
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
            && self.level.is_none_or(within)
    }

    /// Whether the puzzle meets every demand. The tests that most puzzles fail come first.
    pub(super) fn are_met(&self, puzzle: &Puzzle, stop: &dyn Fn() -> bool) -> bool {
        let solve = |strategies| logic(strategies, stop).solves(puzzle);
        let met = self.need.as_ref().is_none_or(|need| !solve(&need.not_enough))
            && self.enough.as_ref().is_none_or(solve)
            && self.level.is_none_or(|level| self.level_of(puzzle, level, stop) == Some(level))
            && self.need.as_ref().is_none_or(|need| need.is_used(puzzle, stop));
        // Logic that was cut short has proved nothing.
        met && (self.are_none() || !stop())
    }

    /// The puzzle's level, unless it is above `wanted`. No chain is ever looked for.
    fn level_of(&self, puzzle: &Puzzle, wanted: Level, stop: &dyn Fn() -> bool) -> Option<Level> {
        let cap = *wanted.min(Level::Hard).ratings().end();
        match logic(&self.scale, stop).up_to(cap).rate(puzzle) {
            Ok(difficulty) => Some(difficulty.rating.level()),
            Err(Unsolved::Stuck) if wanted == Level::Diabolical => Some(wanted),
            Err(_) => None,
        }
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

/// The highest level of a strategy's steps. Of a caller's own, nothing is known.
fn reach(name: &str, rating: Rating) -> Level {
    if Strategies::all().get(name).is_err() {
        return Level::Diabolical;
    }
    // Two built-in strategies straddle a boundary.
    match name {
        "hidden-single" => Level::Medium,
        "unique-loop" => Level::Diabolical,
        _ => rating.level(),
    }
}
