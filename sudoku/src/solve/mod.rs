//! Solving and counting. This is the only place that picks an engine.

mod activity;
mod brancher;
mod candidates;
mod conflict;
mod estimate;
mod formulation;
mod in_lanes;
mod in_place;
mod lines;
mod redundancy;
mod rivals;
mod statement;
mod task;

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::time::Duration;

use csp_core::{Budget, Cancel, Count, Stats, Stop};

pub use candidates::Candidates;
pub use conflict::Conflict;
use formulation::Formulation;
pub(crate) use in_place::UNKNOWN;
pub use redundancy::Redundancy;
pub(crate) use rivals::{Inquiry, Limits, Question, Rival, pursue};
pub use statement::Statement;
use task::{Goal, Task, Wanted};

use crate::{Grid, Order, Puzzle, PuzzleModel, Shape};

/// An easy puzzle is over before it is worth building the reference model as well.
const WORK_BEFORE_MATCHING: u64 = 2_000;

/// Nor is it worth starting threads, and by then the brancher knows where to split the search.
const WORK_BEFORE_THREADS: u64 = 30_000;

/// A budget that starts now.
pub(crate) fn budget(time: Option<Duration>, cancel: &Cancel) -> Budget {
    Budget::unlimited().cancel_on(cancel).time_limit(time.unwrap_or(Duration::MAX))
}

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
    /// The vector kernel for classic 9x9, and `csp-core` for the rest, with branching that
    /// suits variants.
    #[default]
    Auto,
    /// `csp-core` for everything, and for variants its usual search.
    Generic,
    /// Plain backtracking, as textbooks have it, to compare orders by their tries. It checks each
    /// digit against the cells filled so far, and infers nothing.
    Textbook(Order),
}

/// Solves puzzles with a chosen engine and limits, on the calling thread unless it is given more.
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
    threads: usize,
    stats: Stats,
    /// Solutions that [`Self::candidates`] has found, as the digits of each cell.
    witnesses: Vec<Vec<i64>>,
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

    /// Puts a variant of up to 16x16 on this many threads, once it proves hard to solve or to count;
    /// and up to 9x9, to find its candidates. No answer depends on them.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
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
        let mut tasks = Task::for_each(puzzles);
        let blank = |_| Verdict::Unique(Grid::classic([0; 81]));
        let mut verdicts: Vec<_> = tasks.iter().map(blank).collect();
        let limit = if self.first_only { 1 } else { 2 };
        self.search(&mut tasks, Goal { limit, wanted: Wanted::First(&mut verdicts) });
        for (task, verdict) in tasks.iter().zip(&mut verdicts) {
            task.settle(verdict, self.first_only);
        }
        verdicts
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
        let mut tasks = Task::for_each(puzzles);
        self.search(&mut tasks, Goal { limit, wanted: Wanted::Number });
        tasks.iter().map(|task| task.count(limit)).collect()
    }

    /// Visits each solution of a puzzle, up to a limit or until the visitor breaks off.
    pub fn each_solution(
        &mut self,
        puzzle: &Puzzle,
        limit: u64,
        mut visitor: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Count {
        let mut tasks = Task::for_each([puzzle]);
        self.search(&mut tasks, Goal { limit, wanted: Wanted::Each(&mut visitor) });
        tasks[0].count(limit)
    }

    /// Asks one question of several, in full and within a part of the time.
    fn within<T>(&mut self, budget: &Budget, ask: impl FnOnce(&mut Self) -> T) -> T {
        let mut solver = self.clone().first_only(false).time_limit(budget.time_left());
        let answer = ask(&mut solver);
        self.stats = solver.stats;
        answer
    }

    fn search(&mut self, tasks: &mut [Task], mut goal: Goal) {
        let left_over = match self.engine {
            _ if goal.limit == 0 => Vec::new(),
            Engine::Auto => in_lanes::search(self, tasks, &mut goal),
            _ => (0..tasks.len()).collect(),
        };
        for index in left_over {
            self.search_model(&mut tasks[index], &mut goal);
        }
    }

    fn search_model(&mut self, task: &mut Task, goal: &mut Goal) {
        // The kernel may have handed it over half done.
        task.found = 0;
        let (puzzle, budget) = (task.puzzle, budget(self.time_limit, &self.cancel));
        let formulation = match self.engine {
            Engine::Auto if puzzle.is_variant() || puzzle.has_marks() => Formulation::fused(puzzle),
            Engine::Generic if puzzle.shape() == Shape::CLASSIC && !puzzle.has_rules() => {
                Formulation::fused(puzzle)
            }
            Engine::Textbook(order) => Formulation::textbook(puzzle, order),
            _ => Formulation::usual(puzzle),
        };
        let mut search = formulation.search(self.seed, self.threads).budget(&budget);
        let mut may_spread = self.threads > 1 && goal.ignores_order();
        if formulation.misses_hall_sets() {
            search = search.work_limit(WORK_BEFORE_MATCHING);
        } else if may_spread {
            search = search.work_limit(WORK_BEFORE_THREADS);
        }
        let is_refuted =
            LazyCell::new(|| PuzzleModel::new(puzzle).model().probe().suppose([]).is_none());
        let mut solutions = search.solutions();
        while let Some(next) = solutions.next() {
            match next {
                Ok(solution) if task.accept(formulation.sudoku.grid(&solution), goal) => {}
                Ok(_) => break,
                Err(Stop::Work) if formulation.misses_hall_sets() && *is_refuted => break,
                Err(Stop::Work) => {
                    if solutions.stats().work() >= WORK_BEFORE_THREADS
                        && std::mem::take(&mut may_spread)
                        && let Some((count, any)) = solutions.count_on_threads(goal.limit)
                        && task.accept_count(
                            count,
                            any.map(|it| formulation.sudoku.grid(&it)),
                            goal,
                        )
                    {
                        break;
                    }
                    solutions.resume();
                }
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
