//! The library's answers as JSON, whose members are the fields of Python's classes.

use csp_sudoku::logic::{Candidate, Rating, Step};
use csp_sudoku::{Cell, Conflict, Digit, Grid, Symbols};
use serde_json::{Value, json};

pub fn grid(grid: &Grid, symbols: Symbols) -> Value {
    let blank = (symbols.offset() >= 0).then_some(0);
    let worth = |&value: &u8| Digit::new(value).map(|digit| symbols.worth(digit)).or(blank);
    let rows = grid.values().chunks(grid.shape().size());
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.iter().map(worth))));
    let mut line = Vec::new();
    symbols.write_line(grid, &mut line);
    json!({ "rows": rows, "line": String::from_utf8_lossy(&line) })
}

pub fn cells(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}

pub fn rating(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

pub fn steps(steps: &[Step], symbols: Symbols) -> Value {
    let pairs = |candidates: &[Candidate]| -> Value {
        let pair = |&(cell, digit): &Candidate| json!([cell.to_string(), symbols.worth(digit)]);
        candidates.iter().map(pair).collect()
    };
    let step = |step: &Step| {
        json!({
            "strategy": step.strategy(), "rating": rating(step.rating()), "text": step.text(),
            "place": pairs(step.placements()), "remove": pairs(step.removals()),
            "cells": cells(step.cells())
        })
    };
    steps.iter().map(step).collect()
}

pub fn reason(conflict: &Conflict) -> Value {
    json!({
        "text": conflict.text(), "clues": conflict.names(), "cells": cells(&conflict.cells()),
        "minimal": conflict.is_minimal
    })
}
