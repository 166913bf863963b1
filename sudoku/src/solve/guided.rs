//! The search for variants and for hard pencil-mark grids: `csp-core`, steered by a [`Guide`].
//!
//! It does not learn clauses. That saves too few clashes here to pay for the slower steps.

use std::cell::RefCell;

use csp_core::{Restarts, Stop, VarOrder};

use super::guide::Guide;
use super::{Goal, Solver, Task};
use crate::deadline;
use crate::{Puzzle, PuzzleModel};

/// The search is run in slices of this much work, between which it may start again.
const SLICE: u64 = 10_000;

/// Each run is this many times as long as the last. That is steep, for most of the work is a proof
/// that a restart would throw away.
const GROWTH: u64 = 8;

/// Until it has a solution, it starts again after ever longer runs, with what the guide has found.
pub(super) fn search(solver: &mut Solver, sudoku: &PuzzleModel, task: &mut Task, goal: &mut Goal) {
    let deadline = deadline::after(solver.time_limit);
    let time_left = || deadline::time_left(deadline);
    let guide = RefCell::new(Guide::new(sudoku, task.puzzle.shape(), solver.seed));
    let mut patience = 1_u64;
    loop {
        // The guide makes every choice, so the engine need keep no order of its own.
        let search = sudoku.model().search().var_order(VarOrder::Input);
        let search = search.restarts(Restarts::Never).work_limit(SLICE);
        let search = search.branch_with(|domains| guide.borrow_mut().guess(domains));
        let search = search.observe(|event, state| guide.borrow_mut().observe(event, state));
        let mut solutions = search.cancel_on(&solver.cancel).time_limit(time_left()).solutions();
        let mut slices = 1;
        let is_over = loop {
            match solutions.next() {
                Some(Ok(solution)) if task.accept(sudoku.grid(&solution), goal) => {}
                None | Some(Ok(_)) => break true,
                Some(Err(Stop::Work)) if slices >= patience && task.found == 0 => break false,
                Some(Err(Stop::Work)) if !time_left().is_zero() => {
                    slices += 1;
                    solutions.resume();
                }
                Some(Err(stop)) => {
                    task.stop = Some(if stop == Stop::Work { Stop::Time } else { stop });
                    break true;
                }
            }
        };
        solver.stats += solutions.stats();
        if is_over || patience == 1 && is_overcrowded(task.puzzle) {
            return;
        }
        patience = patience.saturating_mul(GROWTH);
    }
}

/// Whether some cells of a house have too few digits between them. On a large grid, singles would
/// try every order of those digits to find that out, and the reference model sees it at once.
fn is_overcrowded(puzzle: &Puzzle) -> bool {
    puzzle.shape().size() > 9 && PuzzleModel::new(puzzle).model().probe().suppose([]).is_none()
}
