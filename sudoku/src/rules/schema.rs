//! How a kind of built-in rule is written down. The readers and writers work from this description,
//! so that they need no list of kinds.

/// Which cells a clue may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// None: it is a rule for the whole grid.
    Grid,
    /// Any, each once.
    Area,
    /// Two or more in order. A line may cross itself.
    Line,
    /// Two, usually side by side.
    Pair,
    /// A whole row or column, from either end.
    Side,
    /// Any, each once, but usually a diagonal from the edge where its clue stands.
    Diagonal,
    /// Any in order, perhaps with repeats.
    List,
    /// None: it is a rule for the whole grid, but has keys.
    Everywhere,
    /// Those of the clues that it holds.
    Nested,
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub holds: Holds,
    pub is_optional: bool,
    /// For a form, where the usual example of what it holds would not do.
    pub example: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Number,
    NumberOr(u32),
    /// A number that may be negative.
    Integer,
    /// A list of those.
    Integers,
    /// A list of such lists.
    Rows,
    Digits,
    Tuples,
    Cells,
    /// Several lists of cells.
    Groups,
    Text,
}

/// How f-puzzles' format holds a kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exchange {
    /// It cannot.
    Never,
    /// By switches that are true.
    Flags(&'static [&'static str]),
    /// `{"cells": [...], "value": "12"}`.
    Cells(&'static str),
    /// `{"cell": "R1C1"}`, for each of its cells.
    EachCell(&'static str),
    /// `{"lines": [[...]]}`.
    Lines(&'static str),
    /// The same, for a line that f-puzzles knows only with the SudokuSolver user script. The second
    /// name marks the drawing that is added for those without it.
    ScriptLines(&'static str, &'static str),
    /// `{"cell": "R0C1", "value": "12"}`, where the cell is off the grid.
    Outside(&'static str),
    /// In a way of its own.
    Special,
}

impl Exchange {
    /// The key that a kind is read from, if it has one to itself.
    pub(crate) fn key(self) -> Option<&'static str> {
        match self {
            Self::Flags(&[key]) | Self::Cells(key) | Self::EachCell(key) | Self::Outside(key) => {
                Some(key)
            }
            Self::Lines(key) | Self::ScriptLines(key, _) => Some(key),
            _ => None,
        }
    }
}

impl Key {
    pub(super) const fn new(name: &'static str, holds: Holds) -> Self {
        Self { name, holds, is_optional: matches!(holds, Holds::NumberOr(_)), example: None }
    }

    pub(super) const fn optional(name: &'static str, holds: Holds) -> Self {
        Self { name, holds, is_optional: true, example: None }
    }

    pub(super) const fn such_as(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }
}
