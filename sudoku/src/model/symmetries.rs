//! The maps of cells and digits that may take a puzzle's solutions to others.
//!
//! One is certain if it takes the candidates and the set of facts to themselves, whichever rules state
//! those. The others are still worth a try on a draft, where an image often fits the few clues.

use std::collections::BTreeSet;

use csp_core::Symmetry;

use super::Facts;
use crate::bits::ones;
use crate::puzzle::{Fact, Sum};
use crate::{Cell, Digits, Puzzle, Shape};

/// Up to this size any two digits are exchanged, and beyond it only neighbours.
const ALL_EXCHANGES: usize = 16;

/// For a variable for each cell, in reading order.
pub(super) fn find(puzzle: &Puzzle, facts: &Facts) -> Vec<Symmetry> {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let same = || Vec::from_iter(0..size);
    let still = Vec::from_iter(shape.cells());
    let reversal = Vec::from_iter((0..size).rev());
    let pairs = (0..size).flat_map(|b| (0..b).map(move |a| (a, b)));
    let exchanges = pairs.filter(|(a, b)| size <= ALL_EXCHANGES || a + 1 == *b).map(|(a, b)| {
        let mut digits = same();
        digits.swap(a, b);
        Map { cells: still.clone(), digits }
    });
    let turns = turns(shape).flat_map(|cells| {
        [same(), reversal.clone()].map(|digits| Map { cells: cells.clone(), digits })
    });
    let shuffles = shuffles(shape).map(|cells| Map { cells, digits: same() });

    let houses = facts.houses.iter().map(|(_, cells)| Fact::Distinct(cells.clone()));
    let all: Vec<_> = facts.stated().cloned().chain(houses).collect();
    let identity = Map { cells: still.clone(), digits: same() };
    let forms: Option<BTreeSet<_>> = all.iter().map(|fact| identity.form(shape, fact)).collect();
    let symmetry = |map: Map| {
        let keeps =
            |cell| puzzle.candidates(map.cell(shape, cell)) == map.set(puzzle.candidates(cell));
        let is_certain = shape.cells().all(keeps)
            && forms.as_ref().is_some_and(|forms| {
                all.iter().all(|fact| map.form(shape, fact).is_some_and(|it| forms.contains(&it)))
            });
        let moved = map.digits.iter().enumerate().filter(|&(from, &to)| from < to);
        Symmetry {
            places: map.cells.iter().map(|&cell| shape.index(cell)).collect(),
            swaps: moved.map(|(from, &to)| [from as i64 + 1, to as i64 + 1]).collect(),
            is_certain,
        }
    };
    turns.skip(1).chain(exchanges).chain(shuffles).map(symmetry).collect()
}

/// The eight rotations and reflections, the identity first.
fn turns(shape: Shape) -> impl Iterator<Item = Vec<Cell>> {
    (0..8).map(move |turn| {
        let flip =
            |line: usize, bit: u8| if turn & bit == 0 { line } else { shape.size() - 1 - line };
        let image = |cell: Cell| match (flip(cell.row(), 1), flip(cell.column(), 2)) {
            (row, column) if turn & 4 == 0 => Cell::new(row, column),
            (row, column) => Cell::new(column, row),
        };
        shape.cells().map(image).collect()
    })
}

/// The exchanges of two neighbouring lines in a band, and of two neighbouring bands.
fn shuffles(shape: Shape) -> impl Iterator<Item = Vec<Cell>> {
    let size = shape.size();
    let bands = if shape.has_boxes() { [shape.box_height(), shape.box_width()] } else { [size; 2] };
    bands.into_iter().enumerate().flat_map(move |(axis, band)| {
        (1..size).map(move |border| {
            let width = if border % band == 0 { band } else { 1 };
            let mut lines = Vec::from_iter(0..size);
            lines[border - width..border + width].rotate_left(width);
            let image = |cell: Cell| match axis {
                0 => Cell::new(lines[cell.row()], cell.column()),
                _ => Cell::new(cell.row(), lines[cell.column()]),
            };
            shape.cells().map(image).collect()
        })
    })
}

/// What becomes of each cell, and of each digit from 0. The second is its own inverse.
struct Map {
    cells: Vec<Cell>,
    digits: Vec<usize>,
}

/// A fact, written in the one way that those with the same meaning are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Distinct(Vec<Cell>),
    Sum(Sum),
    Sets(Vec<Cell>, BTreeSet<u64>),
    Pair([Cell; 2], Vec<u64>),
}

impl Map {
    fn cell(&self, shape: Shape, cell: Cell) -> Cell {
        self.cells[shape.index(cell)]
    }

    fn set(&self, digits: Digits) -> Digits {
        let images = ones(digits.0).filter_map(|digit| self.digits.get(digit));
        Digits(images.map(|digit| 1 << digit).sum())
    }

    /// The image of a fact, unless it is opaque, or no fact of its kind says it.
    fn form(&self, shape: Shape, fact: &Fact) -> Option<Form> {
        let sorted = |cells: &[Cell]| {
            let mut cells: Vec<_> = cells.iter().map(|&cell| self.cell(shape, cell)).collect();
            cells.sort_unstable();
            cells
        };
        Some(match fact {
            Fact::House(_, cells) | Fact::Distinct(cells) => Form::Distinct(sorted(cells)),
            Fact::Sets(cells, sets) => {
                let sets = sets.iter().filter(|&&set| (set - shape.digits()).is_empty());
                Form::Sets(sorted(cells), sets.map(|&set| self.set(set).0).collect())
            }
            Fact::Sum(sum) => Form::Sum(self.sum(shape, sum)?),
            Fact::Pair(cells, rows) => {
                let [a, b] = cells.map(|cell| self.cell(shape, cell));
                let rows: Vec<_> = self.digits.iter().map(|&from| self.set(rows[from]).0).collect();
                let column = |b: usize| (0..rows.len()).map(|a| (rows[a] >> b & 1) << a).sum();
                match a <= b {
                    true => Form::Pair([a, b], rows),
                    false => Form::Pair([b, a], (0..rows.len()).map(column).collect()),
                }
            }
            Fact::Other(..) | Fact::Any(_) => return None,
        })
    }

    /// A sum stays one if the digits keep their order, or reverse it.
    fn sum(&self, shape: Shape, sum: &Sum) -> Option<Sum> {
        let weight: i64 = sum.terms.iter().map(|term| term.1).sum();
        let total = match () {
            () if self.digits.is_sorted() => sum.total,
            () if self.digits.iter().rev().is_sorted() => {
                weight.checked_mul(shape.size() as i64 + 1)?.checked_sub(sum.total)?
            }
            () => return None,
        };
        let terms = sum.terms.iter().map(|&(cell, times)| (self.cell(shape, cell), times));
        let sign = terms.clone().min().map_or(1, |first| first.1.signum());
        Some(Sum::new(terms.map(|(cell, times)| (cell, sign * times)), total.checked_mul(sign)?))
    }
}
