//! A puzzle's rules as SVG: what lies under the grid's lines, and what lies over them.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::outline::outline;
use crate::rules::{Colour, Figure, Point};
use crate::{Cell, Puzzle};

/// A cell's side, in the picture's units.
pub(crate) const CELL: usize = 60;
/// How far inside its cells a cage's outline runs.
const CAGE_INSET: f64 = 0.08;
const CAPTION_FONT: f64 = 0.3;
const CAPTION_LINE: f64 = 0.42;

pub(super) struct Figures {
    figures: Vec<Figure>,
    /// For each figure.
    crowding: Vec<Crowding>,
    captions: Vec<String>,
    size: f64,
    /// How many cells' widths the figures take beside the grid, on each side alike.
    pub(super) margin: f64,
}

/// How a cage keeps out of the way of earlier ones.
#[derive(Default)]
struct Crowding {
    /// How many steps further in its outline runs.
    depth: u8,
    /// How many labels stand before its own.
    labels: u8,
}

/// There is room for no more steps than this.
const MOST_CROWDED: u8 = 3;

fn crowding(figures: &[Figure]) -> Vec<Crowding> {
    let mut taken = BTreeMap::<Cell, Crowding>::new();
    let place = |figure: &Figure| {
        let Figure::Cage(cells, label) = figure else { return None };
        let depth = cells.iter().map(|&cell| taken.entry(cell).or_default().depth).max()?;
        let deeper = MOST_CROWDED.min(depth + 1);
        cells.iter().for_each(|&cell| taken.entry(cell).or_default().depth = deeper);
        let corner = taken.get_mut(cells.iter().min()?)?;
        let labels = corner.labels;
        corner.labels = MOST_CROWDED.min(labels + u8::from(!label.is_empty()));
        Some(Crowding { depth, labels })
    };
    figures.iter().map(place).map(Option::unwrap_or_default).collect()
}

/// A length in the picture's units, with no needless digits.
fn units(cells: f64) -> f64 {
    (cells * CELL as f64 * 10.0).round() / 10.0
}

fn points(points: &[Point]) -> String {
    points.iter().map(|at| format!("{},{}", units(at.x), units(at.y))).collect::<Vec<_>>().join(" ")
}

/// Lines of at most `room` characters, broken at spaces where there are any.
fn wrapped(words: &str, room: usize) -> Vec<String> {
    let (mut rest, mut lines) = (words, Vec::new());
    while let Some((full, _)) = rest.char_indices().nth(room) {
        let (line, more) = rest.split_at(rest[..full].rfind(' ').map_or(full, |space| space + 1));
        lines.push(line.trim_end().into());
        rest = more;
    }
    lines.push(rest.into());
    lines
}

