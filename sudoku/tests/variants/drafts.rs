//! Sparse drafts, where symmetries and earlier solutions stand in for search; and threads.

use csp_sudoku::{Candidates, Count, Digits, Engine, Puzzle, Solver, Verdict};

use crate::parsed;

/// Asks the reference model about each candidate by itself.
fn one_by_one(puzzle: &Puzzle) -> Vec<Digits> {
    let mut solver = Solver::new().engine(Engine::Generic).first_only(true);
    let mut digits = vec![Digits::NONE; puzzle.shape().cell_count()];
    for (at, cell) in puzzle.shape().cells().enumerate() {
        for digit in puzzle.candidates(cell).iter() {
            if !digits[at].contains(digit) {
                let mut narrower = puzzle.clone();
                narrower.restrict(cell, digit.into());
                let found = solver.solve(&narrower);
                let filled = found.solution().into_iter().flat_map(|grid| grid.filled());
                digits.iter_mut().zip(filled).for_each(|(all, (_, digit))| *all |= digit);
            }
        }
    }
    digits
}

fn clue(kind: &str, cells: &str, key: &str) -> String {
    format!("[[{kind}]]\ncells = '{cells}'\n{key}\n")
}

fn with_rules(rules: &str) -> Puzzle {
    parsed(&format!("box = [3, 3]\nrules = [{rules}]"))
}

#[test]
fn candidates_of_symmetric_and_nearly_symmetric_drafts_are_exact_edit_after_edit() {
    let corners = |last| {
        let sums = [("r1c1 r2c1", 4), ("r1c6 r2c6", 4), ("r5c1 r6c1", 10), ("r5c6 r6c6", last)];
        sums.map(|(cells, sum)| clue("cage", cells, &format!("sum = {sum}"))).concat()
    };
    let drafts = [
        corners(10),
        corners(9),
        "rules = ['non-consecutive']".into(),
        "rules = ['diagonals']".into(),
        "rules = ['diagonals']\n[candidates]\nr1c1 = [1]\nr6c6 = [5, 6]".into(),
        "rules = ['anti-king']\n[candidates]\nr3c3 = [2]".into(),
        clue("thermo", "r1c1-r1c4", "") + &clue("thermo", "r6c6-r6c3", ""),
        clue("thermo", "r1c1-r1c4", "") + &clue("thermo", "r6c3-r6c6", ""),
        clue("thermo", "r1c1-r1c4", "") + &clue("sandwich", "r6c1-r6c6", "sum = 14"),
        clue("arrow", "r1c1-r1c3", "") + &clue("arrow", "r6c6-r6c4", ""),
        clue("whisper", "r3c1-r3c6", "gap = 3") + &clue("renban", "r1c2-r1c5", ""),
        clue("black-dot", "r1c3 r1c4", "") + &clue("odd", "r4c1 r4c6", ""),
        clue("cage", "r1c1 r1c2", "sum = 3") + &clue("cage", "r1c5 r1c6", "sum = 3"),
    ];
    let mut kept = Solver::new();
    for text in drafts {
        let puzzle = parsed(&format!("box = [3, 2]\n{text}"));
        let expected = one_by_one(&puzzle);
        assert_eq!(Solver::new().candidates(&puzzle).digits, expected, "{text}");
        let mut known = vec![Digits::NONE; expected.len()];
        let found = kept.candidates_with(&puzzle, |so_far: &Candidates| {
            for (at, &all) in expected.iter().enumerate() {
                let (proved, open) = (so_far.digits[at], so_far.undecided[at]);
                let strays = [known[at] - proved, proved - all, all - proved - open];
                assert_eq!(strays, [Digits::NONE; 3], "{text}");
            }
            known.clone_from(&so_far.digits);
        });
        assert_eq!((&found.digits, &known), (&expected, &expected), "{text}");
        let grid = found.verdict.solution().cloned();
        assert!(grid.is_none_or(|grid| puzzle.with_givens(grid).faults().is_empty()), "{text}");
    }
}

#[test]
fn symmetries_and_earlier_solutions_spare_most_of_the_search() {
    for rules in ["'non-consecutive'", "'anti-knight', 'diagonals'"] {
        let (puzzle, mut solver) = (with_rules(rules), Solver::new());
        let (found, first) = (solver.candidates(&puzzle), solver.stats());
        assert!(found.digits.iter().all(|digits| digits.len() == 9), "{rules}");
        assert!(first.solutions < 20, "{rules}: {first}");
        assert_eq!(solver.candidates(&puzzle).digits, found.digits);
        assert!(solver.stats().tries - first.tries <= first.tries / 2, "{rules}");
    }
}

#[test]
fn answers_do_not_depend_on_threads() {
    let miracle = with_rules("'anti-knight', 'anti-king', 'non-consecutive'");
    let few = with_rules("'anti-knight', 'non-consecutive'");
    let many = parsed("box = [3, 2]\nrules = ['diagonal-down']\n[candidates]\nr1c1 = [1]");
    let draft = "box = [3, 3]\nrules = ['non-consecutive']\n[candidates]\nr1c2 = [4]\nr5c4 = [2]";
    let draft = parsed(draft);
    let answers = |threads| {
        let solver = || Solver::new().threads(threads);
        let counts = [(&miracle, 100), (&many, u64::MAX), (&many, 30_000)]
            .map(|(puzzle, limit)| solver().count(puzzle, limit));
        let verdicts = solver().solve_batch([&miracle, &few]);
        (counts, verdicts, [&miracle, &draft].map(|puzzle| solver().candidates(puzzle)))
    };
    let alone = answers(1);
    assert_eq!((alone.0[0], alone.0[2]), (Count::Exactly(72), Count::AtLeast(30_000)));
    assert!(matches!(alone.1[0], Verdict::Multiple(_)));
    assert_eq!(answers(3), alone);
}
