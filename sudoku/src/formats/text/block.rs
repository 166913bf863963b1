//! Lines of cells that wait to learn what they are.
//!
//! Sixteen cells may be a 4x4 or a row of a 16x16; dashes may be blanks or a ruled line; an empty
//! line may part two bands or two grids. The lines around decide. A damaged grid becomes one
//! error, and takes no row from the next.

use super::row::Row;
use crate::Shape;
use crate::formats::decode::Token;
use crate::formats::{Out, ReadError};

/// Rows in doubt cannot be given out until their block ends, so a block has a limit.
const MOST_ROWS: usize = 1000;

#[derive(Default)]
pub(super) struct Block {
    rows: Vec<Row>,
    after_gap: bool,
}

impl Block {
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn push(&mut self, mut row: Row, out: &mut Out) {
        row.after_gap = std::mem::take(&mut self.after_gap);
        let is_doubtful = row.doubtful_blank().is_some();
        let large_rows = self
            .sure()
            .filter(|other| {
                other.width() == row.width() && other.as_small_puzzle(&out.decoder).is_none()
            })
            .count();
        let is_whole = match row.width() {
            width if is_doubtful => width == 81 && self.sure().next().is_none(),
            width => {
                width > Shape::MAX_SIZE
                    || row.as_small_puzzle(&out.decoder) == Some(true) && large_rows < 2
            }
        };
        if is_whole {
            self.settle(out, true);
            let entry = row.as_puzzle(&mut out.decoder);
            return out.push(entry);
        }
        if !is_doubtful
            && self.sure().next().is_some()
            && self.are_small_puzzles(out)
            && self.width() != row.width()
        {
            self.settle(out, true);
        }
        if row.width() <= Shape::MAX_SIZE {
            self.rows.push(row);
        }

        let (width, count) = (self.width(), self.sure().count());
        if count > width && self.are_small_puzzles(out) || self.rows.len() > MOST_ROWS {
            self.settle(out, true);
        } else if count == 2 * width
            && count > 0
            && !self.has_doubts()
            && !self.sure().skip(1).any(|row| row.after_gap)
        {
            // Grids follow each other with nothing between. The second stays, in case it is long.
            self.rows.retain(|row| row.doubtful_blank().is_none());
            let second = self.rows.split_off(width);
            self.end(out);
            self.rows = second;
        }
    }

    /// An empty line ends a grid that has all its rows, or too many.
    pub(super) fn gap(&mut self, out: &mut Out) {
        self.after_gap = true;
        while self.sure().count() > self.width() && !self.has_doubts() {
            // Too many: those before the last empty line were a grid that had too few.
            let last_gap = self.rows.iter().rposition(|row| row.after_gap).filter(|&at| at > 0);
            let rest = self.rows.split_off(last_gap.unwrap_or(self.rows.len()));
            self.end(out);
            self.rows = rest;
        }
        let counted = if self.has_doubts() {
            self.rows.iter().filter(|row| row.width() == self.width()).count()
        } else {
            self.sure().count()
        };
        if counted >= self.width()
            && (self.sure().count() >= self.width()
                || !self.rows.iter().skip(1).any(|row| row.after_gap))
        {
            self.end(out);
        }
    }

    pub(super) fn pause(&mut self, out: &mut Out) {
        let is_complete = self.sure().count() == self.width()
            && self.sure().all(|row| row.width() == self.width());
        if is_complete
            && !self.rows.is_empty()
            && self.width() > 0
            && !self.has_doubts()
            && !self.are_small_puzzles(out)
        {
            self.end(out);
        }
    }

    pub(super) fn end(&mut self, out: &mut Out) {
        if self.sure().count() > self.width()
            && !self.has_doubts()
            && self.rows.iter().skip(1).any(|row| row.after_gap)
        {
            self.gap(out);
        }
        self.settle(out, false);
    }

