//! The questions that a search answers, and their short forms on a model.

use super::tree::Tree;
use super::{Callbacks, Count, Optimum, Search, Stop, Uniqueness};
use crate::model::{Model, Solution};
use crate::terms::{Expr, View};

impl Search<'_> {
    /// A solution; `Ok(None)` if it is proved that there is none.
    pub fn first(&mut self) -> Result<Option<Solution>, Stop> {
        self.ask(None, |tree, callbacks| tree.next_solution(callbacks))
    }

    /// Counts every solution.
    pub fn count(&mut self) -> Count {
        self.count_up_to(u64::MAX)
    }

    /// Counts solutions, and stops on reaching `limit`.
    pub fn count_up_to(&mut self, limit: u64) -> Count {
        self.ask(None, |tree, callbacks| {
            for found in 0..limit {
                match tree.advance(callbacks) {
                    Ok(true) => {}
                    Ok(false) => return Count::Exactly(found),
                    Err(stop) => return Count::Stopped(found, stop),
                }
            }
            Count::AtLeast(limit)
        })
    }

    /// Whether there are no solutions, one, or several.
    pub fn uniqueness(&mut self) -> Uniqueness {
        self.ask(None, |tree, callbacks| match tree.next_solution(callbacks) {
            Err(stop) => Uniqueness::Stopped(None, stop),
            Ok(None) => Uniqueness::None,
            Ok(Some(first)) => match tree.next_solution(callbacks) {
                Err(stop) => Uniqueness::Stopped(Some(first), stop),
                Ok(None) => Uniqueness::One(first),
                Ok(Some(second)) => Uniqueness::Several(first, second),
            },
        })
    }

    /// The solution in which an expression is least. An observer sees each better one on the way.
    ///
    /// # Panics
    /// If the expression can pass [`MAX_VALUE`](crate::MAX_VALUE).
    #[track_caller]
    pub fn minimize(&mut self, objective: impl Into<Expr>) -> Optimum {
        let terms = objective.into().merged().terms;
        for &term in &terms {
            self.model.assert_fits(term);
        }
        self.ask(Some(&terms), |tree, callbacks| {
            let mut best = None;
            loop {
                match tree.next_solution(callbacks) {
                    Ok(Some(better)) => best = Some(better),
                    Ok(None) => return best.map_or(Optimum::Infeasible, Optimum::Proved),
                    Err(stop) => return Optimum::Stopped(best, stop),
                }
            }
        })
    }

    /// The solution in which an expression is greatest. See [`Self::minimize`].
    #[track_caller]
    pub fn maximize(&mut self, objective: impl Into<Expr>) -> Optimum {
        self.minimize(-objective.into())
    }

    fn ask<T>(
        &mut self,
        minimize: Option<&[View]>,
        run: impl FnOnce(&mut Tree, &mut Callbacks) -> T,
    ) -> T {
        let mut tree = Tree::new(self, minimize);
        let answer = tree.timed(|tree| run(tree, &mut self.callbacks));
        self.stats = tree.stats;
        answer
    }
}

const UNLIMITED: &str = "a search with no limits cannot be stopped";

/// The default search with no limits, which therefore always has an answer.
impl Model {
    /// A solution, if there is one.
    pub fn solve(&self) -> Option<Solution> {
        self.search().first().expect(UNLIMITED)
    }

    /// Every solution, lazily.
    pub fn solutions(&self) -> impl Iterator<Item = Solution> {
        self.search().solutions().map(|solution| solution.expect(UNLIMITED))
    }

    /// How many solutions there are.
    pub fn count(&self) -> u64 {
        let (Count::Exactly(count) | Count::AtLeast(count) | Count::Stopped(count, _)) =
            self.search().count();
        count
    }

    /// A solution in which an expression is least, if there is any solution.
    #[track_caller]
    pub fn minimize(&self, objective: impl Into<Expr>) -> Option<Solution> {
        self.search().minimize(objective).best()
    }

    /// A solution in which an expression is greatest, if there is any solution.
    #[track_caller]
    pub fn maximize(&self, objective: impl Into<Expr>) -> Option<Solution> {
        self.search().maximize(objective).best()
    }
}
