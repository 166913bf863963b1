//! All that a setter wants to know of a draft, told as it is proved.
//!
//! The slow questions on a unique puzzle are asked in rounds, each with several times the time of the last. So a hard one
//! holds up no other, and the earlier rounds add only a fraction to the whole.

use std::time::Duration;

use csp_core::{Budget, Cancel};
use web_time::Instant;

use super::Worksheet;
use crate::logic::{Difficulty, Logic, Strategies, Unsolved};
use crate::solve::budget;
use crate::{Booklet, BookletEntry, Candidates, Conflict, Puzzle, Redundancy, Solver, Verdict};

const FIRST_ROUND: Duration = Duration::from_millis(150);
const GROWTH: u32 = 4;

/// A report of candidates is drawn, which can take longer than proving the next few.
const PAUSE: Duration = Duration::from_millis(100);

/// One thing that a [review](Worksheet::review) has found. It replaces any earlier one of its kind.
#[derive(Clone, Copy, Debug)]
pub enum Finding<'a> {
    /// It comes first, and once.
    Verdict(&'a Verdict),
    /// With several solutions: the true candidates so far.
    Candidates(&'a Candidates),
    /// With none: the clues and givens that clash.
    Conflict(&'a Conflict),
    /// With one: how hard it is, if the strategies finish it.
    Rating(Difficulty),
    /// With one: the clues and givens that are so far known to be redundant.
    Redundancy(&'a Redundancy),
}

impl Worksheet {
    /// Reviews the puzzle as it was set, until all is known or the time is up.
    pub fn review(&self, time: Duration, mut report: impl FnMut(Finding)) {
        let (puzzle, budget) = (&self.puzzle, budget(Some(time), &Cancel::new()));
        let verdict = Solver::new().time_limit(time).solve(puzzle);
        report(Finding::Verdict(&verdict));
        match verdict {
            Verdict::None => {
                let mut solver = Solver::new().time_limit(budget.time_left());
                report(Finding::Conflict(&solver.known_conflict(puzzle)));
            }
            Verdict::Unique(_) => appraise(puzzle, &budget, report),
            Verdict::Multiple(_) => find_candidates(puzzle, &budget, report),
            _ => {}
        }
    }

    /// The puzzle as a page to print, with its level and its answer if they are found in time.
    pub fn to_booklet(&self, time: Duration) -> Booklet {
        let (puzzle, budget) = (&self.puzzle, budget(Some(time), &Cancel::new()));
        let entry = BookletEntry::new(puzzle.clone(), Solver::new().time_limit(time).solve(puzzle));
        let strategies = Strategies::all();
        let logic = Logic::new(&strategies).known_unique(true).time_limit(budget.time_left());
        match entry.flaw().is_none().then(|| logic.level(puzzle)) {
            Some(Ok(level)) => Booklet::new([entry.caption(level.name())]),
            _ => Booklet::new([entry]),
        }
    }
}

/// Reports after a pause, or sooner if a quarter of the open digits are decided: the next may be hard.
fn find_candidates(puzzle: &Puzzle, budget: &Budget, mut report: impl FnMut(Finding)) {
    let (mut told_at, mut told_open) = (Instant::now(), usize::MAX);
    let found = Solver::new().time_limit(budget.time_left()).candidates_with(puzzle, |so_far| {
        let open = so_far.undecided.iter().map(|digits| digits.len()).sum();
        if open < told_open - told_open / 4 || told_at.elapsed() >= PAUSE {
            report(Finding::Candidates(so_far));
            (told_at, told_open) = (Instant::now(), open);
        }
    });
    report(Finding::Candidates(&found));
}

/// The length of each round, while there is time.
fn rounds(budget: &Budget) -> impl Iterator<Item = Budget> {
    let lengths = std::iter::successors(Some(FIRST_ROUND), |last| last.checked_mul(GROWTH));
    lengths.take_while(|_| budget.check().is_ok()).map(|length| budget.time_limit(length))
}

fn appraise(puzzle: &Puzzle, budget: &Budget, mut report: impl FnMut(Finding)) {
    let strategies = Strategies::all();
    let (mut is_rated, mut is_sifted, mut fewest_open) = (false, false, usize::MAX);
    let mut rounds = (rounds(budget), rounds(budget));
    while !(is_rated && is_sifted) && budget.check().is_ok() {
        if !is_rated && let Some(round) = rounds.0.next() {
            let logic = Logic::new(&strategies).known_unique(true).time_limit(round.time_left());
            let rated = logic.rate(puzzle);
            is_rated = rated != Err(Unsolved::Stopped);
            rated.into_iter().for_each(|difficulty| report(Finding::Rating(difficulty)));
        }
        if !is_sifted && let Some(round) = rounds.1.next() {
            let found = Solver::new().time_limit(round.time_left()).redundancy(puzzle);
            // The last round is cut short, and may settle less than the one before.
            if matches!(found.verdict, Verdict::Unique(_)) && found.undecided.len() < fewest_open {
                (is_sifted, fewest_open) = (found.undecided.is_empty(), found.undecided.len());
                report(Finding::Redundancy(&found));
            }
        }
    }
}
