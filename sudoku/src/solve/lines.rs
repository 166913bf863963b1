//! The short way from packed puzzles to lines of text: the kernel writes each solution in its place
//! in the output, and only a puzzle that turns out otherwise gets a [`Verdict`].

use super::in_place::{MULTIPLE, NONE, SOLVED, Sheet, UNIQUE, UNKNOWN};
use super::{Solver, Verdict};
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
        let (mut lines, mut codes) = (vec![[b'\n'; LINE]; packed.len()], vec![NONE; packed.len()]);
        let sheet = Sheet { bytes: lines.as_flattened_mut(), stride: LINE, zero: b'0' };
        self.fill_in(&packed.givens, &mut codes, sheet);
        if codes.iter().all(|&code| matches!(code, UNIQUE | SOLVED)) {
            return lines.into_flattened();
        }

        let puzzle = |index: usize| Puzzle::new(Grid::classic(packed.givens[index]));
        let unsettled = (0..codes.len()).filter(|&index| codes[index] == UNKNOWN);
        let mut late = self.solve_batch(&unsettled.map(puzzle).collect::<Vec<_>>()).into_iter();
        let mut text = Vec::with_capacity(LINE * lines.len());
        for (index, (line, code)) in lines.iter().zip(codes).enumerate() {
            let verdict = match code {
                UNIQUE | SOLVED => {
                    text.extend(line);
                    continue;
                }
                NONE => Verdict::None,
                MULTIPLE => {
                    Verdict::Multiple(Grid::classic(std::array::from_fn(|at| line[at] - b'0')))
                }
                _ => late.next().expect("each has been solved"),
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
}
