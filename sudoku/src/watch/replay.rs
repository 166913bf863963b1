//! Two searches of one puzzle, recorded within limits.

use web_time::{Duration, Instant};

use csp_core::Cancel;

use super::recording::Recording;
use super::{Method, Scene, SearchStep};
use crate::{Order, Puzzle};

/// By default a search gets this many tries over its number of cells, because a try costs more
/// on a larger grid.
const EFFORT: u64 = 810_000_000;
/// How many times as much a try costs under a variant's rules.
const VARIANT_COST: u64 = 10;
/// How many times as much again it costs with propagation.
const INFERENCE_COST: u64 = 5;
/// Plain backtracking tests a clue only once its cells are full. A variant that it has not finished
/// in this many tries, even fail-first, is shown with propagation instead.
pub(super) const PLAIN_PATIENCE: u64 = 100_000;

/// Reading order and fail-first on one puzzle, recorded to be played side by side in a browser.
///
/// ```
/// use csp_sudoku::{Puzzle, Replay};
///
/// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// let replay = Replay::record(&puzzle, &Default::default());
/// assert!(replay.endings().all(|(_, end)| end.grid().is_full()));
/// assert!(replay.to_html().starts_with("<!DOCTYPE html>"));
/// # Ok::<(), csp_sudoku::ReadError>(())
/// ```
pub struct Replay {
    pub(super) puzzle: Puzzle,
    /// Reading order, then fail-first.
    pub(super) recordings: [Recording; 2],
}

/// When to give up on each search of a [`Replay`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReplayLimits {
    /// After this many tries. By default ten million on a 9x9, and fewer on larger grids and variants.
    pub tries: Option<u64>,
    /// After this long.
    pub time: Option<Duration>,
    /// Once this is cancelled.
    pub cancel: Cancel,
}

impl Replay {
    /// Runs both searches.
    pub fn record(puzzle: &Puzzle, limits: &ReplayLimits) -> Self {
        let effort = if puzzle.has_rules() { EFFORT / VARIANT_COST } else { EFFORT };
        let most = limits.tries.unwrap_or(effort / puzzle.shape().cell_count().max(81) as u64);
        let record = |method, most| {
            let start = Instant::now();
            Recording::new(puzzle, method, |tries| {
                tries >= most
                    || limits.cancel.is_cancelled()
                    || limits.time.is_some_and(|time| start.elapsed() >= time)
            })
        };
        // Fail-first goes first: it is nearly always done by the time that a user loses patience.
        let patience = if puzzle.has_rules() { PLAIN_PATIENCE } else { u64::MAX };
        let plain = record(Method::Textbook(Order::FailFirst), most.min(patience));
        let recordings = if plain.end.step() == SearchStep::Stopped && plain.end.tries() >= patience
        {
            let most = limits.tries.unwrap_or(most / INFERENCE_COST);
            let fail_first = record(Method::Inferring(Order::FailFirst), most);
            [record(Method::Inferring(Order::Reading), most), fail_first]
        } else {
            [record(Method::Textbook(Order::Reading), most), plain]
        };
        Self { puzzle: puzzle.clone(), recordings }
    }

    /// How each search ended, and after how many tries.
    pub fn endings(&self) -> impl Iterator<Item = (Method, &Scene)> {
        self.recordings.iter().map(|recording| (recording.method, &recording.end))
    }
}
