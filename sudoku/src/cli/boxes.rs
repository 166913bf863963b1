//! A grid with no lines drawn does not say which boxes it has, and under the wrong ones it has no
//! solution. This tells the user when other boxes would give it one.

use std::sync::Once;
use std::time::Duration;

use csp_sudoku::{Grid, Puzzle, Shape, Solver, Verdict};

/// A remark is not worth a long wait.
const PATIENCE: Duration = Duration::from_millis(200);

/// Looks into a puzzle that has no solution, if it is the first to leave room for doubt.
pub fn suggest(puzzle: &Puzzle) {
    static LOOKED: Once = Once::new();
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    if shape == Shape::CLASSIC || Shape::for_size(size) != Some(shape) {
        return;
    }
    let mut others = (2..=size / 2)
        .filter_map(|width| Shape::new(width, size / width).ok())
        .filter(|&other| other.size() == size && other != shape)
        .peekable();
    if others.peek().is_none() || puzzle.is_variant() {
        return;
    }
    LOOKED.call_once(|| {
        let fitting: Vec<_> = others
            .filter(|&other| may_fit(puzzle, other))
            .map(|it| format!("--box {it}"))
            .collect();
        if !fitting.is_empty() && !may_fit(puzzle, shape) {
            csp_cli::note(format!(
                "This grid was read with {shape} boxes, but its digits fit others: try {}.",
                fitting.join(" or ")
            ));
        }
    });
}

fn may_fit(puzzle: &Puzzle, shape: Shape) -> bool {
    let Some(givens) = Grid::from_values(shape, puzzle.givens().values()) else { return false };
    Solver::new().first_only(true).time_limit(PATIENCE).solve(&givens.into()) != Verdict::None
}
