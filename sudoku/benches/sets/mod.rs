//! Files of 9x9 puzzles, shuffled so that no solver gains from the way that they were written down.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use csp_sudoku::{Grid, Reader, Shape};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(clap::Args)]
pub struct Sets {
    /// A folder of files of 9x9 puzzles, or one such file, as an absolute path
    data: PathBuf,
    /// Keep only the lines that end in a rating below this
    #[arg(long, value_name = "RATING")]
    rated_below: Option<f64>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

pub struct Set {
    pub name: String,
    puzzles: Vec<Grid>,
}

impl Sets {
    pub fn read(&self) -> Outcome<Vec<Set>> {
        let mut files = match fs::read_dir(&self.data) {
            Ok(folder) => folder.map(|entry| Ok(entry?.path())).collect::<Outcome<_>>()?,
            Err(_) => vec![self.data.clone()],
        };
        files.sort();
        let mut sets = Vec::new();
        for file in files.iter().filter(|file| !file.is_dir()) {
            let name = file.file_name().unwrap_or_default().to_string_lossy().into();
            match self.puzzles_of(file)? {
                puzzles if puzzles.is_empty() => eprintln!("{name} has no 9x9 puzzles to time"),
                puzzles => sets.push(Set { name, puzzles }),
            }
        }
        Ok(sets)
    }

    fn puzzles_of(&self, file: &Path) -> Outcome<Vec<Grid>> {
        let text = String::from_utf8_lossy(&fs::read(file)?).into_owned();
        let rating = |line: &str| line.split_whitespace().nth(1)?.parse::<f64>().ok();
        let is_wanted = |line: &&str| {
            self.rated_below.is_none_or(|limit| rating(line).is_some_and(|rating| rating < limit))
        };
        let text = text.lines().filter(is_wanted).collect::<Vec<_>>().join("\n");
        let grids = Reader::new(text.as_bytes()).flatten().map(|puzzle| puzzle.givens().clone());
        Ok(grids.filter(|grid| grid.shape() == Shape::CLASSIC).collect())
    }
}

impl Set {
    /// Goes round the puzzles for ever, with the rows, columns and digits of each permuted anew.
    pub fn shuffled(&self) -> impl Iterator<Item = [u8; 81]> {
        let (mut rng, mut order) = (Random::seed_from_u64(1), Vec::from_iter(&self.puzzles));
        order.shuffle(&mut rng);
        order.into_iter().cycle().map(move |puzzle| {
            let [rows, columns] = [(); 2].map(|()| {
                let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
                groups.shuffle(&mut rng);
                groups.iter_mut().for_each(|group| group.shuffle(&mut rng));
                groups.concat()
            });
            let mut values = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
            values[1..].shuffle(&mut rng);
            let cell = |at: usize| -> usize { 9 * rows[at / 9] + columns[at % 9] };
            std::array::from_fn(|at| values[usize::from(puzzle.values()[cell(at)])])
        })
    }
}
