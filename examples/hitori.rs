//! Hitori: shade cells so that no number is left twice in a row or column. Shaded cells may not
//! share a side, and the cells that are left must form one piece.

use csp_core::prelude::*;

const N: usize = 7;
const GRID: [[u8; N]; N] = [
    [5, 6, 2, 3, 7, 5, 5],
    [3, 1, 6, 5, 6, 7, 2],
    [7, 3, 6, 7, 5, 2, 3],
    [7, 5, 1, 7, 3, 1, 6],
    [1, 7, 7, 4, 5, 6, 1],
    [6, 4, 7, 1, 6, 3, 1],
    [4, 5, 5, 3, 7, 1, 3],
];

/// Each solution, row by row, with `#` for a shaded cell.
fn shadings(grid: &[[u8; N]; N]) -> Vec<Vec<String>> {
    let numbers = grid.as_flattened();
    let mut model = Model::new();
    let kept = model.bools(N * N);
    let mut neighbours = Vec::new();
    for (a, b) in (0..N * N).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let (down, across) = ((a / N).abs_diff(b / N), (a % N).abs_diff(b % N));
        if (down == 0 || across == 0) && numbers[a] == numbers[b] {
            model.post(clause([!kept[a], !kept[b]]));
        }
        if down + across == 1 {
            model.post(clause([kept[a], kept[b]]));
            neighbours.push((a, b));
        }
    }
    model.post(connected(&kept, neighbours));

    let draw = |solution: Solution| {
        let show =
            |(kept, n): (_, &u8)| if solution.value(kept) { n.to_string() } else { "#".into() };
        let cells: Vec<_> = kept.iter().zip(numbers).map(show).collect();
        cells.chunks(N).map(|row| row.join(" ")).collect()
    };
    model.solutions().map(draw).collect()
}

fn main() {
    for rows in shadings(&GRID) {
        println!("{}", rows.join("\n"));
    }
}

#[test]
fn the_only_shading_is_the_one_that_the_grid_was_made_from() {
    let expected = [
        "# 6 2 3 # 5 #",
        "3 1 # 5 6 7 2",
        "# 3 6 7 # 2 #",
        "7 5 1 # 3 # 6",
        "# 7 # 4 5 6 1",
        "6 4 7 1 # 3 #",
        "4 # 5 # 7 1 3",
    ];
    assert_eq!(shadings(&GRID), [expected]);
}
