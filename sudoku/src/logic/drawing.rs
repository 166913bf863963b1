//! A pencil-mark grid as text, with a step shown on it.

use std::fmt;

use super::{Candidate, Marks, Step};
use crate::{Cell, Digits};

/// What a piece of a [`Drawing`] is, for a caller that has colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Lines, labels, spaces and line breaks.
    Frame,
    /// A digit that is already placed.
    Filled,
    /// Candidates that have no part in the step.
    Candidates,
    /// A cell that the step rests on.
    Pattern,
    /// A digit that the step places.
    Placed,
    /// Candidates that the step removes.
    Removed,
}

type Piece = (Style, String);

/// A grid of pencil marks, in styled pieces. It needs no colour: `[12]` is a cell that the step
/// rests on, `12=5` places 5, and `12-34` removes 3 and 4. A last line says so.
#[derive(Clone, Debug)]
pub struct Drawing(Vec<Piece>);

impl Drawing {
    /// Draws the marks, and on them a step that is yet to be applied.
    pub fn new(marks: &Marks, step: Option<&Step>) -> Self {
        let shape = marks.grid().shape();
        let size = shape.size();
        let cells: Vec<_> = shape.cells().map(|cell| draw_cell(marks, step, cell)).collect();
        let labels: Vec<_> = (1..=size).map(|n| vec![(Style::Frame, format!("c{n}"))]).collect();
        let widths: Vec<_> = (0..size)
            .map(|n| cells[n..].iter().step_by(size).chain([&labels[n]]).map(|c| width(c)))
            .map(|column| column.max().unwrap_or(0))
            .collect();
        let margin = format!("r{size}").len();
        let dashes = |stack: &[usize]| "-".repeat(stack.iter().map(|w| w + 2).sum());
        let rule: Vec<_> = widths.chunks(shape.box_width()).map(dashes).collect();
        let rule = format!("{:margin$} +{}+\n", "", rule.join("+"));

        let mut drawing = Self(Vec::new());
        let line = |drawing: &mut Self, label: &str, row: &[Vec<Piece>], bar: char| {
            drawing.frame(&format!("{label:margin$} {bar}"));
            for (column, cell) in row.iter().enumerate() {
                drawing.frame(" ");
                drawing.0.extend_from_slice(cell);
                drawing.frame(&" ".repeat(widths[column] - width(cell) + 1));
                if (column + 1).is_multiple_of(shape.box_width()) {
                    drawing.frame(&bar.to_string());
                }
            }
            drawing.end_line();
        };
        line(&mut drawing, "", &labels, ' ');
        for (row, cells) in cells.chunks(size).enumerate() {
            if row.is_multiple_of(shape.box_height()) {
                drawing.frame(&rule);
            }
            line(&mut drawing, &format!("r{}", row + 1), cells, '|');
        }
        drawing.frame(&rule);
        if let Some(step) = step {
            drawing.key(step, margin);
        }
        drawing
    }

    /// The text in order, piece by piece. It ends with a line break.
    pub fn pieces(&self) -> impl Iterator<Item = (Style, &str)> {
        self.0.iter().map(|(style, text)| (*style, text.as_str()))
    }

    fn key(&mut self, step: &Step, margin: usize) {
        self.frame(&" ".repeat(margin + 1));
        for (used, style, text) in [
            (step.cells().len(), Style::Pattern, "[ ] the pattern"),
            (step.placements().len(), Style::Placed, "= place"),
            (step.removals().len(), Style::Removed, "- remove"),
        ] {
            if used > 0 {
                self.0.push((style, text.into()));
                self.frame("   ");
            }
        }
        self.end_line();
    }

    fn frame(&mut self, text: &str) {
        match self.0.last_mut() {
            Some((Style::Frame, last)) => last.push_str(text),
            _ => self.0.push((Style::Frame, text.into())),
        }
    }

    fn end_line(&mut self) {
        if let Some((_, last)) = self.0.last_mut() {
            last.truncate(last.trim_end_matches(' ').len());
        }
        self.frame("\n");
    }
}

fn width(pieces: &[Piece]) -> usize {
    pieces.iter().map(|(_, text)| text.len()).sum()
}

fn draw_cell(marks: &Marks, step: Option<&Step>, cell: Cell) -> Vec<Piece> {
    let symbols = marks.symbols();
    let separator = if symbols.width(marks.grid().shape()) == 1 { "" } else { "," };
    let write = |digits: Digits| {
        digits.iter().map(|digit| symbols.write(digit)).collect::<Vec<_>>().join(separator)
    };
    let here = |candidates: &[Candidate]| -> Digits {
        candidates.iter().filter(|(at, _)| *at == cell).map(|&(_, digit)| digit).collect()
    };
    let placed = step.map_or(Digits::NONE, |step| here(step.placements()));
    let removed = step.map_or(Digits::NONE, |step| here(step.removals()));
    let in_pattern = step.is_some_and(|step| step.cells().contains(&cell));

    let (style, kept) = match marks.grid().get(cell) {
        Some(digit) => (Style::Filled, symbols.write(digit)),
        None if marks.candidates(cell).is_empty() => (Style::Candidates, "!".into()),
        None => (Style::Candidates, write(marks.candidates(cell) - placed - removed)),
    };
    let mut pieces =
        vec![if in_pattern { (Style::Pattern, format!("[{kept}")) } else { (style, kept) }];
    for (style, sign, digits) in [(Style::Placed, '=', placed), (Style::Removed, '-', removed)] {
        if !digits.is_empty() {
            pieces.push((style, format!("{sign}{}", write(digits))));
        }
    }
    pieces.extend(in_pattern.then(|| (Style::Pattern, "]".into())));
    pieces
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.pieces().try_for_each(|(_, text)| f.write_str(text))
    }
}
