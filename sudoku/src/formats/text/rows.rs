//! Reads some lines of cells that belong together: as grids, as a puzzle each, or as an error.

use super::margins::trimmed;
use super::row::Row;
use crate::formats::decode::Token;
use crate::formats::{Out, ReadError};

/// Some rows, of which the *sure* ones are those that cannot be ruled lines.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    all: &'a [Row],
    /// How many are sure.
    pub(super) sure: usize,
    /// The width that most of those have, or 0.
    pub(super) width: usize,
}

fn is_sure(row: &Row) -> bool {
    row.doubtful_blank().is_none()
}

impl<'a> Rows<'a> {
    pub(super) fn new(all: &'a [Row]) -> Self {
        // Boyer and Moore's majority vote.
        let vote = |(leader, lead), width| match lead {
            0 => (width, 1),
            _ => (leader, if width == leader { lead + 1 } else { lead - 1 }),
        };
        let widths = all.iter().filter(|row| is_sure(row)).map(Row::width);
        Self { all, sure: widths.clone().count(), width: widths.fold((0, 0), vote).0 }
    }

    fn sure_rows(self) -> impl Iterator<Item = &'a Row> {
        self.all.iter().filter(|row| is_sure(row))
    }

    /// The lines of dashes or the like that could be rows: they have the width, and the sure rows
    /// write their blanks that way.
    pub(super) fn doubtful(self) -> impl Iterator<Item = &'a Row> {
        self.all.iter().filter(move |row| self.is_doubtful(row))
    }

    fn is_doubtful(self, row: &Row) -> bool {
        let is_used = |blank| {
            self.sure_rows()
                .flat_map(|row| &row.cells)
                .any(|cell| cell.token == Token::Blank(blank))
        };
        row.width() == self.width && row.doubtful_blank().is_some_and(is_used)
    }

    /// Whether they come out as grids, with no row to spare and none in doubt. Short numbers
    /// between the grids are their titles.
    pub(super) fn are_whole_grids(self) -> bool {
        let rows: Vec<_> = self.sure_rows().collect();
        let belongs = |row: &&Row| row.width() == self.width || row.is_number();
        rows.last().is_some_and(|last| last.width() == self.width)
            && rows.iter().all(belongs)
            && strays_lie_between_grids(&rows, self.width)
            && self.doubtful().next().is_none()
    }

    /// How many have the width, and can only be rows.
    pub(super) fn large_rows(self) -> usize {
        self.sure_rows().filter(|row| row.width() == self.width && !row.may_be_small_puzzle).count()
    }

    pub(super) fn are_small_puzzles(self) -> bool {
        self.sure > 0 && self.sure_rows().all(|row| row.may_be_small_puzzle)
    }

    pub(super) fn read(self, out: &mut Out) {
        let width = self.width;
        let every_line: Vec<_> =
            self.all.iter().filter(|row| is_sure(row) || self.is_doubtful(row)).collect();
        let rows = self.without_ruled_lines();
        let inside = trimmed(rows.as_ref().unwrap_or(&every_line))
            .filter(|grid| out.decoder.shape(grid.len()).is_some());
        if let Some(grid) = inside.filter(|_| !self.are_small_puzzles()) {
            return Row::read_together(&Vec::from_iter(&grid), out);
        }
        let rows = match rows {
            Ok(rows) => rows,
            Err(error) => return out.push(Err(error)),
        };
        let are_a_grid = rows.len() == width || self.large_rows() >= 3.max(width / 4);
        match rows[..] {
            [] => {}
            [only] => read_stray(only, out),
            [first, ..] if self.are_small_puzzles() && rows.len() == width => {
                out.push(Err(first.blame(two_readings(width, out))))
            }
            _ if !are_a_grid => rows.iter().for_each(|row| row.read_alone(out)),
            _ if strays_lie_between_grids(&rows, width) => {
                for run in rows.chunk_by(|a, b| a.width() == width && b.width() == width) {
                    match run {
                        [stray] => read_stray(stray, out),
                        grids => read_grids(grids, width, out),
                    }
                }
            }
            _ => read_grids(&rows, width, out),
        }
    }

    /// Keeps none of the doubtful lines, those between sure rows, or all: whichever makes whole
    /// grids.
    fn without_ruled_lines(self) -> Result<Vec<&'a Row>, ReadError> {
        let Some(doubtful) = self.doubtful().next() else { return Ok(self.sure_rows().collect()) };
        let all: Vec<_> =
            self.all.iter().filter(|row| is_sure(row) || self.is_doubtful(row)).collect();
        let [first, last] =
            [all.iter().position(|row| is_sure(row)), all.iter().rposition(|row| is_sure(row))];
        let inner = all[first.unwrap_or(0)..=last.unwrap_or(0)].to_vec();
        let mut readings = vec![self.sure_rows().collect(), inner, all];
        readings.dedup_by_key(|rows| rows.len());
        readings.retain(|rows| rows.len().is_multiple_of(self.width));
        <[_; 1]>::try_from(readings).map(|[only]| only).map_err(|_| {
            let message = "this line may be a row of blanks, or may only part other rows";
            doubtful.blame(ReadError::new(
                message,
                "write blanks as . or 0, and check that no row is missing",
            ))
        })
    }
}

fn two_readings(width: usize, out: &Out) -> ReadError {
    let side = width.isqrt();
    let message = format!(
        "these {width} lines may be {width} puzzles of {side}x{side}, or one of {width}x{width}"
    );
    let shapes = [side, width].into_iter().filter_map(|size| out.decoder.shape(size));
    let flags: Vec<_> = shapes.map(|shape| format!("--box {shape}")).collect();
    ReadError::new(message, format!("pass {}", flags.join(" or ")))
}

/// Whether the rows of this width make whole grids, with any others only between them.
fn strays_lie_between_grids(rows: &[&Row], width: usize) -> bool {
    rows.split(|row| row.width() != width).all(|run| run.len().is_multiple_of(width))
}

/// A short number is a title, unless it stands where a one-line puzzle should.
fn read_stray(row: &Row, out: &mut Out) {
    if out.among_lines || !row.is_number() {
        row.read_alone(out);
    }
}

fn read_grids(rows: &[&Row], width: usize, out: &mut Out) {
    if !rows.len().is_multiple_of(width) {
        let message = format!("{} rows of {width} cells start here", rows.len());
        let help = "a grid is square: look for a missing row, or a label in each row";
        return out.push(Err(rows[0].blame(ReadError::new(message, help))));
    }
    for grid in rows.chunks(width) {
        match grid.iter().find(|row| row.width() != width) {
            None => Row::read_together(grid, out),
            Some(odd) => {
                let message = format!("this row has {} cells", odd.width());
                out.push(Err(odd.blame(ReadError::new(
                    message,
                    format!("the other rows of its grid have {width}"),
                ))));
            }
        }
    }
}
