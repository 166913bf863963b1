//! Seeded puzzles, made with the oracle.

use csp_sudoku::logic::Marks;
use csp_sudoku::{Cell, Digit, Grid, Puzzle, Shape};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::oracle;

pub fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

pub fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

pub fn digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}

/// A puzzle of up to 9x9, from its cells on one line.
pub fn written(box_shape: &str, line: &str) -> Puzzle {
    let values: Vec<_> = line.bytes().map(|symbol| symbol.saturating_sub(b'0')).collect();
    Grid::from_values(shape(box_shape), &values).unwrap().into()
}

fn shuffled<T>(items: impl Iterator<Item = T>, seed: u64) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    items
}

/// The oracle's first way to finish a few random digits.
fn full_grid(shape: Shape, seed: u64) -> Grid {
    let mut grid = Grid::empty(shape);
    let digits = shuffled(shape.digits().iter(), seed);
    for (cell, digit) in shuffled(shape.cells(), seed).into_iter().zip(&digits[1..]) {
        grid.set(cell, Some(*digit));
    }
    let finished = oracle::solutions(&grid.into(), 1).pop();
    finished.unwrap_or_else(|| full_grid(shape, seed + 1_000_000))
}

/// A unique puzzle and its solution. It is minimal, unless that takes more than `blanks` blanks.
pub fn with_blanks(shape: Shape, blanks: usize, seed: u64) -> (Puzzle, Grid) {
    let solution = full_grid(shape, seed);
    let mut givens = solution.clone();
    for cell in shuffled(shape.cells(), !seed).into_iter().take(blanks) {
        givens.set(cell, None);
        let mut otherwise = Puzzle::new(givens.clone());
        otherwise.restrict(cell, shape.digits() - solution.get(cell).unwrap());
        if !oracle::solutions(&otherwise, 1).is_empty() {
            givens.set(cell, solution.get(cell));
        }
    }
    (givens.into(), solution)
}

pub fn minimal(shape: Shape, seed: u64) -> (Puzzle, Grid) {
    with_blanks(shape, usize::MAX, seed)
}

/// A puzzle with no givens, which its pencil marks alone make unique, and its solution.
pub fn pencil_marks_only(shape: Shape, seed: u64) -> (Puzzle, Grid) {
    let solution = full_grid(shape, seed);
    let mut allowed: Vec<_> = solution.filled().map(|(_, digit)| digit.into()).collect();
    let puzzle = |allowed: &[_]| {
        let mut puzzle = Puzzle::new(Grid::empty(shape));
        shape.cells().zip(allowed).for_each(|(cell, &digits)| puzzle.restrict(cell, digits));
        puzzle
    };
    let all = (0..shape.cell_count()).flat_map(|n| shape.digits().iter().map(move |d| (n, d)));
    for (n, digit) in shuffled(all, !seed) {
        let before = std::mem::replace(&mut allowed[n], digit.into());
        let harmless = oracle::solutions(&puzzle(&allowed), 1).is_empty();
        allowed[n] = if harmless { before | digit } else { before };
    }
    (puzzle(&allowed), solution)
}

/// The pencil-mark puzzle that starts where these marks stand.
pub fn resuming(marks: &Marks) -> Puzzle {
    let mut puzzle = Puzzle::new(marks.grid().clone());
    marks.open_cells().for_each(|(cell, digits)| puzzle.restrict(cell, digits));
    puzzle
}

/// The same puzzle without its first few givens.
pub fn loosened(puzzle: &Puzzle, dropped: usize) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    puzzle.givens().filled().take(dropped).for_each(|(cell, _)| givens.set(cell, None));
    givens.into()
}
