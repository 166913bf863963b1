//! What the page asks for, in the library's types.

use std::collections::BTreeMap;

use csp_sudoku::generate::{Generator, Recipe, Symmetry};
use csp_sudoku::logic::Level;
use csp_sudoku::rules::RuleKind;
use csp_sudoku::worksheet::{self, Worksheet};
use csp_sudoku::{Cell, Digit, Puzzle};
use serde::Deserialize;

use crate::problem::Problem;

/// The fields of every kind of edit, of which each has a few.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Edit {
    r#do: String,
    cells: Vec<usize>,
    digit: u8,
    kind: String,
    values: BTreeMap<String, String>,
    clue: usize,
    clues: Vec<usize>,
    on: bool,
    title: String,
    author: String,
    notes: String,
}

impl Edit {
    pub fn on(self, puzzle: &Puzzle) -> Result<worksheet::Edit, Problem> {
        use worksheet::Edit::*;
        let cell = |&place: &usize| {
            let missing = || Problem::new(format!("the grid has no cell number {place}"));
            puzzle.shape().cells().nth(place).ok_or_else(missing)
        };
        let cells: Vec<Cell> = self.cells.iter().map(cell).collect::<Result<_, _>>()?;
        let digit = Digit::new(self.digit);
        if digit.is_none() && self.digit != 0 {
            return Err(Problem::new(format!("the grid has no digit {}", self.digit)));
        }
        Ok(match (&*self.r#do, digit) {
            ("give", digit) => Give(cells, digit),
            ("allow", Some(digit)) => Allow(cells, digit),
            ("enter", digit) => Enter(cells, digit),
            ("mark", Some(digit)) => Mark(cells, digit),
            ("mark", None) => Enter(cells, None),
            ("fill-marks", _) => FillMarks,
            ("restart", _) => Restart,
            ("add", _) => {
                let typed: Vec<_> = self.values.iter().map(|(key, it)| (&**key, &**it)).collect();
                Add(self.kind.parse::<RuleKind>()?.clue(puzzle, &cells, &typed)?)
            }
            ("remove", _) => Remove(self.clue),
            ("group", _) => Group(self.kind.parse()?, self.clues),
            ("switch", _) => Switch(self.kind.parse()?, self.on),
            ("describe", _) => {
                let mut heading = puzzle.heading().clone();
                [heading.title, heading.author, heading.notes] =
                    [self.title, self.author, self.notes]
                        .map(|text| Some(text).filter(|text| !text.is_empty()));
                Describe(heading)
            }
            (other, _) => return Err(Problem::new(format!("there is no edit called {other:?}"))),
        })
    }
}

#[derive(Deserialize)]
pub struct NewPuzzle {
    size: usize,
    level: Option<String>,
    variants: Vec<String>,
    seed: u64,
}

impl NewPuzzle {
    pub fn generator(self) -> Result<Generator, Problem> {
        let shape = Worksheet::blank(self.size)?.puzzle().shape();
        let level =
            self.level.map(|name| name.parse::<Level>()).transpose().map_err(Problem::new)?;
        let generator = self.variants.join(",").parse::<Recipe>()?.generator(shape)?;
        // As in print. A variant has too few givens to make a pattern.
        let symmetry = if self.variants.is_empty() { Symmetry::Rotational } else { Symmetry::None };
        Ok(generator.level(level).symmetry(symmetry).seed(self.seed))
    }
}
