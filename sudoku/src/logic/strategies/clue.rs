//! What one clue rules out on its own, and likewise one thing that the clues imply. The deduction
//! is that of the clue's own constraints, so it is the same for a rule of the user's.

use csp_core::LeanSort;

use crate::logic::statements::{combinations, statement};
use crate::logic::{Marks, Rating, Scan, Step, Strategy, Words};
use crate::model::{Narrower, Origin, Part};
use crate::{Cell, Digits};

pub struct ByClue {
    name: &'static str,
    tenths: u8,
    highest: u8,
}

pub const CAGE: ByClue = ByClue { name: "cage-combination", tenths: 13, highest: 28 };
pub const LIMITS: ByClue = ByClue { name: "clue-limits", tenths: 13, highest: 28 };
pub const THERMOMETER: ByClue = ByClue { name: "thermometer-bounds", tenths: 14, highest: 14 };
pub const FORTY_FIVE: ByClue = ByClue { name: "rule-of-45", tenths: 24, highest: 60 };
pub const LEFTOVERS: ByClue = ByClue { name: "law-of-leftovers", tenths: 33, highest: 60 };

/// What more cells than this may hold is left to the grid to show.
const MOST_TOLD: usize = 4;

impl Strategy for ByClue {
    named!(by fields, up to highest);

    fn needs_rules(&self) -> bool {
        true
    }

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let parts =
            marks.parts().iter().zip(0..).filter(|(part, _)| strategy_for(part).name == self.name);
        let parts = parts.filter(|(part, _)| scan.aim().may_rest_on(&part.cells));
        let mut open: Vec<_> =
            parts.filter_map(|(part, at)| Some((self.rate(marks, part)?, at))).collect();
        open.sort_lean();
        let mut affordable = open.into_iter().take_while(|&(rating, _)| rating <= scan.ceiling());
        affordable.find_map(|(rating, at)| {
            let (part, narrower) = (&marks.parts()[at], &mut *scan.narrower(at));
            let options = |cell| marks.options(cell);
            let mut empty = part.cells.iter().filter(|&&cell| marks.grid().get(cell).is_none());
            let step = match narrower.narrow(options) {
                // The last cell of a sum is plain arithmetic, even if it has one candidate already.
                Some(_)
                    if let (Some(&last), None, Some(_)) =
                        (empty.next(), empty.next(), part.cage_sum)
                        && let Some(digit) = marks.candidates(last).only() =>
                {
                    scan.step().place(last, digit)
                }
                Some(left) => scan.step().narrow(left),
                None => scan.step().remove(part.cells.iter().copied(), marks.digits()),
            };
            step.rated(rating).rests_on(part.cells.iter().copied()).because(|words| {
                statement(marks, part, words) + &evidence(marks, part, narrower, words)
            })
        })
    }
}

fn strategy_for(part: &Part) -> ByClue {
    match &part.origin {
        Origin::Rule(rule) => match rule.as_clue().map(|clue| clue.kind()) {
            Some("cage") => CAGE,
            Some("thermo" | "slow-thermo") => THERMOMETER,
            _ => LIMITS,
        },
        Origin::Sum(_) => FORTY_FIVE,
        Origin::Leftovers(_) => LEFTOVERS,
    }
}

impl ByClue {
    /// The more cells are open, the harder. With none there is nothing to find.
    fn rate(&self, marks: &Marks, part: &Part) -> Option<Rating> {
        let open = part.cells.iter().filter(|&&cell| marks.grid().get(cell).is_none()).count();
        let tenths = usize::from(self.tenths) + open.checked_sub(1)? * 3;
        Some(Rating::from_tenths(tenths.min(self.highest.into()) as u8))
    }
}

/// The combinations that still fit a cage. Unless those say it all, also what its cells may hold, if
/// few are limited.
fn evidence(marks: &Marks, part: &Part, narrower: &mut Narrower, words: Words) -> String {
    let mut used = Digits::NONE;
    let sets = combinations(marks, part, words, |set| {
        let fits = narrower.narrow(|cell| marks.options(cell) & set).is_some();
        used |= if fits { set } else { Digits::NONE };
        fits
    });
    let loses_more = |(cell, kept)| !(marks.candidates(cell) & (used - kept)).is_empty();
    let is_all_said = sets.is_some()
        && narrower.narrow(|cell| marks.options(cell)).is_none_or(|mut left| !left.any(loses_more));
    let is_known = |&&cell: &&Cell| {
        marks.options(cell) != marks.digits() && (!is_all_said || marks.grid().get(cell).is_some())
    };
    let now = |&cell: &Cell| match (marks.options(cell), marks.digits() - marks.options(cell)) {
        (left, gone) if gone.len() < left.len() => {
            format!("{cell} is not {}", words.any_digit(gone))
        }
        (left, _) => format!("{cell} is {}", words.any_digit(left)),
    };
    let known: Vec<_> = part.cells.iter().filter(is_known).map(now).collect();
    let mut text = String::new();
    if part.cells.len() > 1 && (1..=MOST_TOLD).contains(&known.len()) {
        text += &format!(" Now {}.", known.join("; "));
    }
    text + &sets
        .map(|sets| format!(" With the candidates left, that is {sets}."))
        .unwrap_or_default()
}
