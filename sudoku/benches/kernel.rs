//! The kernel's work for each puzzle, with uniqueness checked: sweeps, guesses and time, at each
//! instruction set. Nothing is read or written while the clock runs.

// The kernel is private, and imports nothing else. Its tests and its usual entry go unused here.
#[allow(dead_code, unused_imports)]
#[path = "../src/kernel/mod.rs"]
mod kernel;
mod sets;

use std::hint::black_box;
use std::time::{Duration, Instant};

use clap::Parser;
use fearless_simd::Level;

use kernel::{Cells, Jobs};
use sets::{Outcome, Sets};

/// cargo bench -p csp-sudoku --bench kernel -- FOLDER
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    sets: Sets,
    /// How many puzzles to take from each file
    #[arg(long, default_value_t = 16384)]
    puzzles: usize,
    /// How many to give the kernel at a time
    #[arg(long, default_value_t = 4096)]
    batch: usize,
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

fn levels() -> Vec<(&'static str, Level)> {
    let mut levels = vec![("best", Level::new())];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(|avx2| ("AVX2", Level::Avx2(avx2))));
    levels.push(("baseline", Level::baseline()));
    levels
}

/// The least time, the sweeps and the guesses.
fn measure(level: Level, puzzles: &[Cells]) -> (Duration, u64, u64) {
    let run = |_| {
        let solved = Vec::with_capacity(puzzles.len());
        let (mut batch, start) = (Batch { puzzles: puzzles.iter(), solved, guesses: 0 }, Instant::now());
        let sweeps = kernel::run_at(level, &mut batch);
        (start.elapsed(), sweeps, batch.guesses)
    };
    (0..RUNS).map(run).min().unwrap_or_default()
}

fn main() -> Outcome<()> {
    let args = Args::parse();
    println!("{:24}{:10}{:>10}{:>10}{:>10}", "file", "level", "sweeps", "guesses", "µs");
    for set in args.sets.read()? {
        let puzzles: Vec<_> = set.shuffled().take(args.puzzles).collect();
        for (name, level) in levels() {
            let mut sums = [0.0; 3];
            for batch in puzzles.chunks(args.batch.max(1)) {
                let (time, sweeps, guesses) = measure(level, batch);
                let figures = [sweeps as f64, guesses as f64, time.as_secs_f64() * 1e6];
                sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
            }
            let [sweeps, guesses, time] = sums.map(|sum| sum / puzzles.len() as f64);
            println!("{:24}{name:10}{sweeps:10.1}{guesses:10.2}{time:10.3}", set.name);
        }
    }
    Ok(())
}
