//! An f-puzzles object as a puzzle. Whatever might be a rule is read, or else named.

use serde_json::Value;

use super::{clues, drawings, is_empty, items, usual_region};
use crate::english::join;
use crate::formats::{Heading, ReadError, ReadOptions};
use crate::rules;
use crate::{Cell, Digit, Digits, Grid, Puzzle, Shape};

/// Keys that have no bearing on the solution.
const HARMLESS: [&str; 14] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
    "fogeffects",
    "successMessage",
    "metadata",
];

/// Whether a JSON value has f-puzzles' grid, whose cells are objects.
pub(in crate::formats) fn is_puzzle(json: &Value) -> bool {
    json["grid"][0][0].is_object()
}

pub(in crate::formats) fn read(
    json: &Value,
    options: ReadOptions,
) -> Result<(Puzzle, Heading), ReadError> {
    let object = json
        .as_object()
        .filter(|_| is_puzzle(json))
        .ok_or_else(|| malformed("it has no grid of cells"))?;
    let mut puzzle = grid(json)?;
    if options.shape.is_some_and(|shape| {
        shape.size() != puzzle.shape().size()
            || shape != puzzle.shape() && puzzle.shape().has_boxes()
    }) {
        return Err(ReadError::new(
            "this puzzle has other boxes than were asked for",
            "leave out --box",
        ));
    }
    let mut unknown = Vec::new();
    for (key, value) in object.iter().filter(|(_, value)| !is_empty(value)) {
        let known = HARMLESS.contains(&&**key) || drawings::KEYS.contains(&&**key);
        match clues::read(key, value, puzzle.shape())
            .map_err(|reason| malformed(&format!("in {key:?}, {reason}")))?
        {
            Some(clues) => clues
                .into_iter()
                .try_for_each(|clue| puzzle.add(clue))
                .map_err(|error| malformed(&format!("in {key:?}, {error}")))?,
            None if known => {}
            None => unknown.push(format!("{key:?}")),
        }
    }
    if !unknown.is_empty() {
        let message = format!(
            "this f-puzzles puzzle has a constraint that is not supported: {}",
            join(unknown, "and")
        );
        return Err(ReadError::new(
            message,
            "remove it there, convert the rest to TOML, and state it with [[allowed]] tables",
        ));
    }
    if !options.ignore_drawings {
        drawings::check(json)?;
    }
    let [title, author, notes] =
        [["title"; 2], ["author"; 2], ["ruleset", "rules"]].map(|keys| words(json, keys));
    let is_coloured = |cell: &Value| !is_empty(&cell["c"]) || !is_empty(&cell["cArray"]);
    let unread =
        [("written rules", notes.is_some()), ("coloured cells", cells(json).any(is_coloured))];
    let unread: Vec<_> =
        unread.into_iter().filter_map(|(what, is_there)| is_there.then_some(what)).collect();
    if let Some(warn) = options.warn.filter(|_| !unread.is_empty()) {
        warn(&format!(
            "this f-puzzles puzzle's {} are not read: a rule that is given only there is missing",
            join(unread, "and")
        ));
    }
    Ok((puzzle, Heading { title, author, source: None, notes }))
}

/// Some words about the puzzle, under f-puzzles' key or else where SudokuPad keeps them.
fn words(json: &Value, [key, in_sudokupad]: [&str; 2]) -> Option<String> {
    let in_cages = items(&json["cage"])
        .iter()
        .filter_map(|cage| cage["value"].as_str()?.strip_prefix(in_sudokupad)?.strip_prefix(':'));
    let stated =
        [&json[key], &json["metadata"][in_sudokupad]].into_iter().filter_map(Value::as_str);
    stated.chain(in_cages).map(str::trim).find(|text| !text.is_empty()).map(String::from)
}

fn malformed(reason: &str) -> ReadError {
    ReadError::new(
        format!("this f-puzzles puzzle cannot be read: {reason}"),
        "correct it in f-puzzles, and export it again",
    )
}

