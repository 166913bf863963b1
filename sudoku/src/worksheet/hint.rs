//! A hint in stages: where to look, then the strategy, then the step; and the worksheet after it.

use std::time::Duration;

use super::Worksheet;
use crate::logic::{Advice, Coach, Marks, Route, Strategies, Work};
use crate::rules::Rule;
use crate::{Cell, Digits, House, Puzzle};

/// More cells than this are not worth naming.
const MOST_NAMED: usize = 4;

/// Advice for the player of a [`Worksheet`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The steps to the next digit, or why there are none.
    pub advice: Advice,
    /// The candidates that it speaks of.
    pub marks: Marks,
    /// A sentence that gives less away than the steps, and the cells that it points to. With no
    /// steps, it is the advice itself.
    pub pointer: (String, Vec<Cell>),
    /// The worksheet once the steps are taken.
    pub next: Worksheet,
}

impl Worksheet {
    /// Checks the player's work, and finds the way to their next digit. Their pencil marks count
    /// only if every empty cell has some: until then they are notes, which need not be whole.
    pub fn hint(&self, time: Duration) -> Hint {
        let (shape, mut played) = (self.puzzle.shape(), self.played());
        let empty = shape.cells().filter(|&cell| self.is_empty(cell));
        let is_marked = empty.clone().all(|cell| !self.marks(cell).is_empty());
        empty.filter(|_| is_marked).for_each(|cell| played.restrict(cell, self.marks(cell)));
        let work = Work::on(&self.puzzle, &played).expect("it has the same givens");
        let advice = Coach::new(&Strategies::all()).time_limit(time).hint(&work);
        let marks = Marks::new(&work.position());
        let (pointer, next) = match &advice {
            Advice::Steps(route) => {
                (pointer(route, &self.puzzle, &marks), self.after(route, &marks))
            }
            _ => ((advice.text(&marks), advice.cells()), self.clone()),
        };
        Hint { advice, marks, pointer, next }
    }

    /// What a step removes can be kept only in a full set of marks.
    fn after(&self, route: &Route, before: &Marks) -> Self {
        let (mut next, mut left) = (self.clone(), before.clone());
        left.apply(&route.whole);
        for &(cell, digit) in route.whole.placements() {
            next.entered.set(cell, Some(digit));
        }
        for (cell, marks) in self.puzzle.shape().cells().zip(&mut next.marks) {
            let kept = if route.whole.removals().is_empty() { *marks } else { Digits(u64::MAX) };
            *marks = kept & left.candidates(cell);
        }
        next
    }
}

/// Points to the hardest step: its house, its clue, its digit, or failing those its cells.
fn pointer(route: &Route, puzzle: &Puzzle, marks: &Marks) -> (String, Vec<Cell>) {
    let whole = &route.whole;
    let steps = route.steps.iter().filter(|step| !step.continues());
    let step = steps.rev().max_by_key(|step| step.rating()).unwrap_or(whole);
    let changes = || step.placements().iter().chain(step.removals());
    let cells = match step.cells() {
        [] => Cell::each_once(&changes().map(|&(cell, _)| cell).collect::<Vec<_>>()),
        cells => cells.to_vec(),
    };
    let clue = puzzle.clues().find(|clue| Cell::each_once(clue.cells()) == cells);
    let holds_all = |&house: &House| cells.iter().all(|it| marks.cells_of(house).any(|c| c == *it));
    let is_no_box = |house: &House| !matches!(house, House::Box(_) | House::Region(_));
    let house = marks.houses().filter(holds_all).min_by_key(is_no_box);
    let digit = changes().map(|&(_, digit)| digit).collect::<Digits>().only();
    let (place, cells) = match (clue.filter(|clue| clue.kind() != "region"), house, digit) {
        (Some(clue), ..) => (clue.name(), cells),
        (_, Some(house), _) => (house.to_string(), marks.cells_of(house).collect()),
        _ if cells.len() <= MOST_NAMED => (Cell::in_words(&cells), cells),
        (.., Some(digit)) => (format!("where {} can go", marks.symbols().write(digit)), cells),
        _ => (format!("{} cells, from {}", cells.len(), cells[0]), cells),
    };
    (format!("Look at {place}."), cells)
}
