//! Generated and reduced puzzles, against plain backtracking.

#[path = "oracle/mod.rs"]
mod oracle;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use csp_sudoku::generate::{
    GenerateError, Generator, Made, ReduceError, Reducer, Symmetry, full_grid,
};
use csp_sudoku::logic::{Level, Logic, Marks, Rating, Scan, Step, Strategies, Strategy};
use csp_sudoku::{
    Cancel, Cell, Grid, Notation, Puzzle, ReadOptions, Reader, Ruling, Shape, Symbols,
};

const SYMMETRIES: [Symmetry; 4] =
    [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror, Symmetry::Diagonal];

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

fn classic() -> Generator {
    Generator::new(Shape::CLASSIC)
}

fn series(generator: &Generator, count: u64, threads: usize) -> Vec<Made> {
    let mut all = Vec::new();
    let keep = |made: &[Made]| {
        all.extend_from_slice(made);
        ControlFlow::Continue(())
    };
    generator.each(0..count, threads, keep).unwrap();
    assert_eq!(all.len() as u64, count);
    all
}

fn without(puzzle: &Puzzle, cells: &[Cell]) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    cells.iter().for_each(|&cell| givens.set(cell, None));
    givens.into()
}

fn is_minimal(puzzle: &Puzzle) -> bool {
    puzzle
        .givens()
        .filled()
        .all(|(cell, _)| oracle::solutions(&without(puzzle, &[cell]), 2).len() == 2)
}

fn assert_proper(made: &Made) {
    assert_eq!(oracle::solutions(&made.puzzle, 2), std::slice::from_ref(&made.solution));
    assert_eq!(Puzzle::new(made.solution.clone()).faults(), []);
    assert!(!made.minimal || is_minimal(&made.puzzle), "{made:?}");
}

fn solves(strategies: &Strategies, puzzle: &Puzzle) -> bool {
    Logic::new(strategies).known_unique(true).solves(puzzle)
}

#[test]
fn full_grids_keep_the_rules_at_every_size() {
    for shape in ["2x2", "2x3", "5x1", "1x7", "3x3", "4x3", "4x4", "5x4", "6x6", "8x8"].map(shape) {
        let grids = [0, 1].map(|seed| full_grid(shape, seed));
        assert_ne!(grids[0], grids[1]);
        assert!(
            grids
                .iter()
                .all(|grid| grid.is_full() && Puzzle::new(grid.clone()).faults().is_empty())
        );
    }
}

#[test]
fn every_4x4_grid_turns_up() {
    let grids: BTreeSet<_> =
        (0..6000).map(|seed| full_grid(shape("2x2"), seed).to_string()).collect();
    assert_eq!(grids.len(), 288);
}

#[test]
fn plain_puzzles_are_unique_and_minimal() {
    for (text, count) in [("2x2", 50), ("3x2", 20), ("2x3", 5), ("5x1", 5), ("4x2", 3), ("3x3", 40)]
    {
        for made in series(&Generator::new(shape(text)), count, 2) {
            assert!(made.minimal);
            assert_proper(&made);
        }
    }
}

#[test]
fn symmetric_puzzles_have_no_spare_pair_and_on_request_no_spare_given() {
    for (shape, last) in [(shape("3x2"), 5), (Shape::CLASSIC, 8)] {
        for (symmetry, minimal) in SYMMETRIES[1..].iter().flat_map(|&s| [(s, false), (s, true)]) {
            let image = |cell: Cell| match symmetry {
                Symmetry::Rotational => Cell::new(last - cell.row(), last - cell.column()),
                Symmetry::Mirror => Cell::new(cell.row(), last - cell.column()),
                _ => Cell::new(cell.column(), cell.row()),
            };
            for made in series(&Generator::new(shape).symmetry(symmetry).minimal(minimal), 4, 1) {
                assert_eq!(made.minimal, minimal);
                assert_proper(&made);
                for (cell, _) in made.puzzle.givens().filled() {
                    assert!(made.puzzle.givens().get(image(cell)).is_some());
                    assert_eq!(
                        oracle::solutions(&without(&made.puzzle, &[cell, image(cell)]), 2).len(),
                        2
                    );
                }
            }
        }
    }
}

