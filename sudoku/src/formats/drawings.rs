//! Cosmetic shapes, which mean whatever the setter says that they do. One that lies on a constraint
//! of its own form is that one's decoration. Any other is most likely a rule of the setter's own.

use std::collections::{BTreeMap, BTreeSet};

use super::ReadError;
use crate::english::join;
use crate::rules::kinds::{arrow, clone, windoku};
use crate::rules::{Clue, Extent, Figure, Point, Rule};
use crate::{Cell, Puzzle, Shape};

pub(super) struct Drawing {
    /// What its own format calls it.
    pub name: String,
    pub form: Form,
}

pub(super) enum Form {
    Line(Vec<Point>),
    /// An outline, and its label.
    Cage(Vec<Cell>, String),
    /// A shape or some text, by its centre.
    Mark(Point, String),
    /// One that can be no decoration.
    Other,
}

/// Fails if any drawing is not accounted for.
pub(super) fn check(site: &str, drawings: &[Drawing], puzzle: &Puzzle) -> Result<(), ReadError> {
    if drawings.is_empty() {
        return Ok(());
    }
    let (real, mut names) = (Outlines::of(puzzle), BTreeSet::new());
    let strays = drawings.iter().filter(|it| !real.bear(&it.form) && names.insert(&it.name));
    let words = |Drawing { name, form }: &Drawing| {
        let place = match form {
            Form::Line(points) => points.first().and_then(|&at| cell_at(at, real.shape)),
            Form::Cage(cells, _) => cells.first().copied(),
            Form::Mark(at, _) => cell_at(at.moved(-0.01, -0.01), real.shape),
            Form::Other => None,
        };
        let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        format!("{article} {name:?}{}", place.map(|cell| format!(" at {cell}")).unwrap_or_default())
    };
    match strays.take(8).map(words).collect::<Vec<_>>() {
        strays if strays.is_empty() => Ok(()),
        strays => Err(ReadError::new(
            format!(
                "this {site} puzzle has cosmetic drawings, which may stand for a custom rule: {}",
                join(strays, "and")
            ),
            "if they are only decoration, pass --ignore-drawings; otherwise convert it to TOML with that flag, and add the rule",
        )),
    }
}

fn cell_at(at: Point, shape: Shape) -> Option<Cell> {
    shape.step(Cell::new(0, 0), (at.y.floor() as i32, at.x.floor() as i32))
}

/// The nearest centre, edge or corner, in half cells.
fn spot(at: Point) -> [i32; 2] {
    [at.x, at.y].map(|length| (2.0 * length).round() as i32)
}

/// Where a puzzle's constraints lie. Each area and spot has the numbers that its clues show.
struct Outlines {
    shape: Shape,
    steps: BTreeSet<Vec<Cell>>,
    areas: BTreeMap<Vec<Cell>, Vec<u32>>,
    spots: BTreeMap<[i32; 2], Vec<u32>>,
}

impl Outlines {
    fn of(puzzle: &Puzzle) -> Self {
        let areas = puzzle.regions().into_iter().map(|cells| (cells, Vec::new())).collect();
        let mut all = Self { shape: puzzle.shape(), steps: [].into(), areas, spots: [].into() };
        let mut by_kind = BTreeMap::<_, Vec<Cell>>::new();
        for clue in puzzle.clues() {
            all.add(clue, puzzle);
            if clue.kind.extent == Extent::Area && clue.kind.keys.is_empty() {
                by_kind.entry(clue.kind()).or_default().extend(&clue.cells);
            }
        }
        by_kind.values().for_each(|cells| all.add_area(cells, &[]));
        all
    }

