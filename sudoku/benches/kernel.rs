//! The kernel's work for each puzzle, with uniqueness checked: sweeps, guesses and time, at each
//! instruction set, and then the time through the library. Nothing is read or written while
//! the clock runs.

// The kernel is private, and imports nothing else. Its tests and its usual entry go unused here.
#[allow(dead_code, unused_imports)]
#[path = "../src/kernel/mod.rs"]
mod kernel;
mod sets;

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::Parser;
use csp_sudoku::{Grid, Puzzle, Shape, Solver};

use kernel::{Cells, InstructionSet, Jobs};
use sets::{Outcome, Sets};

/// cargo bench -p csp-sudoku --bench kernel -- FOLDER
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    sets: Sets,
    /// How many puzzles to take from each file
    #[arg(long, default_value = "16384")]
    puzzles: NonZeroUsize,
    /// How many to give the kernel at a time
    #[arg(long, default_value = "4096")]
    batch: NonZeroUsize,
}

/// A batch's time is the least of this many.
const RUNS: usize = 5;

struct Batch<'a> {
    puzzles: std::slice::Iter<'a, Cells>,
    /// For each puzzle so far, whether it has had a solution.
    solved: Vec<bool>,
    guesses: u64,
}

impl Jobs for Batch<'_> {
    type Ticket = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, &Cells)> {
        let puzzle = self.puzzles.next()?;
        self.solved.push(false);
        Some((self.solved.len() - 1, puzzle))
    }

    fn restrict(&self, _: usize, _: impl FnMut(usize, usize)) {}

    fn only_counts(&self) -> bool {
        false
    }

    #[inline(always)]
    fn solution(&mut self, ticket: usize, cells: Option<&Cells>) -> bool {
        black_box(cells);
        !std::mem::replace(&mut self.solved[ticket], true)
    }

    fn keep_going(&mut self, _: usize) -> bool {
        true
    }

    fn ended(&mut self, _: usize, guesses: u64) {
        self.guesses += guesses;
    }
}

/// The least time of several runs, and what the quickest gave.
fn quickest<T: Ord>(mut run: impl FnMut() -> T) -> (Duration, T) {
    let timed = |_| {
        let start = Instant::now();
        let result = run();
        (start.elapsed(), result)
    };
    (0..RUNS).map(timed).min().expect("there is a run")
}

/// The sweeps and the guesses.
fn search(instructions: InstructionSet, puzzles: &[Cells]) -> [u64; 2] {
    let solved = Vec::with_capacity(puzzles.len());
    let mut batch = Batch { puzzles: puzzles.iter(), solved, guesses: 0 };
    [instructions.run(&mut batch), batch.guesses]
}

fn as_puzzle(cells: &Cells) -> Puzzle {
    Grid::from_values(Shape::CLASSIC, cells).expect("81 values of at most 9").into()
}

fn main() -> Outcome<()> {
    let args = Args::parse();
    println!("{:24}{:10}{:>10}{:>10}{:>10}", "file", "through", "µs", "sweeps", "guesses");
    for set in args.sets.read()? {
        let cells: Vec<_> = set.shuffled().take(args.puzzles.get()).collect();
        let each = |sum: f64| sum / cells.len() as f64;
        let microseconds = |time: Duration| each(time.as_secs_f64() * 1e6);
        for (name, instructions) in InstructionSet::all() {
            let (mut time, mut sweeps, mut guesses) = (Duration::ZERO, 0, 0);
            for batch in cells.chunks(args.batch.get()) {
                let (least, work) = quickest(|| search(instructions, batch));
                (time, sweeps, guesses) = (time + least, sweeps + work[0], guesses + work[1]);
            }
            let (time, sweeps, guesses) =
                (microseconds(time), each(sweeps as f64), each(guesses as f64));
            println!("{:24}{name:10}{time:10.3}{sweeps:10.1}{guesses:10.2}", set.name);
        }
        let puzzles: Vec<_> = cells.iter().map(as_puzzle).collect();
        let solve = |batch| quickest(|| drop(black_box(Solver::new().solve_batch(batch)))).0;
        let time = microseconds(puzzles.chunks(args.batch.get()).map(solve).sum());
        println!("{:24}{:10}{time:10.3}", set.name, "Solver");
    }
    Ok(())
}
