//! Solves a folder of variant puzzles on one thread, and compares the times with a peer's.
//!
//!     cargo bench -p csp-sudoku --bench variants -- FOLDER [NAME]...
//!
//! The folder holds `NAME.toml` files, and a `solutions.csv` whose columns are `puzzle`, `peer_ms`
//! and `solution`. A time is for reading, solving and proving the solution unique: the best of up
//! to three runs. With names, only the puzzles whose names start with one of them are solved.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use csp_sudoku::{Puzzle, Solver, Verdict};

/// Below this, the peer's time is mostly that of warming up.
const HARD_MS: f64 = 50.0;
const LIMIT: Duration = Duration::from_secs(30);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (folder, names) = arguments.split_first().ok_or("name the folder of puzzles")?;
    let (mut hard, mut worst, mut wrong) = (Vec::new(), (f64::INFINITY, String::new()), 0);
    println!("{:44} {:>9} {:>9} {:>8} {:>9}", "puzzle", "ms", "peer", "ratio", "clashes");
    for record in csv::Reader::from_path(Path::new(folder).join("solutions.csv"))?.deserialize() {
        let (name, peer, solution): (String, f64, String) = record?;
        if !names.is_empty() && !names.iter().any(|start| name.starts_with(start)) {
            continue;
        }
        let text = std::fs::read_to_string(Path::new(folder).join(format!("{name}.toml")))?;
        let (time, verdict, clashes) = best_run(&text)?;
        let is_right = verdict_matches(&verdict, &solution)?;
        let ratio = peer / time;
        println!(
            "{name:44} {time:9.2} {peer:9.1} {ratio:8.1} {clashes:9}{}",
            if is_right { "" } else { "  WRONG" }
        );
        hard.extend((peer > HARD_MS).then_some(ratio.ln()));
        wrong += usize::from(!is_right);
        if ratio < worst.0 {
            worst = (ratio, name);
        }
    }
    let mean = (hard.iter().sum::<f64>() / hard.len() as f64).exp();
    println!(
        "geometric mean of the ratio over {} puzzles above {HARD_MS} ms: {mean:.2}",
        hard.len()
    );
    println!("least ratio: {:.2}, for {}", worst.0, worst.1);
    if wrong == 0 { Ok(()) } else { Err(format!("{wrong} wrong or unfinished").into()) }
}

fn verdict_matches(verdict: &Verdict, solution: &str) -> Result<bool, Box<dyn Error>> {
    let expected: Puzzle = solution.parse()?;
    Ok(matches!(verdict, Verdict::Unique(grid) if grid.values() == expected.givens().values()))
}

/// Milliseconds, the verdict and the number of clashes.
fn best_run(text: &str) -> Result<(f64, Verdict, u64), Box<dyn Error>> {
    let (begun, mut best, mut runs) = (Instant::now(), f64::INFINITY, 0);
    loop {
        let (start, mut solver) = (Instant::now(), Solver::new().time_limit(LIMIT));
        let verdict = solver.solve(&text.parse()?);
        (best, runs) = (best.min(1000.0 * start.elapsed().as_secs_f64()), runs + 1);
        if runs == 3 || begun.elapsed() > Duration::from_secs(1) {
            return Ok((best, verdict, solver.stats().clashes));
        }
    }
}
