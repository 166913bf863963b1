//! Under any rules, no step may lose a solution.

use std::collections::BTreeSet;

use csp_sudoku::generate::{Family, Generator};
use csp_sudoku::logic::{Logic, Strategies};
use csp_sudoku::rules::{self, RuleNames};
use csp_sudoku::{Puzzle, Shape, Solver};

use crate::random_clues::Maker;
use crate::{parsed, solutions};

/// Explains a puzzle, checks each step against all of its solutions, and names the strategies used.
fn explain_soundly(puzzle: &Puzzle, strategies: &Strategies) -> (BTreeSet<&'static str>, bool) {
    let all = solutions(puzzle, Solver::new());
    let explanation = Logic::new(strategies).known_unique(all.len() == 1).explain(puzzle);
    for (step, solution) in
        explanation.steps.iter().flat_map(|step| all.iter().map(move |it| (step, it)))
    {
        let is_true = |&(cell, digit): &(_, csp_sudoku::Digit)| {
            solution[puzzle.shape().index(cell)] == digit.get()
        };
        assert!(
            step.placements().iter().all(is_true) && !step.removals().iter().any(is_true),
            "{}: {}\n{puzzle:?}",
            step.strategy(),
            step.text()
        );
    }
    (explanation.steps.iter().map(|step| step.strategy()).collect(), explanation.outcome.is_ok())
}

#[test]
fn steps_keep_every_solution_under_random_clues() {
    let mut used = BTreeSet::new();
    for seed in 0..40 {
        used.extend(
            explain_soundly(&parsed(&Maker::mixed(seed, 7).board.toml()), &Strategies::all()).0,
        );
    }
    assert!(used.contains("clue-limits") && used.contains("dynamic-forcing-chain"), "{used:?}");
}

#[test]
fn generated_variants_are_explained_to_the_end_with_their_own_deductions() {
    let nine = || Generator::new(Shape::CLASSIC);
    let ruled =
        |names: &str| names.parse::<RuleNames>().unwrap().rules().fold(nine(), Generator::rule);
    let generators = [
        nine().clues(Family::Killer),
        nine().clues(Family::Thermo),
        nine().clues(Family::Jigsaw),
        Generator::new("3x2".parse().unwrap()).clues(Family::Jigsaw).clues(Family::Killer),
        Generator::new(Shape::without_boxes(7).unwrap()).rule(rules::anti_king()),
        ruled("anti-knight"),
        ruled("diagonals, windoku"),
    ];
    let (all, mut used) = (Strategies::all(), BTreeSet::new());
    for (generator, number) in
        generators.iter().flat_map(|it| (0..3).map(move |number| (it, number)))
    {
        let puzzle = generator.puzzle(number).unwrap().puzzle;
        let (names, is_solved) = explain_soundly(&puzzle, &all);
        assert!(is_solved, "{puzzle:?}");
        used.extend(names);
        // Each pattern in turn is the only one, for the easier ones not to hide it.
        for name in
            all.iter().filter(|it| number == 0 && it.rating().tenths() < 75).map(|it| it.name())
        {
            used.extend(
                explain_soundly(&puzzle, &all.filter(|it| it.is_single() || it.name() == name)).0,
            );
        }
    }
    for strategy in all
        .iter()
        .filter(|it| it.needs_uniqueness() || it.needs_rules() && it.name() != "clue-limits")
    {
        assert_eq!(used.contains(strategy.name()), strategy.needs_rules(), "{}", strategy.name());
    }
}

#[test]
fn steps_speak_of_the_clues() {
    let step = |strategy: &str, clues: &str| {
        let strategies: Strategies = strategy.parse().unwrap();
        Logic::new(&strategies).explain(&parsed(&format!("box = [2, 2]\n{clues}"))).steps[0]
            .text()
            .to_owned()
    };
    assert_eq!(
        step("cage-combination", "[[cage]]\ncells = \"r1c1 r1c2\"\nsum = 4"),
        "The cage at r1c1: its digits must differ and add up to 4. With the candidates left, that is 1+3. So r1c1 and r1c2 cannot be 2 or 4."
    );
    assert_eq!(
        step("rule-of-45", "[[cage]]\ncells = \"r1c1 r1c2 r1c3\"\nsum = 7"),
        "A house adds up to 10. Setting row 1 against the sums of the clues there leaves r1c4 = 3. So r1c4 cannot be 1, 2 or 4."
    );
}
