//! Work on several threads, with the results in order and in bounded memory.
//!
//! There is no reading thread and no writing thread. Each worker takes its turn to draw an item,
//! works on it alone, and hands in the result; whoever hands in the one that is due delivers it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, Builder, Scope};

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
    let outbox = Outbox { deliver, due: 0, early: BTreeMap::new(), broke: None, closed: false };
    let relay = Relay {
        inbox: Mutex::new(items.fuse().enumerate()),
        work,
        outbox: Mutex::new(outbox),
        delivered: Condvar::new(),
        backlog: BACKLOG.saturating_mul(threads),
    };
    thread::scope(|scope| relay.take_turns(scope, threads.saturating_sub(1)));
    let broke = relay.outbox.into_inner().expect(POISONED).broke;
    broke.map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

/// What the workers share.
struct Relay<I, W, T, D, B> {
    inbox: Mutex<I>,
    work: W,
    outbox: Mutex<Outbox<T, D, B>>,
    delivered: Condvar,
    backlog: usize,
}

impl<Item, I, W, T: Send, D, B: Send> Relay<I, W, T, D, B>
where
    I: Iterator<Item = (usize, Item)> + Send,
    W: Fn(Item) -> T + Sync,
    D: FnMut(T) -> ControlFlow<B> + Send,
{
    /// One worker's life. With its first item it starts the next of the `unstarted` workers, so a
    /// short input does not pay for a thread on every core.
    fn take_turns<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, unstarted: usize) {
        let _guard = OnPanic(|| {
            self.outbox.lock().unwrap_or_else(PoisonError::into_inner).closed = true;
            self.delivered.notify_all();
        });
        let mut after_next = unstarted.checked_sub(1);
        let draw = || self.inbox.lock().expect(POISONED).next();
        while let Some((number, item)) = draw() {
            if let Some(unstarted) = after_next.take() {
                // If the system has no thread to spare, those that are running do all the work.
                _ = Builder::new().spawn_scoped(scope, move || self.take_turns(scope, unstarted));
            }
            let result = (self.work)(item);
            let mut outbox = self.outbox.lock().expect(POISONED);
            outbox.hand_in(number, result);
            self.delivered.notify_all();
            let too_far_ahead =
                |outbox: &mut Outbox<T, D, B>| !outbox.closed && outbox.early.len() > self.backlog;
            if self.delivered.wait_while(outbox, too_far_ahead).expect(POISONED).closed {
                break;
            }
        }
    }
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
        if thread::panicking() {
            (self.0)();
        }
    }
}
