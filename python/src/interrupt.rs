//! Work that leaves the GIL to others, and that Ctrl-C cancels.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use csp_core::Cancel;
use pyo3::prelude::*;

use crate::errors::guarded;

/// How long a signal may wait. Python handles one only on its main thread, which so cannot search.
pub const POLL: Duration = Duration::from_millis(20);

/// A thread with the stack of a main thread, and more.
pub fn worker() -> thread::Builder {
    thread::Builder::new().name("csp-core".into()).stack_size(32 << 20)
}

/// The work's result, and what a signal's handler raised if that cut it short.
pub fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(&Cancel) -> T + Send,
) -> PyResult<(T, Option<PyErr>)> {
    let cancel = &Cancel::new();
    py.detach(|| {
        thread::scope(|scope| {
            let ((sender, receiver), mut signal) = (channel(), None);
            worker().spawn_scoped(scope, move || sender.send(guarded(|| work(cancel))).is_ok())?;
            loop {
                match receiver.recv_timeout(POLL) {
                    Ok(result) => return result.map(|result| (result, signal)),
                    Err(RecvTimeoutError::Disconnected) => unreachable!("the work is guarded"),
                    Err(RecvTimeoutError::Timeout) => {
                        if let Err(raised) = Python::attach(|py| py.check_signals()) {
                            cancel.cancel();
                            signal.get_or_insert(raised);
                        }
                    }
                }
            }
        })
    })
}
