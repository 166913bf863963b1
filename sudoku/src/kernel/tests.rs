//! The kernel at each instruction set that this machine has, against plain recursion.

use fearless_simd::Level;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Board, Cells, Jobs, run_at};

struct Listing {
    puzzles: Vec<Cells>,
    solutions: Vec<Vec<Cells>>,
}

impl Jobs for Listing {
    type Ticket = usize;

    fn next(&mut self) -> Option<(usize, &Cells)> {
        let ticket = self.solutions.len();
        let puzzle = self.puzzles.get(ticket)?;
        self.solutions.push(Vec::new());
        Some((ticket, puzzle))
    }

    fn restrict(&self, _: usize, _: &mut Board) {}

    fn solution(&mut self, ticket: usize, cells: &Cells) -> bool {
        self.solutions[ticket].push(*cells);
        true
    }

    fn keep_going(&mut self, _: usize) -> bool {
        true
    }

    fn ended(&mut self, ticket: usize, _: u64) {
        self.solutions[ticket].sort_unstable();
    }
}

fn is_legal(cells: &Cells, at: usize) -> bool {
    let sees = |other: usize| {
        other / 9 == at / 9
            || other % 9 == at % 9
            || (other / 27, other % 9 / 3) == (at / 27, at % 9 / 3)
    };
    cells[at] == 0 || !(0..81).any(|other| other != at && cells[other] == cells[at] && sees(other))
}

fn completions(mut cells: Cells) -> Vec<Cells> {
    let Some(at) = cells.iter().position(|&value| value == 0) else { return vec![cells] };
    let with_digit = |digit| {
        cells[at] = digit;
        if is_legal(&cells, at) { completions(cells) } else { vec![] }
    };
    (1..=9).flat_map(with_digit).collect()
}

#[test]
fn every_instruction_set_lists_exactly_the_solutions() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let puzzle = |round: usize| {
        let full = |at: usize| ((at % 9 + at / 9 * 3 + at / 27) % 9 + 1) as u8;
        let mut cells: Cells = std::array::from_fn(|at| {
            if rng.random_bool([0.45, 0.5, 1.0][round % 3]) { full(at) } else { 0 }
        });
        if round.is_multiple_of(2) {
            cells[rng.random_range(0..81)] = rng.random_range(1..=9);
        }
        cells
    };
    let puzzles: Vec<_> = (0..300).map(puzzle).collect();
    let solve = |&cells: &Cells| {
        if (0..81).all(|at| is_legal(&cells, at)) { completions(cells) } else { vec![] }
    };
    let expected: Vec<_> = puzzles.iter().map(solve).collect();
    assert!([0, 1, 2].iter().all(|&count| expected.iter().any(|all| all.len() == count)));

    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        Level::new()
            .as_sse4_2()
            .map(Level::Sse4_2)
            .into_iter()
            .chain(Level::new().as_avx2().map(Level::Avx2)),
    );
    for level in levels {
        let mut listing = Listing { puzzles: puzzles.clone(), solutions: Vec::new() };
        run_at(level, &mut listing);
        assert!(listing.solutions == expected, "{level:?}");
    }
}
