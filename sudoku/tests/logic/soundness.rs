//! No step places a wrong digit or removes a right one.

use std::collections::BTreeSet;

use csp_sudoku::logic::{Logic, Marks, Step, Strategies, Unsolved};
use csp_sudoku::{Grid, Puzzle};

use crate::oracle;
use crate::puzzles::{self, shape};

fn assert_keeps(step: &Step, solution: &Grid, puzzle: &Puzzle) {
    let is_right = |&(cell, digit)| solution.get(cell) == Some(digit);
    let sound = step.placements().iter().all(is_right) && !step.removals().iter().any(is_right);
    assert!(sound, "{step:?} rules out {solution} from {puzzle:?}");
}

/// Checks a puzzle's explanation and rating. Then, wherever singles ran out, checks the step of
/// each strategy on its own, which easier ones would usually hide. Returns those that fired.
pub fn check(puzzle: &Puzzle, solution: &Grid) -> BTreeSet<&'static str> {
    let all = Strategies::all();
    let logic = Logic::new(&all).known_unique(true);
    let explanation = logic.explain(puzzle);
    explanation.steps.iter().for_each(|step| assert_keeps(step, solution, puzzle));
    assert_eq!((explanation.outcome, explanation.end.grid()), (Ok(()), solution));
    let hardest = explanation.steps.iter().map(Step::rating).max();
    assert_eq!(Some(logic.rate(puzzle).unwrap().rating), hardest);

    let mut fired = BTreeSet::new();
    let mut marks = explanation.start;
    for taken in explanation.steps.iter().take_while(|step| step.rating().tenths() < 85) {
        if taken.rating().tenths() > 15 {
            let here = puzzles::resuming(&marks);
            for name in all.iter().map(|strategy| strategy.name()) {
                let alone = all.filter(|strategy| strategy.name() == name);
                let Ok(Some(step)) = Logic::new(&alone).known_unique(true).step(&Marks::new(&here))
                else {
                    continue;
                };
                assert_keeps(&step, solution, &here);
                assert!(step.rating() >= taken.rating(), "{step:?} is easier than {taken:?}");
                assert!(!step.cells().is_empty(), "{step:?} rests on nothing");
                fired.insert(name);
            }
        }
        fired.insert(taken.strategy());
        marks.apply(taken);
    }
    fired
}

#[test]
fn every_strategy_fires_soundly_on_generated_puzzles() {
    let generated = (0..150).map(|seed| puzzles::minimal(shape("3x3"), seed));
    let fired: BTreeSet<_> =
        generated.flat_map(|(puzzle, solution)| check(&puzzle, &solution)).collect();
    // Those for variants have their turn in the tests of variants, and must stay silent here.
    let amiss = Strategies::all().filter(|it| fired.contains(it.name()) == it.needs_rules());
    assert_eq!(amiss.to_string(), "");
}

#[test]
fn steps_are_sound_for_every_box_shape() {
    let samples =
        [("2x2", 16, 20), ("3x2", 36, 60), ("2x3", 36, 60), ("5x1", 25, 20), ("1x6", 36, 20)];
    let large = [("4x2", 64, 8), ("2x5", 100, 2), ("4x3", 120, 2), ("4x4", 160, 1)];
    for (box_shape, blanks, count) in samples.into_iter().chain(large) {
        for seed in 0..count {
            let (puzzle, solution) = puzzles::with_blanks(shape(box_shape), blanks, seed);
            check(&puzzle, &solution);
        }
    }
}

#[test]
fn uniqueness_strategies_are_sound_when_pencil_marks_make_the_puzzle_unique() {
    let mut fired = BTreeSet::new();
    for (box_shape, count) in [("2x2", 100), ("3x2", 15)] {
        for seed in 0..count {
            let (puzzle, solution) = puzzles::pencil_marks_only(shape(box_shape), seed);
            fired.extend(check(&puzzle, &solution));
        }
    }
    assert!(fired.contains("unique-rectangle") && fired.contains("bug-plus-one"), "{fired:?}");
}

#[test]
fn with_several_solutions_logic_keeps_them_all_and_gets_stuck() {
    let all = Strategies::all();
    for (box_shape, seed) in ["3x2", "3x3"].into_iter().flat_map(|s| (0..15).map(move |n| (s, n))) {
        let puzzle = puzzles::loosened(&puzzles::minimal(shape(box_shape), seed).0, 1);
        let explanation = Logic::new(&all).explain(&puzzle);
        assert_eq!(explanation.outcome, Err(Unsolved::Stuck));
        for solution in oracle::solutions(&puzzle, 2000) {
            explanation.steps.iter().for_each(|step| assert_keeps(step, &solution, &puzzle));
        }
    }
}
