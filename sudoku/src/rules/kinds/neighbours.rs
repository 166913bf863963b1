//! Rules for every two cells that are a certain move apart.

use std::collections::BTreeSet;

use crate::english::join;
use crate::rules::{Clue, Colour, Exchange, Extent, Figure, Holds, Key, Kind, Point, Poster, Value};
use crate::{Cell, Shape};

pub(crate) static ANTI_KNIGHT: Kind = Kind {
    name: "anti-knight",
    noun: "anti-knight rule",
    exchange: Exchange::Flags(&["antiknight"]),
    post: |_, poster| differ(poster, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
    demand: |_| "digits a knight's move apart must differ".into(),
    ..Kind::WHOLE_GRID
};

pub(crate) static ANTI_KING: Kind = Kind {
    name: "anti-king",
    noun: "anti-king rule",
    exchange: Exchange::Flags(&["antiking"]),
    post: |_, poster| differ(poster, &[(1, -1), (1, 1)]),
    demand: |_| "digits a king's move apart must differ".into(),
    ..Kind::WHOLE_GRID
};

pub(crate) static NON_CONSECUTIVE: Kind = Kind {
    name: "non-consecutive",
    noun: "non-consecutive rule",
    post: |_, poster| poster.pairs(apart(poster.shape(), ORTHOGONAL), |a, b| (a - b).abs() != 1),
    demand: |_| "neighbours may not differ by 1".into(),
    ..Kind::WHOLE_GRID
};

pub(crate) static ANTI_TAXICAB: Kind = Kind {
    name: "anti-taxicab",
    noun: "anti-taxicab rule",
    exchange: Exchange::Never,
    post: |_, poster| {
        let shape = poster.shape();
        // It speaks of nearly every two cells.
        if shape.size() > 16 {
            return poster.refuse("anti-taxicab needs a grid of at most 16x16");
        }
        for steps in poster.puzzle.values() {
            let far = steps as i32;
            let moves: Vec<_> = (1..far).flat_map(|down| [(down, far - down), (down, down - far)]).collect();
            poster.pairs(apart(shape, &moves), |a, b| a != steps || b != steps);
        }
    },
    demand: |_| "equal digits may not be as many steps apart as they are worth".into(),
    ..Kind::WHOLE_GRID
};

pub(crate) static NEVER_ADJACENT: Kind = Kind {
    name: "never-adjacent",
    noun: "rule for neighbours",
    extent: Extent::Everywhere,
    keys: &[Key::new("pairs", Holds::Tuples), Key::optional("except", Holds::Groups).such_as("r1c1 r1c2")],
    exchange: Exchange::Never,
    post: |clue, poster| {
        let (pairs, except) = (clue.tuples(), clue.groups());
        if pairs.iter().any(|it| it.len() != 2) || except.iter().any(|it| it.len() != 2) {
            return poster.refuse("each of these pairs needs two digits, and each exception two cells");
        }
        poster.are_on_grid(&except.concat());
        let except: BTreeSet<_> = except.iter().map(|cells| Cell::each_once(cells)).collect();
        let listed: BTreeSet<[i64; 2]> = pairs.iter().map(|it| [it[0].into(), it[1].into()]).collect();
        let bound = apart(poster.shape(), ORTHOGONAL).filter(|pair| !except.contains(&pair[..]));
        poster.pairs(bound, |a, b| !listed.contains(&[a, b]) && !listed.contains(&[b, a]));
    },
    demand: |clue| {
        let pairs = clue.tuples().iter().map(|pair| format!("{}-{}", pair[0], pair[1]));
        let which = if clue.groups().is_empty() { "" } else { "unmarked " };
        format!("{which}neighbours may not be {}", join(pairs, "or"))
    },
    draw: |clue, _| {
        let marks = clue.groups().iter().map(|it| Figure::Square(Point::amid(it), 0.3, Colour::GREY));
        marks.chain([Figure::Caption((clue.kind.demand)(clue))]).collect()
    },
};

const ORTHOGONAL: &[(i32, i32)] = &[(0, 1), (1, 0)];

/// Each two cells that are one of these moves apart, in rows and columns.
fn apart(shape: Shape, moves: &[(i32, i32)]) -> impl Iterator<Item = [Cell; 2]> {
    let from = move |cell| moves.iter().filter_map(move |&by| Some([cell, shape.step(cell, by)?]));
    shape.cells().flat_map(from)
}

fn differ(poster: &mut Poster, moves: &[(i32, i32)]) {
    let shape = poster.shape();
    apart(shape, moves).filter(|&[a, b]| !shape.sees(a, b)).for_each(|pair| poster.distinct(&pair));
}

/// The orthogonal neighbours that have no clue of these kinds between them.
pub(super) fn unmarked(poster: &Poster, kinds: [&Kind; 2]) -> Vec<[Cell; 2]> {
    let marks = poster.clues().filter(|clue| kinds.contains(&clue.kind));
    let marked: BTreeSet<_> = marks.map(|clue| Cell::each_once(&clue.cells)).collect();
    apart(poster.shape(), ORTHOGONAL).filter(|pair| !marked.contains(&pair[..])).collect()
}

/// No equal digits a knight's move apart.
pub fn anti_knight() -> Clue {
    ANTI_KNIGHT.on([])
}

/// No equal digits a king's move apart.
pub fn anti_king() -> Clue {
    ANTI_KING.on([])
}

/// Orthogonal neighbours do not differ by 1.
pub fn non_consecutive() -> Clue {
    NON_CONSECUTIVE.on([])
}

/// No digit is as many orthogonal steps from an equal one as it is worth.
pub fn anti_taxicab() -> Clue {
    ANTI_TAXICAB.on([])
}

/// No orthogonal neighbours hold one of the pairs, either way round, save those that are excepted.
pub fn never_adjacent(
    pairs: impl IntoIterator<Item = [u8; 2]>,
    except: impl IntoIterator<Item = [Cell; 2]>,
) -> Clue {
    NEVER_ADJACENT.with([], [Value::tuples(pairs), Value::groups(except)])
}
