//! The law of leftovers. Some rows, and as many regions, hold the same digits. So do the cells that
//! are left of each, once those that they share are taken away.

use super::{Leftovers, areas};
use crate::model::Facts;
use crate::{Cell, House};

pub(super) fn find(facts: &Facts) -> Vec<Leftovers> {
    let size = facts.shape.size();
    let regions: Vec<_> =
        facts.houses.iter().filter(|(house, _)| matches!(house, House::Region(_))).collect();
    let of_run = |run: Vec<usize>| {
        let lines = || run.iter().map(|&at| &facts.houses[at]);
        let span = run[0]..run[0] + run.len();
        let within =
            |cell: &Cell| span.contains(&cell.row()) || span.contains(&(size + cell.column()));
        let mut nearest = regions.clone();
        nearest.sort_by_cached_key(|(_, cells)| cells.iter().filter(|cell| !within(cell)).count());
        let nearest = nearest.get(..run.len())?;
        let theirs = || nearest.iter().flat_map(|(_, cells)| cells).copied();
        let outside = Cell::each_once(&Vec::from_iter(theirs().filter(|cell| !within(cell))));
        // With a cell for each digit, they say next to nothing.
        (1..size).contains(&outside.len()).then_some(())?;
        let theirs = Cell::each_once(&Vec::from_iter(theirs()));
        let inside =
            lines().flat_map(|(_, cells)| cells).filter(|cell| theirs.binary_search(cell).is_err());
        let houses =
            [lines().map(|line| line.0).collect(), nearest.iter().map(|region| region.0).collect()];
        Some(Leftovers {
            sides: [Cell::each_once(&inside.copied().collect::<Vec<_>>()), outside],
            houses,
        })
    };
    let mut all: Vec<_> =
        areas::runs(facts).take_while(|_| !regions.is_empty()).filter_map(of_run).collect();
    // The rows above a line and those below it leave the same cells.
    let key = |it: &Leftovers| Cell::each_once(&it.sides.concat());
    all.sort_by_cached_key(|it| (it.sides[0].len(), key(it), it.houses[0].len()));
    all.dedup_by_key(|it| key(it));
    all
}
