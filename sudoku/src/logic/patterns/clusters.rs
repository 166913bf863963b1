//! Which clues and houses of a variant bear on each other, and so are worth filling in together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use csp_core::LeanSort;
use smallvec::smallvec;

use crate::bits::ones;
use crate::logic::Marks;
use crate::logic::board::Cluster;
use crate::model::{Origin, Part};
use crate::{Cell, Digits};

/// The most empty cells that a cluster's clues may have between them.
pub const MOST_OPEN: usize = 16;

/// The most clues of a house that are taken together.
const MOST_IN_A_HOUSE: usize = 4;

pub fn is_stated(part: &Part) -> bool {
    matches!(part.origin, Origin::Rule(_))
}

pub fn open_cells(marks: &Marks, part: &Part) -> impl Iterator<Item = Cell> + Clone {
    part.cells.iter().copied().filter(|&cell| marks.grid().get(cell).is_none())
}

/// The parts with a choice left in them.
fn open_parts(marks: &Marks) -> impl Iterator<Item = (usize, &Part)> {
    let is_open = |part| (2..=MOST_OPEN).contains(&open_cells(marks, part).count());
    marks.parts().iter().enumerate().filter(move |(_, part)| is_open(part))
}

pub fn alone(marks: &Marks) -> Vec<Cluster> {
    open_parts(marks).map(|(at, _)| Cluster { parts: smallvec![at], unit: None }).collect()
}

/// Each unit, with each part that has two or more empty cells in it, and how many it has.
fn overlaps(marks: &Marks) -> Vec<((usize, usize), usize)> {
    let mut counts = BTreeMap::new();
    for (at, part) in open_parts(marks) {
        for seat in open_cells(marks, part).flat_map(|cell| marks.layout().seats(cell)) {
            *counts.entry((seat.unit(), at)).or_default() += 1;
        }
    }
    counts.into_iter().filter(|&(_, count)| count > 1).collect()
}

/// Each part with each house that it lies in. A line or a dot, which can force its other cells
/// outright, also goes with each house that it only looks into.
pub fn with_a_house(marks: &Marks) -> Vec<Cluster> {
    let is_forceful = |part: &Part| match &part.origin {
        Origin::Rule(rule) if part.cage_sum.is_none() => {
            rule.as_clue().is_none_or(|clue| !clue.cells().is_empty())
        }
        _ => false,
    };
    let forceful = open_parts(marks).filter(|(_, part)| is_forceful(part));
    let open_units = marks.units().iter().filter(|unit| marks.missing(unit).len() > 1);
    let distant = forceful.flat_map(|(at, _)| open_units.clone().map(move |unit| (unit.id, at)));
    let all: BTreeSet<_> = overlaps(marks).into_iter().map(|it| it.0).chain(distant).collect();
    all.into_iter().map(|(unit, at)| Cluster { parts: smallvec![at], unit: Some(unit) }).collect()
}

/// Each house with two or more of the stated clues that have most cells in it; and if it has more
/// clues than those, with them all.
pub fn whole_houses(marks: &Marks) -> Vec<Cluster> {
    let (mut overlaps, mut all) = (overlaps(marks), Vec::new());
    overlaps.retain(|&((_, at), _)| is_stated(&marks.parts()[at]));
    overlaps.sort_lean_by_key(|&((unit, _), count)| (unit, Reverse(count)));
    for house in overlaps.chunk_by(|a, b| a.0.0 == b.0.0) {
        let (unit, parts): (_, Vec<_>) =
            (Some(house[0].0.0), house.iter().map(|it| it.0.1).collect());
        for some in (0..1_u64 << parts.len().min(MOST_IN_A_HOUSE)).filter(|it| it.count_ones() > 1)
        {
            all.push(Cluster { parts: ones(some).map(|at| parts[at]).collect(), unit });
        }
        if parts.len() > MOST_IN_A_HOUSE {
            all.push(Cluster { parts: parts.into(), unit });
        }
    }
    all
}

/// Each stated clue with those that share an empty cell with it, if they are several.
pub fn groups(marks: &Marks) -> Vec<Cluster> {
    let Some(variant) = &marks.layout().variant else { return Vec::new() };
    let around = |(_, part): (_, &Part)| -> BTreeSet<usize> {
        let near =
            open_cells(marks, part).flat_map(|cell| &variant.parts[marks.layout().index(cell)]);
        near.copied().filter(|&at| is_stated(&marks.parts()[at])).collect()
    };
    let all: BTreeSet<_> = open_parts(marks).filter(|it| is_stated(it.1)).map(around).collect();
    let several = all.into_iter().filter(|parts| parts.len() > 2);
    several.map(|parts| Cluster { parts: parts.into_iter().collect(), unit: None }).collect()
}

/// Parts that share an empty cell; or of which one is stated, and that compete for digits in two
/// pairs of cells.
pub fn pairs(marks: &Marks) -> Vec<Cluster> {
    let Some(variant) = &marks.layout().variant else { return Vec::new() };
    let (parts, mut all) = (marks.parts(), Vec::new());
    let (mut is_open, mut links) = (vec![false; parts.len()], vec![0; parts.len()]);
    open_parts(marks).for_each(|(at, _)| is_open[at] = true);
    let at_cell = |cell| variant.parts[marks.layout().index(cell)].iter().copied();
    for (a, part) in open_parts(marks) {
        links.fill(0);
        for cell in open_cells(marks, part) {
            at_cell(cell).for_each(|b| links[b] += 2);
            let competes =
                |&peer: &Cell| marks.candidates(peer) & marks.candidates(cell) != Digits::NONE;
            let rivals = marks.peers(cell).filter(|_| is_stated(part)).filter(competes);
            rivals.flat_map(at_cell).for_each(|b| links[b] += 1);
        }
        let partners = (a + 1..parts.len()).filter(|&b| is_open[b] && links[b] > 1);
        all.extend(partners.map(|b| Cluster { parts: smallvec![a, b], unit: None }));
    }
    all
}
