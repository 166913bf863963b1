//! Solves classic puzzles where they lie. An easy one takes the kernel about as long as it takes to
//! build, move and drop a `Puzzle` and its `Verdict`.

use super::{Engine, Solver, Verdict};
use crate::kernel::{self, Cells, Jobs};

impl Verdict {
    /// The status of each verdict, by its [code](Self::code).
    pub const STATUSES: [&str; 5] = ["unknown", "unique", "multiple", "solved", "none"];

    /// Its place among the [statuses](Self::STATUSES).
    #[inline]
    pub fn code(&self) -> u8 {
        match self {
            Self::Unknown(_) => UNKNOWN,
            Self::Unique(_) => UNIQUE,
            Self::Multiple(_) => MULTIPLE,
            Self::Solved(_) => SOLVED,
            Self::None => NONE,
        }
    }
}

pub(crate) const UNKNOWN: u8 = 0;
const UNIQUE: u8 = 1;
const MULTIPLE: u8 = 2;
const SOLVED: u8 = 3;
const NONE: u8 = 4;

impl Solver {
    /// Gives each row the code of its verdict, and a solution or zeros. One that has no `givens`, or
    /// takes long, is [`UNKNOWN`]: it is for `solve_batch`, which has the limits and other engines.
    pub(crate) fn solve_in_place(
        &self,
        rows: &mut [Cells],
        codes: &mut [u8],
        givens: impl Fn(usize) -> Option<Cells>,
    ) {
        for (place, (row, code)) in rows.iter_mut().zip(&mut *codes).enumerate() {
            // No early exit, so that this is a few vector instructions.
            let fits = |cells: &Cells| cells.iter().fold(0, |most, &cell| cell.max(most)) <= 9;
            *code = UNKNOWN;
            if let Some(cells) = givens(place).filter(fits).filter(|_| self.engine == Engine::Auto)
            {
                (*row, *code) = (cells, NONE);
            }
        }
        let first = if self.first_only { SOLVED } else { UNIQUE };
        InPlace { rows, codes, next: 0, first }.run();
    }
}

struct InPlace<'a> {
    rows: &'a mut [Cells],
    /// [`NONE`] until a row's search finds a solution.
    codes: &'a mut [u8],
    next: usize,
    /// The code for one solution.
    first: u8,
}

impl InPlace<'_> {
    /// Not generic, so that the kernel is compiled for it once, and in this crate.
    fn run(mut self) {
        kernel::run(&mut self);
        let rows = self.rows.iter_mut().zip(&*self.codes);
        rows.filter(|(_, code)| matches!(**code, UNKNOWN | NONE)).for_each(|(row, _)| row.fill(0));
    }
}

impl Jobs for InPlace<'_> {
    type Ticket = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, &Cells)> {
        let ticket = (self.next..self.codes.len()).find(|&place| self.codes[place] == NONE);
        self.next = ticket.map_or(self.codes.len(), |ticket| ticket + 1);
        ticket.map(|ticket| (ticket, &self.rows[ticket]))
    }

    #[inline(always)]
    fn restrict(&self, _: usize, _: impl FnMut(usize, usize)) {}

    #[inline(always)]
    fn only_counts(&self) -> bool {
        false
    }

    #[inline(always)]
    fn solution(&mut self, ticket: usize, cells: Option<&Cells>) -> bool {
        match (self.codes[ticket], cells) {
            (NONE, Some(cells)) => (self.rows[ticket], self.codes[ticket]) = (*cells, self.first),
            (UNKNOWN, _) => {}
            _ => self.codes[ticket] = MULTIPLE,
        }
        self.codes[ticket] == UNIQUE
    }

    #[cold]
    fn keep_going(&mut self, ticket: usize) -> bool {
        self.codes[ticket] = UNKNOWN;
        false
    }

    #[inline(always)]
    fn ended(&mut self, _: usize, _: u64) {}
}
