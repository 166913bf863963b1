//! Killer cages that cover a solution.

use csp_core::LeanSort;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::generate::Random;
use crate::rules::{self, Clue};
use crate::{Cell, Grid, Puzzle, Solver, Verdict};

/// The sizes that cages aim for, each as often as it is listed.
const SIZES: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 5];

/// A killer should need no givens, so this many coverings are tried for one that does not.
const COVERINGS: usize = 30;

pub(super) fn covering(solution: &Grid, random: &mut Random) -> Vec<Clue> {
    let needs_no_givens = |cages: &[Clue]| {
        let mut puzzle = Puzzle::new(Grid::empty(solution.shape()));
        cages.iter().all(|cage| puzzle.add(cage.clone()).is_ok())
            && matches!(Solver::new().solve(&puzzle), Verdict::Unique(_))
    };
    // On other grids the question is slow, and the answer is mostly no.
    let tries =
        if solution.shape().size() <= 9 && solution.shape().has_boxes() { COVERINGS } else { 0 };
    let found =
        (0..tries).map(|_| any_covering(solution, random)).find(|cages| needs_no_givens(cages));
    found.unwrap_or_else(|| any_covering(solution, random))
}

fn any_covering(solution: &Grid, random: &mut Random) -> Vec<Clue> {
    let shape = solution.shape();
    let fits =
        |cage: &[Cell], cell| cage.iter().all(|&other| solution.get(other) != solution.get(cell));
    let (mut seeds, mut cages): (Vec<_>, Vec<Vec<Cell>>) = (shape.cells().collect(), Vec::new());
    let mut is_free = vec![true; shape.cell_count()];
    seeds.shuffle(random);
    for seed in seeds {
        if !std::mem::take(&mut is_free[shape.index(seed)]) {
            continue;
        }
        let mut cage = vec![seed];
        for _ in 1..*SIZES.choose(random).unwrap_or(&2) {
            let around = cage.iter().flat_map(|&cell| shape.neighbours(cell));
            let options: Vec<_> =
                around.filter(|&cell| is_free[shape.index(cell)] && fits(&cage, cell)).collect();
            cage.extend(
                options.choose(random).inspect(|&&cell| is_free[shape.index(cell)] = false),
            );
        }
        // A cage of one cell would be a given, so it joins the smallest beside it.
        let can_join = |other: &&mut Vec<Cell>| {
            fits(other, seed) && shape.neighbours(seed).any(|cell| other.contains(&cell))
        };
        match cages.iter_mut().filter(can_join).min_by_key(|other| other.len()) {
            Some(other) if cage.len() == 1 => other.push(seed),
            _ => cages.push(cage),
        }
    }
    let mut cages: Vec<_> = cages.iter().map(|cage| Cell::each_once(cage)).collect();
    cages.sort_lean();
    let sum = |cage: &[Cell]| {
        cage.iter().map(|&cell| u32::from(solution.values()[shape.index(cell)])).sum::<u32>()
    };
    cages.iter().map(|cage| rules::cage(cage.iter().copied(), sum(cage))).collect()
}
