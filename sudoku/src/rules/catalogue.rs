//! The built-in rules as an editor offers them: how each is put on the grid, what it asks for, and a
//! sample. All is worked out from the list of kinds, so a new kind needs nothing here.

use std::str::FromStr;

use super::kinds::{ALL, cage, parity, region::REGION};
use super::{Clue, Extent, Holds, Key, Kind, Value, suggestion};
use crate::{Cell, Grid, InvalidValue, Puzzle, Shape};

/// A kind of built-in rule. It parses from its name.
///
/// ```
/// use csp_sudoku::rules::{self, RuleKind};
/// use csp_sudoku::{Cell, Puzzle};
///
/// let puzzle: Puzzle = "box = [2, 2]".parse()?;
/// let cells = Cell::list("r1c1 r1c2")?;
/// let clue = "cage".parse::<RuleKind>()?.clue(&puzzle, &cells, &[("sum", "7")])?;
/// assert_eq!(clue, rules::cage(cells, 7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleKind(pub(crate) &'static Kind);

/// A value that a [`RuleKind`] asks for besides its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its key in TOML.
    pub name: &'static str,
    /// What is typed into it: `number`, `list`, `cells` or `text`.
    pub holds: &'static str,
    /// Whether it may be left empty.
    pub is_optional: bool,
    /// Something that could be typed: its usual value, if it has one.
    pub example: String,
}

impl Field {
    fn of(key: &Key) -> Self {
        let (holds, example) = match key.holds {
            Holds::NumberOr(usual) => ("number", usual.to_string()),
            Holds::Number | Holds::Integer if key.name == "sum" => ("number", "10".into()),
            Holds::Number | Holds::Integer => ("number", "2".into()),
            Holds::Integers | Holds::Digits => ("list", "1 2".into()),
            Holds::Rows | Holds::Tuples => ("list", "1 2; 3 4".into()),
            Holds::Cells | Holds::Groups => ("cells", "r3c3 r3c4 r4c3 r4c4".into()),
            Holds::Text => ("text", String::new()),
        };
        let example = key.example.map_or(example, String::from);
        Self { name: key.name, holds, is_optional: key.is_optional, example }
    }
}

impl RuleKind {
    /// Every kind that there is.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ALL.iter().copied().map(Self)
    }

    /// Its name in TOML: `white-dot`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Its name in a sentence: `white dot`.
    pub fn noun(self) -> &'static str {
        self.0.noun
    }

    /// Which cells a clue of it has, and so how one is drawn by hand.
    pub fn extent(self) -> Extent {
        self.0.extent
    }

    /// What it asks for besides its cells.
    pub fn fields(self) -> Vec<Field> {
        self.0.keys.iter().map(Field::of).collect()
    }

    /// A clue for a puzzle, from the text of each field by its name. A clue that stands outside the
    /// grid needs only its first two cells. [`Puzzle::add`] says whether it makes sense.
    pub fn clue(
        self,
        puzzle: &Puzzle,
        cells: &[Cell],
        typed: &[(&str, &str)],
    ) -> Result<Clue, InvalidValue> {
        let (noun, keys) = (self.noun(), self.0.keys);
        if let Some((name, _)) = typed.iter().find(|it| keys.iter().all(|key| key.name != it.0)) {
            return Err(InvalidValue(format!("this {noun} has no value called {name:?}")));
        }
        let value = |key: &Key| {
            let help = || format!("write one such as {}", Field::of(key).example);
            match typed.iter().find(|it| it.0 == key.name).map_or("", |it| it.1.trim()) {
                "" if key.is_optional => Ok(Value::None),
                "" => Err(InvalidValue(format!("this {noun} needs its {}: {}", key.name, help()))),
                text => (key.holds.read(text, puzzle))
                    .map_err(|error| InvalidValue(format!("{error}: {}", help()))),
            }
        };
        let values = keys.iter().map(value).collect::<Result<Vec<_>, _>>()?;
        let cells = match (self.extent(), cells) {
            (Extent::Grid | Extent::Everywhere | Extent::Nested, _) => Vec::new(),
            (Extent::Side | Extent::Diagonal, &[a, b]) if a != b => ray(puzzle.shape(), a, b),
            _ if self.0 == &REGION => Cell::each_once(cells),
            _ => cells.to_vec(),
        };
        Ok(self.0.with(cells, values))
    }

    /// The smallest empty grid that can show it, with one clue of this kind and no other rule.
    pub fn sample(self) -> Option<Puzzle> {
        let cells = |text| Cell::list(text).ok();
        let clue = |puzzle: &Puzzle| {
            let cells = match self.extent() {
                Extent::Nested => {
                    let (caged, odd) = (cells("r2c2 r2c3")?, cells("r3c2")?);
                    return Some(self.0.of([cage::cage(caged, 5), parity::odd(odd)]));
                }
                Extent::Line | Extent::List => cells("r3c1 r2c2 r2c3 r3c4"),
                Extent::Pair | Extent::Side => cells("r2c1 r2c2"),
                Extent::Diagonal => cells("r2c1 r3c2"),
                _ => cells("r1c1 r1c2 r2c1 r2c2"),
            };
            let fields = self.fields();
            let typed: Vec<_> = fields.iter().map(|field| (field.name, &*field.example)).collect();
            self.clue(puzzle, &cells?, &typed).ok()
        };
        let shapes = [Shape::for_size(4), Shape::without_boxes(4).ok(), Some(Shape::CLASSIC)];
        shapes.into_iter().flatten().find_map(|shape| {
            let mut puzzle = Puzzle::new(Grid::empty(shape));
            puzzle.add(clue(&puzzle)?).ok().map(|()| puzzle)
        })
    }
}

/// The cells from one through another to the edge of the grid, by equal steps.
fn ray(shape: Shape, first: Cell, second: Cell) -> Vec<Cell> {
    let apart = |along: fn(Cell) -> usize| along(second) as i32 - along(first) as i32;
    let step = (apart(Cell::row), apart(Cell::column));
    std::iter::successors(Some(first), |&cell| shape.step(cell, step)).collect()
}

impl FromStr for RuleKind {
    type Err = InvalidValue;

    fn from_str(name: &str) -> Result<Self, InvalidValue> {
        Self::all().find(|kind| kind.name() == name).ok_or_else(|| {
            let help = suggestion(name, Self::all().map(Self::name));
            InvalidValue(format!("unknown rule {name:?}: {help}"))
        })
    }
}
