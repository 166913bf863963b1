//! Every engine gives the oracle's verdicts, at every shape.

use std::ops::ControlFlow;
use std::sync::Barrier;
use std::time::Duration;

use csp_sudoku::generate::Generator;
use csp_sudoku::{
    Cancel, Cell, Count, Digit, Engine, Fault, Grid, House, Order, Puzzle, Reader, Shape, Solver,
    Verdict,
};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::grids::{is_legal, random_grid, solutions};
use crate::{PUZZLE, SOLUTION};

const ENGINES: [Engine; 4] = [
    Engine::Auto,
    Engine::Generic,
    Engine::Textbook(Order::Reading),
    Engine::Textbook(Order::FailFirst),
];

fn mixed_batch() -> Vec<Puzzle> {
    let kinds = [
        ("3x3", 0.45),
        ("2x2", 0.2),
        ("3x3", 0.55),
        ("3x2", 0.4),
        ("2x3", 0.4),
        ("5x1", 0.3),
        ("4x3", 0.7),
        ("9x1", 0.65),
    ];
    let puzzle = |seed: u64| {
        let (shape, keep) = kinds[seed as usize % kinds.len()];
        Puzzle::new(random_grid(shape, keep, seed.is_multiple_of(3), seed))
    };
    (0..400).map(puzzle).collect()
}

#[test]
fn verdicts_counts_and_lists_match_the_oracle_in_a_batch_of_mixed_shapes() {
    let puzzles = mixed_batch();
    let expected: Vec<_> = puzzles.iter().map(|puzzle| solutions(puzzle.givens())).collect();
    assert!(
        [0, 1, 2]
            .iter()
            .all(|&count| expected.iter().filter(|all| all.len() == count).count() > 10)
    );
    for engine in ENGINES {
        let mut solver = Solver::new().engine(engine);
        let (verdicts, counts) = (solver.solve_batch(&puzzles), solver.count_batch(&puzzles, 5));
        for (((puzzle, all), verdict), count) in
            puzzles.iter().zip(&expected).zip(verdicts).zip(counts)
        {
            assert!(matches!(
                (all.len(), &verdict),
                (0, Verdict::None) | (1, Verdict::Unique(_)) | (2.., Verdict::Multiple(_))
            ));
            assert!(
                verdict
                    .solution()
                    .is_none_or(|grid| all.iter().any(|values| values == grid.values()))
            );
            assert_eq!(
                count,
                if all.len() < 5 { Count::Exactly(all.len() as u64) } else { Count::AtLeast(5) }
            );
            let mut listed = Vec::new();
            solver.each_solution(puzzle, u64::MAX, |grid| {
                listed.push(grid.values().to_vec());
                ControlFlow::Continue(())
            });
            listed.sort();
            assert!(listed == *all, "{engine:?} on {puzzle:?}");
        }
    }
}

#[test]
fn the_engines_agree_on_sparse_puzzles_and_a_batch_changes_no_answer() {
    let puzzles: Vec<_> = (0..1500)
        .map(|seed| {
            Puzzle::new(random_grid("3x3", 0.2 + seed as f64 / 6000.0, seed % 2 == 0, seed))
        })
        .collect();
    let [kernel, generic] = [Engine::Auto, Engine::Generic]
        .map(|engine| Solver::new().engine(engine).count_batch(&puzzles, 20));
    assert_eq!(kernel, generic);
    assert!(Solver::new().solve_batch(&puzzles).into_iter().eq(puzzles.iter().map(Puzzle::solve)));
}

/// Each minimal puzzle comes with a given fewer, and with a given more that may be wrong.
#[test]
fn the_engines_agree_on_generated_puzzles_with_no_solution_one_or_several() {
    let (generator, mut rng) =
        (Generator::new(Shape::CLASSIC).minimal(true), Random::seed_from_u64(1));
    let mut puzzles = Vec::new();
    for number in 0..1000 {
        let minimal = generator.puzzle(number).unwrap().puzzle;
        let (givens, mut fewer) = (minimal.givens(), minimal.givens().clone());
        fewer.set(givens.filled().choose(&mut rng).unwrap().0, None);
        let blank =
            Shape::CLASSIC.cells().filter(|&cell| givens.get(cell).is_none()).choose(&mut rng);
        let more = givens.successors(blank.unwrap()).choose(&mut rng).unwrap();
        puzzles.extend([fewer.into(), more.into(), minimal]);
    }
    let [kernel, generic] = [Engine::Auto, Engine::Generic]
        .map(|engine| Solver::new().engine(engine).solve_batch(&puzzles));
    let mut seen = [0; 3];
    for ((puzzle, kernel), generic) in puzzles.iter().zip(kernel).zip(generic) {
        match (&kernel, &generic) {
            (Verdict::None, Verdict::None) => seen[0] += 1,
            (Verdict::Unique(one), Verdict::Unique(other)) if one == other => seen[1] += 1,
            (Verdict::Multiple(grid), Verdict::Multiple(_)) => {
                assert!(
                    grid.is_full() && (0..81).all(|at| is_legal(grid.values(), grid.shape(), at))
                );
                assert!(
                    puzzle.givens().filled().all(|(cell, digit)| grid.get(cell) == Some(digit))
                );
                seen[2] += 1;
            }
            _ => panic!("{kernel:?} and {generic:?} for {puzzle:?}"),
        }
    }
    assert!(seen.iter().all(|&count| count > 500), "{seen:?}");
}

