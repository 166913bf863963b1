//! Many puzzles of one size, solved on several threads into the rows of an array.

use std::sync::{Mutex, PoisonError};
use std::thread::{self, Builder};

use crate::solve::UNKNOWN;
use crate::{Cancel, Puzzle, ReadError, Shape, Solver, Standing, Verdict};

/// Enough that the kernel's lanes seldom idle, and few enough that a batch stays in the cache.
const LARGEST_BATCH: usize = 1024;
/// Each thread gets about this many batches of a short list, so that they finish together.
const TURNS: usize = 8;

/// Where the answers to a list of puzzles go. Both start as zeros, which is `unknown`.
pub struct Rows<'a> {
    /// For each puzzle, the [code](Verdict::code) of its verdict.
    pub verdicts: &'a mut [u8],
    /// For each, a solution's digits in reading order, by what they are worth; or zeros.
    pub solutions: &'a mut [u8],
}

impl Solver {
    /// Why a verdict of this solver's is [none on the setter's puzzle](Standing::Doubtful), if so.
    #[inline]
    pub fn doubt(&self, puzzle: &Puzzle, verdict: &Verdict) -> Option<String> {
        puzzle.may_be_doubtful().then_some(())?;
        let standing = match verdict {
            Verdict::Solved(_) => puzzle.standing(&self.clone().first_only(false).solve(puzzle)),
            _ => puzzle.standing(verdict),
        };
        if let Standing::Doubtful(why) = standing { Some(why) } else { None }
    }

    /// Fills each row with the answer to the puzzle that `puzzle` makes for its place. It is much
    /// quicker where `classic` gives the cells of a plain 9x9 instead. A [doubtful](Self::doubt)
    /// puzzle stays unknown, as do those not reached once `cancel` is cancelled. It fails at the
    /// first puzzle that cannot be made, or does not fit its row.
    ///
    /// ```
    /// use csp_sudoku::{Cancel, Rows, Solver, Verdict};
    ///
    /// let lines = ["1.....2..3.....4", "11.............."];
    /// let (mut verdicts, mut solutions) = ([0; 2], [0; 32]);
    /// let rows = Rows { verdicts: &mut verdicts, solutions: &mut solutions };
    /// let puzzle = |place: usize| lines[place].parse();
    /// Solver::new().solve_rows(rows, 2, &Cancel::new(), |_| None, puzzle).unwrap();
    /// assert_eq!(verdicts.map(|code| Verdict::STATUSES[usize::from(code)]), ["unique", "none"]);
    /// assert_eq!(solutions[..4], [1, 2, 4, 3]);
    /// ```
    pub fn solve_rows(
        &self,
        Rows { verdicts, solutions }: Rows,
        threads: usize,
        cancel: &Cancel,
        classic: impl Fn(usize) -> Option<[u8; 81]> + Sync,
        puzzle: impl Fn(usize) -> Result<Puzzle, ReadError> + Sync,
    ) -> Result<(), (usize, ReadError)> {
        let Some(width @ 1..) = solutions.len().checked_div(verdicts.len()) else { return Ok(()) };
        let threads = threads.clamp(1, verdicts.len());
        let size = verdicts.len().div_ceil(threads * TURNS).min(LARGEST_BATCH);
        let batches = verdicts.chunks_mut(size).zip(solutions.chunks_mut(size * width));
        let (batches, errors) = (Mutex::new(batches.zip((0..).step_by(size))), Mutex::new(vec![]));
        let draw = || {
            let is_over = cancel.is_cancelled() || !errors.lock().ok()?.is_empty();
            batches.lock().ok()?.next().filter(|_| !is_over)
        };
        let work = || {
            let (mut solver, mut puzzles) = (self.clone().cancel_on(cancel), Vec::new());
            while let Some(((verdicts, solutions), first)) = draw() {
                puzzles.clear();
                if width == Shape::CLASSIC.cell_count() {
                    let rows = solutions.as_chunks_mut().0;
                    solver.solve_in_place(rows, verdicts, |place| classic(first + place));
                }
                for (_, place) in verdicts.iter().zip(first..).filter(|it| *it.0 == UNKNOWN) {
                    match puzzle(place).and_then(|puzzle| fitting(puzzle, width)) {
                        Ok(puzzle) => puzzles.push(puzzle),
                        Err(error) => {
                            let mut errors = errors.lock().unwrap_or_else(PoisonError::into_inner);
                            return errors.push((place, error));
                        }
                    }
                }
                solver.fill(Rows { verdicts, solutions }, &puzzles, cancel);
            }
        };
        thread::scope(|scope| {
            // If the system has no thread to spare, those that are running do all the work.
            (1..threads).for_each(|_| _ = Builder::new().spawn_scoped(scope, work));
            work();
        });
        let errors = errors.into_inner().unwrap_or_else(PoisonError::into_inner);
        errors.into_iter().min_by_key(|&(place, _)| place).map_or(Ok(()), Err)
    }

    /// There is a puzzle for each row that is unknown.
    fn fill(&mut self, Rows { verdicts, solutions }: Rows, puzzles: &[Puzzle], cancel: &Cancel) {
        let width = solutions.len() / verdicts.len();
        let rows = verdicts.iter_mut().zip(solutions.chunks_exact_mut(width));
        let mut rows = rows.filter(|(code, _)| **code == UNKNOWN);
        // Only the kernel's puzzles are quick enough to go on with once the token is cancelled.
        let is_quick = |puzzle: &Puzzle| puzzle.shape() == Shape::CLASSIC && !puzzle.has_rules();
        let runs = puzzles.chunk_by(|a, b| is_quick(a) && is_quick(b));
        for run in runs.take_while(|_| !cancel.is_cancelled()) {
            let found = self.solve_batch(run);
            for ((puzzle, verdict), (code, row)) in run.iter().zip(&found).zip(&mut rows) {
                if self.doubt(puzzle, verdict).is_some() {
                    continue;
                }
                *code = verdict.code();
                let Some(grid) = verdict.solution() else { continue };
                row.copy_from_slice(grid.values());
                let offset = puzzle.symbols().offset() as i8;
                if offset != 0 {
                    row.iter_mut().for_each(|value| *value = value.wrapping_add_signed(offset));
                }
            }
        }
    }
}

#[inline]
fn fitting(puzzle: Puzzle, width: usize) -> Result<Puzzle, ReadError> {
    if puzzle.shape().cell_count() == width {
        return Ok(puzzle);
    }
    let (size, usual) = (puzzle.shape().size(), width.isqrt());
    let message = format!("this puzzle is {size}x{size}, among those of {usual}x{usual}");
    Err(ReadError::new(message, "solve each size by itself"))
}
