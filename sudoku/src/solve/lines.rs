//! The short way from packed puzzles to lines of text: the kernel writes each solution in its place
//! in the output, and only a puzzle that turns out otherwise gets a [`Verdict`].

use super::{Engine, Solver, Verdict};
use crate::kernel::{self, Cells, Jobs};
use crate::{Grid, Packed, Puzzle};

/// 81 digits and a line feed.
const LINE: usize = 82;

impl Solver {
    /// Solves packed puzzles, and gives the text of their answers, in order. For one that is
    /// [`Verdict::Unique`] or [`Verdict::Solved`], that is its solution on a line. For any other,
    /// it is whatever `write_other` appends.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// # use csp_sudoku::{Reader, Solver};
    /// let input = format!("11{}\n", ".".repeat(79)).repeat(3);
    /// let mut output = Vec::new();
    /// let _: ControlFlow<()> = Reader::new(input.as_bytes()).in_packed_batches(
    ///     2,
    ///     |packed, _| Solver::new().solve_to_lines(packed, |_, _, text| text.extend(b"no\n")),
    ///     |text| ControlFlow::Continue(output.extend(text)),
    /// );
    /// assert_eq!(output, b"no\nno\nno\n");
    /// ```
    pub fn solve_to_lines(
        &mut self,
        packed: &Packed,
        mut write_other: impl FnMut(&Puzzle, &Verdict, &mut Vec<u8>),
    ) -> Vec<u8> {
        let (lines, found) = self.search_packed(packed);
        if found.iter().all(|&found| found == Found::One) {
            return lines.into_flattened();
        }

        let puzzle = |index: usize| Puzzle::new(Grid::classic(packed.givens[index]));
        let unsettled = (0..found.len()).filter(|&index| found[index] == Found::Unsettled);
        let mut late = self.solve_batch(&unsettled.map(puzzle).collect::<Vec<_>>()).into_iter();
        let mut text = Vec::with_capacity(LINE * lines.len());
        for (index, (line, found)) in lines.iter().zip(found).enumerate() {
            let verdict = match found {
                Found::One => {
                    text.extend(line);
                    continue;
                }
                Found::None => Verdict::None,
                Found::Several => {
                    Verdict::Multiple(Grid::classic(std::array::from_fn(|at| line[at] - b'0')))
                }
                Found::Unsettled => late.next().expect("each has been solved"),
            };
            match verdict {
                Verdict::Unique(grid) | Verdict::Solved(grid) => {
                    text.extend(format!("{grid}\n").bytes());
                }
                _ => write_other(&puzzle(index), &verdict, &mut text),
            }
        }
        text
    }

    fn search_packed(&mut self, packed: &Packed) -> (Vec<[u8; LINE]>, Vec<Found>) {
        let mut jobs = Lines {
            givens: &packed.givens,
            next: 0,
            first_only: self.first_only,
            lines: vec![[0; LINE]; packed.len()],
            found: vec![Found::None; packed.len()],
            guesses: 0,
        };
        match self.engine {
            Engine::Auto => kernel::run(&mut jobs),
            _ => jobs.found.fill(Found::Unsettled),
        }
        self.stats.tries += jobs.guesses;
        (jobs.lines, jobs.found)
    }
}

/// How many solutions of a puzzle the kernel has found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    None,
    One,
    Several,
    /// It is left to [`Solver::solve_batch`], which has the limits and the other engines.
    Unsettled,
}

struct Lines<'a> {
    givens: &'a [Cells],
    next: usize,
    first_only: bool,
    /// Each puzzle's first solution.
    lines: Vec<[u8; LINE]>,
    found: Vec<Found>,
    guesses: u64,
}

impl Jobs for Lines<'_> {
    type Ticket = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, &Cells)> {
        let (ticket, givens) = (self.next, self.givens.get(self.next)?);
        self.next += 1;
        Some((ticket, givens))
    }

    #[inline(always)]
    fn restrict(&self, _: usize, _: impl FnMut(usize, usize)) {}

    #[inline(always)]
    fn only_counts(&self) -> bool {
        false
    }

    #[inline(always)]
    fn solution(&mut self, ticket: usize, cells: Option<&Cells>) -> bool {
        let (Found::None, Some(cells)) = (self.found[ticket], cells) else {
            self.found[ticket] = Found::Several;
            return false;
        };
        let [digits @ .., end] = &mut self.lines[ticket];
        for (digit, cell) in digits.iter_mut().zip(cells) {
            *digit = b'0' + cell;
        }
        (*end, self.found[ticket]) = (b'\n', Found::One);
        !self.first_only
    }

    #[cold]
    fn keep_going(&mut self, ticket: usize) -> bool {
        self.found[ticket] = Found::Unsettled;
        false
    }

    #[inline(always)]
    fn ended(&mut self, ticket: usize, guesses: u64) {
        if self.found[ticket] != Found::Unsettled {
            self.guesses += guesses;
        }
    }
}
