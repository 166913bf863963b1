//! Solves classic puzzles straight into their places in the output. An easy one takes the kernel about as long as it takes to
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
pub(super) const UNIQUE: u8 = 1;
pub(super) const MULTIPLE: u8 = 2;
pub(super) const SOLVED: u8 = 3;
pub(super) const NONE: u8 = 4;

/// Where solutions go: one every `stride` bytes, with each digit added to `zero`.
pub(super) struct Sheet<'a> {
    pub(super) bytes: &'a mut [u8],
    pub(super) stride: usize,
    pub(super) zero: u8,
}

impl Solver {
    /// Gives each row the code of its verdict, and a solution or zeros. One that has no `givens`, or
    /// takes long, is [`UNKNOWN`]: it is for `solve_batch`, which has the limits and other engines.
    pub(crate) fn solve_in_place(
        &mut self,
        rows: &mut [Cells],
        codes: &mut [u8],
        givens: impl Fn(usize) -> Option<Cells>,
    ) {
        // No early exit, so that this is a few vector instructions.
        let fits = |cells: &Cells| cells.iter().fold(0, |most, &cell| cell.max(most)) <= 9;
        let admit = |(place, code): (usize, &mut u8)| {
            let cells = givens(place).filter(fits);
            *code = if cells.is_some() { NONE } else { UNKNOWN };
            cells.unwrap_or([0; 81])
        };
        let givens: Vec<_> = codes.iter_mut().enumerate().map(admit).collect();
        let sheet = Sheet { bytes: rows.as_flattened_mut(), stride: 81, zero: 0 };
        self.fill_in(&givens, codes, sheet);
        let rows = rows.iter_mut().zip(&*codes);
        rows.filter(|(_, code)| matches!(**code, UNKNOWN | NONE)).for_each(|(row, _)| row.fill(0));
    }

    /// Searches the puzzles whose code is [`NONE`], and leaves their verdicts' codes.
    pub(super) fn fill_in(&mut self, givens: &[Cells], codes: &mut [u8], sheet: Sheet) {
        if self.engine != Engine::Auto {
            return codes.fill(UNKNOWN);
        }
        let first = if self.first_only { SOLVED } else { UNIQUE };
        let mut jobs = InPlace { givens, codes, sheet, next: 0, first, guesses: 0 };
        kernel::run(&mut jobs);
        self.stats.tries += jobs.guesses;
    }
}

struct InPlace<'a, 's> {
    givens: &'a [Cells],
    /// [`NONE`] until a puzzle's search finds a solution.
    codes: &'a mut [u8],
    sheet: Sheet<'s>,
    next: usize,
    /// The code for one solution.
    first: u8,
    guesses: u64,
}

impl Jobs for InPlace<'_, '_> {
    type Ticket = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, &Cells)> {
        let ticket = (self.next..self.codes.len()).find(|&place| self.codes[place] == NONE);
        self.next = ticket.map_or(self.codes.len(), |ticket| ticket + 1);
        ticket.map(|ticket| (ticket, &self.givens[ticket]))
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
            (NONE, Some(cells)) => {
                let Sheet { ref mut bytes, stride, zero } = self.sheet;
                let row = &mut bytes[ticket * stride..][..cells.len()];
                for (digit, cell) in row.iter_mut().zip(cells) {
                    *digit = zero + cell;
                }
                self.codes[ticket] = self.first;
            }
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
    fn ended(&mut self, ticket: usize, guesses: u64) {
        if self.codes[ticket] != UNKNOWN {
            self.guesses += guesses;
        }
    }
}
