//! Places in a grid: cells and houses. They count from 0 in code, and from 1 when written.

use std::fmt;
use std::str::FromStr;

use super::{InvalidValue, Shape};
use crate::english::join;

/// One cell, written `r3c4`. Cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at a row and a column, both counted from 0.
    ///
    /// # Panics
    /// If either is beyond the largest grid.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        assert!(row < Shape::MAX_SIZE && column < Shape::MAX_SIZE, "no grid has that cell");
        Self { row: row as u8, column: column as u8 }
    }

    /// Some cells in words: "r1c1, r1c5 and r1c9".
    pub fn listed(cells: &[Self]) -> String {
        join(cells, "and")
    }

    /// The row, from 0.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 0.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let from_zero = |number: &str| {
            number.parse::<usize>().ok()?.checked_sub(1).filter(|&n| n < Shape::MAX_SIZE)
        };
        let parse = || {
            let (row, column) = text.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Some(Self::new(from_zero(row)?, from_zero(column)?))
        };
        parse().ok_or_else(|| {
            InvalidValue(format!("{text:?} is not a cell: write row 3, column 4 as r3c4"))
        })
    }
}

/// A set of cells that holds each digit once. Boxes are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum House {
    /// A row, from 0.
    Row(u8),
    /// A column, from 0.
    Column(u8),
    /// A box, from 0.
    Box(u8),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (kind, index) = match *self {
            Self::Row(index) => ("row", index),
            Self::Column(index) => ("column", index),
            Self::Box(index) => ("box", index),
        };
        write!(f, "{kind} {}", usize::from(index) + 1)
    }
}
