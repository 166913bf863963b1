//! Every count of tries, against a recursive solver that shares no code with the product.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::CLASSIC;
use crate::command::run;

/// A box's width and height.
type Shape = (usize, usize);

fn is_legal(grid: &[usize], (w, h): Shape, cell: usize, digit: usize) -> bool {
    let houses = |i: usize| [i / (w * h), i % (w * h), i / (w * h) / h * h + i % (w * h) / w];
    let sees = |i| (0..3).any(|kind| houses(i)[kind] == houses(cell)[kind]);
    (0..grid.len()).all(|i| grid[i] != digit || !sees(i))
}

fn solve(grid: &mut [usize], shape: Shape, fail_first: bool, tries: &mut u64) -> bool {
    let mut digits = 1..=shape.0 * shape.1;
    let legal = |&cell: &usize| digits.clone().filter(|&d| is_legal(grid, shape, cell, d)).count();
    let mut open = (0..grid.len()).filter(|&cell| grid[cell] == 0);
    let Some(cell) = (if fail_first { open.min_by_key(legal) } else { open.next() }) else {
        return true;
    };
    digits.any(|digit| {
        *tries += 1;
        is_legal(grid, shape, cell, digit) && {
            grid[cell] = digit;
            let is_solved = solve(grid, shape, fail_first, tries);
            grid[cell] = 0;
            is_solved
        }
    })
}

/// Some cells of a full grid, and at times a wrong digit that clashes with none of them.
fn random_grid(shape @ (w, h): Shape, rng: &mut impl Rng) -> Vec<usize> {
    let size = w * h;
    let (kept, shift) = (0.05 + size as f64 / 22.0, rng.random_range(0..size));
    let digit = |i: usize| (i / size % h * w + i / size / h + i + shift) % size + 1;
    let mut grid: Vec<_> =
        (0..size * size).map(|i| if rng.random_bool(kept) { digit(i) } else { 0 }).collect();
    let cell = rng.random_range(0..grid.len());
    let wrong = (1..=size).find(|&d| d != digit(cell) && is_legal(&grid, shape, cell, d));
    grid[cell] = wrong.unwrap_or(grid[cell]);
    grid
}

/// Returns whether the grid has a solution.
fn assert_counts_agree(mut grid: Vec<usize>, shape: Shape) -> bool {
    let rows: Vec<_> = grid.chunks(shape.0 * shape.1).collect();
    let (text, boxes) = (format!("{rows:?}"), format!("{}x{}", shape.0, shape.1));
    let replay = run(&["watch", "--box", &boxes, "--output", "-"], &text);
    let mut totals = replay.out.split("class=\"total\">").skip(1);
    let mut is_solved = false;
    for order in ["reading", "fail-first"] {
        let mut tries = 0;
        is_solved = solve(&mut grid, shape, order == "fail-first", &mut tries);
        let ran = run(&["solve", "--box", &boxes, "--order", order, "--stats"], &text);
        assert!(ran.err.contains(&format!("tries: {tries},")), "{tries}: {}{text}", ran.err);
        assert_eq!([ran.code, replay.code], [i32::from(!is_solved); 2], "{text}");
        let total = totals.next().unwrap().split('<').next().unwrap();
        assert_eq!(total.replace(',', ""), tries.to_string(), "{order}: {text}");
    }
    is_solved
}

#[test]
fn solve_and_the_replay_count_tries_as_plain_recursion_does() {
    let classic = CLASSIC.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as usize);
    assert!(assert_counts_agree(classic.collect(), (3, 3)));

    let (mut rng, mut outcomes) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
    for shape in [(2, 2), (3, 2), (2, 3), (4, 2), (3, 3), (4, 3)] {
        outcomes.extend((0..4).map(|_| assert_counts_agree(random_grid(shape, &mut rng), shape)));
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}
