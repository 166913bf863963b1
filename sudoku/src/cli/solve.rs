//! `sudoku solve`.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::Instant;

use clap::ValueEnum;
use csp_cli::{Exit, Failure};
use csp_sudoku::{
    Candidates, Count, Engine, Fault, Order, Packed, Puzzle, Redundancy, Solver, Verdict,
};

use crate::batch::{Answers, Run, ShortCut};
use crate::input::{self, Input};
use crate::present::{Format, Style};
use crate::{Session, choices, reasons, standing};

const EXAMPLES: &str = "\
Each line of output is the only solution, `multiple` and one of several, `none`, `unknown` or `error`.

Examples:
  sudoku solve puzzle.txt
  sudoku solve 1.....2..3.....4
  sudoku solve million.sdm --unique --output answers.txt
  sudoku solve draft.txt --all --limit 10
  sudoku solve killer.toml --candidates
  sudoku solve killer.toml --redundant
  sudoku solve draft.toml --why
  sudoku solve puzzle.txt --rules anti-knight
  sudoku solve puzzle.txt --order reading --stats";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// [default: grid at a terminal, otherwise line]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Stop at the first solution, with no check that it is unique
    #[arg(long, group = "goal")]
    first: bool,

    /// Exit with 1 if a puzzle has several solutions
    #[arg(long, group = "goal")]
    unique: bool,

    /// Write every solution
    #[arg(long, group = "goal")]
    all: bool,

    /// Write, for each cell, exactly the digits that it holds in some solution
    #[arg(long, group = "goal")]
    candidates: bool,

    /// Name the clues and givens that a unique puzzle could do without, one at a time
    #[arg(long, group = "goal")]
    redundant: bool,

    /// Follow every `none` with a minimal set of clues and givens that cannot hold together
    #[arg(long)]
    why: bool,

    /// With --all, stop at this many solutions of each puzzle
    #[arg(long, value_name = "N", requires = "all", conflicts_with_all = ["first", "unique", "candidates", "redundant"], value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    #[command(flatten)]
    search: SearchArgs,

    /// Run textbook backtracking to the first solution, filling cells in this order
    #[arg(long, conflicts_with_all = ["unique", "all", "candidates", "redundant"], ignore_case = true)]
    order: Option<OrderArg>,
}

// The flags of every command that searches. A doc comment would become the summary in their help.
#[derive(clap::Args)]
pub struct SearchArgs {
    /// Which engine searches
    #[arg(long, default_value = "auto", ignore_case = true)]
    engine: EngineArg,

