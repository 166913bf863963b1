//! A step shows on the grid, with colour or without.

use csp_sudoku::logic::{Drawing, Hint, Logic, Marks, Strategies, Style};
use csp_sudoku::{Grid, Puzzle, Symbols};

use crate::puzzles::{cell, digit, shape, written};

fn drawn(strategy: &str, puzzle: &Puzzle) -> Drawing {
    let strategies: Strategies = strategy.parse().unwrap();
    let Ok(Hint::Step(step)) = Logic::new(&strategies).hint(puzzle, None) else {
        panic!("no step")
    };
    Drawing::new(&Marks::new(puzzle), Some(&step))
}

#[test]
fn the_pattern_and_removals_show_without_colour() {
    let drawing = drawn("naked-pair", &written("2x2", "12.............."));
    let expected = [
        "     c1    c2     c3     c4",
        "   +------------+--------------+",
        "r1 | 1     2    | 34     34    |",
        "r2 | [34]  [34] | 12-34  12-34 |",
        "   +------------+--------------+",
        "r3 | 234   134  | 1234   1234  |",
        "r4 | 234   134  | 1234   1234  |",
        "   +------------+--------------+",
        "   [ ] the pattern   - remove",
    ];
    assert_eq!(drawing.to_string(), expected.join("\n") + "\n");
    let removed = drawing.pieces().filter(|(style, _)| *style == Style::Removed);
    assert_eq!(removed.map(|(_, text)| text).collect::<Vec<_>>(), ["-34", "-34", "- remove"]);
}

#[test]
fn numbers_are_kept_apart_and_letters_are_not() {
    let mut puzzle = Puzzle::new(Grid::empty(shape("4x3")));
    puzzle.restrict(cell("r1c1"), digit(12).into());
    puzzle.restrict(cell("r1c2"), [digit(1), digit(11)].into_iter().collect());
    let first_cells = |puzzle: &Puzzle| {
        let text = drawn("naked-single", puzzle).to_string();
        text.lines().nth(2).unwrap().split_whitespace().take(4).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(first_cells(&puzzle), "r1 | [=12] 1,11");
    assert_eq!(first_cells(&puzzle.with_symbols(Symbols::LETTERS)), "r1 | [=L] AK");
}
