//! Killers and jigsaws on one line, as the players' forums write them.

use csp_core::LeanSort;

use super::ReadError;
use super::import::{Import, Reason, boxes, grouped};
use crate::{Cell, Shape, rules};

const SITE: &str = "one-line";

/// The signs by which a cell points at another of its cage, with their steps in rows and columns.
const POINTERS: [(u8, (i32, i32)); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

pub(super) fn read(line: &str) -> Option<Result<Import, ReadError>> {
    let word = line.split_whitespace().next()?;
    let killer = match word.split_once(':') {
        Some((shape, rest)) if rest.contains(":k:") || rest.starts_with("k:") => {
            Some(numbered_killer(shape.parse().ok()?, rest))
        }
        _ => is_pointing_killer(word).then(|| pointing_killer(word.as_bytes())),
    };
    let fail = |reason| {
        let help = "copy the whole of it again, on one line";
        ReadError::new(format!("this one-line puzzle cannot be read: {reason}"), help)
    };
    Some(killer.or_else(|| jigsaw(line))?.map_err(fail))
}

/// JSudoku's and SumoCue's form: `3x3::k:` or, with diagonals, `3x3:d:k:`. Then each cell has 256
/// times its cage's sum, plus a number for the cage.
fn numbered_killer(shape: Shape, rest: &str) -> Result<Import, Reason> {
    let (flags, cells) = rest.split_once("k:").unwrap_or_default();
    let mut import = Import::blank(SITE, shape.size(), 1, boxes(shape))?;
    match flags.trim_end_matches(':') {
        "" => {}
        "d" => import.add([rules::diagonals()])?,
        flags => return Err(format!("{flags:?} is not supported, and may stand for a rule")),
    }
    let number = |text: &str| text.parse().map_err(|_| format!("{text:?} is not a number"));
    let numbers: Vec<u32> = cells.split_terminator(':').map(number).collect::<Result<_, _>>()?;
    if numbers.len() != shape.cell_count() {
        return Err(format!("it has {} cells, not {}", numbers.len(), shape.cell_count()));
    }
    let caged = shape.cells().zip(&numbers).filter(|(_, number)| **number >= 256);
    let mut cages = grouped(caged);
    cages.sort_lean();
    let cage = |cells: Vec<Cell>| rules::cage(cells.clone(), numbers[shape.index(cells[0])] / 256);
    import.add(cages.into_iter().map(cage))?;
    Ok(import)
}

fn is_pointing_killer(word: &str) -> bool {
    let is_sign = |byte: u8| byte.is_ascii_alphanumeric() || POINTERS.iter().any(|it| it.0 == byte);
    word.len() > Shape::MAX_SIZE
        && word.contains(char::is_alphanumeric)
        && word.matches(['<', '^']).count() > 8
        && word.bytes().all(is_sign)
}

/// One cell of each cage has its sum, as 0 to 9, A to Z and a to j. The others lead to that one.
fn pointing_killer(signs: &[u8]) -> Result<Import, Reason> {
    let shape = Shape::CLASSIC;
    if signs.len() != shape.cell_count() {
        return Err(format!("it has {} cells, not 81", signs.len()));
    }
    let head = |start: Cell| {
        let mut cell = start;
        for _ in shape.cells() {
            match POINTERS.iter().find(|it| it.0 == signs[shape.index(cell)]) {
                Some(&(_, step)) => cell = shape.step(cell, step)?,
                None => return Some(cell),
            }
        }
        None
    };
    let heads = shape.cells().map(|cell| head(cell).ok_or(format!("{cell} leads to no sum")));
    let heads: Vec<Cell> = heads.collect::<Result<_, _>>()?;
    let mut import = Import::blank(SITE, shape.size(), 1, boxes(shape))?;
    for cells in grouped(shape.cells().zip(&heads)) {
        let head = heads[shape.index(cells[0])];
        let sum = match signs[shape.index(head)] {
            b'0' if cells.len() == 1 => continue,
            b'0' => None,
            sign @ b'a'..=b'j' => Some(u32::from(sign - b'a') + 36),
            sign @ b'k'.. => return Err(format!("{:?} at {head} is no sum", char::from(sign))),
            sign => char::from(sign).to_digit(36),
        };
        import.add([rules::cage(cells, sum)])?;
    }
    Ok(import)
}

/// The givens, and then a sign for each cell's region. In a solution, like signs never touch.
fn jigsaw(line: &str) -> Option<Result<Import, Reason>> {
    let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let (first, second) = (words.next()?.as_bytes(), words.next().unwrap_or_default().as_bytes());
    let (cells, map) = match first.len() == second.len() {
        true => (first, second),
        false => first.split_at(first.len() / 2),
    };
    let shape = Shape::without_boxes(map.len().isqrt()).ok()?;
    let is_grid = cells.len() == shape.cell_count()
        && map.len() == cells.len()
        && map.iter().all(u8::is_ascii_alphanumeric)
        && cells.iter().all(|&sign| sign == b'.' || sign.is_ascii_alphanumeric());
    let is_joined =
        |cell| shape.neighbours(cell).any(|it| map[shape.index(it)] == map[shape.index(cell)]);
    let regions =
        (is_grid && shape.cells().all(is_joined)).then(|| grouped(shape.cells().zip(map)))?;
    regions.iter().all(|cells| cells.len() == shape.size()).then(|| {
        let mut import = Import::blank(SITE, shape.size(), 1, regions)?;
        let has_numerals = cells.iter().any(|sign| (b'1'..=b'9').contains(sign));
        for (cell, &sign) in shape.cells().zip(cells).filter(|(_, sign)| !b".0".contains(sign)) {
            let value = i64::from(char::from(sign).to_digit(36).unwrap_or(0));
            import.give(cell, if has_numerals { value } else { value - 9 })?;
        }
        if !has_numerals && shape.size() > 9 {
            import.puzzle = import.puzzle.with_symbols(crate::Symbols::LETTERS);
        }
        Ok(import)
    })
}
