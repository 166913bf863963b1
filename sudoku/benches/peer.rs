//! Times the `sudoku` command beside another solver's, on each file of a folder, and reports the
//! ratio. Whole processes run in turn on the same shuffled puzzles, so that noise and any tuning
//! to a file's order touch both alike.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use csp_sudoku::{Grid, Reader, Shape};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// cargo bench -p csp-sudoku --bench peer -- FOLDER --peer 'solver {}'
#[derive(Parser)]
struct Args {
    /// A folder of files of 9x9 puzzles, or one such file, as an absolute path
    data: PathBuf,
    /// The peer's command, split at spaces. {} is the file; without it, the file is stdin
    #[arg(long)]
    peer: String,
    /// Our arguments
    #[arg(long, default_value = "solve --threads 1 {}", allow_hyphen_values = true)]
    ours: String,
    /// Keep only the lines that end in a rating below this
    #[arg(long, value_name = "RATING")]
    rated_below: Option<f64>,
    /// Use enough puzzles for a run of ours to take about this long
    #[arg(long, default_value_t = 0.5)]
    seconds: f64,
    /// How many times to run each
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Outcome<()> {
    let args = Args::parse();
    let mut files = match fs::read_dir(&args.data) {
        Ok(folder) => folder.map(|entry| Ok(entry?.path())).collect::<Outcome<_>>()?,
        Err(_) => vec![args.data.clone()],
    };
    files.sort();
    let ours: Vec<_> =
        [env!("CARGO_BIN_EXE_sudoku")].into_iter().chain(args.ours.split_whitespace()).collect();
    let peer: Vec<_> = args.peer.split_whitespace().collect();
    let scratch = tempfile::NamedTempFile::new()?;
    let scratch = scratch.path();

    println!(
        "{:24}{:>10}{:>12}{:>12}{:>14}  same answers",
        "file", "puzzles", "ours, µs", "peer, µs", "peer / ours"
    );
    for file in files.iter().filter(|file| file.is_file()) {
        let puzzles = read(file, args.rated_below)?;
        if puzzles.is_empty() {
            println!("{:24}no 9x9 puzzles to time", name(file));
            continue;
        }
        let mut count = 1000;
        for _ in 0..2 {
            fs::write(scratch, shuffled(&puzzles, count))?;
            count = (count as f64 * args.seconds / time(&ours, scratch)?).ceil() as usize;
        }
        fs::write(scratch, shuffled(&puzzles, count))?;
        let agreement = agreement(&ours, &peer, scratch)?;

        let pairs = (0..args.runs)
            .map(|_| Ok([time(&ours, scratch)?, time(&peer, scratch)?]))
            .collect::<Outcome<Vec<_>>>()?;
        let each = |side: usize| median(pairs.iter().map(|pair| pair[side])) * 1e6 / count as f64;
        let ratio = median(pairs.iter().map(|[ours, peer]| peer / ours));
        println!(
            "{:24}{count:10}{:12.2}{:12.2}{ratio:14.2}  {agreement}",
            name(file),
            each(0),
            each(1)
        );
    }
    Ok(())
}

fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}

fn read(file: &Path, rated_below: Option<f64>) -> Outcome<Vec<Grid>> {
    let text = String::from_utf8_lossy(&fs::read(file)?).into_owned();
    let rating = |line: &str| line.split_whitespace().nth(1)?.parse::<f64>().ok();
    let is_wanted = |line: &&str| {
        rated_below.is_none_or(|limit| rating(line).is_some_and(|rating| rating < limit))
    };
    let text = text.lines().filter(is_wanted).collect::<Vec<_>>().join("\n");
    let grids = Reader::new(text.as_bytes()).flatten().map(|puzzle| puzzle.givens().clone());
    Ok(grids.filter(|grid| grid.shape() == Shape::CLASSIC).collect())
}

/// `count` lines that go round the puzzles, each with its rows, columns and digits permuted.
fn shuffled(puzzles: &[Grid], count: usize) -> Vec<u8> {
    let (mut rng, mut order, mut text) =
        (Random::seed_from_u64(1), Vec::from_iter(puzzles), Vec::new());
    order.shuffle(&mut rng);
    for puzzle in order.into_iter().cycle().take(count) {
        let [rows, columns] = [(); 2].map(|()| {
            let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
            groups.shuffle(&mut rng);
            groups.iter_mut().for_each(|group| group.shuffle(&mut rng));
            groups.concat()
        });
        let mut symbols = *b".123456789";
        symbols[1..].shuffle(&mut rng);
        let cells = rows.iter().flat_map(|row| columns.iter().map(move |column| 9 * row + column));
        text.extend(
            cells.map(|cell: usize| symbols[usize::from(puzzle.values()[cell])]).chain([b'\n']),
        );
    }
    text
}

fn command(words: &[&str], file: &Path) -> Outcome<Command> {
    let (program, args) = words.split_first().ok_or("the peer's command is empty")?;
    let mut command = Command::new(program);
    command.args(args.iter().map(|arg| arg.replace("{}", &file.to_string_lossy())));
    command.stdin(if args.iter().any(|arg| arg.contains("{}")) {
        Stdio::null()
    } else {
        fs::File::open(file)?.into()
    });
    Ok(command)
}

fn time(words: &[&str], file: &Path) -> Outcome<f64> {
    let (mut command, start) = (command(words, file)?, Instant::now());
    // Exit code 1 is a puzzle with no solution.
    match command.stdout(Stdio::null()).status()?.code() {
        Some(0 | 1) => Ok(start.elapsed().as_secs_f64()),
        _ => Err(format!("{} failed", words[0]).into()),
    }
}

/// How many of our unique solutions are on the same line of the peer's output.
fn agreement(ours: &[&str], peer: &[&str], file: &Path) -> Outcome<String> {
    let output = |words| Outcome::Ok(String::from_utf8(command(words, file)?.output()?.stdout)?);
    let (ours, peer) = (output(ours)?, output(peer)?);
    let same = ours
        .lines()
        .zip(peer.lines())
        .filter(|(ours, peer)| ours.len() == 81 && peer.contains(ours))
        .count();
    Ok(format!("{same} of {}", ours.lines().filter(|line| line.len() == 81).count()))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
