//! The numbers from 1 to n² in a square, with one sum for every row, column and diagonal.

use csp_core::prelude::*;

fn magic_square(n: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let cells = model.vars(n * n, 1..=n * n);
    let total = (n * (n * n + 1) / 2) as i64;
    let line = |start: usize, step: usize| (0..n).map(|i| cells[start + i * step]).sum::<Expr>();

    model.post(all_different(&cells));
    for i in 0..n {
        model.post(equal(line(i * n, 1), total));
        model.post(equal(line(i, n), total));
    }
    model.post(equal(line(0, n + 1), total));
    model.post(equal(line(n.saturating_sub(1), n.saturating_sub(1)), total));
    (model, cells)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n = std::env::args().nth(1).map_or(Ok(5), |n| n.parse())?;
    let (model, cells) = magic_square(n);
    let solution = model.solve().ok_or("there is no magic square of that size")?;
    for row in cells.chunks(n.max(1)) {
        println!("{:3?}", solution.values(row));
    }
    Ok(())
}

/// Frénicle de Bessy listed the 880 squares of order 4; each has 8 rotations and reflections.
#[test]
fn the_counts_are_the_published_ones() {
    assert_eq!([2, 3, 4].map(|n| magic_square(n).0.count()), [0, 8, 880 * 8]);
}
