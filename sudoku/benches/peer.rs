//! Times the `sudoku` command beside another solver's, on each file of a folder, and reports the
//! ratio. Whole processes run in turn on the same shuffled puzzles and write their answers to a
//! new file, so that noise touches both alike.

mod sets;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;

use sets::{Outcome, Set, Sets};

/// cargo bench -p csp-sudoku --bench peer -- FOLDER --peer 'solver {}'
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    sets: Sets,
    /// The peer's command, split at spaces. {} is the file of puzzles, and {out} that of answers;
    /// without them, they are stdin and stdout
    #[arg(long)]
    peer: String,
    /// Our arguments
    #[arg(long, default_value = "solve --threads 1 {}", allow_hyphen_values = true)]
    ours: String,
    /// Use enough puzzles for a run of ours to take about this long
    #[arg(long, default_value_t = 0.2)]
    seconds: f64,
    /// How many times to run each
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
}

/// Where the puzzles are, and where the answers go.
struct Files<'a> {
    puzzles: &'a Path,
    answers: &'a Path,
}

fn main() -> Outcome<()> {
    let args = Args::parse();
    let ours: Vec<_> =
        [env!("CARGO_BIN_EXE_sudoku")].into_iter().chain(args.ours.split_whitespace()).collect();
    let peer: Vec<_> = args.peer.split_whitespace().collect();
    let folder = tempfile::tempdir()?;
    let [puzzles, answers] = ["puzzles.txt", "answers.txt"].map(|name| folder.path().join(name));
    let files = Files { puzzles: &puzzles, answers: &answers };

    println!(
        "{:24}{:>10}{:>12}{:>12}{:>14}  same answers",
        "file", "puzzles", "ours, µs", "peer, µs", "peer / ours"
    );
    for set in args.sets.read()? {
        let mut count = 1000;
        for _ in 0..2 {
            files.fill(&set, count)?;
            count = (count as f64 * args.seconds / files.time(&ours)?).ceil() as usize;
        }
        files.fill(&set, count)?;
        let agreement = files.agreement(&ours, &peer)?;

        let pairs = (0..args.runs)
            .map(|_| Ok([files.time(&ours)?, files.time(&peer)?]))
            .collect::<Outcome<Vec<_>>>()?;
        let each = |side: usize| median(pairs.iter().map(|pair| pair[side])) * 1e6 / count as f64;
        let ratio = median(pairs.iter().map(|[ours, peer]| peer / ours));
        println!(
            "{:24}{count:10}{:12.2}{:12.2}{ratio:14.2}  {agreement}",
            set.name,
            each(0),
            each(1)
        );
    }
    Ok(())
}

impl Files<'_> {
    fn fill(&self, set: &Set, count: usize) -> Outcome<()> {
        let line = |cells: [u8; 81]| {
            cells.into_iter().map(|value| b".123456789"[usize::from(value)]).chain(*b"\n")
        };
        Ok(fs::write(self.puzzles, set.shuffled().take(count).flat_map(line).collect::<Vec<_>>())?)
    }

    fn time(&self, words: &[&str]) -> Outcome<f64> {
        let (program, args) = words.split_first().ok_or("the peer's command is empty")?;
        let names = |file| args.iter().any(|arg| arg.contains(file));
        let (puzzles, answers) = (self.puzzles.to_string_lossy(), self.answers.to_string_lossy());
        // Some file systems flush a file that was truncated as soon as it is closed.
        if self.answers.exists() {
            fs::remove_file(self.answers)?;
        }
        let mut command = Command::new(program);
        command.args(args.iter().map(|arg| arg.replace("{}", &puzzles).replace("{out}", &answers)));
        command.stdin(if names("{}") { Stdio::null() } else { File::open(self.puzzles)?.into() });
        command.stdout(if names("{out}") {
            Stdio::null()
        } else {
            File::create(self.answers)?.into()
        });
        let start = Instant::now();
        // Exit code 1 is a puzzle with no solution.
        match command.status()?.code() {
            Some(0 | 1) => Ok(start.elapsed().as_secs_f64()),
            _ => Err(format!("{program} failed").into()),
        }
    }

    /// How many of our unique solutions are on the same line of the peer's output.
    fn agreement(&self, ours: &[&str], peer: &[&str]) -> Outcome<String> {
        let output = |words| self.time(words).and_then(|_| Ok(fs::read_to_string(self.answers)?));
        let (ours, peer) = (output(ours)?, output(peer)?);
        let same = ours
            .lines()
            .zip(peer.lines())
            .filter(|(ours, peer)| ours.len() == 81 && peer.contains(ours))
            .count();
        Ok(format!("{same} of {}", ours.lines().filter(|line| line.len() == 81).count()))
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
