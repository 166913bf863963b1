//! Cages that limit the set of their digits: rellik cages and equality cages.

use csp_core::LeanSort;

use crate::Cell;
use crate::rules::{Clue, Exchange, Extent, Holds, Key, Kind};

pub(crate) static RELLIK: Kind = Kind {
    name: "rellik",
    noun: "rellik cage",
    extent: Extent::Area,
    keys: &[Key::new("sum", Holds::Number).such_as("5")],
    exchange: Exchange::Never,
    post: |clue, poster| {
        let barred = clue.amount();
        poster.sets_where(&clue.cells, move |digits| {
            let mut sums = Vec::new();
            for &digit in digits {
                let more: Vec<_> = sums.iter().chain(&[0]).map(|sum| sum + digit).collect();
                sums.extend(more.into_iter().filter(|&sum| sum <= barred));
                sums.sort_lean();
                sums.dedup();
            }
            !sums.contains(&barred)
        });
    },
    demand: |clue| format!("its digits must differ, and no one or more add up to {}", clue.amount()),
    draw: |clue, _| clue.caged(format!("≠{}", clue.amount()), "≠ no digits in the cage have that sum"),
};

pub(crate) static EQUALITY_CAGE: Kind = Kind {
    name: "equality-cage",
    noun: "equality cage",
    keys: &[],
    post: |clue, poster| {
        let values = poster.puzzle.values();
        let twice_middle = values.start() + values.end();
        poster.sets_where(&clue.cells, move |digits| {
            let is_half = |test: &dyn Fn(i64) -> bool| {
                2 * digits.iter().filter(|&&digit| test(digit)).count() == digits.len()
            };
            is_half(&|digit| digit % 2 == 0)
                && is_half(&|digit| 2 * digit < twice_middle)
                && is_half(&|digit| 2 * digit > twice_middle)
        });
    },
    demand: |_| "its digits must differ, and be half odd and half even, half low and half high".into(),
    draw: |clue, _| clue.caged("½".into(), "½ equality cage"),
    ..RELLIK
};

/// The cells differ, and no one or more of them add up to `sum`.
pub fn rellik(cells: impl IntoIterator<Item = Cell>, sum: u32) -> Clue {
    RELLIK.clue(cells, sum)
}

/// The cells differ. Half are odd and half even; half are below the middle digit and half above it.
pub fn equality_cage(cells: impl IntoIterator<Item = Cell>) -> Clue {
    EQUALITY_CAGE.on(cells)
}
