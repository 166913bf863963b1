//! Plain data: a square of cells, each empty or holding a digit, and how it is written.

mod cell;
mod digit;
mod invalid;
mod shape;
mod symbols;

use std::fmt;

use smallvec::{SmallVec, smallvec};

pub use cell::{Cell, House};
pub use digit::{Digit, Digits};
pub use invalid::InvalidValue;
pub use shape::Shape;
pub use symbols::Symbols;

/// A grid, filled or not. It holds what it is given: two equal digits may share a house.
///
/// It displays as one line, with `.` for an empty cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    /// Values in reading order, 0 where empty. Up to 9x9 they need no allocation.
    values: SmallVec<[u8; 81]>,
}

impl Grid {
    /// A grid with no digits.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, values: smallvec![0; shape.cell_count()] }
    }

    /// The grid with these values in reading order, 0 for an empty cell. `None` unless there is
    /// one for each cell, and none is too large.
    #[inline]
    pub fn from_values(shape: Shape, values: &[u8]) -> Option<Self> {
        // No early exit, so that this is a few vector instructions.
        let fits =
            usize::from(values.iter().fold(0, |most, &value| value.max(most))) <= shape.size();
        (fits && values.len() == shape.cell_count())
            .then(|| Self { shape, values: SmallVec::from_slice(values) })
    }

    /// A 9x9 grid, from values that are known to be at most 9.
    #[inline]
    pub(crate) fn classic(values: [u8; 81]) -> Self {
        debug_assert!(values.iter().all(|&value| value <= 9));
        Self { shape: Shape::CLASSIC, values: SmallVec::from_buf(values) }
    }

    /// The values, if this is a 9x9 grid with square boxes.
    #[inline]
    pub(crate) fn as_classic(&self) -> Option<&[u8; 81]> {
        self.values.as_array().filter(|_| self.shape == Shape::CLASSIC)
    }

    /// The values of a 9x9 grid, to be filled with values of at most 9. A batch fills its grids where
    /// they lie: to move one that has just been written stalls the processor.
    #[inline]
    pub(crate) fn classic_values_mut(&mut self) -> &mut [u8; 81] {
        self.values.as_mut_array().expect("a 9x9 grid")
    }

    /// The same values on a shape of the same size.
    pub(crate) fn reshaped(self, shape: Shape) -> Self {
        debug_assert_eq!(shape.size(), self.shape.size());
        Self { shape, ..self }
    }

    /// The shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The values in reading order, 0 for an empty cell.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The digit in a cell.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[self.shape.index(cell)])
    }

    /// Fills or empties a cell.
    ///
    /// # Panics
    /// If the cell or the digit is outside the grid's shape.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let value = digit.map_or(0, Digit::get);
        assert!(usize::from(value) <= self.shape.size(), "{value} is too large for this grid");
        self.values[self.shape.index(cell)] = value;
    }

    /// The filled cells with their digits, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.shape
            .cells()
            .zip(&self.values)
            .filter_map(|(cell, &value)| Some((cell, Digit::new(value)?)))
    }

    /// Whether every cell holds a digit.
    pub fn is_full(&self) -> bool {
        !self.values.contains(&0)
    }
}

impl Symbols {
    /// Appends a grid as one line, with `.` for an empty cell and no line end.
    #[inline]
    pub fn write_line(self, grid: &Grid, line: &mut Vec<u8>) {
        match grid.as_classic() {
            Some(values) if self == Self::DIGITS => {
                line.extend(values.map(|value| if value == 0 { b'.' } else { b'0' + value }));
            }
            _ => self.write_any_line(grid, line),
        }
    }

    fn write_any_line(self, grid: &Grid, line: &mut Vec<u8>) {
        let separator = if self.can_write(grid.shape()) { self.separator() } else { " " };
        let cells: Vec<_> =
            grid.values().iter().map(|&value| self.write_cell(Digit::new(value))).collect();
        line.extend(cells.join(separator).bytes());
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = Vec::new();
        Symbols::usual(self.shape).write_line(self, &mut line);
        f.write_str(&String::from_utf8_lossy(&line))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Grid({}, {self})", self.shape)
    }
}
