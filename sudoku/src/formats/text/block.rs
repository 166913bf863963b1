//! Decides when the lines of cells so far can be read.
//!
//! Sixteen cells may be a 4x4 or a row of a 16x16, and an empty line may part two bands or two
//! grids. So rows wait for the lines around them, but no longer than they must. A grid that lacks
//! rows is one error, and takes none from beyond an empty line or a title.

use super::row::Row;
use super::rows::Rows;
use crate::Shape;
use crate::formats::Out;

/// Grids with nothing between them are read in runs of about this many rows.
const MOST_ROWS: usize = 300;

#[derive(Default)]
pub(super) struct Block {
    rows: Vec<Row>,
    /// Where the rows since the last empty line start. Those before are too few for a grid.
    paragraph: usize,
}

impl Block {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn push(&mut self, row: Row, out: &mut Out) {
        let waiting = Rows::new(&self.rows);
        let among_large_rows = waiting.width == row.width() && waiting.large_rows() >= 2;
        let is_whole = row.doubtful_blank().is_none()
            && (row.width() > Shape::MAX_SIZE || row.is_surely_small_puzzle && !among_large_rows);
        if waiting.are_small_puzzles()
            && (is_whole || row.doubtful_blank().is_none() && row.width() != waiting.width)
        {
            self.read_each(out);
        }
        if is_whole {
            self.end(out);
            return row.read_alone(out);
        }
        self.rows.extend((row.width() <= Shape::MAX_SIZE).then_some(row));

        let rows = Rows::new(&self.rows);
        if rows.are_small_puzzles() && rows.sure > rows.width {
            self.read_each(out);
        } else if self.rows.len() > MOST_ROWS
            && (rows.are_whole_grids() || self.rows.len() > 2 * MOST_ROWS)
        {
            self.end(out);
        }
    }

    /// The width of the grid that has been begun, if it still lacks rows.
    pub(super) fn awaited_width(&self) -> Option<usize> {
        let paragraph = &self.rows[self.paragraph..];
        let rows = Rows::new(paragraph);
        let is_begun = !paragraph.iter().all(Row::is_number) && !rows.are_small_puzzles();
        (is_begun && rows.sure + rows.doubtful().count() < rows.width).then_some(rows.width)
    }

    /// An empty line ends a grid that has all its rows.
    pub(super) fn gap(&mut self, out: &mut Out) {
        let rows = Rows::new(&self.rows);
        if rows.sure > rows.width {
            self.read(self.paragraph, out);
        }
        let rows = Rows::new(&self.rows);
        if rows.sure + rows.doubtful().count() >= rows.width && !rows.are_small_puzzles() {
            self.read(self.rows.len(), out);
        }
        self.paragraph = self.rows.len();
    }

    /// No more input has come yet: reads a grid that is complete as it stands.
    pub(super) fn pause(&mut self, out: &mut Out) {
        let rows = Rows::new(&self.rows);
        if rows.are_whole_grids() && !rows.are_small_puzzles() {
            self.end(out);
        }
    }

    pub(super) fn end(&mut self, out: &mut Out) {
        if !self.is_empty() {
            self.gap(out);
            self.read(self.rows.len(), out);
        }
    }

    fn read(&mut self, count: usize, out: &mut Out) {
        Rows::new(&self.rows[..count]).read(out);
        self.rows.drain(..count);
        self.paragraph = 0;
    }

    fn read_each(&mut self, out: &mut Out) {
        self.rows
            .drain(..)
            .filter(|row| row.doubtful_blank().is_none())
            .for_each(|row| row.read_alone(out));
        self.paragraph = 0;
    }
}
