//! A search as frames, one for each try, in a size that does not grow with the search.
//!
//! After [`IN_FULL`] tries the frames thin out geometrically. Each holds only the cells that differ
//! from the frame before, and the gaps widen with the grid, so large grids take no more room.

use std::ops::ControlFlow;

use serde::Serialize;

use super::{Method, Scene, SearchStep};
use crate::{Cell, Grid, Puzzle};

/// How many tries are recorded one by one.
pub(super) const IN_FULL: u64 = 20_000;
/// Past those, a gap is the tries so far times the grid's cells over this: 1% on a 9x9.
const THINNING: u64 = 8192;

/// In JSON, an array: the tries so far; the cell of the latest, unless this is the first or last
/// frame; the cells that block it; the dead ends since the try before; and each changed cell with
/// its new value. Cells are places in reading order.
#[derive(Serialize)]
pub(super) struct Frame(u64, Option<usize>, Vec<usize>, Vec<usize>, Vec<(usize, u8)>);

pub(super) struct Recording {
    pub(super) method: Method,
    pub(super) frames: Vec<Frame>,
    pub(super) end: Scene,
}

impl Recording {
    /// Records a search. `is_enough` is given the tries so far, and asked before each further one.
    pub(super) fn new(puzzle: &Puzzle, method: Method, is_enough: impl Fn(u64) -> bool) -> Self {
        let cells = puzzle.shape().cell_count() as u64;
        let mut film = Film { frames: Vec::new(), last: puzzle.givens().clone() };
        let (mut dead_ends, mut next) = (Vec::new(), 1);
        let end = puzzle.watch(method, |scene| {
            let tries = scene.tries();
            match scene.step() {
                SearchStep::Start => film.shoot(scene, &[]),
                SearchStep::DeadEnd(cell) => dead_ends.push(cell),
                SearchStep::Clash(..) | SearchStep::Deeper(..) => {
                    if tries >= next {
                        film.shoot(scene, &dead_ends);
                        next = tries + if tries < IN_FULL { 1 } else { tries * cells / THINNING };
                    }
                    dead_ends.clear();
                    let is_solved =
                        || matches!(scene.step(), SearchStep::Deeper(..)) && scene.grid().is_full();
                    if is_enough(tries) && !is_solved() {
                        return ControlFlow::Break(());
                    }
                }
                _ => {}
            }
            ControlFlow::Continue(())
        });
        film.shoot(&end, &[]);
        Self { method, frames: film.frames, end }
    }

    /// How many of the tries can be seen.
    pub(super) fn tries_shown(&self) -> usize {
        self.frames.windows(2).filter(|pair| pair[0].0 < pair[1].0).count()
    }
}

struct Film {
    frames: Vec<Frame>,
    last: Grid,
}

impl Film {
    fn shoot(&mut self, scene: &Scene, dead_ends: &[Cell]) {
        let shape = self.last.shape();
        let places = |cells: &[Cell]| cells.iter().map(|&cell| shape.index(cell)).collect();
        let now = scene.grid().values().iter().copied().enumerate();
        let changes = now.filter(|&(place, value)| self.last.values()[place] != value).collect();
        let cell = scene.step().cell().map(|cell| shape.index(cell));
        let (blockers, dead_ends) = (places(&scene.blockers()), places(dead_ends));
        self.frames.push(Frame(scene.tries(), cell, blockers, dead_ends, changes));
        self.last.clone_from(scene.grid());
    }
}
