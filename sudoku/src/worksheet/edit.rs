//! The changes that a setter or a player makes. One that is refused changes nothing.

use super::sheet::{Worksheet, rebuilt};
use crate::logic::Marks;
use crate::rules::kinds::region::REGION;
use crate::rules::{Clue, Extent, RuleKind, RuleNames};
use crate::{Cell, Digit, Digits, Grid, Heading, InvalidValue, Shape};

/// One change to a [`Worksheet`]. A clue is named by its place among the puzzle's
/// [rules](crate::Puzzle::rules).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Edit {
    /// Sets or removes givens, in place of all else in their cells.
    Give(Vec<Cell>, Option<Digit>),
    /// Adds a digit to those that the setter restricts cells to, or removes it if they all have it.
    /// A cell that is left with none is free again.
    Allow(Vec<Cell>, Digit),
    /// Enters a digit as the player's, and rubs it out of the marks of its peers. `None` removes a
    /// digit, or where there is none, the pencil marks.
    Enter(Vec<Cell>, Option<Digit>),
    /// Adds a pencil mark to empty cells, or removes it if they all have it.
    Mark(Vec<Cell>, Digit),
    /// Marks each empty cell with the digits that its peers leave it.
    FillMarks,
    /// Removes the player's digits and marks.
    Restart,
    /// Adds a clue, in place of any of its kind on the same cells. A region takes the place of the
    /// boxes, and of the regions that it overlaps.
    Add(Clue),
    /// Removes a clue. When the last region goes, the boxes come back.
    Remove(usize),
    /// Puts clues inside a new one, of a [nested](Extent::Nested) kind.
    Group(RuleKind, Vec<usize>),
    /// Turns rules for the whole grid on or off.
    Switch(RuleNames, bool),
    /// Gives the puzzle another title, author or notes.
    Describe(Heading),
}

impl Worksheet {
    /// The worksheet after an edit. It fails if a cell, a digit or a clue does not fit the puzzle.
    pub fn edited(&self, edit: Edit) -> Result<Self, InvalidValue> {
        let (mut sheet, shape) = (self.clone(), self.puzzle.shape());
        let mut clues: Vec<_> = self.puzzle.clues().cloned().collect();
        match edit {
            Edit::Give(cells, digit) => {
                let mut givens = self.puzzle.givens().clone();
                for cell in self.fitting(&cells, digit)? {
                    givens.set(cell, digit);
                    sheet.entered.set(cell, None);
                    sheet.marks[shape.index(cell)] = Digits::NONE;
                }
                sheet.puzzle = rebuilt(&self.puzzle, givens, clues, &cells)?;
            }
            Edit::Allow(cells, digit) => {
                let open = self.fitting(&cells, Some(digit))?.filter(|&cell| !self.is_given(cell));
                let is_everywhere = open.clone().all(|cell| self.allowed(cell).contains(digit));
                sheet.puzzle = rebuilt(&self.puzzle, self.puzzle.givens().clone(), clues, &cells)?;
                for cell in open {
                    let digits = toggled(self.allowed(cell), digit, is_everywhere);
                    if !digits.is_empty() && digits != shape.digits() {
                        sheet.puzzle.restrict(cell, digits);
                    }
                }
            }
            Edit::Enter(cells, digit) => {
                let sight = Marks::new(&self.puzzle);
                for cell in self.fitting(&cells, digit)?.filter(|&cell| !self.is_given(cell)) {
                    if digit.or(self.entered.get(cell)).is_none() {
                        sheet.marks[shape.index(cell)] = Digits::NONE;
                    }
                    sheet.entered.set(cell, digit);
                    if let Some(digit) = digit {
                        sight.peers(cell).for_each(|peer| sheet.marks[shape.index(peer)] -= digit);
                    }
                }
            }
            Edit::Mark(cells, digit) => {
                let empty = self.fitting(&cells, Some(digit))?.filter(|&cell| self.is_empty(cell));
                let is_everywhere = empty.clone().all(|cell| self.marks(cell).contains(digit));
                for cell in empty {
                    sheet.marks[shape.index(cell)] =
                        toggled(self.marks(cell), digit, is_everywhere);
                }
            }
            Edit::FillMarks => {
                let legal = Marks::with_entered(&self.played());
                sheet.marks = shape.cells().map(|cell| legal.candidates(cell)).collect();
            }
            Edit::Restart => {
                sheet.entered = Grid::empty(shape);
                sheet.marks.fill(Digits::NONE);
            }
            Edit::Add(clue) => {
                let is_region = clue.kind == &REGION;
                clues.retain(|old| !clue.replaces(old));
                clues.push(clue);
                let shape = if is_region { Shape::without_boxes(shape.size())? } else { shape };
                return self.with_rules(shape, clues);
            }
            Edit::Remove(place) => {
                let has_region = |clues: &[Clue]| clues.iter().any(|clue| clue.kind == &REGION);
                let was_last = has_region(&take(&mut clues, &[place])?) && !has_region(&clues);
                let boxed = Shape::for_size(shape.size()).filter(|_| was_last);
                return self.with_rules(boxed.unwrap_or(shape), clues);
            }
            Edit::Group(kind, places) => {
                if kind.extent() != Extent::Nested {
                    return Err(InvalidValue(format!("a {} holds no other clues", kind.noun())));
                }
                let members = take(&mut clues, &places)?;
                clues.push(kind.0.of(members));
                return self.with_rules(shape, clues);
            }
            Edit::Switch(names, is_on) => {
                clues.retain(|clue| names.rules().all(|rule| rule != *clue));
                clues.retain(|clue| !names.has_no_boxes() || clue.kind != &REGION);
                clues.extend(names.rules().filter(|_| is_on));
                let size = shape.size();
                let shape = match (names.has_no_boxes(), is_on) {
                    (true, true) => Shape::without_boxes(size)?,
                    (true, false) if !shape.has_boxes() => {
                        Shape::for_size(size).ok_or_else(|| {
                            InvalidValue(format!("a grid of {size} rows cannot have boxes"))
                        })?
                    }
                    _ => shape,
                };
                return self.with_rules(shape, clues);
            }
            Edit::Describe(heading) => sheet.puzzle.set_heading(heading),
        }
        Ok(sheet)
    }

