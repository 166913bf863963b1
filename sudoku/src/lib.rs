//! Sudoku at any box size.

mod puzzle;

pub use puzzle::{Cell, Digit, Digits, Grid, House, InvalidValue, Puzzle, Shape, Symbols};
