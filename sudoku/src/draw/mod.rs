//! Pictures of puzzles: one as SVG, or many as a booklet to print. Every page that shows a grid
//! takes it from [`board`].

mod blurb;
mod board;
mod booklet;
mod figures;
mod outline;
mod page;

use maud::html;

pub(crate) use board::Board;
pub use booklet::{Booklet, BookletEntry};
pub(crate) use figures::CELL;
pub(crate) use page::page;

use crate::rules::Figure;
use crate::{Puzzle, Statement};
use figures::Figures;

impl Puzzle {
    /// The puzzle as an SVG file: givens in bold, entered digits in blue italics, and pencil marks
    /// small and grey.
    pub fn to_svg(&self) -> String {
        html! { (Board::new(self).on_paper()) "\n" }.into_string()
    }

    /// Its grid, rules and givens as an `<svg>` for a page to draw on. A cell is 60 units wide, the
    /// first has its corner at the origin, and the ink is `currentColor`.
    pub fn to_inline_svg(&self) -> String {
        html! { (Board::new(self).filled_with(self.givens())) }.into_string()
    }

    /// The same with no words under the grid, to be shown small; or `None` if its rules have no shapes.
    pub fn to_icon(&self) -> Option<String> {
        let has_shape = self.figures().iter().any(|figure| !matches!(figure, Figure::Caption(_)));
        has_shape.then(|| html! { (Board::new(self).without_captions()) }.into_string())
    }

    /// The shapes of the rules among some statements, as a `<g>` to lay over
    /// [`to_inline_svg`](Self::to_inline_svg).
    pub fn overlay(&self, statements: &[Statement]) -> String {
        let shapes = statements.iter().flat_map(|statement| match statement {
            Statement::Rule(_, rule) => rule.draw(self),
            _ => Vec::new(),
        });
        let figures = Figures::without_captions(shapes.collect(), self);
        html! { g { (figures.under()) (figures.over()) } }.into_string()
    }
}
