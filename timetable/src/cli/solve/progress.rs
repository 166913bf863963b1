//! Shows how a search is getting on, and keeps the output file up to date while it runs.

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use csp_cli::{Failure, Flags, Output};
use csp_timetable::{Progress, Timetable};
use indicatif::{ProgressBar, ProgressStyle};

use crate::words::cost_in_words;

/// How often a better timetable is saved, and how often a log gets a line.
const SAVING: Duration = Duration::from_secs(1);
const LOGGING: Duration = Duration::from_secs(10);
/// A run that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

pub struct Watcher<'a, W> {
    flags: &'a Flags,
    write: W,
    /// The output, if it is a stream, which can be written only once.
    stream: Option<Output>,
    start: Instant,
    /// When the first timetable came.
    first: Option<Duration>,
    is_saved: bool,
    next_save: Duration,
    next_log: Duration,
    draws: bool,
    bar: Option<ProgressBar>,
}

impl<'a, W: Fn(&Timetable) -> Option<Vec<u8>>> Watcher<'a, W> {
    /// Fails now, and not after the search, if the output cannot be written.
    pub fn new(
        flags: &'a Flags,
        start: Instant,
        is_tracing: bool,
        write: W,
    ) -> Result<Self, Failure> {
        let is_file = flags
            .output
            .as_ref()
            .is_some_and(|path| path != "-" && (path.is_file() || !path.exists()));
        let stream = Some(flags.open_output()?).filter(|_| !is_file);
        let draws = stderr().is_terminal() && !is_tracing;
        Ok(Self {
            flags,
            write,
            stream,
            start,
            first: None,
            is_saved: true,
            next_save: PATIENCE,
            next_log: LOGGING,
            draws,
            bar: None,
        })
    }

    pub fn see(&mut self, Progress { best, is_improved, fraction, .. }: Progress) {
        let now = self.start.elapsed();
        self.first = self.first.or(best.map(|_| now));
        self.is_saved &= !is_improved;
        if let Some((timetable, _)) =
            best.filter(|_| !self.is_saved && now >= self.next_save && self.stream.is_none())
        {
            // A failure here is not worth the search so far: the last write reports it if it lasts.
            self.is_saved = self.save((self.write)(timetable)).is_ok();
            self.next_save = now + SAVING;
        }
        let news = best.map_or("no timetable yet".into(), |(_, cost)| {
            format!("best cost {}", cost_in_words(cost))
        });
        if self.draws && now >= PATIENCE {
            let style = || {
                ProgressStyle::with_template("{bar:30} {percent:>3}%  {msg}")
                    .expect("the template is valid")
            };
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_style(style()));
            bar.set_message(news);
            bar.set_position((fraction * STEPS as f64) as u64);
        } else if now >= self.next_log {
            csp_cli::note(format!("{} s, {:.0}%: {news}", now.as_secs(), 100.0 * fraction));
            self.next_log += LOGGING;
        }
    }

    fn save(&mut self, text: Option<Vec<u8>>) -> Result<(), Failure> {
        let Some(text) = text else { return Ok(()) };
        self.stream.take().map_or_else(|| self.flags.open_output(), Ok)?.write_and_finish(&text)
    }

    pub fn hide(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }

    /// Writes the result, and says when the first timetable came.
    pub fn finish(mut self, text: Option<Vec<u8>>) -> Result<Option<Duration>, Failure> {
        self.hide();
        self.save(text).map(|()| self.first)
    }
}

/// Tells a person that a search with no progress to show is under way.
pub fn reassure(doing: &str, time: Option<Duration>) {
    if stderr().is_terminal() {
        let limit = time.map(|time| format!(", for {:.0} s at most", time.as_secs_f64().ceil()));
        csp_cli::note(format!("{doing}{}...", limit.unwrap_or_default()));
    }
}
