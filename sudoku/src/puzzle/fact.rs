//! What a rule states, as data. Its digits count from 1, whatever they are worth.

use std::fmt;
use std::sync::Arc;

use csp_core::{Constraint, LeanSort, Var};

use crate::{Cell, Digits, House};

type Make = dyn Fn(&[Var]) -> Box<dyn Constraint> + Send + Sync;

#[derive(Clone)]
pub(crate) enum Fact {
    /// Cells that hold each digit once.
    House(House, Vec<Cell>),
    Distinct(Vec<Cell>),
    Sum(Sum),
    /// Different digits, which together are one of the sets.
    Sets(Vec<Cell>, Vec<Digits>),
    /// For each digit of the first cell, those that the second may hold.
    Pair([Cell; 2], Arc<[Digits]>),
    Other(Vec<Cell>, Arc<Make>),
    /// All the facts of at least one case hold.
    Any(Vec<Vec<Fact>>),
}

/// An equation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sum {
    /// In reading order, each once, and none with a coefficient of 0.
    pub terms: Vec<(Cell, i64)>,
    pub total: i64,
}

impl Sum {
    pub(crate) fn new(terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_lean();
        let merged = |same: &[(Cell, i64)]| (same[0].0, same.iter().map(|term| term.1).sum());
        let terms = terms.chunk_by(|a, b| a.0 == b.0).map(merged).filter(|term| term.1 != 0);
        Self { terms: terms.collect(), total }
    }

    pub(crate) fn cells(&self) -> Vec<Cell> {
        self.terms.iter().map(|term| term.0).collect()
    }

    /// The same equation, for digits that are each worth `offset` more.
    pub(crate) fn worth(&self, offset: i64) -> Self {
        let weight: i64 = self.terms.iter().map(|term| term.1).sum();
        Self { terms: self.terms.clone(), total: self.total + offset * weight }
    }

    /// Whether every cell counts once.
    pub(crate) fn is_plain(&self) -> bool {
        self.terms.iter().all(|term| term.1 == 1)
    }
}

/// As in `r1c1 + r1c2 - r4c4 = 7`.
impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut terms = self.terms.clone();
        terms.sort_lean_by_key(|&(_, coefficient)| coefficient < 0);
        let sign = |coefficient| if coefficient < 0 { '-' } else { '+' };
        let term = |(cell, coefficient): (Cell, i64)| match coefficient.abs() {
            1 => format!("{} {cell} ", sign(coefficient)),
            times => format!("{} {times} x {cell} ", sign(coefficient)),
        };
        let left: String = terms.into_iter().map(term).collect();
        write!(f, "{}= {}", left.trim_start_matches("+ "), self.total)
    }
}

impl Fact {
    pub(crate) fn cells(&self) -> Vec<Cell> {
        match self {
            Self::House(_, cells) | Self::Distinct(cells) => cells.clone(),
            Self::Sets(cells, _) | Self::Other(cells, _) => cells.clone(),
            Self::Sum(sum) => sum.cells(),
            Self::Pair(cells, _) => cells.to_vec(),
            Self::Any(cases) => {
                Cell::each_once(&cases.iter().flatten().flat_map(Self::cells).collect::<Vec<_>>())
            }
        }
    }
}
