//! N queens on a chessboard, none attacking another. `queens 500` shows one solution, and
//! `queens 12 count` counts them all.

use csp_core::prelude::*;

/// One variable for each column: the row of its queen.
fn queens(n: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let queens = model.vars(n, 0..n);
    model.post(all_different(&queens));
    model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q + i)));
    model.post(all_different(queens.iter().zip(0..).map(|(&q, i)| q - i)));
    (model, queens)
}

fn main() -> Result<(), std::num::ParseIntError> {
    let (model, queens) = queens(std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?);
    if std::env::args().nth(2).as_deref() == Some("count") {
        println!("{}", model.count());
    } else if let Some(solution) = model.solve() {
        println!("{:?}", solution.values(&queens));
    } else {
        println!("no solution");
    }
    Ok(())
}

#[test]
fn the_counts_are_the_published_ones() {
    assert_eq!([1, 2, 3, 4, 8, 12].map(|n| queens(n).0.count()), [1, 0, 0, 2, 92, 14_200]);
}
