//! Slow work on several threads: a little at a time, with the results in order.

use std::io::Read;
use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};

use crate::{Puzzle, ReadError, Reader};

/// How many results, for each thread, may wait behind a slow one.
const BACKLOG: usize = 16;

/// Calls `work` on the items from `threads` threads, and `deliver` on the results in order, until
/// the items end or `deliver` breaks off.
pub(crate) fn in_order<I: Iterator + Send, T: Send, B>(
    items: I,
    threads: usize,
    work: impl Fn(I::Item) -> T + Sync,
    deliver: impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (items, work, threads) = (&Mutex::new(items.fuse()), &work, threads.max(1));
    std::thread::scope(|scope| {
        // Whoever takes an item queues the channel on which its result will come.
        let (queue, promises) = mpsc::sync_channel(BACKLOG * threads);
        for queue in std::iter::repeat_n(queue, threads) {
            scope.spawn(move || -> Option<()> {
                loop {
                    let (result, promise) = mpsc::sync_channel(1);
                    let item = {
                        let mut items = items.lock().ok()?;
                        let item = items.next()?;
                        queue.send(promise).ok()?;
                        item
                    };
                    result.send(work(item)).ok()?;
                }
            });
        }
        promises.into_iter().map_while(|promise| promise.recv().ok()).try_for_each(deliver)
    })
}

impl<R: Read + Send> Reader<R> {
    /// [`in_batches`](Self::in_batches), for work that may take seconds on one puzzle. Batches
    /// start at one puzzle, so that a short file uses every thread, and grow slowly to `largest`.
    pub fn in_small_batches<T: Send, B>(
        mut self,
        threads: usize,
        largest: usize,
        work: impl Fn(&[Result<Puzzle, ReadError>]) -> T + Sync,
        deliver: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let batches = (0..).map_while(|number: usize| {
            let mut batch = Vec::new();
            self.read_batch((number / (8 * threads.max(1))).min(largest).max(1), &mut batch);
            (!batch.is_empty()).then_some(batch)
        });
        in_order(batches, threads, |batch| work(&batch), deliver)
    }
}
