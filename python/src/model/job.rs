//! A question that runs on a thread of its own, and sends its news to Python.
//!
//! So the caller waits without the GIL, hears signals, and runs callbacks on its own thread. A job
//! that is dropped is cancelled.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};

use csp_core::{Cancel, Stats};
use pyo3::prelude::*;

use super::assignment::Assignment;
use super::function::CANCEL;
use crate::errors::guarded;
use crate::interrupt::{POLL, worker};

/// An answer, or a part of one. Each question fills the fields that it needs.
#[derive(Default, IntoPyObject)]
pub struct News {
    pub is_last: bool,
    pub solutions: Vec<Assignment>,
    /// Of an improvement: its value, the bound, and which objective they are of.
    pub improvement: Option<(i64, i64, usize)>,
    pub objective: Option<i128>,
    pub count: u64,
    pub estimate: Option<(f64, f64)>,
    pub places: Option<Vec<usize>>,
    pub values: Vec<Vec<i64>>,
    pub bounds: Vec<i64>,
    pub failed: Vec<usize>,
    pub stop: Option<&'static str>,
    pub stats: ([u64; 8], f64),
}

impl News {
    pub fn with_stats(self, it: Stats) -> Self {
        let Stats { tries, clashes, propagations, restarts, learned, steps, solutions, .. } = it;
        let depth = it.max_depth as u64;
        let counts = [tries, clashes, propagations, restarts, learned, steps, solutions, depth];
        Self { stats: (counts, it.time.as_secs_f64()), ..self }
    }
}

/// The search's end of the line.
pub struct Line {
    news: Sender<PyResult<News>>,
    resumed: Receiver<()>,
    cancel: Cancel,
}

impl Line {
    pub fn tell(&self, news: News) {
        // If nobody listens, the search has been cancelled.
        _ = self.news.send(Ok(news));
    }

    /// Waits until Python wants more, and says whether it does.
    pub fn pause(&self) -> bool {
        !self.cancel.is_cancelled() && self.resumed.recv().is_ok() && !self.cancel.is_cancelled()
    }
}

/// Python's end of the line.
#[pyclass(frozen, module = "csp_core._native")]
pub struct Job {
    news: Mutex<Receiver<PyResult<News>>>,
    resume: Sender<()>,
    cancel: Cancel,
}

impl Job {
    pub fn start(
        cancel: Cancel,
        calls_python: bool,
        work: impl FnOnce(&Line) -> News + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, news), (resume, resumed)) = (channel(), channel());
        let line = Line { news: sender, resumed, cancel: cancel.clone() };
        let run = move || {
            CANCEL.with(|own| _ = own.set(line.cancel.clone()));
            let last = match guarded(|| work(&line)) {
                // A Python function has cut it short.
                Err(_) if line.cancel.is_cancelled() => {
                    Ok(News { stop: Some("cancelled"), ..News::default() })
                }
                last => last,
            };
            (line.news, last.map(|news| News { is_last: true, ..news }))
        };
        worker().spawn(move || {
            // One thread state for the whole search, and not a new one for each call.
            let (sender, last) =
                if calls_python { Python::attach(|py| py.detach(run)) } else { run() };
            _ = sender.send(last);
        })?;
        Ok(Self { news: Mutex::new(news), resume, cancel })
    }
}

#[pymethods]
impl Job {
    /// The next news, unless there is none for a moment.
    fn wait(&self, py: Python) -> PyResult<Option<News>> {
        let next = || self.news.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(POLL);
        py.detach(next).ok().transpose()
    }

    fn resume(&self) {
        _ = self.resume.send(());
    }

    fn cancel(&self) {
        self.cancel.cancel();
        self.resume();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}
