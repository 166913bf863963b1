//! Cuts input of any length into batches for several threads.

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use web_time::{Duration, Instant};

use crate::formats::Batch;
use crate::relay::in_order;
use crate::{Packed, Puzzle, ReadError, Reader, Shape};

/// A batch should take about this long: long enough for the lanes that idle at its end not to
/// matter, and short enough for the threads to finish together.
const BATCH_TIME: Duration = Duration::from_millis(3);
/// Enough for all the lines of one read, whose answers are then one write.
const LARGEST_BATCH: usize = 4096;
/// More than the largest batch of classic puzzles allocates.
const WORKING_MEMORY: usize = 4 << 20;
/// The batches of all threads together hold at most this many puzzles.
const PUZZLES_IN_FLIGHT: usize = 8192;

impl<R: Read + Send> Reader<R> {
    /// Calls `work` on batches of entries from `threads` threads, and `deliver` on the results in
    /// the order of the input, until the input ends or `deliver` breaks off.
    ///
    /// A batch never waits for more input, so a puzzle typed into a pipe is answered at once.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// # use csp_sudoku::{Reader, Solver};
    /// let input = "1.....2..3.....4\n".repeat(1000);
    /// let mut solved = 0;
    /// let _: ControlFlow<()> = Reader::new(input.as_bytes()).in_batches(
    ///     4,
    ///     |entries| Solver::new().solve_batch(entries.iter().flatten()),
    ///     |verdicts| {
    ///         solved += verdicts.iter().filter(|verdict| verdict.solution().is_some()).count();
    ///         ControlFlow::Continue(())
    ///     },
    /// );
    /// assert_eq!(solved, 1000);
    /// ```
    pub fn in_batches<T: Send, B: Send>(
        self,
        threads: usize,
        work: impl Fn(&[Result<Puzzle, ReadError>]) -> T + Sync,
        deliver: impl FnMut(T) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        self.in_small_batches(threads, LARGEST_BATCH, work, deliver)
    }

    /// The same, with the lines of 81 digits and dots that start a batch left [`Packed`]. The rest
    /// of the batch follows them.
    pub fn in_packed_batches<T: Send, B: Send>(
        self,
        threads: usize,
        work: impl Fn(&Packed, &[Result<Puzzle, ReadError>]) -> T + Sync,
        deliver: impl FnMut(T) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        self.stream(threads, LARGEST_BATCH, |batch| work(&batch.packed, &batch.rest), deliver)
    }

    /// As [`in_batches`](Self::in_batches), with at most `largest` puzzles in a batch, for work
    /// that may take seconds on one.
    ///
    /// Batches start at one puzzle, and each is sized by the time that the last one took.
    pub fn in_small_batches<T: Send, B: Send>(
        self,
        threads: usize,
        largest: usize,
        work: impl Fn(&[Result<Puzzle, ReadError>]) -> T + Sync,
        deliver: impl FnMut(T) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        self.stream(threads, largest, |batch| work(&batch.into_entries()), deliver)
    }

    fn stream<T: Send, B: Send>(
        mut self,
        threads: usize,
        largest: usize,
        work: impl Fn(Batch) -> T + Sync,
        mut deliver: impl FnMut(T) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        // A classic puzzle that comes alone is solved long before a thread could start.
        let mut opening = self.read_batch(2).into_singles();
        if let [only] = &opening[..]
            && only.rest.iter().all(|entry| entry.as_ref().is_ok_and(is_plain_classic))
        {
            deliver(work(opening.remove(0)))?;
        }
        let opening = opening.into_iter().map(|batch| (1, batch));

        // glibc keeps free memory up to twice the largest block that it has seen freed. Without this
        // one, which is never touched, it may give back a batch's pages and fetch them again each time.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(WORKING_MEMORY)));
        let largest = largest.min(PUZZLES_IN_FLIGHT / threads.max(1)).max(1);
        let next_size = AtomicUsize::new(1);
        let batches = std::iter::from_fn(|| {
            let size = next_size.load(Ordering::Relaxed);
            Some((size, self.read_batch(size))).filter(|(_, batch)| !batch.is_empty())
        });
        let timed = |(size, batch): (usize, Batch)| {
            let start = Instant::now();
            let result = work(batch);
            let fitting = size as f64 * BATCH_TIME.div_duration_f64(start.elapsed());
            next_size.store((fitting as usize).clamp(1, largest.min(4 * size)), Ordering::Relaxed);
            result
        };
        in_order(opening.chain(batches), threads, timed, deliver)
    }
}

/// Any other puzzle fills a batch of two by itself, so more may be waiting behind it.
fn is_plain_classic(puzzle: &Puzzle) -> bool {
    puzzle.shape() == Shape::CLASSIC && !puzzle.has_rules() && !puzzle.has_marks()
}