#[test]
fn large_grids_are_solved() {
    for (shape, keep) in [
        ("4x4", 0.0),
        ("4x4", 0.45),
        ("5x5", 0.6),
        ("3x7", 0.6),
        ("6x6", 0.0),
        ("6x6", 0.65),
        ("8x8", 0.75),
    ] {
        let givens = random_grid(shape, keep, false, 1);
        let Verdict::Solved(grid) = Solver::new().first_only(true).solve(&givens.clone().into())
        else {
            panic!("{shape}")
        };
        assert!(
            grid.is_full() && givens.filled().all(|(cell, digit)| grid.get(cell) == Some(digit))
        );
        assert!((0..grid.values().len()).all(|at| is_legal(grid.values(), grid.shape(), at)));
    }
}

#[test]
fn pencil_marks_restrict_the_solutions_and_entered_digits_do_not() {
    let (corner, [one, three]) = (Cell::new(0, 0), [1, 3].map(|value| Digit::new(value).unwrap()));
    for engine in ENGINES {
        let (mut solver, mut puzzle) =
            (Solver::new().engine(engine), PUZZLE.parse::<Puzzle>().unwrap());
        puzzle.enter(corner, three);
        puzzle.restrict(corner, [one, three].into_iter().collect());
        assert_eq!(solver.solve(&puzzle).solution().unwrap().to_string(), SOLUTION);
        puzzle.restrict(corner, three.into());
        assert_eq!(solver.solve(&puzzle), Verdict::None);
    }
}

/// The digits 1 to 4 have only three cells in the middle box, in a grid with hardly any givens.
#[test]
fn a_contradiction_that_the_kernel_cannot_see_is_handed_over() {
    let mut puzzle = Puzzle::new(Grid::empty(Shape::CLASSIC));
    let high = (5..=9).filter_map(Digit::new).collect();
    for cell in Shape::CLASSIC.cells_of(House::Box(4)).filter(|cell| cell.row() != cell.column()) {
        puzzle.restrict(cell, high);
    }
    // Pairs far away draw the kernel's guesses, and their combinations multiply its work.
    for cell in Shape::CLASSIC.cells().filter(|cell| cell.row() / 3 != 1 && cell.column() / 3 != 1)
    {
        let base = (cell.row() * 3 + cell.row() / 3 + cell.column()) as u8;
        puzzle.restrict(
            cell,
            [0, 1, 4].iter().filter_map(|step| Digit::new((base + step) % 9 + 1)).collect(),
        );
    }
    let mut solver = Solver::new();
    assert_eq!(solver.solve(&puzzle), Verdict::None);
    assert!(solver.stats().propagations > 0, "csp-core was not needed, so this tests nothing");
}

#[test]
fn a_count_that_is_stopped_says_so() {
    let (empty, cancelled) = (Puzzle::new(Grid::empty(Shape::CLASSIC)), Cancel::new());
    cancelled.cancel();
    for engine in [Engine::Auto, Engine::Generic] {
        for mut solver in [
            Solver::new().time_limit(Duration::from_millis(2)),
            Solver::new().cancel_on(&cancelled),
        ]
        .map(|s| s.engine(engine))
        {
            assert!(matches!(solver.count(&empty, u64::MAX), Count::Stopped(..)));
        }
    }
    assert_eq!(
        Solver::new().engine(Engine::Generic).cancel_on(&cancelled).solve(&empty),
        Verdict::Unknown(None)
    );
}

#[test]
fn faults_and_successors_match_the_oracle() {
    for puzzle in mixed_batch() {
        let (grid, shape, faults) = (puzzle.givens(), puzzle.shape(), puzzle.faults());
        for (at, cell) in shape.cells().enumerate() {
            let with = |digit| [&grid.values()[..at], &[digit], &grid.values()[at + 1..]].concat();
            let legal: Vec<_> = (1..=shape.size() as u8)
                .map(with)
                .filter(|values| is_legal(values, shape, at))
                .collect();
            assert!(
                grid.successors(cell).map(|next| next.values().to_vec()).eq(legal.iter().cloned())
            );
            assert_eq!(
                faults.contains(&Fault::NoDigitLeft(cell)),
                grid.get(cell).is_none() && legal.is_empty()
            );
            let clashes = faults
                .iter()
                .any(|fault| matches!(fault, Fault::Clash { cells, .. } if cells.contains(&cell)));
            assert_eq!(clashes, !is_legal(grid.values(), shape, at));
        }
    }
}

/// Few puzzles that are each slow must not all fall to one thread.
#[test]
fn slow_puzzles_are_spread_over_the_threads() {
    let (input, both_at_work) = (format!("{PUZZLE}\n").repeat(2), Barrier::new(2));
    let mut sizes = Vec::new();
    let flow: ControlFlow<()> = Reader::new(input.as_bytes()).in_batches(
        2,
        |entries| {
            if entries.len() == 1 {
                both_at_work.wait();
            }
            entries.len()
        },
        |size| {
            sizes.push(size);
            ControlFlow::Continue(())
        },
    );
    assert!(flow.is_continue());
    assert_eq!(sizes, [1, 1]);
}
