//! A grid drawn with lines between its boxes.

use crate::{Cell, Grid, Symbols};

/// The characters that a grid is ruled with. Either kind can be read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// `+`, `-` and `|`.
    Ascii,
    /// Unicode's box-drawing characters.
    Unicode,
}

impl Grid {
    /// Draws the grid. `decorate` is given each cell with its symbol, padded to the width of the
    /// widest, and returns the text to put there, which must be `added_width` columns wider.
    ///
    /// ```
    /// # use csp_sudoku::{Puzzle, Ruling};
    /// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
    /// let drawing = puzzle.givens().ruled(puzzle.symbols(), Ruling::Ascii, 0, |_, symbol| symbol);
    /// assert!(drawing.starts_with("+-----+-----+\n| 1 . | . . |\n"));
    /// # Ok::<(), csp_sudoku::ReadError>(())
    /// ```
    pub fn ruled(
        &self,
        symbols: Symbols,
        ruling: Ruling,
        added_width: usize,
        decorate: impl Fn(Cell, String) -> String,
    ) -> String {
        let shape = self.shape();
        let width =
            shape.digits().iter().map(|digit| symbols.write(digit).len()).max().unwrap_or(1);
        let (across, down, [top, middle, bottom]) = match ruling {
            Ruling::Ascii => ("-", "|", [["+"; 3]; 3]),
            Ruling::Unicode => ("─", "│", [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]]),
        };
        let (box_width, box_height) = shape.ruled_area();
        let boxes_across = shape.size() / box_width;
        let edge = across.repeat(box_width * (width + added_width + 1) + 1);
        let rule = |[left, cross, right]: [&str; 3]| {
            format!("{left}{}{right}\n", vec![&*edge; boxes_across].join(cross))
        };

        let mut drawing = String::new();
        for cell in shape.cells() {
            if cell.column() == 0 && cell.row() % box_height == 0 {
                drawing += &rule(if cell.row() == 0 { top } else { middle });
            }
            if cell.column() % box_width == 0 {
                drawing += &format!("{down} ");
            }
            drawing += &decorate(cell, format!("{:>width$}", symbols.write_cell(self.get(cell))));
            drawing +=
                &if cell.column() + 1 == shape.size() { format!(" {down}\n") } else { " ".into() };
        }
        drawing + &rule(bottom)
    }
}