    /// The rows that cannot be ruled lines.
    fn sure(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| row.doubtful_blank().is_none())
    }

    /// The width that most of those have, by Boyer and Moore's majority vote; 0 if there are none.
    fn width(&self) -> usize {
        let vote = |(leader, lead), width| match lead {
            0 => (width, 1),
            _ => (leader, if width == leader { lead + 1 } else { lead - 1 }),
        };
        self.sure().map(Row::width).fold((0, 0), vote).0
    }

    /// Whether a line of dashes or the like could be a row: it has the width, and the sure rows
    /// write their blanks that way.
    fn could_be_row(&self, row: &Row, width: usize) -> bool {
        let is_used = |blank| {
            self.sure().flat_map(|row| &row.cells).any(|cell| cell.token == Token::Blank(blank))
        };
        row.width() == width && row.doubtful_blank().is_some_and(is_used)
    }

    fn has_doubts(&self) -> bool {
        let width = self.width();
        self.rows.iter().any(|row| self.could_be_row(row, width))
    }

    fn are_small_puzzles(&self, out: &Out) -> bool {
        self.sure().all(|row| row.as_small_puzzle(&out.decoder).is_some())
    }

    /// Gives out every row, as puzzles or errors. `among_whole` says that the line after them is a
    /// whole puzzle, which makes it likely that they are too.
    fn settle(&mut self, out: &mut Out, among_whole: bool) {
        let (width, small) = (self.width(), self.are_small_puzzles(out));
        let rows = match self.take_rows() {
            Ok(rows) if rows.is_empty() => return,
            Ok(rows) => rows,
            Err(error) => return out.push(Err(error)),
        };
        let fits = |row: &Row| row.width() == width;
        let agreeing = rows
            .iter()
            .filter(|row| fits(row) && row.as_small_puzzle(&out.decoder).is_none())
            .count();

        if small && rows.len() == width && !among_whole {
            let shapes = [out.decoder.shape_of_whole(width), out.decoder.shape(width)];
            let [whole, large] = shapes.map(|shape| shape.unwrap_or(Shape::CLASSIC));
            let message = format!(
                "these {width} lines may be {width} puzzles of {0}x{0}, or one of {width}x{width}",
                whole.size()
            );
            out.push(Err(rows[0]
                .blame(ReadError::new(message, format!("pass --box {whole} or --box {large}")))));
        } else if rows.len() != width && (agreeing < 2 || 4 * agreeing < width) || small {
            one_by_one(&rows, out);
        } else if rows.len() % width == 1 && !fits(&rows[0]) {
            one_by_one(&rows[..1], out);
            grids(&rows[1..], width, out);
        } else if let [grid @ .., stray] = &rows[..]
            && rows.len() % width == 1
            && !fits(stray)
        {
            grids(grid, width, out);
            one_by_one(std::slice::from_ref(stray), out);
        } else {
            grids(&rows, width, out);
        }
    }

    /// Takes the rows, with those in doubt kept or dropped so as to make whole grids.
    fn take_rows(&mut self) -> Result<Vec<Row>, ReadError> {
        let width = self.width();
        let possible: Vec<_> = self
            .rows
            .iter()
            .map(|row| row.doubtful_blank().is_none() || self.could_be_row(row, width))
            .collect();
        let mut rows: Vec<_> = self
            .rows
            .drain(..)
            .zip(possible)
            .filter_map(|(row, possible)| possible.then_some(row))
            .collect();
        let is_sure = |row: &Row| row.doubtful_blank().is_none();
        let (Some(first), Some(last)) =
            (rows.iter().position(is_sure), rows.iter().rposition(is_sure))
        else {
            return Ok(rows);
        };

        // Keep none, those between sure rows, or all.
        let sure = rows.iter().filter(|row| is_sure(row)).count();
        let mut counts = vec![sure, last + 1 - first, rows.len()];
        counts.dedup();
        let doubt = counts.len() > 1;
        counts.retain(|count| count.is_multiple_of(width));
        match counts[..] {
            [count] if count == sure => rows.retain(is_sure),
            [count] if count < rows.len() => rows = rows.drain(first..=last).collect(),
            [_] => {}
            _ if !doubt => {}
            _ => {
                let error = ReadError::new(
                    "this line may be a row of blanks, or may only part other rows",
                    "write blanks as . or 0",
                );
                return Err(rows.iter().find(|row| !is_sure(row)).unwrap_or(&rows[0]).blame(error));
            }
        }
        Ok(rows)
    }
}

fn one_by_one(rows: &[Row], out: &mut Out) {
    for row in rows {
        let entry = row.as_puzzle(&mut out.decoder);
        out.push(entry);
    }
}

fn grids(rows: &[Row], width: usize, out: &mut Out) {
    if !rows.len().is_multiple_of(width) {
        let message = format!("the grid that starts here has {} rows of {width} cells", rows.len());
        let help = format!("it needs {width}; part grids with an empty line or a title");
        return out.push(Err(rows[0].blame(ReadError::new(message, help))));
    }
    for grid in rows.chunks(width) {
        let entry = match grid.iter().find(|row| row.width() != width) {
            None => Row::grid(grid, &mut out.decoder),
            Some(odd) => {
                let message = format!("this row has {} cells", odd.width());
                Err(odd.blame(ReadError::new(
                    message,
                    format!("the other rows of its grid have {width}"),
                )))
            }
        };
        out.push(entry);
    }
}
