//! Every dot, or every X and V, that a solution has between neighbours.

use crate::rules::kinds::kropki::are_in_ratio;
use crate::rules::{self, Clue};
use crate::{Cell, Grid};

/// Between 1 and 2 either dot is right. They get the white one.
pub(super) fn dots(solution: &Grid) -> Vec<Clue> {
    let dot = |(a, b, x, y): (Cell, Cell, i64, i64)| match (x - y).abs() {
        1 => Some(rules::white_dot(a, b)),
        _ => are_in_ratio(x, y, 2).then(|| rules::black_dot(a, b)),
    };
    neighbours(solution).filter_map(dot).collect()
}

pub(super) fn xs_and_vs(solution: &Grid) -> Vec<Clue> {
    let mark = |(a, b, x, y): (Cell, Cell, i64, i64)| match x + y {
        10 => Some(rules::x(a, b)),
        sum => (sum == 5).then(|| rules::v(a, b)),
    };
    neighbours(solution).filter_map(mark).collect()
}

/// Each two orthogonal neighbours, with their digits.
fn neighbours(solution: &Grid) -> impl Iterator<Item = (Cell, Cell, i64, i64)> {
    let shape = solution.shape();
    let value = move |cell| i64::from(solution.values()[shape.index(cell)]);
    let later = move |a: Cell| {
        shape.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b, value(a), value(b)))
    };
    shape.cells().flat_map(later)
}
