//! Runs input of any length through several threads, in order and in bounded memory.
//!
//! There is no reading thread and no writing thread. Each worker takes its turn to read a batch,
//! works on it alone, and hands in the result; whoever hands in the one that is due delivers it.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use crate::formats::Entry;
use crate::{ReadError, Reader};

/// A batch should take about this long: long enough for the lanes that idle at its end not to
/// matter, and short enough for the threads to finish together.
const BATCH_TIME: Duration = Duration::from_millis(16);
const FIRST_BATCH: usize = 128;
/// A larger batch would outgrow the cache, and the allocator would fetch fresh pages for each.
const LARGEST_BATCH: usize = 512;
/// The batches of all threads together hold at most this many puzzles.
const PUZZLES_IN_FLIGHT: usize = 8192;

const POISONED: &str = "another worker has panicked";

/// Results that wait for those before them.
struct Outbox<T, D, B> {
    deliver: D,
    due: usize,
    early: BTreeMap<usize, T>,
    broke: Option<B>,
    closed: bool,
}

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
        work: impl Fn(&[Result<crate::Puzzle, ReadError>]) -> T + Sync,
        deliver: impl FnMut(T) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        let threads = threads.max(1);
        let inbox = Mutex::new((self, 0));
        let outbox = Mutex::new(Outbox {
            deliver,
            due: 0,
            early: BTreeMap::new(),
            broke: None,
            closed: false,
        });
        let delivered = Condvar::new();

        let worker = || {
            let _guard = OnPanic(|| {
                outbox.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).closed = true;
                delivered.notify_all();
            });
            let largest = (PUZZLES_IN_FLIGHT / threads).clamp(1, LARGEST_BATCH);
            let (mut batch, mut size) = (Vec::<Entry>::new(), FIRST_BATCH.min(largest));
            loop {
                let number = {
                    let (reader, next_number) = &mut *inbox.lock().expect(POISONED);
                    reader.read_batch(size, &mut batch);
                    std::mem::replace(next_number, *next_number + 1)
                };
                if batch.is_empty() {
                    return;
                }
                let start = Instant::now();
                let result = work(&batch);
                let fitting = size as f64 * BATCH_TIME.div_duration_f64(start.elapsed());
                size = (fitting as usize).clamp(1, largest.min(4 * size));

                let mut outbox = outbox.lock().expect(POISONED);
                outbox.hand_in(number, result);
                delivered.notify_all();
                // One slow batch must not let the others' results pile up behind it.
                let too_far_ahead = |outbox: &mut Outbox<_, _, _>| {
                    !outbox.closed && outbox.early.len() >= 8 * threads
                };
                if delivered.wait_while(outbox, too_far_ahead).expect(POISONED).closed {
                    return;
                }
            }
        };
        std::thread::scope(|scope| {
            (1..threads).for_each(|_| _ = scope.spawn(worker));
            worker();
        });
        outbox
            .into_inner()
            .expect(POISONED)
            .broke
            .map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }
}

impl<T, B, D: FnMut(T) -> ControlFlow<B>> Outbox<T, D, B> {
    fn hand_in(&mut self, number: usize, result: T) {
        self.early.insert(number, result);
        while !self.closed
            && let Some(result) = self.early.remove(&self.due)
        {
            self.due += 1;
            self.broke = (self.deliver)(result).break_value();
            self.closed = self.broke.is_some();
        }
    }
}

/// Keeps the other workers from waiting for ever for a batch that will never come.
struct OnPanic<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}
