//! The houses, pairs, cages and sums of a grid of up to 16x16, as one constraint.
//!
//! With 16 bits for a cell, a whole grid is a few vectors. The propagator works to a fixpoint on its own
//! copy, and only then tells the engine, so that a cell costs one trail entry however often it narrows.
//! Backtracking is by copying (Schulte, "Comparing trailing and copying for constraint programming", 1999).
//!
//! Each module uses only those declared before it.

mod marks;
mod peers;

mod pad;

mod cages;
mod houses;
mod pairs;
mod sets;
mod sums;

mod clues;
mod layout;

mod fixpoint;

use std::sync::Arc;

use csp_core::{
    Attachment, Builder, Conflict, Constraint, Context, On, Priority, Propagator, Reversible, Var,
    View,
};
use fearless_simd::{Level, dispatch, prelude::*};

use crate::puzzle::Fact;
use crate::{Cell, Digits};
use fixpoint::Fixpoint;
pub(super) use layout::Layout;
use marks::{Cells, Line, Marks};

pub(super) struct Board {
    pub layout: Arc<Layout>,
    /// In reading order.
    pub vars: Vec<Var>,
}

impl Constraint for Board {
    fn scope(&self) -> Vec<View> {
        self.vars.iter().map(View::from).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let value = |cell: Cell| values[self.layout.shape.index(cell)];
        let set =
            |cells: &[Cell]| Digits(cells.iter().fold(0, |set, &at| set | 1 << (value(at) - 1)));
        self.layout.facts.iter().all(|fact| match fact {
            Fact::Distinct(cells) => set(cells).len() == cells.len(),
            Fact::Sets(cells, sets) => {
                set(cells).len() == cells.len() && sets.contains(&set(cells))
            }
            Fact::Pair([a, b], rows) => rows[value(*a) as usize - 1].0 >> (value(*b) - 1) & 1 == 1,
            Fact::Sum(sum) => {
                sum.terms.iter().map(|&(cell, times)| times * value(cell)).sum::<i64>() == sum.total
            }
            _ => unreachable!("the board takes no other facts"),
        })
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        let blank = Marks::blank(self.vars.len());
        let saved = Vec::from_iter(blank.lines().take(self.layout.peers.lines));
        let height = builder.reversible(saved.len() as u64);
        let fixpoint = Fixpoint::new(&self.layout);
        builder.add(Running { board: self, fixpoint, saved, height, level: Level::new() });
    }
}

struct Running<'m> {
    board: &'m Board,
    fixpoint: Fixpoint<'m>,
    /// The marks as each run on the current path left them. Backtracking restores `height`.
    saved: Vec<Line>,
    height: Reversible,
    level: Level,
}

impl Running<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, cx: &mut Context) -> Result<(), Conflict> {
        let Self { board: Board { layout, vars }, fixpoint, saved, height, .. } = self;
        let (lines, end) = (layout.peers.lines, cx.get(*height) as usize);
        saved.truncate(end);
        fixpoint.restore(simd, &saved[end - lines..]);
        for cell in cx.changed() {
            fixpoint.marks[cell as u8] = cx.window(vars[cell], 1) as u16;
        }
        let outcome = fixpoint.settle(simd);
        let mut news = Cells::default();
        for line in 0..lines {
            let digits = fixpoint.marks.load(simd, line);
            news.add_line(line, digits.simd_ne(saved[end - lines + line].load(simd)).to_bitmask());
            saved.push(Line(*digits.as_array()));
        }
        if outcome.is_ok() {
            cx.set(*height, saved.len() as u64);
        } else {
            // The search looks at the cells that were filled on the way to a conflict.
            news = news.and(fixpoint.marks.filled(simd, lines));
        }
        for word in news.words(lines) {
            for cell in word {
                cx.remove_window(vars[usize::from(cell)], 1, !u64::from(fixpoint.marks[cell]))?;
            }
        }
        outcome
    }
}

impl Propagator for Running<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(&self.board.vars, On::Domain).priority(Priority::Fast);
        attachment.list_changes().idempotent();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        dispatch!(self.level, simd => self.run(simd, cx))
    }
}
