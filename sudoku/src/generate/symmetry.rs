//! Patterns of givens.

use std::str::FromStr;

use crate::{Cell, InvalidValue, Shape};

/// Which cells are given or empty together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Each cell on its own.
    #[default]
    None,
    /// The pattern is the same after a half turn.
    Rotational,
    /// The left half mirrors the right.
    Mirror,
    /// The pattern is mirrored in the diagonal from r1c1.
    Diagonal,
}

impl Symmetry {
    /// The cell that goes with this one. On an axis, that is the cell itself.
    #[inline]
    pub(crate) fn partner(self, shape: Shape, cell: Cell) -> Cell {
        let (row, column, last) = (cell.row(), cell.column(), shape.size() - 1);
        match self {
            Self::None => cell,
            Self::Rotational => Cell::new(last - row, last - column),
            Self::Mirror => Cell::new(row, last - column),
            Self::Diagonal => Cell::new(column, row),
        }
    }
}

impl FromStr for Symmetry {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        match &*text.trim().to_lowercase() {
            "none" => Ok(Self::None),
            "rotational" => Ok(Self::Rotational),
            "mirror" => Ok(Self::Mirror),
            "diagonal" => Ok(Self::Diagonal),
            _ => Err(InvalidValue(format!(
                "{text:?} is not a symmetry: use none, rotational, mirror or diagonal"
            ))),
        }
    }
}
