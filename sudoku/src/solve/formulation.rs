//! A puzzle's model, with the branching that suits it.

use csp_core::{Restarts, Search, VarOrder};

use super::brancher::MostActive;
use crate::{Order, Puzzle, PuzzleModel};

/// They are steep, for most of the work is a proof that a restart would throw away.
const RESTARTS: Restarts = Restarts::Exponential { first: 100, factor: 8 };

pub(super) struct Formulation {
    pub sudoku: PuzzleModel,
    branching: Branching,
}

enum Branching {
    Usual,
    Activity,
    Textbook(Order),
}

impl Formulation {
    /// The reference model, under `csp-core`'s defaults.
    pub(super) fn usual(puzzle: &Puzzle) -> Self {
        Self { sudoku: PuzzleModel::new(puzzle), branching: Branching::Usual }
    }

    /// All houses and most clues in one propagator, if they fit. It does not learn clauses: that saves too few
    /// conflicts here to pay for the slower steps.
    pub(super) fn fused(puzzle: &Puzzle) -> Self {
        let fused = |sudoku| Self { sudoku, branching: Branching::Activity };
        PuzzleModel::fused(puzzle).map_or_else(|| Self::usual(puzzle), fused)
    }

    /// For many queries. On a large grid, any may leave a house that only matching can refute.
    pub(super) fn for_probing(puzzle: &Puzzle) -> Self {
        if puzzle.shape().size() <= 9 { Self::fused(puzzle) } else { Self::usual(puzzle) }
    }

    pub(super) fn textbook(puzzle: &Puzzle, order: Order) -> Self {
        Self { sudoku: PuzzleModel::as_stated(puzzle), branching: Branching::Textbook(order) }
    }

    pub(super) fn search(&self, seed: u64, threads: usize) -> Search<'_> {
        let search = self.sudoku.model().search();
        match self.branching {
            Branching::Usual => search.seed(seed),
            // The brancher makes every decision, so the engine need keep no order of its own.
            Branching::Activity => {
                (search.var_order(VarOrder::Input).restarts(RESTARTS).threads(threads))
                    .brancher(MostActive::new(&self.sudoku, seed))
            }
            Branching::Textbook(order) => self.sudoku.textbook_search(order),
        }
    }

    /// Whether its search could take for ever to find that some cells of a house have too few digits
    /// between them. Singles try every order of those digits, where matching sees it at once.
    pub(super) fn misses_hall_sets(&self) -> bool {
        matches!(self.branching, Branching::Activity) && self.sudoku.shape().size() > 9
    }
}
