//! One pass over a puzzle's clues in a random order, taking away each that can go.

use csp_core::Uniqueness;
use rand::seq::SliceRandom;

use super::{Made, Random};
use crate::rules::Extent;
use crate::rules::kinds::region::REGION;
use crate::solve::Limits;
use crate::{Puzzle, PuzzleModel};

/// Regions and rules for the whole grid stay. `allows` is a further test of a unique puzzle.
pub(super) fn remove(
    made: &mut Made,
    allows: impl Fn(&Puzzle) -> bool,
    random: &mut Random,
    limits: Limits,
) {
    let original = made.puzzle.clone();
    let mut clues: Vec<_> = original
        .clues()
        .filter(|clue| clue.kind.extent != Extent::Grid && clue.kind != &REGION)
        .collect();
    clues.shuffle(random);
    for clue in clues {
        let Some(place) = made.puzzle.rules().position(|rule| rule.as_clue() == Some(clue)) else {
            continue;
        };
        let fewer = made.puzzle.without_rule(place);
        let sudoku = PuzzleModel::new(&fewer);
        match limits.on(sudoku.search_near(&made.solution)).uniqueness() {
            // Under a strict rule, a missing dot says something else: the solution may be another.
            Uniqueness::One(only) if sudoku.grid(&only) == made.solution && allows(&fewer) => {
                made.puzzle = fewer
            }
            Uniqueness::Stopped(..) => made.settled = false,
            _ => {}
        }
    }
    made.minimal &= made.settled;
}
