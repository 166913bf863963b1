//! Hints, explanations and ratings as a person is given them: search first checks the puzzle and the
//! work on it, and logic assumes uniqueness only where that has proved it.

use std::time::Duration;

use super::{Difficulty, Flaw, Logic, Marks, Route, Step, Strategies, Unsolved, Work};
use crate::{Cancel, Cell, Conflict, Puzzle, Solver, Verdict};

/// Checks a puzzle, and then reasons about it.
///
/// ```
/// use csp_sudoku::logic::{Advice, Coach, Strategies, Work};
///
/// let work = Work::new(&"1+4....2..3.....4".parse()?);
/// assert!(matches!(Coach::new(&Strategies::all()).hint(&work), Advice::Wrong(_)));
/// # Ok::<(), csp_sudoku::ReadError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Coach<'a> {
    strategies: &'a Strategies,
    time_limit: Option<Duration>,
    cancel: Cancel,
    seed: u64,
}

/// Why there is no next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The puzzle has no solution.
    NoSolution,
    /// It has several, and the strategies have found all that they can.
    Multiple,
    /// It has one, but these strategies find no step.
    Stuck,
    /// A limit came first.
    Stopped,
}

/// What to tell somebody who asks for a hint.
#[derive(Clone, Debug)]
pub enum Advice {
    /// How to go on.
    Steps(Box<Route>),
    /// Why their variant has no solution.
    Broken(Conflict),
    /// Where they have gone wrong.
    Wrong(Flaw),
    /// They have finished.
    Solved,
    /// Why there is nothing more to say.
    Halt(Halt),
}

/// The steps from where somebody stands, and why they end if the puzzle is not solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Walkthrough {
    /// The marks before the first step.
    pub start: Marks,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The marks after the last.
    pub end: Marks,
    /// `None` if the puzzle is solved.
    pub halt: Option<Halt>,
    /// Why their work leaves no solution.
    pub flaw: Option<Flaw>,
    /// Why a variant has none.
    pub conflict: Option<Conflict>,
}

impl<'a> Coach<'a> {
    /// The time for an answer that can always be bettered, unless there is a limit.
    pub const PATIENCE: Duration = Duration::from_secs(10);

    /// A coach who knows these strategies, and has no limits.
    pub fn new(strategies: &'a Strategies) -> Self {
        Self { strategies, time_limit: None, cancel: Cancel::new(), seed: 0 }
    }

    /// Gives this long to the search, and as long to the logic.
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Gives up once the token is cancelled.
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Seeds the search.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The way to the next digit.
    pub fn hint(&self, work: &Work) -> Advice {
        self.advise(work, |logic| logic.route(work))
    }

    /// The easiest step, even if it places no digit.
    pub fn next_step(&self, work: &Work) -> Advice {
        self.advise(work, |logic| Ok(logic.hint(work)?.map(Route::from)))
    }

    /// Every step from the givens and pencil marks. Entered digits are ignored.
    pub fn explain(&self, work: &Work) -> Walkthrough {
        let position = work.clone().without_entered().position();
        self.walk(&position, &position, Ok(self.solver().solve(&position)))
    }

    /// Checks the work, and gives every step from there.
    pub fn explain_rest(&self, work: &Work) -> Walkthrough {
        self.walk(work.original(), &work.position(), work.check(&self.solver()))
    }

    /// How hard a puzzle with this verdict is. Only a unique one has a rating.
    pub fn rate(&self, puzzle: &Puzzle, verdict: &Verdict) -> Result<Difficulty, Halt> {
        if let Verdict::Multiple(_) = verdict {
            return Err(Halt::Multiple);
        }
        self.reason(verdict, |logic| logic.rate(puzzle))?.map_err(|why| Halt::of(why, verdict))
    }

    /// Runs logic within the limits. It may assume uniqueness only if the verdict proves it, and does
    /// not run at all unless there is known to be a solution.
    pub fn reason<T>(&self, verdict: &Verdict, run: impl FnOnce(Logic) -> T) -> Result<T, Halt> {
        let cancelled = || self.cancel.is_cancelled();
        let logic = Logic::new(self.strategies).time_limit(self.time_limit).stop_when(&cancelled);
        match verdict {
            Verdict::Unique(_) => Ok(run(logic.known_unique(true))),
            Verdict::Multiple(_) => Ok(run(logic)),
            Verdict::None => Err(Halt::NoSolution),
            _ => Err(Halt::Stopped),
        }
    }

    fn solver(&self) -> Solver {
        Solver::new().time_limit(self.time_limit).seed(self.seed).cancel_on(&self.cancel)
    }

    fn conflict(&self, puzzle: &Puzzle) -> Conflict {
        self.solver().time_limit(self.time_limit.unwrap_or(Self::PATIENCE)).known_conflict(puzzle)
    }

