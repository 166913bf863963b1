//! Work on several threads, with the results in order and in bounded memory.
//!
//! There is no reading thread and no writing thread. Each worker takes its turn to draw an item,
//! works on it alone, and hands in the result; whoever hands in the one that is due delivers it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

/// How many results, for each thread, may wait behind a slow one.
const BACKLOG: usize = 8;

const POISONED: &str = "another worker has panicked";

/// Calls `work` on the items from `threads` threads, and `deliver` on the results in order, until
/// the items end or `deliver` breaks off.
pub(crate) fn in_order<I: Iterator + Send, T: Send, B: Send>(
    items: I,
    threads: usize,
    work: impl Fn(I::Item) -> T + Sync,
    deliver: impl FnMut(T) -> ControlFlow<B> + Send,
) -> ControlFlow<B> {
    let inbox = Mutex::new(items.fuse().enumerate());
    let outbox =
        Mutex::new(Outbox { deliver, due: 0, early: BTreeMap::new(), broke: None, closed: false });
    let delivered = Condvar::new();

    let worker = || {
        let _guard = OnPanic(|| {
            outbox.lock().unwrap_or_else(PoisonError::into_inner).closed = true;
            delivered.notify_all();
        });
        let draw = || inbox.lock().expect(POISONED).next();
        while let Some((number, item)) = draw() {
            let result = work(item);
            let mut outbox = outbox.lock().expect(POISONED);
            outbox.hand_in(number, result);
            delivered.notify_all();
            let too_far_ahead = |outbox: &mut Outbox<_, _, _>| {
                !outbox.closed && outbox.early.len() > BACKLOG * threads
            };
            if delivered.wait_while(outbox, too_far_ahead).expect(POISONED).closed {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| _ = scope.spawn(worker));
        worker();
    });
    outbox.into_inner().expect(POISONED).broke.map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

/// Results that wait for those before them.
struct Outbox<T, D, B> {
    deliver: D,
    due: usize,
    early: BTreeMap<usize, T>,
    broke: Option<B>,
    closed: bool,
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

/// Keeps the other workers from waiting for ever for a result that will never come.
struct OnPanic<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}
