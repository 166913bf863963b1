//! Another program's puzzle on its way in: what was read, and all else that might be a rule.

use std::collections::BTreeMap;

use csp_core::LeanSort;

use super::drawings::{self, Drawing};
use super::{ReadError, ReadOptions};
use crate::rules::{self, Clue};
use crate::{Cell, Digit, Grid, Puzzle, Shape, Symbols, Unread};

/// What is wrong with part of a puzzle.
pub(super) type Reason = String;

pub(super) struct Import {
    /// The program that it comes from.
    site: &'static str,
    pub puzzle: Puzzle,
    pub drawings: Vec<Drawing>,
    pub unread: Vec<Unread>,
    pub solution: Option<Grid>,
}

/// The cells that bear each label.
pub(super) fn grouped<L: Ord>(labelled: impl IntoIterator<Item = (Cell, L)>) -> Vec<Vec<Cell>> {
    let mut groups = BTreeMap::<L, Vec<Cell>>::new();
    labelled.into_iter().for_each(|(cell, label)| groups.entry(label).or_default().push(cell));
    groups.into_values().collect()
}

/// The boxes of a shape, if it has any.
pub(super) fn boxes(shape: Shape) -> Vec<Vec<Cell>> {
    Puzzle::new(Grid::empty(shape)).regions()
}

impl Import {
    /// An empty grid with digits from `lowest`, which differ in each of the regions. Those become
    /// boxes if they can, or else a jigsaw's regions, or else extra regions.
    pub(super) fn blank(
        site: &'static str,
        size: usize,
        lowest: u8,
        mut regions: Vec<Vec<Cell>>,
    ) -> Result<Self, Reason> {
        let plain = Shape::without_boxes(size).map_err(|error| error.0)?;
        if lowest > 9 {
            return Err(format!("its digits start at {lowest}, and the most is 9"));
        } else if let Some(cells) = regions.iter().find(|cells| cells.len() > size) {
            return Err(format!("the region at {} has more than {size} cells", cells[0]));
        }
        regions.iter_mut().for_each(|cells| cells.sort_lean());
        regions.retain(|cells| !cells.is_empty());
        regions.sort_lean();
        regions.dedup();
        // Regions that are all rows or all columns are how some programs say that there are none.
        let are_lines = |line: &fn(Cell) -> usize| {
            regions.iter().all(|cells| cells.iter().all(|&cell| line(cell) == line(cells[0])))
        };
        if [Cell::row, Cell::column].iter().any(are_lines) {
            regions.clear();
        }
        let mut shapes = (2..size).filter_map(|width| Shape::new(width, size / width).ok());
        let has_boxes = |shape| boxes(shape).iter().all(|it| regions.binary_search(it).is_ok());
        let shape = shapes.find(|&it| it.size() == size && has_boxes(it)).unwrap_or(plain);
        let mut puzzle = Puzzle::new(Grid::empty(shape));
        if lowest != 1 {
            puzzle = puzzle.with_symbols(Symbols::counting_from(lowest, shape));
        }
        let own = boxes(shape);
        for cells in regions.into_iter().filter(|cells| !own.contains(cells)) {
            let added = puzzle.add(rules::region(cells.clone()));
            added.or_else(|_| puzzle.add(rules::extra_region(cells))).map_err(|error| error.0)?;
        }
        Ok(Self { site, puzzle, drawings: Vec::new(), unread: Vec::new(), solution: None })
    }

    pub(super) fn add(&mut self, clues: impl IntoIterator<Item = Clue>) -> Result<(), Reason> {
        clues.into_iter().try_for_each(|clue| self.puzzle.add(clue)).map_err(|error| error.0)
    }

    pub(super) fn add_once(&mut self, clue: Clue) -> Result<(), Reason> {
        let is_new = self.puzzle.clues().all(|known| *known != clue);
        self.add(is_new.then_some(clue))
    }

    /// The digit that is worth this much.
    pub(super) fn digit(&self, cell: Cell, value: i64) -> Result<Digit, Reason> {
        self.puzzle.digit(value).ok_or_else(|| {
            let (low, high) = self.puzzle.values().into_inner();
            format!("{cell} holds {value}, which is not a digit from {low} to {high}")
        })
    }

    pub(super) fn give(&mut self, cell: Cell, value: i64) -> Result<(), Reason> {
        let digit = self.digit(cell, value)?;
        self.puzzle.givens_mut().set(cell, Some(digit));
        Ok(())
    }

    /// The puzzle, unless it has a drawing that is not accounted for.
    pub(super) fn accept(self, options: ReadOptions) -> Result<Puzzle, ReadError> {
        let (mut puzzle, shape) = (self.puzzle.clone(), self.puzzle.shape());
        let is_other =
            |asked: Shape| asked.size() != shape.size() || asked != shape && shape.has_boxes();
        if options.shape.is_some_and(is_other) {
            let message = "this puzzle has other boxes than were asked for";
            return Err(ReadError::new(message, "leave out --box"));
        }
        if !options.rules_as_read {
            if !options.ignore_drawings {
                drawings::check(self.site, &self.drawings, &puzzle)?;
            }
            puzzle.annotate(self.unread, self.solution);
        }
        if let Some((warn, unread)) = options.warn.zip(puzzle.unread_in_words()) {
            warn(&unread);
        }
        Ok(puzzle)
    }
}

/// Whether a line has a puzzle of its own first, so that an address after that is only a comment.
pub(super) fn starts_with_cells(line: &str) -> bool {
    let is_cell = |byte: &u8| byte.is_ascii_digit() || b"._*".contains(byte);
    line.trim_start().bytes().take_while(is_cell).count() >= 16
}
