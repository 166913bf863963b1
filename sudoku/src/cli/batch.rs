//! Answers every puzzle of the input, on all threads and in order.

use std::ops::ControlFlow;
use std::sync::Arc;

use csp_cli::{Diagnostic, Exit, Failure, Output};
use csp_core::Stats;
use csp_sudoku::{Packed, Puzzle, ReadError};

use crate::Session;
use crate::input::{Input, diagnostic};
use crate::present::Style;

/// After this many, errors are only counted: a file in the wrong format has one on every line.
const ERRORS_SHOWN: usize = 100;

/// What a batch has to say.
#[derive(Default)]
pub struct Answers {
    pub text: Vec<u8>,
    pub exit: Exit,
    pub stats: Stats,
    /// How many threads a hard puzzle of it may take.
    pub threads: usize,
    errors: Vec<Diagnostic>,
}

impl Answers {
    /// Raises the exit status to at least this.
    #[inline]
    pub fn note(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    fn append(&mut self, later: Self) {
        self.text.extend(later.text);
        self.errors.extend(later.errors);
        self.stats += later.stats;
        self.note(later.exit);
    }

    /// Answers a puzzle with an error.
    pub fn fail(&mut self, error: Diagnostic, style: Style) {
        style.status("error", &mut self.text);
        self.errors.push(error);
        self.note(Exit::BadInput);
    }
}

/// Answers packed puzzles just as the usual way would.
pub type ShortCut<'a> = &'a (dyn Fn(&Packed) -> Answers + Sync);

/// The sum of all batches so far.
pub struct Run {
    output: Output,
    style: Style,
    pub exit: Exit,
    pub stats: Stats,
    pub puzzles: usize,
    errors: usize,
    /// Whether some puzzle has been read. Until then, an old output file is worth more than ours.
    has_answers: bool,
    small_batches: Option<usize>,
}

impl Run {
    pub fn new(output: Output, style: Style) -> Self {
        Self {
            output,
            style,
            exit: Exit::Done,
            stats: Stats::default(),
            puzzles: 0,
            errors: 0,
            has_answers: false,
            small_batches: None,
        }
    }

    /// For slow work: takes at most this many puzzles at a time.
    pub fn in_small_batches(self, largest: usize) -> Self {
        Self { small_batches: Some(largest), ..self }
    }

    /// Answers the input. `find` works on the readable puzzles of a batch all together, and
    /// `write` then words each of its findings.
    pub fn answer<T>(
        &mut self,
        input: Input,
        session: &Session,
        find: impl Fn(&[&Puzzle], &mut Answers) -> Vec<T> + Sync,
        write: impl Fn(&Puzzle, &T, &mut Answers) + Sync,
    ) -> Result<(), Failure> {
        self.answer_with(None, input, session, find, write)
    }

    /// The same, by a short cut where there is one.
    pub fn answer_with<T>(
        &mut self,
        short_cut: Option<ShortCut>,
        Input { name, reader }: Input,
        session: &Session,
        find: impl Fn(&[&Puzzle], &mut Answers) -> Vec<T> + Sync,
        write: impl Fn(&Puzzle, &T, &mut Answers) + Sync,
    ) -> Result<(), Failure> {
        let (style, threads, running) = (self.style, session.flags.threads(), Arc::new(()));
        let work = |entries: &[Result<Puzzle, ReadError>]| {
            let mut answers =
                Answers { text: Vec::with_capacity(82 * entries.len()), ..Answers::default() };
            // A batch that starts while no other is running may be a lone puzzle.
            let running = Arc::clone(&running);
            answers.threads = if Arc::strong_count(&running) == 2 { threads } else { 1 };
            let mut puzzles = Vec::with_capacity(entries.len());
            puzzles.extend(entries.iter().flatten());
            let findings = find(&puzzles, &mut answers);
            let mut findings = findings.iter();
            for entry in entries {
                match entry {
                    Ok(puzzle) => findings
                        .next()
                        .into_iter()
                        .for_each(|finding| write(puzzle, finding, &mut answers)),
                    Err(error) => answers.fail(diagnostic(&name, error), style),
                }
            }
            (answers, entries.len())
        };
        let small_batches = self.small_batches;
        let deliver = |(answers, count)| match self.deliver(answers, count) {
            Ok(()) if !session.cancel.is_cancelled() => ControlFlow::Continue(()),
            result => {
                session.cancel.cancel();
                ControlFlow::Break(result)
            }
        };
        let flow = match (small_batches, short_cut) {
            (Some(largest), _) => reader.in_small_batches(threads, largest, work, deliver),
            (None, None) => reader.in_batches(threads, work, deliver),
            (None, Some(short_cut)) => {
                let both = |packed: &Packed, rest: &[_]| {
                    let mut answers = short_cut(packed);
                    answers.append(work(rest).0);
                    (answers, packed.len() + rest.len())
                };
                reader.in_packed_batches(threads, both, deliver)
            }
        };
        flow.break_value().unwrap_or(Ok(()))
    }

    /// Writes the answers to `count` more puzzles.
    pub fn deliver(&mut self, answers: Answers, count: usize) -> Result<(), Failure> {
        answers
            .errors
            .iter()
            .take(ERRORS_SHOWN.saturating_sub(self.errors))
            .for_each(Diagnostic::show);
        self.has_answers |= answers.errors.len() < count;
        self.errors += answers.errors.len();
        self.puzzles += count;
        self.exit = self.exit.max(answers.exit);
        self.stats += answers.stats;
        self.output.write(&answers.text)
    }

    pub fn finish(self, session: &Session) -> Result<Exit, Failure> {
        if self.errors > ERRORS_SHOWN {
            csp_cli::note(format!(
                "... and {} more errors, each marked in the output",
                self.errors - ERRORS_SHOWN
            ));
        }
        if self.has_answers {
            self.output.finish()?;
        }
        if session.cancel.is_cancelled() {
            csp_cli::note(format!("Interrupted. Puzzles answered: {}.", self.puzzles));
            return Ok(self.exit.max(Exit::Unknown));
        }
        Ok(self.exit)
    }
}
