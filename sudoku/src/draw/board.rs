//! A grid as an `<svg>`, painted in layers: its lines, with the [figures](super::figures) of any rules
//! under and over them, then pencil marks, then digits.
//!
//! The first cell's corner is at the origin and a cell is [`CELL`] units wide, so whatever else
//! belongs on a grid is one more layer. Ink is `currentColor`, which lets a page theme it.

use maud::{Markup, Render, html};

use super::figures::{CELL, Figures};
use crate::{Cell, Digit, Grid, Puzzle};

/// Room for the outer half of the frame.
const MARGIN: usize = 4;
const INK: &str = "#1c2230";
const PEN: &str = "#1d5bbf";
const PENCIL: &str = "#5f6877";
const FONTS: &str = "'Helvetica Neue', Helvetica, Arial, sans-serif";

#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    puzzle: &'a Puzzle,
    /// Shown in place of the puzzle's own entered digits and pencil marks.
    filling: Option<&'a Grid>,
    on_paper: bool,
    has_captions: bool,
}

impl<'a> Board<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, filling: None, on_paper: false, has_captions: true }
    }

    /// Shows this grid's digits around the givens, and none of the user's notes.
    pub(crate) fn filled_with(self, grid: &'a Grid) -> Self {
        Self { filling: Some(grid), ..self }
    }

    /// Gives it a size, a background and ink of its own, for where no page does.
    pub(super) fn on_paper(self) -> Self {
        Self { on_paper: true, ..self }
    }

    pub(super) fn without_captions(self) -> Self {
        Self { has_captions: false, ..self }
    }

    /// Whether some symbol has two characters.
    fn is_wide(self) -> bool {
        let symbols = self.puzzle.symbols();
        self.puzzle.shape().digits().iter().any(|digit| symbols.write(digit).len() > 1)
    }

    fn rules(self) -> Markup {
        let shape = self.puzzle.shape();
        let side = shape.size() * CELL;
        let every = |width: usize, height: usize| -> String {
            let inner = |step| (step..shape.size()).step_by(step).map(|line| line * CELL);
            let down = inner(width).map(|x| format!("M{x} 0v{side}"));
            down.chain(inner(height).map(|y| format!("M0 {y}h{side}"))).collect()
        };
        html! {
            g.rules fill="none" stroke="currentColor" {
                path d=(every(1, 1)) stroke-opacity="0.4" {}
                path d=(every(shape.ruled_area().0, shape.ruled_area().1)) stroke-width="3" {}
                rect width=(side) height=(side) stroke-width="4" stroke-linejoin="round" {}
            }
        }
    }

    /// Each mark has its own place in a cell, as on a keypad. A cell with every digit has none.
    fn marks(self, shown: &Grid) -> Markup {
        let shape = self.puzzle.shape();
        let columns = (shape.size() - 1).isqrt() + 1;
        let rows = shape.size().div_ceil(columns);
        // A cage has its outline and its sum at the edge.
        let inset = if self.puzzle.clues().any(|clue| clue.kind() == "cage") { 11 } else { 3 };
        let middle = |place, of| inset + (CELL - 2 * inset) * (2 * place + 1) / (2 * of);
        let font = ((CELL - 2 * inset - if self.is_wide() { 14 } else { 6 }) / columns).min(18);
        let is_marked = |&cell: &Cell| {
            shown.get(cell).is_none() && self.puzzle.pencil_marks(cell) != shape.digits()
        };
        html! {
            g.marks fill=(PENCIL) font-size=(font) {
                @for cell in shape.cells().filter(is_marked) {
                    @for digit in self.puzzle.pencil_marks(cell).iter() {
                        @let (column, row) = (digit.index() % columns, digit.index() / columns);
                        (self.text(cell, digit, (middle(column, columns), middle(row, rows)), font))
                    }
                }
            }
        }
    }

    fn digits(self, shown: &Grid) -> Markup {
        let font = if self.is_wide() { 30 } else { 38 };
        let those = |are_given: bool| {
            html! {
                @for (cell, digit) in shown.filled() {
                    @if self.puzzle.givens().get(cell).is_some() == are_given {
                        (self.text(cell, digit, (CELL / 2, CELL / 2), font))
                    }
                }
            }
        };
        let slant = self.filling.is_none().then_some("italic");
        html! {
            g.givens fill="currentColor" font-size=(font) font-weight="bold" { (those(true)) }
            g.entered fill=(PEN) font-size=(font) font-style=[slant] { (those(false)) }
        }
    }

    /// A symbol centred on a point of a cell. Not every viewer can centre text vertically, so the
    /// baseline is lowered by half a digit's height.
    fn text(self, cell: Cell, digit: Digit, (x, y): (usize, usize), font: usize) -> Markup {
        let (x, y) = (cell.column() * CELL + x, cell.row() * CELL + y + font * 36 / 100);
        html! { text x=(x) y=(y) { (self.puzzle.symbols().write(digit)) } }
    }

    /// The grid in words, for those who cannot see it.
    fn description(self, shown: &Grid) -> String {
        let size = shown.shape().size();
        let word = |&value: &u8| {
            Digit::new(value).map_or("blank".into(), |digit| self.puzzle.symbols().write(digit))
        };
        let row = |(values, number): (&[u8], usize)| {
            format!(" Row {number}: {}.", values.iter().map(word).collect::<Vec<_>>().join(" "))
        };
        let rows: String = shown.values().chunks(size).zip(1..).map(row).collect();
        let rules: String = self
            .puzzle
            .rules()
            .map(|rule| format!(" Under {}, {}.", rule.name(), rule.demand()))
            .collect();
        format!("Sudoku, {size} by {size}.{rows}{rules}")
    }
}

impl Render for Board<'_> {
    fn render(&self) -> Markup {
        let shown = self.filling.cloned().unwrap_or_else(|| self.puzzle.progress());
        let figures = match self.has_captions {
            true => Figures::of(self.puzzle),
            false => Figures::without_captions(self.puzzle.figures(), self.puzzle),
        };
        let [beside, below] =
            [figures.margin, figures.footer()].map(|cells| (cells * CELL as f64) as usize);
        let margin = MARGIN + beside;
        let width = shown.shape().size() * CELL + 2 * margin;
        let height = width + below;
        html! {
            svg.board xmlns="http://www.w3.org/2000/svg"
                width=[self.on_paper.then_some(width)] height=[self.on_paper.then_some(height)]
                viewBox={ "-" (margin) " -" (margin) " " (width) " " (height) }
                color=[self.on_paper.then_some(INK)] font-family=(FONTS) text-anchor="middle"
                role="img" aria-label=(self.description(&shown)) {
                @if self.on_paper {
                    rect x={ "-" (margin) } y={ "-" (margin) } width=(width) height=(height) fill="#fff" {}
                }
                (figures.under())
                (self.rules())
                (figures.over())
                @if self.filling.is_none() { (self.marks(&shown)) }
                (self.digits(&shown))
            }
        }
    }
}