fn cells(json: &Value) -> impl Iterator<Item = &Value> {
    items(&json["grid"]).iter().flat_map(items)
}

/// The givens, the regions, the setter's pencil marks, and a solver's digits as entered ones.
fn grid(json: &Value) -> Result<Puzzle, ReadError> {
    let (rows, size) = (items(&json["grid"]), items(&json["grid"]).len());
    if rows.iter().any(|row| items(row).len() != size)
        || !clues::number(&json["size"])
            .is_ok_and(|stated| stated.is_none_or(|it| it as usize == size))
    {
        return Err(malformed("its grid is not a square of its size"));
    }
    let plain = Shape::without_boxes(size).map_err(|error| malformed(&error.0))?;
    let regions = regions(json, plain)?;
    let mut shapes = (2..size)
        .filter_map(|width| Shape::new(width, size / width).ok().filter(|it| it.size() == size));
    let boxed = shapes.find(|&shape| Puzzle::new(Grid::empty(shape)).regions() == regions);

    let digit = |value: &Value, cell: Cell| {
        let digit = clues::number(value)
            .ok()
            .flatten()
            .and_then(|number| Digit::new(number.try_into().ok()?));
        digit.filter(|&digit| plain.digits().contains(digit)).ok_or_else(|| {
            malformed(&format!("{cell} holds {value}, which is not a digit from 1 to {size}"))
        })
    };
    let (mut givens, mut entered) = (Grid::empty(boxed.unwrap_or(plain)), Vec::new());
    for (cell, json) in plain.cells().zip(cells(json)).filter(|(_, json)| !is_empty(&json["value"]))
    {
        if json["given"] == true {
            givens.set(cell, Some(digit(&json["value"], cell)?));
        } else {
            entered.extend(digit(&json["value"], cell).map(|digit| (cell, digit)));
        }
    }
    let mut puzzle = Puzzle::new(givens);
    entered.into_iter().for_each(|(cell, digit)| puzzle.enter(cell, digit));
    for (cell, json) in plain.cells().zip(cells(json)) {
        if let marks @ [_, ..] = items(&json["givenPencilMarks"]) {
            puzzle.restrict(
                cell,
                marks.iter().map(|mark| digit(mark, cell)).collect::<Result<Digits, _>>()?,
            );
        }
    }
    // Regions that are all rows or all columns are how f-puzzles says that there are none.
    let are_lines = |line: fn(Cell) -> usize| {
        regions.iter().all(|cells| cells.iter().all(|&cell| line(cell) == line(cells[0])))
    };
    if boxed.is_none() && !are_lines(Cell::row) && !are_lines(Cell::column) {
        regions
            .into_iter()
            .try_for_each(|cells| puzzle.add(rules::region(cells)))
            .map_err(|error| malformed(&error.0))?;
    }
    Ok(puzzle)
}

/// The cells of each region, in the order of their first cells.
fn regions(json: &Value, shape: Shape) -> Result<Vec<Vec<Cell>>, ReadError> {
    let size = shape.size();
    let mut regions = std::collections::BTreeMap::<u64, Vec<Cell>>::new();
    for (cell, json) in shape.cells().zip(cells(json)) {
        let region = match json.get("region") {
            None => usual_region(size, cell) as u64,
            Some(Value::Null) => continue,
            Some(region) => region
                .as_u64()
                .ok_or_else(|| malformed(&format!("{cell} is in region {region}")))?,
        };
        regions.entry(region).or_default().push(cell);
    }
    if let Some((number, cells)) = regions.iter().find(|(_, cells)| cells.len() != size) {
        return Err(malformed(&format!(
            "region {} has {} cells, not {size}",
            number.saturating_add(1),
            cells.len()
        )));
    }
    let mut regions: Vec<_> = regions.into_values().collect();
    regions.sort_unstable();
    Ok(regions)
}
