//! Writing a puzzle as a TOML document.

use std::fmt::Write;

use crate::rules::kinds::region::REGION;
use crate::rules::{Clue, Extent, Value};
use crate::{Cell, Puzzle};

/// A region's label, by its place.
const LABELS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+*";

/// The document for a puzzle whose rows are written already. Its rules must all be built in.
pub(in crate::formats) fn write(puzzle: &Puzzle, rows: &[String]) -> String {
    let shape = puzzle.shape();
    let mut text = match shape.has_boxes() {
        true => format!("box = [{}, {}]\n", shape.box_width(), shape.box_height()),
        false => format!("size = {}\n", shape.size()),
    };
    let (whole, clues): (Vec<_>, Vec<_>) =
        puzzle.clues().partition(|clue| clue.kind.extent == Extent::Grid);
    let regions = puzzle.regions();
    let names: Vec<_> = whole
        .iter()
        .map(|clue| clue.kind())
        .chain(regions.is_empty().then_some("no-boxes"))
        .collect();
    if !names.is_empty() {
        _ = writeln!(text, "rules = {names:?}");
    }
    _ = writeln!(text, "grid = \"\"\"\n{}\n\"\"\"", rows.join("\n"));
    if !shape.has_boxes() && !regions.is_empty() {
        let mut map = vec![b'.'; shape.cell_count()];
        for (region, &label) in regions.iter().zip(LABELS) {
            region.iter().for_each(|&cell| map[shape.index(cell)] = label);
        }
        let rows: Vec<_> = map.chunks(shape.size()).map(String::from_utf8_lossy).collect();
        _ = writeln!(text, "regions = \"\"\"\n{}\n\"\"\"", rows.join("\n"));
    }
    let unmarked = Puzzle::new(puzzle.givens().clone());
    let marked = shape.cells().filter(|&cell| puzzle.candidates(cell) != unmarked.candidates(cell));
    for (number, cell) in marked.enumerate() {
        let table = if number == 0 { "\n[candidates]\n" } else { "" };
        let digits: Vec<_> = puzzle.candidates(cell).iter().collect();
        _ = writeln!(text, "{table}{cell} = {digits:?}");
    }
    text.extend(clues.into_iter().filter(|clue| clue.kind != &REGION).map(table));
    text
}

fn table(clue: &Clue) -> String {
    let quoted = |cells: &[Cell]| {
        format!("{:?}", cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))
    };
    // Rust writes lists of numbers just as TOML does.
    let value = match &clue.value {
        Value::None | Value::Number(_) => clue.unusual_number().map(|number| number.to_string()),
        Value::Digits(digits) => Some(format!("{digits:?}")),
        Value::Tuples(tuples) => Some(format!("{tuples:?}")),
        Value::Cells(cells) => Some(quoted(cells)),
    };
    let line = clue.kind.key.zip(value).map(|(key, value)| format!("{} = {value}\n", key.name));
    format!("\n[[{}]]\ncells = {}\n{}", clue.kind(), quoted(&clue.cells), line.unwrap_or_default())
}
