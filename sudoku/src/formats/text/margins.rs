//! A grid with row labels, a header of column numbers, or a spreadsheet's empty margin.

use super::row::Row;
use crate::formats::decode::{COMMON_SIDES, Token};

/// Whether tokens count up, from 0, 1 or A.
fn count_up(tokens: impl Iterator<Item = Token> + Clone) -> bool {
    let from =
        |first: u8| tokens.clone().zip(first..=u8::MAX).all(|(token, n)| token == Token::Number(n));
    let letters = |first: char| {
        tokens.clone().zip(first..).all(|(token, letter)| token == Token::Symbol(letter))
    };
    from(0) || from(1) || letters('A') || letters('a')
}

fn is_header(row: &Row) -> bool {
    // Having no labels at all, an empty row passes too.
    count_up(row.cells.iter().map(|cell| cell.token).filter(|&token| token != Token::EMPTY_FIELD))
}

/// The square grid inside these rows, if they are one with a margin and can be trimmed in just one
/// way. Only common sizes count, so that a 9x9 with an empty row and column does not become an 8x8.
pub(super) fn trimmed(rows: &[&Row]) -> Option<Vec<Row>> {
    let (first, below) = rows.split_first()?;
    let mut readings =
        [Some(rows), is_header(first).then_some(below)].into_iter().flatten().flat_map(|body| {
            let (size, width) = (body.len(), body.first().map_or(0, |row| row.width()));
            let column = move |column: usize| body.iter().map(move |row| row.cells[column].token);
            let is_empty = move |at| column(at).all(|token| token == Token::EMPTY_FIELD);
            let fits = move |&left: &usize| {
                let is_margin = |at| is_empty(at) || at + 1 == left && count_up(column(at));
                (0..left).chain(left + size..width).all(is_margin)
            };
            let is_even =
                COMMON_SIDES.contains(&size) && body.iter().all(|row| row.width() == width);
            let is_trimmed = size < rows.len() || size < width;
            let lefts = (0..(width + 1).saturating_sub(size))
                .filter(move |_| is_even && is_trimmed)
                .filter(fits);
            lefts.map(move |left| body.iter().map(|row| row.columns(left..left + size)).collect())
        });
    readings.next().filter(|_| readings.next().is_none())
}
