//! Pointing and claiming, for a band of boxes at once.
//!
//! The lines and boxes of a band cut it into segments. A digit that a line can have in only one of
//! its segments leaves the other segments of that box, and the other way about.

use csp_core::{
    Attachment, Builder, Conflict, Constraint, Context, On, Priority, Propagator, Var, View,
};

use crate::{Cell, Shape};

/// In a grid of up to 16x16, which is all that this is used for.
const MOST_LINES: usize = 8;

/// It follows from the houses, so it accepts whatever they do.
pub(super) struct Crossings {
    /// Line by line.
    vars: Vec<Var>,
    lines: usize,
    /// The cells of a segment.
    length: usize,
}

impl Crossings {
    /// One for each band, and one for each stack.
    pub(super) fn of(shape: Shape, var: impl Fn(Cell) -> Var) -> Vec<Self> {
        let (size, width, height) = (shape.size(), shape.box_width(), shape.box_height());
        let rows: Vec<_> = shape.cells().map(&var).collect();
        let columns: Vec<_> =
            shape.cells().map(|cell| var(Cell::new(cell.column(), cell.row()))).collect();
        let bands = |vars: Vec<Var>, lines: usize, length: usize| -> Vec<Self> {
            vars.chunks(lines * size)
                .map(|vars| Self { vars: vars.into(), lines, length })
                .collect()
        };
        [(rows, height, width), (columns, width, height)]
            .into_iter()
            .flat_map(|(vars, lines, length)| bands(vars, lines, length))
            .collect()
    }
}

impl Constraint for Crossings {
    fn scope(&self) -> Vec<View> {
        self.vars.iter().map(View::from).collect()
    }

    fn holds(&self, _: &[i64]) -> bool {
        true
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        builder.add(self);
    }
}

impl Propagator for &Crossings {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(&self.vars, On::Domain).priority(Priority::Slow);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        match (self.lines, self.length) {
            (3, 3) => cross(cx, &self.vars, 3, 3),
            (lines, length) => cross(cx, &self.vars, lines, length),
        }
    }
}

/// A line has as many segments as the band has lines. With constant sizes, the loops unroll.
#[inline(always)]
fn cross(cx: &mut Context, vars: &[Var], lines: usize, length: usize) -> Result<(), Conflict> {
    let cells = |line: usize, at: usize| &vars[(line * lines + at) * length..][..length];
    let mut digits = [[0; MOST_LINES]; MOST_LINES];
    let (mut of_line, mut of_box) =
        ([Tally::default(); MOST_LINES], [Tally::default(); MOST_LINES]);
    for line in 0..lines {
        for at in 0..lines {
            let here = cells(line, at).iter().fold(0, |all, var| all | cx.window(var, 1)) as u16;
            digits[line][at] = here;
            of_line[line].add(here);
            of_box[at].add(here);
        }
    }
    let (mut claimed, mut pointed) = ([0; MOST_LINES], [0; MOST_LINES]);
    for line in 0..lines {
        for at in 0..lines {
            claimed[at] |= digits[line][at] & !of_line[line].twice;
            pointed[line] |= digits[line][at] & !of_box[at].twice;
        }
    }
    for line in 0..lines {
        for at in 0..lines {
            let lost = digits[line][at]
                & (claimed[at] & of_line[line].twice | pointed[line] & of_box[at].twice);
            if lost != 0 {
                cells(line, at).iter().try_for_each(|var| cx.remove_window(var, 1, lost.into()))?;
            }
        }
    }
    Ok(())
}

/// The digits that some segments have, and those that several of them have.
#[derive(Clone, Copy, Default)]
struct Tally {
    once: u16,
    twice: u16,
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, digits: u16) {
        self.twice |= self.once & digits;
        self.once |= digits;
    }
}
