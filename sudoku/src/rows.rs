//! Many puzzles of one size, solved on several threads into the rows of an array.

use std::sync::{Mutex, PoisonError};
use std::thread::{self, Builder};

use crate::{Cancel, Puzzle, ReadError, Shape, Solver, Standing, Verdict};

/// Enough that the kernel's lanes seldom idle, and few enough that a batch stays in the cache.
const LARGEST_BATCH: usize = 1024;
/// Each thread gets about this many batches of a short list, so that they finish together.
const TURNS: usize = 8;

/// Where the answers to a list of puzzles go.
pub struct Rows<'a> {
    /// For each puzzle, the [code](Verdict::code) of its verdict.
    pub verdicts: &'a mut [u8],
    /// For each, a solution's digits in reading order, by what they are worth. Without one, its row
    /// is left as it was.
    pub solutions: &'a mut [u8],
}

impl Verdict {
    /// The status of each verdict, by its [code](Self::code).
    pub const STATUSES: [&str; 5] = ["unknown", "unique", "multiple", "solved", "none"];

    /// Its place among the [statuses](Self::STATUSES). That of `Unknown` is 0.
    #[inline]
    pub fn code(&self) -> u8 {
        match self {
            Self::Unknown(_) => 0,
            Self::Unique(_) => 1,
            Self::Multiple(_) => 2,
            Self::Solved(_) => 3,
            Self::None => 4,
        }
    }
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

    /// Fills each row with the answer to the puzzle that `puzzle` makes for its place. A
    /// [doubtful](Self::doubt) puzzle's row is left as it was, as are those not reached once `cancel`
    /// is cancelled. It fails at the first puzzle that cannot be made, or does not fit its row.
    ///
    /// ```
    /// use csp_sudoku::{Cancel, Rows, Solver, Verdict};
    ///
    /// let lines = ["1.....2..3.....4", "11.............."];
    /// let (mut verdicts, mut solutions) = ([0; 2], [0; 32]);
    /// let rows = Rows { verdicts: &mut verdicts, solutions: &mut solutions };
    /// Solver::new().solve_rows(rows, 2, &Cancel::new(), |place| lines[place].parse()).unwrap();
    /// assert_eq!(verdicts.map(|code| Verdict::STATUSES[usize::from(code)]), ["unique", "none"]);
    /// assert_eq!(solutions[..4], [1, 2, 4, 3]);
    /// ```
    pub fn solve_rows(
        &self,
        Rows { verdicts, solutions }: Rows,
        threads: usize,
        cancel: &Cancel,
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
                for place in first..first + verdicts.len() {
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

    fn fill(&mut self, Rows { verdicts, solutions }: Rows, puzzles: &[Puzzle], cancel: &Cancel) {
        let width = solutions.len() / verdicts.len();
        let mut rows = verdicts.iter_mut().zip(solutions.chunks_exact_mut(width));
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
