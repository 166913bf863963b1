//! Puzzles laid out on sheets, with their answers at the back. One layout fits both A4 and Letter.

use maud::{Markup, html};

use super::{Board, page};
use crate::{Puzzle, Verdict};

/// A booklet to print from a browser.
///
/// ```
/// use csp_sudoku::{Booklet, BookletEntry, Puzzle};
///
/// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// let verdict = puzzle.solve();
/// let entry = BookletEntry::new(puzzle, verdict).caption("Easy");
/// let html = Booklet::new([entry]).title("Tea & Sudoku").to_html();
/// assert!(html.contains("Tea &amp; Sudoku"));
/// # Ok::<(), csp_sudoku::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Booklet {
    entries: Vec<BookletEntry>,
    title: String,
    per_page: Option<usize>,
}

/// One puzzle of a [`Booklet`].
#[derive(Clone, Debug)]
#[must_use]
pub struct BookletEntry {
    puzzle: Puzzle,
    verdict: Verdict,
    caption: Option<String>,
}

impl BookletEntry {
    /// A puzzle, with what a solver said of it. Only a [`Verdict::Unique`] is printed as the
    /// answer; for any other, the booklet says why there is none.
    pub fn new(puzzle: Puzzle, verdict: Verdict) -> Self {
        Self { puzzle, verdict, caption: None }
    }

    /// A few words to print under the puzzle, such as its level.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    /// Why the booklet has no answer to this puzzle, as words to follow "this puzzle".
    pub fn flaw(&self) -> Option<&'static str> {
        match self.verdict {
            Verdict::Unique(_) => None,
            Verdict::None => Some("has no solution"),
            Verdict::Multiple(_) => Some("has several solutions"),
            Verdict::Unknown(None) => Some("was not solved in time"),
            Verdict::Solved(_) | Verdict::Unknown(Some(_)) => Some("may have several solutions"),
        }
    }

    fn question(&self, number: usize) -> Markup {
        html! {
            figure.puzzle {
                (Board::new(&self.puzzle))
                figcaption {
                    b { "Puzzle " (number) }
                    @if let Some(flaw) = self.flaw() { " " em { (flaw) } }
                    @if let Some(caption) = &self.caption { " " span { (caption) } }
                }
            }
        }
    }

    fn answer(&self, number: usize) -> Markup {
        html! {
            figure.answer {
                @if let Some(flaw) = self.flaw() {
                    p.flaw { "This puzzle " (flaw) "." }
                } @else if let Some(solution) = self.verdict.solution() {
                    (Board::new(&self.puzzle).filled_with(solution))
                }
                figcaption { b { "Answer " (number) } }
            }
        }
    }
}

impl Booklet {
    /// The most puzzles that a page can hold.
    pub const MAX_PER_PAGE: usize = 12;

    /// A booklet of these puzzles, numbered from 1.
    pub fn new(entries: impl IntoIterator<Item = BookletEntry>) -> Self {
        Self { entries: entries.into_iter().collect(), title: "Sudoku".into(), per_page: None }
    }

    /// The title at the head of each page.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// How many puzzles go on a page, from 1 to [`Self::MAX_PER_PAGE`]. By default, as many as
    /// leave room to write in the largest grid.
    pub fn per_page(self, count: impl Into<Option<usize>>) -> Self {
        Self { per_page: count.into().map(|count| count.clamp(1, Self::MAX_PER_PAGE)), ..self }
    }

    /// The booklet, as one self-contained page.
    pub fn to_html(&self) -> String {
        let largest = self.entries.iter().map(|entry| entry.puzzle.shape().size()).max();
        let (puzzles, answers) = match largest.unwrap_or(0) {
            ..=6 => (6, 12),
            7..=9 => (4, 12),
            10..=12 => (2, 6),
            13..=16 => (1, 4),
            _ => (1, 1),
        };
        let puzzles = self.per_page.unwrap_or(self.entries.len().clamp(1, puzzles));
        let first_of_answers = 1 + self.entries.len().div_ceil(puzzles);
        let body = html! {
            main {
                h1.unseen { (self.title) }
                (self.sheets("Puzzles", puzzles, 1, BookletEntry::question))
                (self.sheets("Answers", answers, first_of_answers, BookletEntry::answer))
            }
        };
        page(&self.title, include_str!("booklet.css"), body)
    }

    fn sheets(
        &self,
        heading: &str,
        per_page: usize,
        first_page: usize,
        figure: fn(&BookletEntry, usize) -> Markup,
    ) -> Markup {
        let columns = match per_page {
            ..=2 => 1,
            3..=6 => 2,
            _ => 3,
        };
        let layout = format!("--columns:{columns};--rows:{}", per_page.div_ceil(columns));
        html! {
            @for (sheet, entries) in self.entries.chunks(per_page).enumerate() {
                section.sheet style=(layout) {
                    header { p { (self.title) } h2 { (heading) } }
                    .figures {
                        @for (entry, number) in entries.iter().zip(sheet * per_page + 1..) {
                            (figure(entry, number))
                        }
                    }
                    footer { (first_page + sheet) }
                }
            }
        }
    }
}
