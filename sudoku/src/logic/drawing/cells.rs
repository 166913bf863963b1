//! What is written in each cell of a drawing. `formats/text/labelled.rs` reads it back.

use super::{Piece, Style};
use crate::logic::{Candidate, Marks, Step};
use crate::{Cell, Digit, Digits};

pub(super) struct Cells<'a> {
    marks: &'a Marks,
    step: Option<&'a Step>,
    blockers: Vec<Cell>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(marks: &'a Marks, step: Option<&'a Step>) -> Self {
        Self { marks, step, blockers: step.map_or_else(Vec::new, |step| step.blockers(marks)) }
    }

    /// A cell with its candidates.
    pub(super) fn marked(&self, cell: Cell) -> Vec<Piece> {
        let (candidates, removed) = (self.marks.candidates(cell), self.here(cell, Step::removals));
        let mut pieces = match self.digit(cell) {
            Some(digit) => vec![digit],
            None if candidates.is_empty() => vec![(Style::Candidates, "!".into())],
            None if !removed.is_empty() => vec![
                (Style::Candidates, self.write(candidates - removed)),
                (Style::Removed, format!("-{}", self.write(removed))),
            ],
            None if candidates.len() == 1 => {
                vec![(Style::Candidates, format!("({})", self.write(candidates)))]
            }
            None => vec![(Style::Candidates, self.write(candidates))],
        };
        if self.is_in_pattern(cell) {
            if let (style @ (Style::Filled | Style::Candidates), _) = &mut pieces[0] {
                *style = Style::Pattern;
            }
            pieces.insert(0, (Style::Pattern, "[".into()));
            pieces.push((Style::Pattern, "]".into()));
        }
        pieces
    }

    /// A cell without them, with room on its left for a sign.
    pub(super) fn plain(&self, cell: Cell) -> Vec<Piece> {
        let (style, text) = match self.digit(cell) {
            Some(digit) => digit,
            None if self.is_in_pattern(cell) => (Style::Pattern, "-".into()),
            None => (Style::Candidates, ".".into()),
        };
        let width = 1 + self.marks.symbols().width(self.marks.grid().shape());
        vec![(Style::Frame, " ".repeat(width - text.len())), (style, text)]
    }

    /// The digit that the cell holds once the step is taken.
    fn digit(&self, cell: Cell) -> Option<Piece> {
        let placed = self.here(cell, Step::placements).only();
        let symbol = self.marks.symbols().write(self.marks.grid().get(cell).or(placed)?);
        Some(match placed {
            Some(_) => (Style::Placed, format!("+{symbol}")),
            None if self.blockers.contains(&cell) => (Style::Blocker, format!("*{symbol}")),
            None => (Style::Filled, symbol),
        })
    }

    fn is_in_pattern(&self, cell: Cell) -> bool {
        self.step.is_some_and(|step| step.cells().contains(&cell))
    }

    fn here(&self, cell: Cell, part: fn(&Step) -> &[Candidate]) -> Digits {
        let candidates = self.step.into_iter().flat_map(part);
        candidates.filter(|(at, _)| *at == cell).map(|&(_, digit)| digit).collect()
    }

    fn write(&self, digits: Digits) -> String {
        let symbols = self.marks.symbols();
        let separator = if symbols.width(self.marks.grid().shape()) == 1 { "" } else { "," };
        digits.iter().map(|digit| symbols.write(digit)).collect::<Vec<_>>().join(separator)
    }
}

impl Step {
    /// For a single, a few filled cells that rule out its alternatives: the other places in its
    /// pattern, or if that is one cell, the other digits. Any other step has none.
    pub fn blockers(&self, marks: &Marks) -> Vec<Cell> {
        if self.is_single() { blockers(marks, self) } else { Vec::new() }
    }
}

fn blockers(marks: &Marks, single: &Step) -> Vec<Cell> {
    let &[(target, digit)] = single.placements() else { return Vec::new() };
    let grid = marks.grid();
    let mut alternatives: Vec<(Cell, Digit)> = if single.cells() == [target] {
        (marks.digits() - digit).iter().map(|other| (target, other)).collect()
    } else {
        let is_other_place = |&&cell: &&Cell| cell != target && grid.get(cell).is_none();
        single.cells().iter().filter(is_other_place).map(|&cell| (cell, digit)).collect()
    };
    let blocks = |by: Cell, (cell, digit)| grid.get(by) == Some(digit) && marks.sees(by, cell);
    let mut blockers = Vec::new();
    while let Some(next) = alternatives.pop() {
        let others_blocked = |&by: &Cell| alternatives.iter().filter(|&&it| blocks(by, it)).count();
        let able = marks.peers(next.0).filter(|&by| blocks(by, next));
        if let Some(best) = able.max_by_key(others_blocked) {
            alternatives.retain(|&other| !blocks(best, other));
            blockers.push(best);
        }
    }
    blockers
}
