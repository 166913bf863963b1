//! Random full grids.
//!
//! The solver completes a few random boxes; where the grid is too large for that to be quick, a
//! regular pattern stands in. Random moves that keep every rule then stir out the solver's habits,
//! or the pattern. The result is varied, though not uniform over all grids.

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Random, random_for};
use crate::{Digit, Grid, House, Puzzle, Shape, Solver};

const LARGEST_SEARCHED: usize = 16;

/// A random full grid. The same seed gives the same grid.
pub fn full_grid(shape: Shape, seed: u64) -> Grid {
    full_grids(shape, &mut [random_for([seed])]).remove(0)
}

/// A grid from each stream.
pub(super) fn full_grids(shape: Shape, streams: &mut [Random]) -> Vec<Grid> {
    let searched = if shape.size() <= LARGEST_SEARCHED { streams.len() } else { 0 };
    let starts: Vec<_> = streams[..searched].iter_mut().map(|r| diagonal_boxes(shape, r)).collect();
    let mut verdicts = Solver::new().first_only(true).solve_batch(&starts).into_iter();
    let stirred = |random| match verdicts.next().as_ref().and_then(|verdict| verdict.solution()) {
        Some(grid) => stir(shape, grid.values().to_vec(), 2, random),
        None => stir(shape, pattern(shape), 8 * shape.size(), random),
    };
    streams.iter_mut().map(stirred).collect()
}

/// Boxes that share no line cannot clash, whatever they hold.
fn diagonal_boxes(shape: Shape, random: &mut Random) -> Puzzle {
    let (mut grid, mut digits) =
        (Grid::empty(shape), shape.digits().iter().collect::<Vec<Digit>>());
    for step in 0..shape.box_width().min(shape.box_height()) {
        digits.shuffle(random);
        let cells = shape.cells_of(House::Box((step * (shape.box_height() + 1)) as u8));
        cells.zip(&digits).for_each(|(cell, &digit)| grid.set(cell, Some(digit)));
    }
    Puzzle::new(grid)
}

/// Each row is the first, turned by a box's width for each row of its band and by one for each band.
fn pattern(shape: Shape) -> Vec<u8> {
    let (width, height) = (shape.box_width(), shape.box_height());
    let turn = |row: usize| row % height * width + row / height;
    shape
        .cells()
        .map(|cell| ((turn(cell.row()) + cell.column()) % shape.size() + 1) as u8)
        .collect()
}

fn stir(shape: Shape, mut values: Vec<u8>, rounds: usize, random: &mut Random) -> Grid {
    let (size, width, height) = (shape.size(), shape.box_width(), shape.box_height());
    for _ in 0..rounds * size {
        swap_cycle(&mut values, size, height, |row, column| row * size + column, random);
        swap_cycle(&mut values, size, width, |column, row| row * size + column, random);
    }
    let [rows, columns, labels] = [height, width, size].map(|group| order(size, group, random));
    let moved = |cell: crate::Cell| {
        labels[usize::from(values[rows[cell.row()] * size + columns[cell.column()]]) - 1] as u8 + 1
    };
    Grid::from_values(shape, &shape.cells().map(moved).collect::<Vec<_>>())
        .expect("stirring keeps the digits")
}

/// Swaps the digits of two lines of one band or stack at some place, and then wherever that has
/// made a repeat, until there is none. Each swap stays in one crossing line and one box.
fn swap_cycle(
    values: &mut [u8],
    size: usize,
    group: usize,
    index: impl Fn(usize, usize) -> usize,
    random: &mut Random,
) {
    let line = random.random_range(0..size);
    let other = line - line % group + random.random_range(0..group);
    let mut next = Some(random.random_range(0..size));
    while let Some(place) = next {
        values.swap(index(line, place), index(other, place));
        let arrived = values[index(line, place)];
        next = (0..size).find(|&at| at != place && values[index(line, at)] == arrived);
    }
}

/// The numbers below `size` in a random order that keeps each run of `group` together.
fn order(size: usize, group: usize, random: &mut Random) -> Vec<usize> {
    let mut firsts: Vec<_> = (0..size).step_by(group).collect();
    firsts.shuffle(random);
    let mut order: Vec<_> = firsts.into_iter().flat_map(|first| first..first + group).collect();
    order.chunks_mut(group).for_each(|run| run.shuffle(random));
    order
}
