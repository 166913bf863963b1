//! The outline of some cells, as closed loops.

use std::collections::BTreeSet;

use crate::Cell;
use crate::rules::Point;

/// A cell as its column and row, or a step between two.
type Pair = (i32, i32);

/// The corners of each loop, `inset` inside the cells' edges.
///
/// A walker goes along each edge with the cells on its right hand. Where the next cell is outside
/// it turns right, and where the cell diagonally ahead is inside too, it turns left.
pub(super) fn outline(cells: &[Cell], inset: f64) -> Vec<Vec<Point>> {
    let inside: BTreeSet<Pair> =
        cells.iter().map(|cell| (cell.column() as i32, cell.row() as i32)).collect();
    let (plus, left) = (|a: Pair, b: Pair| (a.0 + b.0, a.1 + b.1), |(x, y): Pair| (y, -x));
    let walks =
        inside.iter().flat_map(|&at| [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|way| (at, way)));
    let mut edges: BTreeSet<_> =
        walks.filter(|&(at, way)| !inside.contains(&plus(at, left(way)))).collect();
    let mut loops = Vec::new();
    while let Some(&(mut at, mut way)) = edges.first() {
        let mut corners = Vec::new();
        while edges.remove(&(at, way)) {
            let (side, ahead) = (left(way), plus(at, way));
            let corner = |reach: f64| {
                let along = |at: i32, way: i32, side: i32| {
                    f64::from(at) + 0.5 + f64::from(way) * reach + f64::from(side) * (0.5 - inset)
                };
                Point { x: along(at.0, way.0, side.0), y: along(at.1, way.1, side.1) }
            };
            if !inside.contains(&ahead) {
                corners.push(corner(0.5 - inset));
                way = (-side.0, -side.1);
            } else if inside.contains(&plus(ahead, side)) {
                corners.push(corner(0.5 + inset));
                (at, way) = (plus(ahead, side), side);
            } else {
                at = ahead;
            }
        }
        loops.push(corners);
    }
    loops
}
