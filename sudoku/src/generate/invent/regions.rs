//! Jigsaw regions. Two regions trade a cell each, again and again; after every few trades the grid
//! is solved anew, and if that fails they are taken back. So the regions always have a solution.

use csp_core::LeanSort;
use rand::Rng;
use rand::seq::IteratorRandom;

use super::filled;
use crate::generate::Random;
use crate::solve::Limits;
use crate::{Cell, Puzzle, Shape};

const ROUNDS: usize = 40;

/// The work allowed for solving the grid anew, for each of its cells.
const WORK: u64 = 500;

/// The region of each cell.
#[derive(Clone)]
pub(super) struct Map {
    shape: Shape,
    regions: Vec<usize>,
}

/// The boxes, which are the rows if there are none.
pub(super) fn regular(shape: Shape) -> Map {
    Map { shape, regions: shape.cells().map(|cell| shape.box_index(cell)).collect() }
}

/// From a full puzzle on the regular regions, one on irregular ones. `frame` makes the empty grid.
pub(super) fn stirred(
    mut puzzle: Puzzle,
    shape: Shape,
    frame: impl Fn(&Map) -> Option<Puzzle>,
    random: &mut Random,
    limits: Limits,
) -> Puzzle {
    let (mut map, limits) =
        (regular(shape), Limits { work: WORK * shape.cell_count() as u64, ..limits });
    for _ in (0..ROUNDS).take_while(|_| !limits.are_up()) {
        let mut next = map.clone();
        (0..random.random_range(1..=shape.cell_count())).for_each(|_| _ = next.trade(random));
        if let Some(solved) =
            frame(&next).and_then(|frame| filled(&frame, Some(puzzle.givens()), random, limits))
        {
            (map, puzzle) = (next, solved);
        }
    }
    puzzle
}

impl Map {
    /// The cells of each region, in the order of their first cells.
    pub(super) fn cells(&self) -> impl Iterator<Item = Vec<Cell>> {
        let mut regions: Vec<Vec<_>> =
            (0..self.shape.size()).map(|region| self.members(region).collect()).collect();
        regions.sort_lean();
        regions.into_iter()
    }

    fn of(&self, cell: Cell) -> usize {
        self.regions[self.shape.index(cell)]
    }

    fn members(&self, region: usize) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(move |&cell| self.of(cell) == region)
    }

    /// Swaps two cells on the border of two regions, unless that would cut either in two.
    fn trade(&mut self, random: &mut Random) -> Option<()> {
        let shape = self.shape;
        let a = shape.cell(random.random_range(0..shape.cell_count()));
        let (ours, theirs) = (self.of(a), self.of(shape.neighbours(a).choose(random)?));
        let is_on_border =
            |&b: &Cell| ours != theirs && shape.neighbours(b).any(|cell| self.of(cell) == ours);
        let b = self.members(theirs).filter(is_on_border).choose(random)?;
        self.regions.swap(shape.index(a), shape.index(b));
        if !self.is_connected(a) || !self.is_connected(b) {
            self.regions.swap(shape.index(a), shape.index(b));
        }
        Some(())
    }

    fn is_connected(&self, start: Cell) -> bool {
        let (mut reached, mut next) = (vec![start], 0);
        while let Some(&cell) = reached.get(next) {
            let around =
                self.shape.neighbours(cell).filter(|&other| self.of(other) == self.of(start));
            let new: Vec<_> = around.filter(|other| !reached.contains(other)).collect();
            reached.extend(new);
            next += 1;
        }
        reached.len() == self.shape.size()
    }
}
