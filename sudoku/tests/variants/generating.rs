//! Making variants, and taking clues away.

use csp_sudoku::generate::{Family, GenerateError, Generator, Reducer};
use csp_sudoku::logic::{Level, Logic, Strategies};
use csp_sudoku::rules::{self, RuleNames};
use csp_sudoku::{Engine, Puzzle, Shape, Solver, Verdict};

fn solved(puzzle: &Puzzle) -> Verdict {
    Solver::new().engine(Engine::Generic).solve(puzzle)
}

#[test]
fn every_rule_and_family_gives_a_unique_puzzle_with_no_spare_given() {
    let nine = || Generator::new(Shape::CLASSIC).seed(5);
    let rules = RuleNames::all().flat_map(|name| name.parse::<RuleNames>().unwrap().rules());
    // It takes seconds to prove the last givens of a non-consecutive 9x9.
    let six = || Generator::new("3x2".parse().unwrap());
    let generators = rules
        .map(|rule| if rule == rules::non_consecutive() { six() } else { nine() }.rule(rule))
        .chain(Family::ALL.map(|(_, family)| nine().clues(family)));
    for generator in generators.chain([six().clues(Family::Jigsaw).rule(rules::diagonal_up())]) {
        let made = generator.puzzle(0).unwrap();
        assert!(made.puzzle.rules().len() > 0);
        assert_eq!(solved(&made.puzzle), Verdict::Unique(made.solution.clone()), "{generator:?}");
        for (cell, _) in made.puzzle.givens().filled().filter(|_| made.minimal).take(3) {
            let mut fewer = made.puzzle.givens().clone();
            fewer.set(cell, None);
            assert!(matches!(made.puzzle.with_givens(fewer).solve(), Verdict::Multiple(_)));
        }
    }
}

#[test]
fn a_killer_can_be_asked_for_by_level() {
    let made = Generator::new("3x2".parse().unwrap())
        .clues(Family::Killer)
        .level(Level::Medium)
        .puzzle(0)
        .unwrap();
    assert_eq!(Logic::new(&Strategies::all()).level(&made.puzzle), Ok(Level::Medium));
}

#[test]
fn rules_that_no_grid_obeys_are_refused() {
    for rule in [rules::anti_king(), rules::windoku()] {
        let made = Generator::new("2x2".parse().unwrap()).rule(rule).puzzle(0);
        assert!(matches!(made, Err(GenerateError::Refused(_))), "{made:?}");
    }
}

#[test]
fn reducing_leaves_no_spare_clue_and_the_same_solution() {
    let six = || Generator::new("3x2".parse().unwrap());
    for (generator, can_lose) in [
        (six().clues(Family::Kropki), true),
        (six().clues(Family::Killer), true),
        (six().rule(rules::strict_kropki()), false),
    ] {
        let made = generator.puzzle(1).unwrap();
        assert_eq!(Reducer::new().reduce(&made.puzzle).unwrap().puzzle, made.puzzle);
        let reduced = Reducer::new().clues(true).reduce(&made.puzzle).unwrap().puzzle;
        assert_eq!(reduced.rules().len() < made.puzzle.rules().len(), can_lose);
        let unique = Verdict::Unique(made.solution);
        assert_eq!(solved(&reduced), unique);
        assert!(
            (usize::from(!can_lose)..reduced.rules().len() - 1)
                .all(|place| solved(&reduced.without_rule(place)) != unique)
        );
    }
}

#[test]
fn a_variant_can_need_its_own_deduction_but_none_that_assumes_uniqueness() {
    let thermo = || Generator::new("3x2".parse().unwrap()).clues(Family::Thermo).attempts(5);
    let made = thermo().needs("thermometer-bounds").puzzle(0).unwrap();
    let difficulty = Logic::new(&Strategies::all()).rate(&made.puzzle).unwrap();
    assert_eq!(difficulty.hardest, Some("thermometer-bounds"));
    let unsound = thermo().needs("unique-rectangle").puzzle(0);
    assert!(matches!(unsound, Err(GenerateError::Refused(_))), "{unsound:?}");
}
