//! Variant rules, against a checker that is written from the manual alone.

mod drafts;
mod exchange;
mod fuzzing;
mod general;
mod generating;
mod hints;
mod links;
mod meanings;
#[path = "../oracle/mod.rs"]
mod oracle;
mod random_clues;
mod reading;
mod reasons;
mod solving;
mod stored;
mod worksheets;

use csp_sudoku::{Grid, Puzzle, Solver};

fn solutions(puzzle: &Puzzle, mut solver: Solver) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    solver.each_solution(puzzle, u64::MAX, |grid: &Grid| {
        found.push(grid.values().to_vec());
        std::ops::ControlFlow::Continue(())
    });
    found.sort();
    found
}

fn parsed(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}
