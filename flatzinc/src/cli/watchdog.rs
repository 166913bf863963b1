//! Ends the run on time, or on a signal, whatever it is busy with.

use std::process::{self, ExitCode};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use csp_flatzinc::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::report::Report;

const POLL: Duration = Duration::from_millis(10);
/// How long a cancelled search has to hand in its statistics. Reading a file, building the engine
/// and freeing it cannot be cancelled, and MiniZinc kills a solver that lingers.
const GRACE: Duration = Duration::from_millis(150);

pub fn start(deadline: Option<Instant>, cancel: &Cancel, report: &Report) {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // With no handler a signal simply ends the process, which is no reason not to start.
        _ = signal_hook::flag::register(signal, signalled.clone());
    }
    let (cancel, report) = (cancel.clone(), report.clone());
    thread::spawn(move || {
        while !signalled.load(Ordering::Relaxed) && deadline.is_none_or(|end| Instant::now() < end)
        {
            thread::sleep(POLL);
        }
        cancel.cancel();
        thread::sleep(GRACE);
        let is_written = csp_cli::run(|| report.finish(None)) == ExitCode::SUCCESS;
        process::exit(if is_written { 0 } else { 2 });
    });
}
