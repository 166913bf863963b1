//! A user's work is checked against every solution, and hints start from what they see.

use csp_sudoku::logic::{Flaw, Logic, Mistake, Step, Strategies, Work};
use csp_sudoku::{Puzzle, Solver, Verdict};

use crate::puzzles::{cell, digit};

fn step(work: &Work) -> Step {
    match Logic::new(&Strategies::all()).hint(work) {
        Ok(Some(step)) => step,
        other => panic!("{other:?}"),
    }
}

#[test]
fn with_several_solutions_a_digit_is_wrong_only_if_none_has_it() {
    let check = |grid: &str| Work::new(&grid.parse().unwrap()).check(&Solver::new());
    assert!(matches!(check("1+2.............."), Ok(Verdict::Multiple(_))));
    let wrong = Mistake::WrongDigit(cell("r1c2"), digit(1));
    assert_eq!(check("1+1+2............."), Err(Flaw::Mistakes(vec![wrong])));
    assert_eq!(check("1+2+2............."), Err(Flaw::Digits(vec![cell("r1c2"), cell("r1c3")])));
}

#[test]
fn a_lone_candidate_that_its_peers_still_list_is_played_first() {
    let marks = "1 24 34 34\n34 4 2 13\n24 3 14 12\n2 12 13 4\n";
    let (original, grid): (Puzzle, _) =
        ("1.....2..3.....4".parse().unwrap(), marks.parse().unwrap());
    assert_eq!(
        step(&Work::on(&original, &grid).unwrap()).text(),
        "4 is the only candidate left in r2c2. So r2c2 is 4; r1c2 and r2c1 cannot be 4."
    );
    assert_eq!(step(&Work::new(&grid)).strategy(), "naked-single");
}

#[test]
fn a_given_is_not_taken_for_a_lone_candidate_beside_a_setters_marks() {
    let mut puzzle: Puzzle = "1.....2..3.....4".parse().unwrap();
    puzzle.restrict(cell("r1c2"), [digit(1), digit(2)].into_iter().collect());
    assert_eq!(Work::new(&puzzle).position().givens(), puzzle.givens());
}
