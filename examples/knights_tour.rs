//! A knight visits every square of a board once, and returns to the first. `knights_tour 12` shows
//! a tour of a 12x12 board.

use csp_core::prelude::*;

/// One variable for each square: the square that the knight goes to next.
fn knights_tour(width: usize, height: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let squares = 0..width * height;
    let is_move =
        |a: usize, b: usize| (a % width).abs_diff(b % width) * (a / width).abs_diff(b / width) == 2;
    let moves = |from| squares.clone().filter(|&to| is_move(from, to)).collect::<Vec<_>>();
    let next: Vec<_> = squares.clone().map(|from| model.var(moves(from))).collect();
    model.post(circuit(&next));
    (model, next)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n = std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?;
    // Each move changes colour, so a tour needs as many dark squares as light ones.
    if n % 2 == 1 {
        return Err("a board of odd size has no closed tour".into());
    }
    let (model, next) = knights_tour(n, n);
    let tour = model.solve().ok_or("that board has no closed tour")?;
    let (mut visits, mut square) = (vec![0; n * n], 0);
    for step in 1..=n * n {
        visits[square] = step;
        square = tour.value(next[square]) as usize;
    }
    visits.chunks(n.max(1)).for_each(|row| println!("{row:3?}"));
    Ok(())
}

/// OEIS A070030 and A175855 count the closed tours; each can be ridden both ways.
#[test]
fn the_counts_are_the_published_ones() {
    let boards = [(4, 4), (3, 8), (3, 10), (3, 12), (5, 6)];
    let counts = boards.map(|(width, height)| knights_tour(width, height).0.count());
    assert_eq!(counts, [0, 0, 2 * 16, 2 * 176, 2 * 8]);
}
