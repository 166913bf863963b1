//! Feeds a batch to the kernel, and applies the solver's limits to it.

use csp_core::{Budget, Count};

use super::{Formulation, Goal, Solver, Task, Verdict, Wanted, budget};
use crate::kernel::{self, Cells, Jobs};
use crate::{Grid, Puzzle, Shape};

/// How often a search may ask to go on with no new solution. The hardest known puzzles ask once
/// or twice. But a few sparse grids hide a contradiction that the kernel needs millions of guesses
/// to see and `csp-core`, which learns where the conflicts are, finds at once.
const PATIENCE: u32 = 16;

/// The work that `csp-core` gets in a trial, for each time that the kernel has asked to go on.
const TRIAL_WORK: u64 = 12;

/// Searches the puzzles that the kernel can, and lists the others.
pub(super) fn search(solver: &mut Solver, tasks: &mut [Task], goal: &mut Goal) -> Vec<usize> {
    let mut batch = Batch { solver, tasks, goal, next: 0, long: Vec::new(), left_over: Vec::new() };
    kernel::run(&mut batch);
    batch.left_over
}

struct Batch<'a, 'puzzle, 'goal> {
    solver: &'a mut Solver,
    tasks: &'a mut [Task<'puzzle>],
    goal: &'a mut Goal<'goal>,
    next: usize,
    long: Vec<LongSearch>,
    left_over: Vec<usize>,
}

/// A search that has asked to go on. Its clock starts then, which spares the others from reading it.
struct LongSearch {
    ticket: usize,
    budget: Budget,
    found: u64,
    fruitless_asks: u32,
}

/// Pencil marks make puzzles that are long for any search, and the kernel is far faster at those. So it
/// gives one up only when `csp-core` has shown that it can finish, in trials that grow with the search.
fn suits_the_model(puzzle: &Puzzle, search: &LongSearch, limit: u64) -> bool {
    let finishes = || {
        let (formulation, work) = (Formulation::fused(puzzle), u64::from(search.fruitless_asks));
        let mut trial =
            formulation.search(0, 1).budget(&search.budget).work_limit(TRIAL_WORK * work);
        !matches!(trial.count_up_to(limit.min(2)), Count::Stopped(..))
    };
    !puzzle.has_marks() || search.fruitless_asks.is_power_of_two() && finishes()
}

impl Jobs for Batch<'_, '_, '_> {
    type Ticket = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, &Cells)> {
        loop {
            let (ticket, task) = (self.next, self.tasks.get(self.next)?);
            self.next += 1;
            match task.puzzle.givens().as_classic().filter(|_| !task.puzzle.has_rules()) {
                Some(givens) => return Some((ticket, givens)),
                None => self.left_over.push(ticket),
            }
        }
    }

    #[inline(always)]
    fn restrict(&self, ticket: usize, mut exclude: impl FnMut(usize, usize)) {
        let puzzle = self.tasks[ticket].puzzle;
        if puzzle.has_marks() {
            for (index, cell) in Shape::CLASSIC.cells().enumerate() {
                let excluded = Shape::CLASSIC.digits() - puzzle.candidates(cell);
                excluded.iter().for_each(|digit| exclude(index, digit.index()));
            }
        }
    }

    #[inline(always)]
    fn only_counts(&self) -> bool {
        matches!(self.goal.wanted, Wanted::Number)
    }

    #[inline(always)]
    fn solution(&mut self, ticket: usize, cells: Option<&Cells>) -> bool {
        let task = &mut self.tasks[ticket];
        match (&mut self.goal.wanted, cells) {
            (Wanted::Each(_), Some(cells)) => return task.accept(Grid::classic(*cells), self.goal),
            (Wanted::First(verdicts), Some(cells)) if task.found == 0 => {
                if let Verdict::Unique(grid) = &mut verdicts[ticket] {
                    *grid.classic_values_mut() = *cells;
                }
            }
            _ => {}
        }
        task.tally(self.goal)
    }

    #[cold]
    fn keep_going(&mut self, ticket: usize) -> bool {
        let (task, place) =
            (&mut self.tasks[ticket], self.long.iter().position(|long| long.ticket == ticket));
        let long = match place {
            Some(place) => &mut self.long[place],
            None => self.long.push_mut(LongSearch {
                ticket,
                budget: budget(self.solver.time_limit, &self.solver.cancel),
                found: 0,
                fruitless_asks: 0,
            }),
        };
        long.fruitless_asks = if task.found == long.found { long.fruitless_asks + 1 } else { 0 };
        long.found = task.found;

        // Handing over starts again, so it must neither repeat a visit nor waste a long count.
        let is_visited = matches!(self.goal.wanted, Wanted::Each(_));
        let may_start_again = task.found == 0 || (task.found == 1 && !is_visited);
        task.stop = long.budget.check().err();
        let is_slow = task.stop.is_none() && may_start_again && long.fruitless_asks > PATIENCE;
        if is_slow && suits_the_model(task.puzzle, long, self.goal.limit) {
            self.left_over.push(ticket);
            return false;
        }
        task.stop.is_none()
    }

    #[inline(always)]
    fn ended(&mut self, ticket: usize, guesses: u64) {
        self.solver.stats.tries += guesses;
        self.long.retain(|long| long.ticket != ticket);
    }
}
