//! Solving and counting. This is the only place that picks an engine.

mod candidates;
mod guide;
mod guided;
mod heat;
mod in_lanes;
mod rivals;

use std::ops::ControlFlow;
use std::time::Duration;

use csp_core::{Cancel, Count, Stats, Stop};

pub use candidates::Candidates;
pub(crate) use rivals::{Inquiry, Limits, Question, Rival, pursue};

use crate::{Grid, Order, Puzzle, PuzzleModel};

/// What is known about a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The only solution.
    Unique(Grid),
    /// One of several solutions.
    Multiple(Grid),
    /// A solution, from a solver that was told not to look for a second.
    Solved(Grid),
    /// Proved: there is no solution.
    None,
    /// A limit stopped the search: before any solution, or before this one was proved unique.
    Unknown(Option<Grid>),
}

impl Verdict {
    /// The solution that was found, if any.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Self::Unique(grid) | Self::Multiple(grid) | Self::Solved(grid) => Some(grid),
            Self::Unknown(grid) => grid.as_ref(),
            Self::None => None,
        }
    }
}

/// Which code searches. The verdict is the same, though "one of several" may be another solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The vector kernel for classic 9x9, and `csp-core` for the rest, with a way of guessing that
    /// suits variants.
    #[default]
    Auto,
    /// `csp-core` with its usual search, for everything.
    Generic,
    /// Plain backtracking, as textbooks have it, to compare orders by their tries. It checks each
    /// digit against the cells filled so far, and infers nothing.
    Textbook(Order),
}

/// Solves puzzles with a chosen engine and limits, on the calling thread.
///
/// The kernel works on 8 to 32 puzzles at once, so give it batches where you can.
///
/// ```
/// use csp_sudoku::{Puzzle, Solver, Verdict};
///
/// let puzzles: [Puzzle; 2] = ["1... ..2. .3.. ...4".parse()?, "11.. .... .... ....".parse()?];
/// let verdicts = Solver::new().solve_batch(&puzzles);
/// assert!(matches!(verdicts[..], [Verdict::Unique(_), Verdict::None]));
/// # Ok::<(), csp_sudoku::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    engine: Engine,
    first_only: bool,
    time_limit: Option<Duration>,
    cancel: Cancel,
    seed: u64,
    stats: Stats,
}

/// One puzzle's search.
struct Task<'a> {
    puzzle: &'a Puzzle,
    found: u64,
    first: Option<Grid>,
    stop: Option<Stop>,
}

/// What is wanted of each puzzle.
struct Goal<'a> {
    /// Stop at this many solutions.
    limit: u64,
    /// Whether the number of solutions is all that matters.
    only_counts: bool,
    /// Sees each solution, and may cancel the rest.
    visitor: Option<Visitor<'a>>,
}

type Visitor<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

impl<'a> Task<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, found: 0, first: None, stop: None }
    }

    /// Takes a solution, and says whether to look for another.
    #[inline]
    fn accept(&mut self, solution: Grid, goal: &mut Goal) -> bool {
        if goal.visitor.as_mut().is_some_and(|visit| visit(&solution).is_break()) {
            self.stop = Some(Stop::Cancelled);
        }
        self.first.get_or_insert(solution);
        self.tally(goal)
    }

    /// The same, for a solution that is only counted.
    #[inline]
    fn tally(&mut self, goal: &Goal) -> bool {
        self.found += 1;
        self.found < goal.limit && self.stop.is_none()
    }

    fn count(&self, limit: u64) -> Count {
        match self.stop {
            Some(stop) => Count::Stopped(self.found, stop),
            None if self.found == limit => Count::AtLeast(limit),
            None => Count::Exactly(self.found),
        }
    }
}

impl Solver {
    /// A solver that checks uniqueness, and has no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Whether to stop at a first solution, with [`Verdict::Solved`].
    pub fn first_only(self, first_only: bool) -> Self {
        Self { first_only, ..self }
    }

    /// Gives up on each puzzle after this long.
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Gives up once the token is cancelled.
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Seeds `csp-core`'s tie-breaking. The kernel has no random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The effort of everything so far. The kernel adds only its guesses, as tries.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Solves one puzzle.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Verdict {
        self.solve_batch([puzzle]).remove(0)
    }

    /// Solves puzzles of any sizes, and gives their verdicts in the same order.
    pub fn solve_batch<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Vec<Verdict> {
        let first_only = self.first_only;
        let verdict = |Task { found, first, stop, .. }| match first {
            _ if stop.is_some() => Verdict::Unknown(first),
            None => Verdict::None,
            Some(grid) if first_only => Verdict::Solved(grid),
            Some(grid) if found == 1 => Verdict::Unique(grid),
            Some(grid) => Verdict::Multiple(grid),
        };
        let goal = Goal { limit: if first_only { 1 } else { 2 }, only_counts: false, visitor: None };
        self.search(puzzles, goal).into_iter().map(verdict).collect()
    }

    /// Counts one puzzle's solutions, up to a limit.
    pub fn count(&mut self, puzzle: &Puzzle, limit: u64) -> Count {
        self.count_batch([puzzle], limit)[0]
    }

    /// Counts each puzzle's solutions, up to a limit.
    pub fn count_batch<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        limit: u64,
    ) -> Vec<Count> {
        self.search(puzzles, Goal { limit, only_counts: true, visitor: None })
            .iter()
            .map(|task| task.count(limit))
            .collect()
    }

    /// Visits each solution of a puzzle, up to a limit or until the visitor breaks off.
    pub fn each_solution(
        &mut self,
        puzzle: &Puzzle,
        limit: u64,
        mut visitor: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Count {
        self.search([puzzle], Goal { limit, only_counts: false, visitor: Some(&mut visitor) })[0].count(limit)
    }

    fn search<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        mut goal: Goal,
    ) -> Vec<Task<'a>> {
        let mut tasks: Vec<_> = puzzles.into_iter().map(Task::new).collect();
        let left_over = match self.engine {
            _ if goal.limit == 0 => Vec::new(),
            Engine::Auto => in_lanes::search(self, &mut tasks, &mut goal),
            _ => (0..tasks.len()).collect(),
        };
        for index in left_over {
            self.search_model(&mut tasks[index], &mut goal);
        }
        tasks
    }

    fn search_model(&mut self, task: &mut Task, goal: &mut Goal) {
        *task = Task::new(task.puzzle);
        let is_guided =
            self.engine == Engine::Auto && (task.puzzle.is_variant() || task.puzzle.has_marks());
        if is_guided && let Some(sudoku) = PuzzleModel::fused(task.puzzle) {
            return guided::search(self, &sudoku, task, goal);
        }
        let sudoku = match self.engine {
            Engine::Textbook(_) => PuzzleModel::as_stated(task.puzzle),
            _ => PuzzleModel::new(task.puzzle),
        };
        let search = match self.engine {
            Engine::Textbook(order) => sudoku.textbook_search(order),
            _ => sudoku.model().search().seed(self.seed),
        };
        let search =
            search.cancel_on(&self.cancel).time_limit(self.time_limit.unwrap_or(Duration::MAX));
        let mut solutions = search.solutions();
        for next in &mut solutions {
            match next {
                Ok(solution) if task.accept(sudoku.grid(&solution), goal) => {}
                Ok(_) => break,
                Err(stop) => task.stop = Some(stop),
            }
        }
        self.stats += solutions.stats();
    }
}

impl Puzzle {
    /// Solves the puzzle, and checks that the solution is unique. See [`Solver`] for options.
    pub fn solve(&self) -> Verdict {
        Solver::new().solve(self)
    }
}
