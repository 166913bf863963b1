//! The start of a variant puzzle: its rules, a random solution, and clues made up to fit that.

mod cages;
mod marks;
mod regions;
mod thermos;

use std::str::FromStr;
use std::sync::Arc;

use csp_core::ValueOrder;
use rand::Rng;

use super::{GenerateError, Random};
use crate::rules::{self, Rule};
use crate::solve::Limits;
use crate::{Grid, InvalidValue, Puzzle, PuzzleModel, Shape};

/// A kind of clue that a [`Generator`](super::Generator) can make up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Family {
    /// Cages with sums, which cover the grid.
    Killer,
    /// Thermometers.
    Thermo,
    /// Irregular regions in place of boxes.
    Jigsaw,
    /// Every white and black dot.
    Kropki,
    /// Every X and V.
    Xv,
}

impl Family {
    /// Each, with its name.
    pub const ALL: [(&str, Self); 5] = [
        ("killer", Self::Killer),
        ("thermo", Self::Thermo),
        ("jigsaw", Self::Jigsaw),
        ("kropki", Self::Kropki),
        ("xv", Self::Xv),
    ];

    /// The marks that a rule says are all given.
    fn required_by(rule: &dyn Rule) -> Option<Self> {
        match rule.as_clue()?.kind() {
            "strict-xv" => Some(Self::Xv),
            kind => kind.starts_with("strict-").then_some(Self::Kropki),
        }
    }
}

impl FromStr for Family {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let named = Self::ALL.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let unknown = || {
            InvalidValue(format!(
                "unknown kind of clue {text:?}: {}",
                rules::suggestion(text, Self::ALL.iter().map(|it| it.0))
            ))
        };
        named.map(|(_, family)| family).ok_or_else(unknown)
    }
}

/// The rules that every puzzle has, and the clues to make up for each.
#[derive(Clone, Debug, Default)]
pub(super) struct Variant {
    pub rules: Vec<Arc<dyn Rule>>,
    pub families: Vec<Family>,
}

impl Variant {
    pub(super) fn is_plain(&self) -> bool {
        self.rules.is_empty() && self.families.is_empty()
    }

    fn has(&self, family: Family) -> bool {
        self.families.contains(&family)
            || self.rules.iter().any(|rule| Family::required_by(rule.as_ref()) == Some(family))
    }

    /// Refuses rules that do not fit the grid, or that no grid obeys.
    pub(super) fn check(&self, shape: Shape, limits: Limits) -> Result<(), GenerateError> {
        let frame = self
            .frame(shape, &regions::regular(shape))
            .map_err(|error| GenerateError::Refused(error.0))?;
        match limits.on(PuzzleModel::new(&frame).model().search()).first() {
            Ok(Some(_)) => Ok(()),
            Ok(None) => Err(GenerateError::Refused(format!(
                "no {0}x{0} grid obeys these rules",
                shape.size()
            ))),
            Err(_) => Err(GenerateError::Stopped),
        }
    }

    /// An empty grid with the rules that do not wait for marks. The regions are for a jigsaw.
    fn frame(&self, shape: Shape, regions: &regions::Map) -> Result<Puzzle, InvalidValue> {
        let mut frame = Puzzle::new(Grid::empty(shape));
        if self.has(Family::Jigsaw) {
            frame = Grid::empty(Shape::without_boxes(shape.size())?).into();
            regions.cells().try_for_each(|cells| frame.add(rules::region(cells)))?;
        }
        let mut rules =
            self.rules.iter().filter(|rule| Family::required_by(rule.as_ref()).is_none());
        rules.try_for_each(|rule| frame.add_shared(Arc::clone(rule)))?;
        Ok(frame)
    }

    /// A puzzle whose givens are its whole solution, unless a limit comes first.
    pub(super) fn full_puzzle(
        &self,
        shape: Shape,
        random: &mut Random,
        limits: Limits,
    ) -> Option<Puzzle> {
        let frame = self.frame(shape, &regions::regular(shape)).ok()?;
        let mut puzzle = filled(&frame, None, random, Limits { work: u64::MAX, ..limits })?;
        if self.has(Family::Jigsaw) {
            puzzle =
                regions::stirred(puzzle, shape, |map| self.frame(shape, map).ok(), random, limits);
        }
        let solution = puzzle.givens().clone();
        let mut clues = Vec::new();
        for (_, family) in Family::ALL.into_iter().filter(|&(_, family)| self.has(family)) {
            clues.extend(match family {
                Family::Killer => cages::covering(&solution, random),
                Family::Thermo => thermos::scattered(&solution, random),
                Family::Kropki => marks::dots(&solution),
                Family::Xv => marks::xs_and_vs(&solution),
                Family::Jigsaw => Vec::new(),
            });
        }
        clues.into_iter().try_for_each(|clue| puzzle.add(clue)).ok()?;
        let mut strict =
            self.rules.iter().filter(|rule| Family::required_by(rule.as_ref()).is_some());
        strict.try_for_each(|rule| puzzle.add_shared(Arc::clone(rule))).ok()?;
        Some(puzzle)
    }
}

/// The frame with a random solution for its givens, near to another grid if there is one.
fn filled(
    frame: &Puzzle,
    near: Option<&Grid>,
    random: &mut Random,
    limits: Limits,
) -> Option<Puzzle> {
    let sudoku = PuzzleModel::new(frame);
    let search = sudoku.search_near(near.unwrap_or(frame.givens()));
    let search = search.value_order(ValueOrder::Random).seed(random.random());
    let solution = limits.on(search).first().ok()??;
    Some(frame.with_givens(sudoku.grid(&solution)))
}