    fn with_rules(&self, shape: Shape, clues: Vec<Clue>) -> Result<Self, InvalidValue> {
        let givens = self.puzzle.givens().clone().reshaped(shape);
        let set = Self::new(&rebuilt(&self.puzzle, givens, clues, &[])?)?;
        Ok(Self { entered: self.entered.clone().reshaped(shape), marks: self.marks.clone(), ..set })
    }

    /// The cells, if they and the digit belong to the grid.
    fn fitting(
        &self,
        cells: &[Cell],
        digit: Option<Digit>,
    ) -> Result<impl Iterator<Item = Cell> + Clone, InvalidValue> {
        let (shape, size) = (self.puzzle.shape(), self.puzzle.shape().size());
        let cell = cells.iter().find(|&&cell| !shape.contains(cell)).map(Cell::to_string);
        let digit = digit.filter(|&it| !shape.digits().contains(it)).map(|it| it.to_string());
        match cell.or(digit) {
            Some(stray) => Err(InvalidValue(format!("a {size}x{size} grid has no {stray}"))),
            None => Ok(cells.iter().copied()),
        }
    }

    fn is_given(&self, cell: Cell) -> bool {
        self.puzzle.givens().get(cell).is_some()
    }

    pub(super) fn is_empty(&self, cell: Cell) -> bool {
        !self.is_given(cell) && self.entered.get(cell).is_none()
    }
}

impl Clue {
    fn replaces(&self, old: &Self) -> bool {
        self.kind == old.kind
            && match self.kind.extent {
                _ if self.kind == &REGION => self.cells.iter().any(|it| old.cells.contains(it)),
                Extent::Area | Extent::Pair => {
                    Cell::each_once(&self.cells) == Cell::each_once(&old.cells)
                }
                Extent::Everywhere | Extent::Nested => self == old,
                _ => self.cells == old.cells,
            }
    }
}

fn toggled(digits: Digits, digit: Digit, is_removed: bool) -> Digits {
    if is_removed { digits - digit } else { digits | digit }
}

/// Takes the clues at some places out of a list.
fn take(clues: &mut Vec<Clue>, places: &[usize]) -> Result<Vec<Clue>, InvalidValue> {
    if let Some(place) = places.iter().find(|&&place| place >= clues.len()) {
        return Err(InvalidValue(format!("the puzzle has no clue number {place}")));
    }
    let mut is_taken = (0..).map(|place| places.contains(&place));
    Ok(clues.extract_if(.., |_| is_taken.next() == Some(true)).collect())
}
