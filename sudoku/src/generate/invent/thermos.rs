//! Thermometers that fit a solution, and neither touch nor cross each other.

use csp_core::LeanSort;
use rand::seq::IndexedRandom;

use crate::generate::Random;
use crate::rules::{self, Clue};
use crate::{Cell, Grid};

const SHORTEST: usize = 3;

/// Each thermometer is the longest of this many random walks.
const WALKS: usize = 24;

pub(super) fn scattered(solution: &Grid, random: &mut Random) -> Vec<Clue> {
    let shape = solution.shape();
    let (mut free, mut thermos): (Vec<_>, _) = (shape.cells().collect(), Vec::new());
    while 2 * free.len() > shape.cell_count() {
        let longest = (0..WALKS).map(|_| walk(solution, &free, random)).max_by_key(Vec::len);
        let Some(cells) = longest.filter(|cells| cells.len() >= SHORTEST) else { break };
        free.retain(|cell| !cells.contains(cell));
        thermos.push(rules::thermo(cells));
    }
    thermos
}

/// From a random cell, each time to one of the two least greater digits around it.
fn walk(solution: &Grid, free: &[Cell], random: &mut Random) -> Vec<Cell> {
    let mut cells: Vec<_> = free.choose(random).into_iter().copied().collect();
    while let Some(&last) = cells.last() {
        let is_free = |cell: Cell| free.binary_search(&cell).is_ok() && !cells.contains(&cell);
        let moves = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
        let rises = |&next: &Cell| {
            let corners =
                [Cell::new(last.row(), next.column()), Cell::new(next.row(), last.column())];
            is_free(next)
                && corners.into_iter().any(is_free)
                && solution.get(next) > solution.get(last)
        };
        let mut options: Vec<_> =
            moves.filter_map(|by| solution.shape().step(last, by)).filter(rises).collect();
        options.sort_lean_by_key(|&cell| solution.get(cell));
        let Some(&next) = options[..options.len().min(2)].choose(random) else { break };
        cells.push(next);
    }
    cells
}
