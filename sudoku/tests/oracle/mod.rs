//! Solutions by plain backtracking, which shares no code with the solvers that it judges.

use csp_sudoku::{Cell, Digits, Grid, Puzzle};

/// Up to `limit` solutions of a puzzle's givens and pencil marks, in its rows, columns and boxes.
#[allow(dead_code, reason = "the suite of variants has regions of its own")]
pub fn solutions(puzzle: &Puzzle, limit: usize) -> Vec<Grid> {
    let (width, height) = (puzzle.shape().box_width(), puzzle.shape().box_height());
    in_regions(puzzle, |cell| cell.row() / height * height + cell.column() / width, limit)
}

/// The same, with any regions in place of the boxes. They are numbered from 0.
pub fn in_regions(puzzle: &Puzzle, region: impl Fn(Cell) -> usize, limit: usize) -> Vec<Grid> {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let houses = |cell: Cell| [cell.row(), size + cell.column(), 2 * size + region(cell)];
    let mut search = Search {
        grid: puzzle.givens().clone(),
        used: vec![Digits::NONE; 3 * shape.size()],
        empty: Vec::new(),
        found: Vec::new(),
        limit,
    };
    for cell in shape.cells() {
        match puzzle.givens().get(cell) {
            Some(digit) if houses(cell).iter().any(|&house| search.used[house].contains(digit)) => {
                return Vec::new();
            }
            Some(digit) => houses(cell).into_iter().for_each(|house| search.used[house] |= digit),
            None => search.empty.push((cell, puzzle.candidates(cell), houses(cell))),
        }
    }
    search.fill(0);
    search.found
}

struct Search {
    grid: Grid,
    used: Vec<Digits>,
    empty: Vec<(Cell, Digits, [usize; 3])>,
    found: Vec<Grid>,
    limit: usize,
}

impl Search {
    fn fill(&mut self, done: usize) {
        let options = |n: usize| {
            let (_, marks, [row, column, own_box]) = self.empty[n];
            marks - self.used[row] - self.used[column] - self.used[own_box]
        };
        let Some(next) = (done..self.empty.len()).min_by_key(|&n| options(n).len()) else {
            return self.found.push(self.grid.clone());
        };
        let (digits, (cell, _, houses)) = (options(next), self.empty[next]);
        self.empty.swap(done, next);
        for digit in digits.iter() {
            if self.found.len() < self.limit {
                self.grid.set(cell, Some(digit));
                houses.into_iter().for_each(|house| self.used[house] |= digit);
                self.fill(done + 1);
                houses.into_iter().for_each(|house| self.used[house] -= digit);
            }
        }
    }
}
