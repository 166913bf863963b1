//! Random grids, and what the rules say of them.

use csp_sudoku::{Grid, Shape};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A shuffled full grid with about `keep` of its cells left, and perhaps one of them changed.
pub fn random_grid(shape: &str, keep: f64, spoil: bool, seed: u64) -> Grid {
    let (shape, mut rng) =
        (shape.parse::<Shape>().unwrap(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let (size, width, height) = (shape.size(), shape.box_width(), shape.box_height());
    let mut shuffled = |group: usize| {
        let mut order: Vec<_> = (0..size).collect();
        order.chunks_mut(group).for_each(|group| group.shuffle(&mut rng));
        order
    };
    let (rows, columns, digits) = (shuffled(height), shuffled(width), shuffled(size));
    let value = |row: usize, column: usize| {
        digits[(width * (row % height) + row / height + column) % size] as u8 + 1
    };
    let full = shape.cells().map(|cell| value(rows[cell.row()], columns[cell.column()]));
    let mut values: Vec<_> =
        full.map(|value| if rng.random_bool(keep) { value } else { 0 }).collect();
    if spoil {
        values[rng.random_range(0..size * size)] = rng.random_range(1..=size as u8);
    }
    Grid::from_values(shape, &values).unwrap()
}

pub fn is_legal(values: &[u8], shape: Shape, at: usize) -> bool {
    let size = shape.size();
    let houses = |at: usize| {
        (at / size, at % size, (at / size / shape.box_height(), at % size / shape.box_width()))
    };
    let sees =
        |a, b| matches!((houses(a), houses(b)), (a, b) if a.0 == b.0 || a.1 == b.1 || a.2 == b.2);
    values[at] == 0
        || !(0..size * size)
            .any(|other| other != at && values[other] == values[at] && sees(at, other))
}

/// Every solution, in ascending order.
pub fn solutions(grid: &Grid) -> Vec<Vec<u8>> {
    let all = crate::oracle::solutions(&grid.clone().into(), usize::MAX);
    let mut all: Vec<_> = all.iter().map(|solution| solution.values().to_vec()).collect();
    all.sort_unstable();
    all
}