#[test]
fn puzzles_rate_at_their_level() {
    let all = Strategies::all();
    for (level, symmetry) in Level::ALL.into_iter().flat_map(|l| SYMMETRIES.map(|s| (l, s))) {
        for minimal in [false, true] {
            let made =
                classic().level(level).symmetry(symmetry).minimal(minimal).puzzle(0).unwrap();
            assert!(made.minimal || !minimal);
            assert_proper(&made);
            let rating = Logic::new(&all).known_unique(true).rate(&made.puzzle).unwrap().rating;
            assert_eq!(rating.level(), level);
        }
    }
}

#[test]
fn a_needed_strategy_is_the_hardest_step() {
    let all = Strategies::all();
    for name in ["hidden-single", "naked-single", "pointing", "x-wing", "unique-rectangle", "aic"] {
        let made = classic().needs(name).puzzle(0).unwrap();
        assert_proper(&made);
        let difficulty = Logic::new(&all).known_unique(true).rate(&made.puzzle).unwrap();
        assert_eq!(difficulty.hardest, Some(name));
    }
}

/// A naked single, under a name that the crate does not know.
struct LastCandidate;

impl Strategy for LastCandidate {
    fn name(&self) -> &'static str {
        "last-candidate"
    }

    fn rating(&self) -> Rating {
        Rating::from_tenths(23)
    }

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let (cell, digit) =
            marks.open_cells().find_map(|(cell, left)| Some((cell, left.only()?)))?;
        scan.step().place(cell, digit).because(|_| "Nothing else fits.".into())
    }
}

#[test]
fn a_users_own_strategy_shapes_puzzles() {
    let hidden: Strategies = "hidden-single".parse().unwrap();
    let (own, both) = (Strategies::none().with(LastCandidate), hidden.clone().with(LastCandidate));
    let made = classic().strategies(own.clone()).puzzle(0).unwrap();
    assert!(solves(&own, &made.puzzle) && made.puzzle.givens().filled().count() < 40);
    let made = classic().strategies(both.clone()).needs("last-candidate").puzzle(0).unwrap();
    assert!(solves(&both, &made.puzzle) && !solves(&hidden, &made.puzzle));
}

#[test]
fn a_puzzle_depends_only_on_the_seed_and_its_number() {
    for (generator, count) in [
        (classic(), 300),
        (classic().symmetry(Symmetry::Mirror).minimal(true), 20),
        (classic().level(Level::Hard).symmetry(Symmetry::Rotational).minimal(true), 6),
        (Generator::new(shape("3x2")).level(Level::Medium), 6),
    ] {
        let alone = series(&generator, count, 1);
        assert_eq!(series(&generator, count, 5), alone);
        assert_eq!(generator.puzzle(count - 1).as_ref(), Ok(alone.last().unwrap()));
        assert_ne!(generator.seed(1).puzzle(0).unwrap(), alone[0]);
    }
}

#[test]
fn requests_that_cannot_be_met_end() {
    let chosen = |list: &str| classic().strategies(list.parse::<Strategies>().unwrap());
    for generator in [
        classic().needs("x-wing").level(Level::Easy),
        classic().needs("z-wing"),
        classic().needs("direct-claiming"),
        chosen("hidden-single").needs("x-wing"),
        chosen("hidden-single, naked-single").level(Level::Hard),
        chosen("x-wing"),
        Generator::new(shape("5x5")).minimal(true),
    ] {
        assert!(matches!(generator.puzzle(0), Err(GenerateError::Refused(_))), "{generator:?}");
    }
    let tiny = Generator::new(shape("2x2")).level(Level::Diabolical).attempts(50);
    assert_eq!(tiny.puzzle(0), Err(GenerateError::NotFound(50)));
    let cancel = Cancel::new();
    cancel.cancel();
    for possible in [
        classic(),
        chosen("singles direct-claiming").needs("direct-claiming"),
        Generator::new(shape("4x2")).needs("direct-claiming"),
        chosen("hidden-single").level(Level::Medium),
        chosen("singles unique-loop").level(Level::Diabolical),
    ] {
        assert_eq!(possible.cancel_on(&cancel).puzzle(0), Err(GenerateError::Stopped));
    }
}