    fn advise(
        &self,
        work: &Work,
        find: impl FnOnce(Logic) -> Result<Option<Route>, Unsolved>,
    ) -> Advice {
        let verdict = match work.check(&self.solver()) {
            Ok(verdict) => verdict,
            Err(flaw) => return Advice::Wrong(flaw),
        };
        match self.reason(&verdict, find) {
            Ok(Ok(Some(route))) => Advice::Steps(Box::new(route)),
            Ok(Ok(None)) => Advice::Solved,
            Ok(Err(unsolved)) => Advice::Halt(Halt::of(unsolved, &verdict)),
            Err(Halt::NoSolution) if work.original().is_variant() => {
                Advice::Broken(self.conflict(work.original()))
            }
            Err(halt) => Advice::Halt(halt),
        }
    }

    fn walk(
        &self,
        as_set: &Puzzle,
        position: &Puzzle,
        checked: Result<Verdict, Flaw>,
    ) -> Walkthrough {
        let (start, flaw) = (Marks::new(position), checked.clone().err());
        let verdict = checked.unwrap_or(Verdict::None);
        let (steps, end, halt) = match self.reason(&verdict, |logic| logic.explain(position)) {
            Ok(found) => {
                (found.steps, found.end, found.outcome.err().map(|why| Halt::of(why, &verdict)))
            }
            Err(halt) => (Vec::new(), start.clone(), Some(halt)),
        };
        let is_broken = verdict == Verdict::None && flaw.is_none() && position.is_variant();
        let conflict = is_broken.then(|| self.conflict(as_set));
        Walkthrough { start, steps, end, halt, flaw, conflict }
    }
}

impl Halt {
    fn of(unsolved: Unsolved, verdict: &Verdict) -> Self {
        match (unsolved, verdict) {
            (Unsolved::Contradiction(_), _) => Self::NoSolution,
            (Unsolved::Stuck, Verdict::Multiple(_)) => Self::Multiple,
            (Unsolved::Stuck, _) => Self::Stuck,
            _ => Self::Stopped,
        }
    }

    /// `none`, `multiple`, `stuck` or `unknown`.
    pub fn status(self) -> &'static str {
        match self {
            Self::NoSolution => "none",
            Self::Multiple => "multiple",
            Self::Stuck => "stuck",
            Self::Stopped => "unknown",
        }
    }

    /// It as a sentence, about the marks that it was met on.
    pub fn text(self, marks: &Marks) -> String {
        match (self, marks.contradiction()) {
            (Self::NoSolution, Some(why)) => no_solution(&why.text(marks.symbols())),
            (Self::NoSolution, None) => "The puzzle has no solution.".into(),
            (Self::Multiple, _) => {
                "The puzzle has several solutions, and no strategy finds another step.".into()
            }
            (Self::Stuck, _) => "None of these strategies finds another step.".into(),
            (Self::Stopped, _) => "Stopped before the next step was found.".into(),
        }
    }
}

impl Advice {
    /// `step`, `wrong`, `solved`, or a [halt's](Halt::status).
    pub fn status(&self) -> &'static str {
        match self {
            Self::Steps(_) => "step",
            Self::Broken(_) => Halt::NoSolution.status(),
            Self::Wrong(_) => "wrong",
            Self::Solved => "solved",
            Self::Halt(halt) => halt.status(),
        }
    }

    /// It in sentences, about the marks of the work's [position](Work::position).
    pub fn text(&self, marks: &Marks) -> String {
        match self {
            Self::Steps(route) => route.whole.text().into(),
            Self::Broken(conflict) => no_solution(&conflict.text()),
            Self::Wrong(flaw) => flaw.text(marks.symbols()),
            Self::Solved => ALREADY_SOLVED.into(),
            Self::Halt(halt) => halt.text(marks),
        }
    }

    /// The cells of the pattern, the conflict or the mistakes.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Steps(route) => route.whole.cells().into(),
            Self::Broken(conflict) => conflict.cells(),
            Self::Wrong(flaw) => flaw.cells(),
            Self::Solved | Self::Halt(_) => Vec::new(),
        }
    }
}

impl Walkthrough {
    /// `solved`, `wrong`, or a [halt's](Halt::status).
    pub fn status(&self) -> &'static str {
        if self.flaw.is_some() { "wrong" } else { self.halt.map_or("solved", Halt::status) }
    }

    /// How it ends, in sentences.
    pub fn ending(&self) -> String {
        if let Some(flaw) = &self.flaw {
            return flaw.text(self.end.symbols());
        }
        if let Some(conflict) = &self.conflict {
            return no_solution(&conflict.text());
        }
        // Of equally hard steps the first, as in a rating.
        match (self.halt, self.steps.iter().rev().max_by_key(|step| step.rating())) {
            (Some(halt), _) => halt.text(&self.end),
            (None, None) => ALREADY_SOLVED.into(),
            (None, Some(hardest)) => {
                let (count, rating, name) =
                    (self.steps.len(), hardest.rating(), hardest.strategy());
                let (steps, level) = (if count == 1 { "step" } else { "steps" }, rating.level());
                format!("Solved in {count} {steps}. The hardest is {name}: {rating}, {level}.")
            }
        }
    }
}

const ALREADY_SOLVED: &str = "The grid is already solved.";

fn no_solution(why: &str) -> String {
    format!("The puzzle has no solution: {why}.")
}
