//! Many puzzles at once, from an array or a list, into arrays that Python has made.

use csp_sudoku::{Grid, ReadError, ReadOptions, Rows, Shape};
use numpy::{Element, PyReadonlyArray2, PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyList;

use super::puzzle::{Options, Puzzle};
use super::questions::solver;
use crate::arguments::{self, Limits, invalid, worded};
use crate::interrupt::interruptible;

/// Whether a first solution will do, the limits, and the arrays of verdicts and of solutions.
#[derive(FromPyObject)]
pub struct Job<'py>(bool, Limits, PyReadwriteArray1<'py, u8>, PyReadwriteArray1<'py, u8>);

impl Job<'_> {
    /// Gives any signal that cut it short.
    fn run(
        self,
        py: Python,
        classic: impl Fn(usize) -> Option<[u8; 81]> + Send + Sync,
        puzzle: impl Fn(usize) -> Result<csp_sudoku::Puzzle, ReadError> + Send + Sync,
    ) -> PyResult<Option<PyErr>> {
        let Self(first, limits, mut verdicts, mut solutions) = self;
        let rows =
            Rows { verdicts: verdicts.as_slice_mut()?, solutions: solutions.as_slice_mut()? };
        let (outcome, signal) = interruptible(py, |cancel| {
            let solver = solver(&limits, cancel).first_only(first);
            solver.solve_rows(rows, limits.threads(), cancel, classic, puzzle)
        })?;
        match outcome {
            Err((place, error)) if signal.is_none() => {
                Err(arguments::ReadError::new_err(format!("puzzles[{place}]: {}", worded(&error))))
            }
            _ => Ok(signal),
        }
    }
}

/// The types of array that are read where they lie.
#[derive(FromPyObject)]
pub enum Cells<'py> {
    Bytes(PyReadonlyArray2<'py, u8>),
    Int32(PyReadonlyArray2<'py, i32>),
    Int64(PyReadonlyArray2<'py, i64>),
}

/// Solves each row, which has a puzzle's cells with 0 for a blank.
#[pyfunction]
pub fn solve_array(
    py: Python,
    cells: Cells,
    options: &Options,
    job: Job,
) -> PyResult<Option<PyErr>> {
    match cells {
        Cells::Bytes(cells) => solve_cells(py, &cells, &options.0, job),
        Cells::Int32(cells) => solve_cells(py, &cells, &options.0, job),
        Cells::Int64(cells) => solve_cells(py, &cells, &options.0, job),
    }
}

fn solve_cells<T: Element + Copy + Sync + Into<i64>>(
    py: Python,
    cells: &PyReadonlyArray2<T>,
    options: &ReadOptions,
    job: Job,
) -> PyResult<Option<PyErr>> {
    let (width, cells) = (cells.shape()[1], cells.as_slice()?);
    let size = width.isqrt();
    let shape = options.shape.or(Shape::for_size(size));
    let shape = shape.or(Shape::without_boxes(size).ok().filter(|_| options.rules.has_no_boxes()));
    let shape = shape.filter(|shape| shape.cell_count() == width).ok_or_else(|| {
        invalid(format!(
            "these puzzles have {width} cells, which does not fit their boxes; \
             a classic one has 81, and each is a row of the array or a square of it"
        ))
    })?;
    // One puzzle holds the rules, so that all share what is worked out from them.
    let ruled = options.rules.apply(Grid::empty(shape).into()).map_err(invalid)?;
    let shape = ruled.shape();
    let row = |place: usize| &cells[place * width..][..width];
    let is_classic = shape == Shape::CLASSIC && options.rules.is_empty();
    let classic = |place| {
        let (row, mut values) = (row(place).as_array::<81>().filter(|_| is_classic)?, [0; 81]);
        narrow(row, &mut values).then_some(values)
    };
    job.run(py, classic, |place| {
        let mut values = vec![0; width];
        let grid = narrow(row(place), &mut values).then(|| Grid::from_values(shape, &values));
        Ok(ruled.with_givens(grid.flatten().ok_or_else(|| misfit(row(place), shape))?))
    })
}

/// Copies the cells as bytes, and says whether they all fit.
#[inline(always)]
fn narrow<T: Copy + Into<i64>>(row: &[T], values: &mut [u8]) -> bool {
    // Any bit above a byte, or a sign, shows in the union of them all.
    let mut union = 0;
    for (value, &cell) in values.iter_mut().zip(row) {
        union |= cell.into();
        *value = cell.into() as u8;
    }
    u8::try_from(union).is_ok()
}

#[cold]
fn misfit<T: Copy + Into<i64>>(row: &[T], shape: Shape) -> ReadError {
    let mut cells = shape.cells().zip(row.iter().map(|&cell| cell.into()));
    let wrong = cells.find(|&(_, value)| !(0..=shape.size() as i64).contains(&value));
    let message = wrong.map(|(cell, value)| format!("{cell} holds {value}"));
    let help = format!("a cell holds 1 to {}, or 0 for a blank", shape.size());
    ReadError::new(message.unwrap_or("it changed while it was read".into()), help)
}

enum Item {
    Text(PyBackedStr),
    Puzzle(Py<Puzzle>),
}

/// Solves each item, which is a puzzle or its text.
#[pyfunction]
pub fn solve_list(
    py: Python,
    items: &Bound<PyList>,
    options: &Options,
    job: Job,
) -> PyResult<Option<PyErr>> {
    let item = |item: Bound<PyAny>| -> PyResult<Item> {
        Ok(match item.cast::<Puzzle>() {
            Ok(puzzle) => Item::Puzzle(puzzle.clone().unbind()),
            Err(_) => Item::Text(item.extract()?),
        })
    };
    let items: Vec<_> = items.iter().map(item).collect::<PyResult<_>>()?;
    let classic = |place: usize| match &items[place] {
        Item::Text(text) => options.0.classic_cells(text),
        Item::Puzzle(_) => None,
    };
    job.run(py, classic, |place| match &items[place] {
        Item::Text(text) => csp_sudoku::Puzzle::from_text(text, &options.0),
        Item::Puzzle(puzzle) => Ok(puzzle.get().0.clone()),
    })
}
