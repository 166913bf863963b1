//! Negative constraints: differences, ratios and sums that neighbours with no mark may not have.

use csp_core::LeanSort;

use super::places;
use super::schema::{Constraint, kind};
use crate::Puzzle;
use crate::formats::import::Reason;
use crate::rules::kinds::kropki::{are_in_ratio, ratios};
use crate::rules::{self, Clue};

pub(super) fn rules(all: &[Constraint], puzzle: &Puzzle) -> Result<Vec<Clue>, Reason> {
    let mut found = Vec::new();
    for own in [kind::DIFFERENCE, kind::RATIO, kind::XV] {
        let mut barred: Vec<_> =
            all.iter().filter(|it| it.kind == own).flat_map(|it| it.negative.clone()).collect();
        barred.sort_lean();
        barred.dedup();
        // A dot of the other colour frees its cells too, if it says so.
        let is_dot = |kind| [kind::DIFFERENCE, kind::RATIO].contains(&kind);
        let marks = all.iter().filter(|it| it.kind == own || is_dot(own) && is_dot(it.kind));
        let frees = |it: &&Constraint| it.kind == own || it.overrides;
        let is_usual = marks.clone().all(|it| frees(&it) || it.clues.is_empty());
        found.push(match (own, &barred[..]) {
            (_, []) => continue,
            (kind::DIFFERENCE, [1]) if is_usual => rules::strict_white_dots(),
            (kind::RATIO, _) if is_usual && ratios(puzzle.clues()) == barred => {
                rules::strict_black_dots()
            }
            (kind::XV, [5, 10])
                if marks
                    .clone()
                    .flat_map(|it| &it.clues)
                    .all(|it| matches!(it.value, Some(5 | 10))) =>
            {
                rules::strict_xv()
            }
            _ => {
                let is_barred = |&(a, b): &(i64, i64)| match own {
                    kind::DIFFERENCE => barred.contains(&(b - a)),
                    kind::RATIO => {
                        barred.iter().any(|&ratio| are_in_ratio(a, b, ratio.clamp(-1, 100)))
                    }
                    _ => barred.contains(&(a + b)),
                };
                let pairs = puzzle.values().flat_map(|a| puzzle.values().map(move |b| (a, b)));
                let pairs =
                    pairs.filter(|(a, b)| a < b).filter(is_barred).map(|(a, b)| [a as u8, b as u8]);
                let free = marks.filter(frees).flat_map(|it| &it.clues);
                let free: Result<Vec<_>, _> =
                    free.map(|it| places::edge(puzzle.shape(), it.place)).collect();
                rules::never_adjacent(pairs, free?)
            }
        });
    }
    Ok(found)
}
