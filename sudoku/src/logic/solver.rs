//! The loop behind explanations and ratings: take the easiest step until there is none.

use web_time::{Duration, Instant};

use super::aim::Aim;
use super::scan::Settings;
use super::{Contradiction, Level, Marks, Rating, Scan, Step, Strategies};
use crate::Puzzle;

/// A solver that uses a set of strategies. It is only a few references, so make one for each use.
///
/// Given a puzzle, it starts from the givens and pencil marks, and ignores entered digits.
/// [`hint`](Self::hint) goes on from those.
#[derive(Clone, Copy)]
pub struct Logic<'a> {
    pub(super) strategies: &'a Strategies,
    pub(super) settings: Settings<'a>,
}

/// Why logic did not finish a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// No strategy of the set finds a step within the cap.
    #[error("none of the strategies finds another step")]
    Stuck,
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    Contradiction(Contradiction),
    /// The deadline passed, or the callback said to stop.
    #[error("stopped before the puzzle was finished")]
    Stopped,
}

/// Every step that logic could take, and where they led.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The marks before the first step. [`Marks::apply`] replays the steps from here.
    pub start: Marks,
    /// The steps, in order. A long argument [continues](Step::continues) over several.
    pub steps: Vec<Step>,
    /// The grid and its marks after the last step.
    pub end: Marks,
    /// Whether the grid was finished.
    pub outcome: Result<(), Unsolved>,
}

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The rating of its hardest step; 0.0 for a full grid.
    pub rating: Rating,
    /// The strategy of the first step with that rating; `None` for a full grid.
    pub hardest: Option<&'static str>,
}

/// What a caller needs of a step. Each is cheaper than the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// The easiest, with its text and cells.
    Explained,
    Easiest,
    Any,
}

impl<'a> Logic<'a> {
    /// A solver with these strategies and no limits, which does not assume uniqueness.
    pub fn new(strategies: &'a Strategies) -> Self {
        let (cap, aim) = (Rating::MAX, Aim::Anything);
        let settings = Settings { unique: false, cap, aim, deadline: None, stop: None };
        Self { strategies, settings }
    }

    /// Says whether the puzzle, with its pencil marks, is known to have exactly one solution.
    /// Only then are unique rectangles and their kin used; without them, some puzzles rate higher.
    #[must_use]
    pub fn known_unique(self, unique: bool) -> Self {
        Self { settings: Settings { unique, ..self.settings }, ..self }
    }

    /// Takes no step that is rated above `cap`: a harder puzzle is quickly [`Unsolved::Stuck`].
    #[must_use]
    pub fn up_to(self, cap: Rating) -> Self {
        Self { settings: Settings { cap, ..self.settings }, ..self }
    }

    /// Gives up at this time.
    #[must_use]
    pub fn deadline(self, deadline: impl Into<Option<Instant>>) -> Self {
        Self { settings: Settings { deadline: deadline.into(), ..self.settings }, ..self }
    }

    /// Gives up this long from now.
    #[must_use]
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        self.deadline(limit.into().and_then(|limit| Instant::now().checked_add(limit)))
    }

    /// Gives up once `stop` returns true. It is called often, so it should be cheap.
    #[must_use]
    pub fn stop_when(self, stop: &'a dyn Fn() -> bool) -> Self {
        Self { settings: Settings { stop: Some(stop), ..self.settings }, ..self }
    }

    pub(super) fn aiming(self, aim: Aim<'a>) -> Self {
        Self { settings: Settings { aim, ..self.settings }, ..self }
    }

    /// Solves as far as the strategies go, with the easiest step each time.
    pub fn explain(&self, puzzle: &Puzzle) -> Explanation {
        let start = Marks::new(puzzle);
        let (mut end, mut steps) = (start.clone(), Vec::new());
        let outcome =
            self.run(&mut end, Need::Explained, |step| steps.extend(step.in_paragraphs()));
        Explanation { start, steps, end, outcome }
    }

    /// The easiest step on some marks, or `None` if their grid is solved.
    pub fn step(&self, marks: &Marks) -> Result<Option<Step>, Unsolved> {
        (!marks.is_solved()).then(|| self.next_step(marks, Need::Explained)).transpose()
    }

    /// The hardest of the steps that [`explain`](Self::explain) would take.
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Difficulty, Unsolved> {
        let mut so_far = Difficulty::default();
        self.run(&mut Marks::new(puzzle), Need::Easiest, |step| {
            if so_far.hardest.is_none() || step.rating() > so_far.rating {
                so_far = Difficulty { rating: step.rating(), hardest: Some(step.strategy()) };
            }
        })?;
        Ok(so_far)
    }

    /// The level of a unique puzzle, much sooner than its rating: whatever the strategies below
    /// diabolical cannot finish is diabolical, so no chain is looked for.
    pub fn level(&self, puzzle: &Puzzle) -> Result<Level, Unsolved> {
        let hard = *Level::Hard.ratings().end();
        match self.up_to(self.settings.cap.min(hard)).rate(puzzle) {
            Err(Unsolved::Stuck) if self.settings.cap > hard => Ok(Level::Diabolical),
            rated => rated.map(|difficulty| difficulty.rating.level()),
        }
    }

    /// Whether the strategies finish the puzzle before any limit is reached. Unless uniqueness was
    /// assumed, that proves it unique.
    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        self.run(&mut Marks::new(puzzle), Need::Any, drop).is_ok()
    }

    pub(super) fn run(
        &self,
        marks: &mut Marks,
        need: Need,
        mut taken: impl FnMut(Step),
    ) -> Result<(), Unsolved> {
        while !marks.is_solved() {
            let step = self.next_step(marks, need)?;
            marks.apply(&step);
            taken(step);
        }
        Ok(())
    }

    /// A long chain can be harder than the next strategy's easiest step, so the scan goes on
    /// until no strategy could do better.
    pub(super) fn next_step(&self, marks: &Marks, need: Need) -> Result<Step, Unsolved> {
        if let Some(contradiction) = marks.contradiction() {
            return Err(Unsolved::Contradiction(contradiction));
        }
        let mut scan = Scan::new(self.settings, marks, need == Need::Explained);
        let (mut best, is_variant) = (None, marks.layout().variant.is_some());
        for strategy in self.strategies.iter() {
            if strategy.rating() > scan.ceiling || scan.should_stop() {
                break;
            }
            let is_idle =
                if is_variant { strategy.needs_uniqueness() } else { strategy.needs_rules() };
            if is_idle || strategy.needs_uniqueness() && !self.settings.unique {
                continue;
            }
            let Some(mut step) = strategy.find(marks, &scan) else { continue };
            step.credit(strategy);
            let rating = step.rating();
            if rating <= scan.ceiling {
                best = Some(step);
                if need == Need::Any || rating == strategy.rating() {
                    break;
                }
                scan.ceiling = Rating::from_tenths(rating.tenths() - 1);
            }
        }
        if scan.interrupted.get() { Err(Unsolved::Stopped) } else { best.ok_or(Unsolved::Stuck) }
    }
}