    /// Report the effort on stderr
    #[arg(long)]
    stats: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineArg {
    /// The vector kernel for classic 9x9, and csp-core for the rest
    Auto,
    /// csp-core for everything
    Generic,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum OrderArg {
    /// Row by row
    Reading,
    /// The fewest legal digits first
    FailFirst,
}

impl From<OrderArg> for Order {
    fn from(order: OrderArg) -> Self {
        match order {
            OrderArg::Reading => Self::Reading,
            OrderArg::FailFirst => Self::FailFirst,
        }
    }
}

impl Session {
    /// A solver with the common flags' limits.
    pub fn solver(&self) -> Solver {
        Solver::new()
            .time_limit(self.flags.time_limit)
            .seed(self.flags.seed.unwrap_or(0))
            .cancel_on(&self.cancel)
    }
}

impl SearchArgs {
    pub fn solver(&self, session: &Session) -> Solver {
        session.solver().engine(match self.engine {
            EngineArg::Auto => Engine::Auto,
            EngineArg::Generic => Engine::Generic,
        })
    }

    pub fn report(&self, run: &Run, start: Instant) {
        if self.stats {
            let (stats, time) = (run.stats, start.elapsed());
            // Only csp-core counts its clashes.
            let clashes = if stats.propagations > 0 {
                format!(", clashes: {}", stats.clashes)
            } else {
                String::new()
            };
            csp_cli::note(format!(
                "puzzles: {}, tries: {}{clashes}, time: {time:.2?}",
                run.puzzles, stats.tries
            ));
        }
    }
}

/// With `--all`, solutions are written once there is this much text.
const WRITE_AT: usize = 32 << 10;

impl Args {
    pub fn run(&self, session: &Session) -> Result<Exit, Failure> {
        let (start, input, output) =
            (Instant::now(), self.input.open(session)?, session.flags.open_output()?);
        let style = Style::new(self.format, &session.flags, &output);
        let solver = self.search.solver(session);
        let solver = match self.order {
            Some(order) => solver.engine(Engine::Textbook(order.into())).first_only(true),
            None => solver.first_only(self.first),
        };

        let mut run = Run::new(output, style);
        if self.all {
            self.list_solutions(input, session, &solver, style, &mut run)?;
        } else if self.candidates {
            let find = |puzzles: &[&Puzzle], answers: &mut Answers| {
                let mut solver = solver.clone().threads(answers.threads);
                let found = puzzles.iter().map(|puzzle| solver.candidates(puzzle)).collect();
                answers.stats = solver.stats();
                found
            };
            run = run.in_small_batches(1);
            run.answer(input, session, find, |puzzle, found: &Candidates, answers| {
                standing::qualify(
                    puzzle,
                    || found.verdict.clone(),
                    style,
                    answers,
                    |answers| match found.verdict {
                        Verdict::None => self.write_none(puzzle, session, style, answers),
                        _ => choices::write_candidates(puzzle, found, style, answers),
                    },
                )
            })?;
        } else if self.redundant {
            let find = |puzzles: &[&Puzzle], answers: &mut Answers| {
                let mut solver = solver.clone();
                let found = puzzles.iter().map(|puzzle| solver.redundancy(puzzle)).collect();
                answers.stats = solver.stats();
                found
            };
            run = run.in_small_batches(1);
            run.answer(input, session, find, |puzzle, found: &Redundancy, answers| {
                let write = |answers: &mut Answers| match &found.verdict {
                    Verdict::Unique(_) => reasons::write_redundancy(puzzle, found, style, answers),
                    verdict => self.write(puzzle, verdict, session, style, answers),
                };
                standing::qualify(puzzle, || found.verdict.clone(), style, answers, write)
            })?;
        } else {
            let (ambiguous, broken) = (OnceLock::new(), OnceLock::new());
            let solve = |puzzles: &[&Puzzle], answers: &mut Answers| {
                let mut solver = solver.clone().threads(answers.threads);
                let verdicts = solver.solve_batch(puzzles.iter().copied());
                answers.stats = solver.stats();
                verdicts
            };
            let write = |puzzle: &Puzzle, verdict: &Verdict, answers: &mut Answers| match verdict {
                Verdict::Multiple(first)
                    if style.format != Format::Line
                        && let Some(other) = solver.clone().another(puzzle, first) =>
                {
                    answers.note(if self.unique { Exit::No } else { Exit::Done });
                    choices::write_two(puzzle, first, &other, style, &mut answers.text);
                }
                Verdict::Multiple(first) => {
                    ambiguous.get_or_init(|| (puzzle.clone(), first.clone()));
                    self.write(puzzle, verdict, session, style, answers);
                }
                Verdict::None => {
                    broken.get_or_init(|| puzzle.clone());
                    self.write_none(puzzle, session, style, answers);
                }
                _ => self.write(puzzle, verdict, session, style, answers),
            };
            let to_lines = |packed: &Packed| {
                let (mut solver, mut answers) = (solver.clone(), Answers::default());
                let text = solver.solve_to_lines(packed, |puzzle, verdict, text| {
                    std::mem::swap(text, &mut answers.text);
                    write(puzzle, verdict, &mut answers);
                    std::mem::swap(text, &mut answers.text);
                });
                (answers.text, answers.stats) = (text, solver.stats());
                answers
            };
            let short_cut = (style.format == Format::Line).then_some::<ShortCut>(&to_lines);
            run.answer_with(short_cut, input, session, solve, |puzzle, verdict, answers| {
                let in_full = || match verdict {
                    Verdict::Solved(_) => session.solver().solve(puzzle),
                    _ => verdict.clone(),
                };
                standing::qualify(puzzle, in_full, style, answers, |answers| {
                    write(puzzle, verdict, answers)
                })
            })?;
            // A line has no room for it, and a batch would have too much to say.
            let is_alone = run.puzzles == 1 && run.exit != Exit::Unknown;
            if let Some(puzzle) =
                broken.get().filter(|_| is_alone && style.format == Format::Line && !self.why)
            {
                csp_cli::note(format!("No solution: {}.", session.conflict(puzzle).text()));
            }
            if let Some((puzzle, first)) = ambiguous.get().filter(|_| is_alone)
                && let Some(other) = solver.clone().another(puzzle, first)
            {
                csp_cli::note(choices::difference(puzzle, &other));
            }
        }
        self.search.report(&run, start);
        run.finish(session)
    }

    #[inline]
    fn write(
        &self,
        puzzle: &Puzzle,
        verdict: &Verdict,
        session: &Session,
        style: Style,
        answers: &mut Answers,
    ) {
        let (status, exit) = match verdict {
            Verdict::Unique(_) => ("unique", Exit::Done),
            Verdict::Solved(_) => ("solved", Exit::Done),
            Verdict::Multiple(_) if self.unique || self.redundant => ("multiple", Exit::No),
            Verdict::Multiple(_) => ("multiple", Exit::Done),
            Verdict::None => return self.write_none(puzzle, session, style, answers),
            _ => ("unknown", Exit::Unknown),
        };
        answers.note(exit);
        match verdict.solution() {
            Some(grid) => style.solution(status, puzzle, grid, &mut answers.text),
            None => style.status(status, &mut answers.text),
        }
    }

    /// A reason takes many searches, so batches of lines and of classic puzzles get none unasked.
    fn write_none(&self, puzzle: &Puzzle, session: &Session, style: Style, answers: &mut Answers) {
        crate::boxes::suggest(puzzle);
        answers.note(Exit::No);
        let has_reason = match style.format {
            _ if self.why => true,
            Format::Line => false,
            Format::Json => puzzle.is_variant(),
            Format::Grid => match puzzle.with_givens(puzzle.givens().clone()).faults().first() {
                Some(clash @ Fault::Clash { .. }) => {
                    let text = format!("none: {}", clash.text(puzzle.symbols()));
                    return style.status(&text, &mut answers.text);
                }
                _ => true,
            },
        };
        if has_reason {
            reasons::write_conflict(&session.conflict(puzzle), style, &mut answers.text);
        } else {
            style.status("none", &mut answers.text);
        }
    }

    /// One puzzle may have more solutions than memory holds, so this takes them one at a time.
    fn list_solutions(
        &self,
        input: Input,
        session: &Session,
        solver: &Solver,
        style: Style,
        run: &mut Run,
    ) -> Result<(), Failure> {
        for entry in input.reader.take_while(|_| !session.cancel.is_cancelled()) {
            let mut answers = Answers::default();
            answers.text.extend((run.puzzles > 0).then_some(b'\n'));
            match entry {
                Ok(puzzle)
                    if puzzle.may_be_doubtful()
                        && let Some(why) =
                            standing::doubt(&puzzle, &session.solver().solve(&puzzle)) =>
                {
                    standing::withhold(&why, "", style, &mut answers)
                }
                Ok(puzzle) => {
                    self.list(&puzzle, session, solver.clone(), style, &mut answers, run)?
                }
                Err(error) => answers.fail(input::diagnostic(&input.name, &error), style),
            }
            run.deliver(answers, 1)?;
        }
        Ok(())
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        session: &Session,
        mut solver: Solver,
        style: Style,
        answers: &mut Answers,
        run: &mut Run,
    ) -> Result<(), Failure> {
        let mut written = Ok(());
        let count = solver.each_solution(puzzle, self.limit.unwrap_or(u64::MAX), |grid| {
            style.solution("solved", puzzle, grid, &mut answers.text);
            if answers.text.len() >= WRITE_AT {
                written = run.deliver(std::mem::take(answers), 0);
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        answers.stats = solver.stats();
        match count {
            Count::Exactly(0) => self.write_none(puzzle, session, style, answers),
            Count::Stopped(..) => {
                self.write(puzzle, &Verdict::Unknown(None), session, style, answers)
            }
            _ => {}
        }
        written
    }
}
