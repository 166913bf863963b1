//! The search for variants and for hard pencil-mark grids: `csp-core`, steered by a [`Guide`].

use std::cell::RefCell;
use std::time::{Duration, Instant};

use csp_core::{Restarts, Stop, VarOrder};

use super::guide::Guide;
use super::{Goal, Solver, Task};
use crate::PuzzleModel;
use crate::logic::deadline_after;
use crate::model::knob;

/// The search is run in slices of this much work, between which it may start again.
const SLICE: u64 = 10_000;

/// Until it has a solution, it starts again after ever longer runs, with what the guide has learnt.
/// They grow fast, for most of the work is a proof that a restart would throw away.
pub(super) fn search(solver: &mut Solver, sudoku: &PuzzleModel, task: &mut Task, goal: &mut Goal) {
    let deadline = deadline_after(solver.time_limit);
    let time_left =
        || deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
    let guide = RefCell::new(Guide::new(sudoku, task.puzzle.shape(), solver.seed));
    let mut patience = knob("PAT", 1) as u64;
    let rf = knob("RF", 0) as u64;
    loop {
        let search = sudoku
            .model()
            .search()
            .var_order(VarOrder::Input)
            .restarts(Restarts::Never)
            .work_limit(SLICE);
        let search = search.branch_with(|domains| guide.borrow_mut().guess(domains));
        let search = search.observe(|event, state| guide.borrow_mut().observe(event, state));
        let mut solutions = search.cancel_on(&solver.cancel).time_limit(time_left()).solutions();
        let mut slices = 1;
        let is_over = loop {
            match solutions.next() {
                Some(Ok(solution))
                    if task
                        .first
                        .as_ref()
                        .is_some_and(|first| *first == sudoku.grid(&solution)) => {}
                Some(Ok(solution)) if task.accept(sudoku.grid(&solution), goal) => {}
                None | Some(Ok(_)) => break true,

                Some(Err(Stop::Work)) if slices >= patience && task.found <= rf => break false,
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
        if is_over {
            return;
        }
        patience = patience.saturating_mul(knob("GROW", 8) as u64);
    }
}
