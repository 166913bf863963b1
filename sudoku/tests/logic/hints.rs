//! Hints start from the user's own work, and check it.

use csp_sudoku::logic::{Contradiction, Flaw, Logic, Mistake, Step, Strategies, Unsolved, Work};
use csp_sudoku::{Grid, Puzzle, Solver, Symbols};

use crate::oracle;
use crate::puzzles::{cell, digit, written};

/// Its solution is 1234 3412 2143 4321.
fn small() -> (Puzzle, Grid) {
    let puzzle = written("2x2", "1.....12.1.34...");
    let [solution] = oracle::solutions(&puzzle, 2).try_into().unwrap();
    (puzzle, solution)
}

fn hint(puzzle: &Puzzle) -> Result<Option<Step>, Unsolved> {
    Logic::new(&Strategies::all()).hint(&Work::new(puzzle))
}

#[test]
fn following_hints_finishes_the_puzzle() {
    let (mut puzzle, solution) = small();
    while let Ok(Some(step)) = hint(&puzzle) {
        let &[(cell, digit)] = step.placements() else { panic!("{step:?}") };
        assert_eq!(puzzle.progress().get(cell), None);
        puzzle.enter(cell, digit);
    }
    assert_eq!(hint(&puzzle), Ok(None));
    assert_eq!(puzzle.progress(), solution);
}

#[test]
fn wrong_digits_and_rubbed_out_candidates_are_named() {
    let (mut puzzle, _) = small();
    puzzle.enter(cell("r1c2"), digit(2));
    puzzle.enter(cell("r1c3"), digit(4));
    puzzle.restrict(cell("r4c2"), digit(2).into());
    let wrong = Mistake::WrongDigit(cell("r1c3"), digit(4));
    let rubbed_out = Mistake::RubbedOut(cell("r4c2"), digit(3));
    assert_eq!(
        Work::new(&puzzle).check(&Solver::new()),
        Err(Flaw::Mistakes(vec![wrong, rubbed_out]))
    );
    assert_eq!(wrong.text(Symbols::LETTERS), "The D in r1c3 is wrong.");
}

#[test]
fn a_clashing_entry_shows_without_the_solution_and_only_in_hints() {
    let (mut puzzle, _) = small();
    puzzle.enter(cell("r1c4"), digit(1));
    let clash = Contradiction::Clash(cell("r1c1"), cell("r1c4"), digit(1));
    assert_eq!(hint(&puzzle), Err(Unsolved::Contradiction(clash)));
    assert!(Logic::new(&Strategies::all()).solves(&puzzle));
}

#[test]
fn text_is_in_the_puzzles_own_symbols() {
    let puzzle = small().0.with_symbols(Symbols::LETTERS);
    let Ok(Some(step)) = hint(&puzzle) else { panic!("no hint") };
    assert_eq!(step.text(), "r1c2 is the only place for B in box 1. So r1c2 is B.");
}