#[test]
fn a_large_puzzle_is_unique() {
    let made = Generator::new(shape("4x3")).puzzle(0).unwrap();
    assert_eq!(oracle::solutions(&made.puzzle, 2), [made.solution]);
    assert!(made.puzzle.givens().filled().count() < 60);
}

#[test]
fn reducing_leaves_no_spare_given_whatever_shares_the_batch() {
    let full: Vec<Puzzle> =
        (0..12).map(|n| full_grid(shape(["3x3", "3x3", "3x2"][n % 3]), n as u64).into()).collect();
    let batch = Reducer::new().reduce_batch(&full.iter().collect::<Vec<_>>());
    for (puzzle, reduced) in full.iter().zip(batch) {
        assert_eq!(reduced, Reducer::new().reduce(puzzle));
        let reduced = reduced.unwrap();
        assert!(reduced.minimal && reduced.solution == *puzzle.givens());
        assert_proper(&reduced);
    }
    let empty = Grid::empty(Shape::CLASSIC).into();
    assert_eq!(Reducer::new().reduce(&empty), Err(ReduceError::SeveralSolutions));
}

#[test]
fn reducing_by_strategies_leaves_no_given_that_they_can_spare() {
    let singles: Strategies = "naked-single".parse().unwrap();
    let reducer = Reducer::new().strategies(singles.clone());
    let Made { puzzle, .. } = reducer.reduce(&full_grid(Shape::CLASSIC, 3).into()).unwrap();
    assert!(solves(&singles, &puzzle));
    assert!(
        puzzle.givens().filled().all(|(cell, _)| !solves(&singles, &without(&puzzle, &[cell])))
    );
    let hard = classic().level(Level::Hard).puzzle(0).unwrap();
    assert_eq!(reducer.reduce(&hard.puzzle), Err(ReduceError::Stuck));
}

#[test]
fn reducing_counts_on_pencil_marks_and_keeps_them() {
    for shape in ["3x2", "3x3"].map(shape) {
        let Made { mut puzzle, solution, .. } = Generator::new(shape).puzzle(0).unwrap();
        let before = puzzle.clone();
        let empty = || shape.cells().filter(|&cell| before.givens().get(cell).is_none());
        empty().for_each(|cell| puzzle.restrict(cell, solution.get(cell).unwrap().into()));
        let reduced = Reducer::new().reduce(&puzzle).unwrap().puzzle;
        assert_eq!(oracle::solutions(&reduced, 2), [solution]);
        assert!(reduced.givens().filled().count() < before.givens().filled().count());
        assert!(empty().all(|cell| reduced.candidates(cell) == puzzle.candidates(cell)));
    }
}

#[test]
fn what_is_written_reads_back() {
    let notations = [
        Notation::Line,
        Notation::Grid(Ruling::Ascii),
        Notation::Grid(Ruling::Unicode),
        Notation::Json,
        Notation::Toml,
    ];
    for shape in ["2x2", "2x3", "7x1", "3x3", "5x2", "4x4", "9x3", "8x8"].map(shape) {
        let full = full_grid(shape, 0);
        let plain = without(&full.clone().into(), &shape.cells().step_by(3).collect::<Vec<_>>());
        let (mut entered, mut marked, corner) = (plain.clone(), plain.clone(), Cell::new(0, 0));
        entered.enter(corner, full.get(corner).unwrap());
        marked.restrict(corner, shape.digits().iter().take(2).collect());
        let lettered = plain.clone().with_symbols(Symbols::LETTERS);
        for (puzzle, notation) in
            [plain, entered, marked, lettered].iter().flat_map(|p| notations.map(|n| (p, n)))
        {
            let Some(text) = puzzle.write(notation) else {
                assert!(puzzle.has_marks() && notation != Notation::Toml, "{shape} {notation:?}");
                continue;
            };
            let mut options = ReadOptions::default();
            options.shape = (notation != Notation::Toml).then_some(shape);
            let read: Vec<_> = Reader::with_options(text.as_bytes(), options).collect();
            let [Ok(read)] = &read[..] else { panic!("{text}{read:?}") };
            assert_eq!((read.givens(), read.entered()), (puzzle.givens(), puzzle.entered()));
            assert!(shape.cells().all(|cell| read.candidates(cell) == puzzle.candidates(cell)));
        }
    }
}