impl Figures {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        Self::new(puzzle.figures(), puzzle)
    }

    /// Those that are shapes, and not words under the grid.
    pub(super) fn without_captions(mut figures: Vec<Figure>, puzzle: &Puzzle) -> Self {
        figures.retain(|figure| !matches!(figure, Figure::Caption(_)));
        Self::new(figures, puzzle)
    }

    fn new(figures: Vec<Figure>, puzzle: &Puzzle) -> Self {
        let size = puzzle.shape().size() as f64;
        let beyond =
            |at: &Point| [-at.x, -at.y, at.x - size, at.y - size].into_iter().fold(0.0, f64::max);
        let reach = |figure: &Figure| match figure {
            Figure::Text(at, ..) if beyond(at) > 0.0 => beyond(at) + 0.42,
            _ => 0.0,
        };
        let margin = figures.iter().map(reach).fold(0.0, f64::max);
        let mut captions = Vec::<String>::new();
        let room = ((size + 2.0 * margin) / (0.55 * CAPTION_FONT)) as usize;
        for figure in &figures {
            match (figure, captions.last_mut()) {
                (Figure::Caption(words), Some(line)) if line.len() + words.len() + 3 <= room => {
                    *line += &format!(" · {words}")
                }
                (Figure::Caption(words), _) => captions.extend(wrapped(words, room)),
                _ => {}
            }
        }
        Self { crowding: crowding(&figures), figures, captions, size, margin }
    }

    /// How many cells' heights the captions take, below the margin.
    pub(super) fn footer(&self) -> f64 {
        if self.captions.is_empty() { 0.0 } else { 0.1 + CAPTION_LINE * self.captions.len() as f64 }
    }

    /// Tints, then lines and fills. Each layer is faded as one, so that overlaps do not show.
    pub(super) fn under(&self) -> Markup {
        let square = |at: &Point, side: f64, colour: &Colour| {
            html! {
                rect x=(units(at.x - side / 2.0)) y=(units(at.y - side / 2.0)) width=(units(side)) height=(units(side)) fill=(colour.to_string()) {}
            }
        };
        html! {
            @if !self.figures.is_empty() {
                g.tints fill-opacity="0.35" {
                    @for figure in &self.figures {
                        @if let Figure::Shade(cell, colour) = figure { (square(&(*cell).into(), 1.0, colour)) }
                    }
                }
                g.lines opacity="0.6" stroke-linecap="round" stroke-linejoin="round" {
                    @for figure in &self.figures {
                        @match figure {
                            Figure::Disc(at, radius, colour) => circle cx=(units(at.x)) cy=(units(at.y)) r=(units(*radius)) fill=(colour.to_string()) {},
                            Figure::Square(at, side, colour) => (square(at, *side, colour)),
                            Figure::Line(through, width, colour) => {
                                // The ink of arrows follows the page's, which may be light on dark.
                                @let stroke = if *colour == Colour::SLATE { "currentColor".into() } else { colour.to_string() };
                                polyline points=(points(through)) fill="none" stroke=(stroke) stroke-width=(units(*width)) {}
                            },
                            _ => {},
                        }
                    }
                }
            }
        }
    }

    /// Borders and cages, then dots and text.
    pub(super) fn over(&self) -> Markup {
        let loops = |cells: &[Cell], inset| html! { @for corners in outline(cells, inset) { polygon points=(points(&corners)) {} } };
        html! {
            @if !self.figures.is_empty() {
                g.outlines fill="none" stroke="currentColor" {
                    @for (figure, crowding) in self.figures.iter().zip(&self.crowding) {
                        @match figure {
                            Figure::Border(cells) => g.region stroke-width="3" stroke-linejoin="round" { (loops(cells, 0.0)) },
                            Figure::Cage(cells, _) => g.cage stroke-width="1.2" stroke-dasharray="5 3" {
                                (loops(cells, CAGE_INSET + 0.05 * f64::from(crowding.depth)))
                            },
                            _ => {},
                        }
                    }
                }
                g.clues fill="currentColor" {
                    @for (figure, crowding) in self.figures.iter().zip(&self.crowding) { (self.mark(figure, crowding)) }
                    @for (line, words) in self.captions.iter().enumerate() {
                        @let y = self.size + self.margin + CAPTION_LINE * (line as f64 + 0.8);
                        (text(Point { x: self.size / 2.0, y }, CAPTION_FONT, words))
                    }
                }
            }
        }
    }

    fn mark(&self, figure: &Figure, crowding: &Crowding) -> Markup {
        let dot = |at: &Point, radius: f64, label: &str, [fill, ink]: [&str; 2]| {
            let (rows, font) = (label.lines().count() as f64, 0.21);
            html! {
                circle cx=(units(at.x)) cy=(units(at.y)) r=(units(radius)) fill=(fill) stroke="currentColor" stroke-width="1.5" {}
                @for (row, words) in label.lines().enumerate() {
                    g fill=(ink) { (text(at.moved(0.0, (row as f64 + 0.5 - rows / 2.0) * font * 0.92), font, words)) }
                }
            }
        };
        // A patch of paper hides the lines behind some text.
        let patched = |at: Point, font: f64, words: &str| {
            let (width, height) = (0.58 * font * words.chars().count() as f64 + 0.03, 0.9 * font);
            let is_inside = (0.0..self.size).contains(&at.x) && (0.0..self.size).contains(&at.y);
            html! {
                @if is_inside {
                    rect.paper x=(units(at.x - width / 2.0)) y=(units(at.y - height / 2.0)) width=(units(width)) height=(units(height)) fill="#fff" {}
                }
                (text(at, font, words))
            }
        };
        match figure {
            Figure::WhiteDot(at, radius, label) => dot(at, *radius, label, ["#fff", "#000"]),
            Figure::BlackDot(at, radius, label) => dot(at, *radius, label, ["#000", "#fff"]),
            Figure::Text(at, font, words) => patched(*at, *font, words),
            Figure::Cage(cells, label)
                if !label.is_empty()
                    && let Some(&first) = cells.iter().min() =>
            {
                let shift = 0.32 * f64::from(crowding.labels);
                patched(
                    Point::from(first)
                        .moved(shift - 0.445 + 0.068 * label.chars().count() as f64, -0.35),
                    0.235,
                    label,
                )
            }
            _ => html! {},
        }
    }
}

fn text(at: Point, font: f64, words: &str) -> Markup {
    html! { text x=(units(at.x)) y=(units(at.y + 0.36 * font)) font-size=(units(font)) { (words) } }
}

impl Puzzle {
    /// The shapes that show its rules, with each caption once. A rule that draws nothing is named,
    /// and so are digits that do not count from 1.
    pub fn figures(&self) -> Vec<Figure> {
        let (low, high) = self.values().into_inner();
        let digits = (low != 1).then(|| Figure::Caption(format!("digits {low} to {high}")));
        let mut figures = Vec::from_iter(digits);
        for rule in self.rules() {
            let drawn = rule.draw(self);
            let caption = drawn.is_empty().then(|| Figure::Caption(rule.name()));
            for figure in drawn.into_iter().chain(caption) {
                if !matches!(figure, Figure::Caption(_)) || !figures.contains(&figure) {
                    figures.push(figure);
                }
            }
        }
        figures
    }
}