    fn add(&mut self, clue: &Clue, puzzle: &Puzzle) {
        let digits = clue.digits().iter().map(|&digit| digit.into());
        let numbers: Vec<u32> = clue.number().into_iter().chain(digits).collect();
        let is_diagonal =
            clue.cells.len() == self.shape.size() && clue.direction(self.shape).is_some();
        match clue.kind.extent {
            Extent::Line | Extent::Pair | Extent::Diagonal => self.add_steps(&clue.cells),
            Extent::Area if is_diagonal => self.add_steps(&clue.cells),
            _ => {}
        }
        if matches!(clue.kind.extent, Extent::Area | Extent::Diagonal | Extent::List) {
            clue.all_groups().for_each(|cells| self.add_area(cells, &numbers));
        }
        match clue.kind() {
            "clone" => self.add_area(clone::copy(clue), &[]),
            "windoku" => windoku::windows().for_each(|cells| self.add_area(&cells, &[])),
            "arrow" => self.add_steps(&[arrow::root(clue), clue.cells[clue.amount() as usize]]),
            _ => {}
        }
        let mut spots = Vec::new();
        if clue.cells.len() == 2 && !matches!(clue.kind.extent, Extent::Area | Extent::Diagonal) {
            spots.push(Point::amid(&clue.cells));
        }
        for figure in clue.draw(puzzle) {
            match figure {
                Figure::Shade(cell, _) => spots.push(cell.into()),
                Figure::Disc(at, ..) | Figure::Square(at, ..) | Figure::Text(at, ..) => {
                    spots.push(at)
                }
                Figure::WhiteDot(at, ..) | Figure::BlackDot(at, ..) => spots.push(at),
                Figure::Line(points, ..) if clue.kind.extent == Extent::Grid => {
                    self.add_steps(&self.cells_along(&points).unwrap_or_default());
                }
                // A bulb or a diamond.
                Figure::Line(points, ..) if points.first() == points.last() => {
                    let (rim, share) = (&points[1..], 1.0 / (points.len() - 1) as f64);
                    let add = |sum: Point, at: &Point| sum.moved(at.x * share, at.y * share);
                    spots.push(rim.iter().fold(Point { x: 0.0, y: 0.0 }, add));
                }
                _ => {}
            }
        }
        spots.extend(clue.outside(self.shape).filter(|_| clue.kind.extent == Extent::Side));
        spots.into_iter().for_each(|at| self.spots.entry(spot(at)).or_default().extend(&numbers));
    }

    fn add_steps(&mut self, cells: &[Cell]) {
        self.steps.extend(cells.windows(2).map(Cell::each_once));
    }

    fn add_area(&mut self, cells: &[Cell], numbers: &[u32]) {
        self.areas.entry(Cell::each_once(cells)).or_default().extend(numbers);
    }

    /// Whether a drawing lies on a constraint, and shows no number that is not that one's own.
    fn bear(&self, form: &Form) -> bool {
        let agrees = |numbers: &Vec<u32>, text: &str| {
            let mut shown = text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
            shown.all(|number| number.parse().is_ok_and(|number| numbers.contains(&number)))
        };
        match form {
            Form::Line(points) => self.cells_along(points).is_some_and(|cells| {
                let is_real = |step| self.steps.contains(&Cell::each_once(step));
                cells.len() > 1 && cells.windows(2).all(is_real)
            }),
            Form::Cage(cells, label) => {
                label.trim().chars().all(|c| c.is_ascii_digit())
                    && self.areas.get(&Cell::each_once(cells)).is_some_and(|it| agrees(it, label))
            }
            Form::Mark(at, text) => self.spots.get(&spot(*at)).is_some_and(|it| agrees(it, text)),
            Form::Other => false,
        }
    }

    /// The cells that a line goes through, unless it leaves the grid or runs along their edges.
    fn cells_along(&self, points: &[Point]) -> Option<Vec<Cell>> {
        let (mut points, mut cells) = (points.to_vec(), Vec::new());
        // A long diagonal goes from corner to corner.
        if let [a, b] = points[..]
            && [a.x, a.y, b.x, b.y].iter().all(|length| (length - length.round()).abs() < 0.1)
        {
            let inward = std::f64::consts::FRAC_1_SQRT_2;
            points = vec![a.toward(b, inward, 0.0), b.toward(a, inward, 0.0)];
        }
        for at in points {
            let is_inside = |length: f64| (0.03..0.97).contains(&length.fract());
            let next = cell_at(at, self.shape).filter(|_| is_inside(at.x) && is_inside(at.y))?;
            match cells.last() {
                Some(&last) => {
                    cells.extend(Cell::way_to(last, next).map_or(vec![next], Vec::from_iter))
                }
                None => cells.push(next),
            }
        }
        Some(cells)
    }
}
