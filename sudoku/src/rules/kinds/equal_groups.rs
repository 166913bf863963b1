//! Groups of cells with equal sums, or with the same digits.

use csp_core::LeanSort;

use crate::rules::{Clue, Exchange, Extent, Figure, Holds, Key, Kind, Poster, Value};
use crate::{Cell, Puzzle};

pub(crate) static EQUAL_SUMS: Kind = Kind {
    name: "equal-sums",
    noun: "set of equal sums",
    extent: Extent::List,
    keys: &[Key::new("others", Holds::Groups)],
    exchange: Exchange::Never,
    post: |clue, poster| match clue.groups() {
        others if others.is_empty() || others.iter().any(Vec::is_empty) => {
            poster.refuse("equal sums need two groups of cells or more, and none empty");
        }
        _ => post_equal_sums(clue.all_groups().collect(), poster),
    },
    demand: |_| "each of its groups must have the same sum".into(),
    draw: |clue, puzzle| draw(clue, puzzle, 'E', "cages with the same E have equal sums"),
};

pub(crate) static SAME_DIGITS: Kind = Kind {
    name: "same-digits",
    noun: "set of matching groups",
    post: |clue, poster| {
        let (others, size) = (clue.groups(), clue.cells.len());
        if others.is_empty() || others.iter().any(|other| other.len() != size) {
            return poster.refuse("matching groups must be two or more, with equally many cells");
        }
        for other in others {
            match (&clue.cells[..], &other[..]) {
                (&[a], &[b]) => poster.pair(a, b, |a, b| a == b),
                (own, other) => poster.constraint(&[own, other].concat(), move |vars| {
                    csp_core::same_values(&vars[..size], &vars[size..])
                }),
            }
        }
    },
    demand: |_| "each of its groups must hold the same digits, in any order".into(),
    draw: |clue, puzzle| draw(clue, puzzle, 'S', "cages with the same S hold the same digits"),
    ..EQUAL_SUMS
};

pub(super) fn post_equal_sums(mut groups: Vec<&[Cell]>, poster: &mut Poster) {
    // The shortest group has the narrowest range, so it tells the others the most.
    groups.sort_lean_by_key(|group| group.len());
    for group in &groups[1..] {
        let shortest = groups[0].iter().map(|&cell| (cell, -1));
        poster.sum(group.iter().map(|&cell| (cell, 1)).chain(shortest), 0);
    }
}

fn draw(clue: &Clue, puzzle: &Puzzle, letter: char, caption: &str) -> Vec<Figure> {
    let tag = format!("{letter}{}", clue.tag(puzzle));
    let cages = clue.all_groups().map(|cells| Figure::Cage(Cell::each_once(cells), tag.clone()));
    cages.chain([Figure::Caption(caption.into())]).collect()
}

fn of(kind: &'static Kind, groups: impl IntoIterator<Item: Into<Vec<Cell>>>) -> Clue {
    let mut groups = groups.into_iter().map(Into::into);
    kind.clue(groups.next().unwrap_or_default(), Value::groups(groups))
}

/// Each group of cells has the same sum.
pub fn equal_sums(groups: impl IntoIterator<Item: Into<Vec<Cell>>>) -> Clue {
    of(&EQUAL_SUMS, groups)
}

/// Each group of cells holds the same digits, as often, in any order.
pub fn same_digits(groups: impl IntoIterator<Item: Into<Vec<Cell>>>) -> Clue {
    of(&SAME_DIGITS, groups)
}
