//! Pointing and claiming, for a band of boxes at once.
//!
//! The lines and boxes of a band cut it into segments. A digit that a line can have in only one of
//! its segments leaves the other segments of that box, and the other way about.

use csp_core::{
    Attachment, Builder, Conflict, Constraint, Context, On, Priority, Propagator, Var, View,
};

use crate::{Cell, Shape};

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
        builder.add(Segments { band: self, digits: vec![0; self.vars.len() / self.length] });
    }
}

struct Segments<'m> {
    band: &'m Crossings,
    /// The candidates of each segment.
    digits: Vec<u64>,
}

/// The digits that exactly one of some segments has.
fn confined<'a>(segments: impl Iterator<Item = &'a u64>) -> u64 {
    let (once, twice) =
        segments.fold((0, 0), |(once, twice), digits| (once | digits, twice | once & digits));
    once & !twice
}

impl Propagator for Segments<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(&self.band.vars, On::Domain).priority(Priority::Slow);
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let Crossings { vars, lines, length } = self.band;
        for (digits, segment) in self.digits.iter_mut().zip(vars.chunks(*length)) {
            *digits = segment.iter().fold(0, |all, var| all | cx.window(var, 1));
        }
        let boxes = self.digits.len() / lines;
        let (mut in_line, mut in_box) = ([0; 32], [0; 32]);
        for (line, segments) in self.digits.chunks(boxes).enumerate() {
            in_line[line] = confined(segments.iter());
        }
        for (at, digits) in in_box.iter_mut().enumerate().take(boxes) {
            *digits = confined(self.digits[at..].iter().step_by(boxes));
        }
        for (line, at) in (0..*lines).flat_map(|line| (0..boxes).map(move |at| (line, at))) {
            let here = self.digits[line * boxes + at];
            let (claimed, pointed) =
                (here & in_line[line] & !in_box[at], here & in_box[at] & !in_line[line]);
            if claimed | pointed != 0 {
                let in_same_box = (0..*lines)
                    .filter(|&other| other != line)
                    .map(|other| (other * boxes + at, claimed));
                let in_same_line = (0..boxes)
                    .filter(|&other| other != at)
                    .map(|other| (line * boxes + other, pointed));
                for (segment, lost) in
                    in_same_box.chain(in_same_line).filter(|&(_, lost)| lost != 0)
                {
                    vars[segment * length..][..*length]
                        .iter()
                        .try_for_each(|var| cx.remove_window(var, 1, lost))?;
                }
            }
        }
        Ok(())
    }
}
