//! Full rank: every row and column, read from either end, is a number, and a clue gives its rank.
//!
//! Each side of the grid has one line that starts with each digit. So a rank fixes its line's first
//! digit, and how many of the three rivals on the other sides are less.

use std::cmp::Ordering;

use csp_core::LeanSort;

use crate::rules::{Clue, Colour, Exchange, Extent, Figure, Holds, Key, Kind, Poster};
use crate::{Cell, Digits};

pub(crate) static FULL_RANK: Kind = Kind {
    name: "full-rank",
    noun: "full rank clue",
    extent: Extent::Side,
    keys: &[Key::new("rank", Holds::Number)],
    exchange: Exchange::Never,
    post: |clue, poster| post(clue, poster, false),
    demand: |clue| {
        format!("as a number, it must rank {} among all rows and columns, with no tie", clue.amount())
    },
    draw: |clue, puzzle| {
        let ground = |at, radius, _| Figure::Disc(at, radius, Colour(0x78_d2_8c));
        clue.numbered(puzzle, "ranks in green", Some(ground))
    },
};

pub(crate) static TIED_RANK: Kind = Kind {
    name: "tied-rank",
    post: |clue, poster| post(clue, poster, true),
    demand: |clue| format!("as a number, it must rank {} among all rows and columns", clue.amount()),
    draw: |clue, puzzle| {
        let ground = |at, radius, _| Figure::Disc(at, radius, Colour(0xf0_a0_b4));
        clue.numbered(puzzle, "ranks that may be tied in pink", Some(ground))
    },
    ..FULL_RANK
};

pub(crate) static NO_RANK_TIES: Kind = Kind {
    name: "no-rank-ties",
    noun: "rule against tied ranks",
    exchange: Exchange::Never,
    post: |_, poster| {
        let lines = sides(poster.shape().size()).concat();
        poster.narrowing(&poster.shape().cells().collect::<Vec<_>>(), move |cells| {
            let number = |line: &Line| line.iter().map(|&at| cells[at].only()).collect();
            let mut numbers: Vec<Vec<_>> = lines.iter().filter_map(number).collect();
            numbers.sort_lean();
            if numbers.array_windows().any(|[a, b]| a == b) {
                cells.fill(Digits::NONE);
            }
        });
    },
    demand: |_| "no two rows or columns may read the same, from either end".into(),
    ..Kind::WHOLE_GRID
};

/// Places in reading order.
type Line = Vec<usize>;

/// The lines that start from each side.
fn sides(size: usize) -> [Vec<Line>; 4] {
    [(size, 1, false), (size, 1, true), (1, size, false), (1, size, true)].map(|(next, along, is_back)| {
        let step = move |at| along * if is_back { size - 1 - at } else { at };
        (0..size).map(|line| (0..size).map(|at| line * next + step(at)).collect()).collect()
    })
}

fn post(clue: &Clue, poster: &mut Poster, may_tie: bool) {
    let (shape, rank) = (poster.shape(), clue.amount() - 1);
    if !(0..4 * shape.size() as i64).contains(&rank) {
        return poster.refuse(format!("a rank is from 1 to {}", 4 * shape.size()));
    }
    let own: Line = clue.cells.iter().map(|&cell| shape.index(cell)).collect();
    let rivals = sides(shape.size()).into_iter().filter(|side| !side.contains(&own)).collect();
    let first = Digits::between(rank / 4 + 1, rank / 4 + 1);
    poster.digit_sets(&clue.cells[..1], [first]);
    let rank = Rank { own, rivals, first, below: rank as usize % 4, may_tie };
    poster.narrowing(&shape.cells().collect::<Vec<_>>(), move |cells| rank.narrow(cells));
}

struct Rank {
    own: Line,
    /// For each of the other sides, its lines.
    rivals: Vec<Vec<Line>>,
    first: Digits,
    below: usize,
    may_tie: bool,
}

impl Rank {
    fn narrow(&self, cells: &mut [Digits]) {
        // Whether a line can be its side's rival, and below this one; or else above it.
        let options = |cells: &[Digits], line: &Line| {
            let (own, other) = (&self.own[1..], &line[1..]);
            let can_start = !(cells[line[0]] & self.first).is_empty();
            [
                can_start && can_precede(cells, other, own, false),
                can_start && can_precede(cells, own, other, self.may_tie),
            ]
        };
        let of_side = |side: &Vec<Line>| {
            let each = side.iter().map(|line| options(cells, line));
            each.fold([false; 2], |[a, b], [below, above]| [a || below, b || above])
        };
        let can: Vec<_> = self.rivals.iter().map(of_side).collect();
        // A bit for each side whose rival is below.
        let ways = (0..8_usize).filter(|way| way.count_ones() as usize == self.below);
        let ways = ways.filter(|way| (0..3).all(|side| can[side][1 - (way >> side & 1)]));
        if ways.clone().next().is_none() {
            return cells.fill(Digits::NONE);
        }
        for (side, lines) in self.rivals.iter().enumerate() {
            let [may_be_below, may_be_above] = [1, 0].map(|bit| ways.clone().any(|way| way >> side & 1 == bit));
            for line in lines {
                let ([below, above], is_rival) = (options(cells, line), cells[line[0]] == self.first);
                match (below && may_be_below, above && may_be_above) {
                    (false, false) => cells[line[0]] -= self.first,
                    (true, false) if is_rival => precede(cells, &line[1..], &self.own[1..], false),
                    (false, true) if is_rival => precede(cells, &self.own[1..], &line[1..], self.may_tie),
                    _ => {}
                }
            }
        }
    }
}

/// Whether one line can be less than another in dictionary order.
fn can_precede(cells: &[Digits], a: &[usize], b: &[usize], may_tie: bool) -> bool {
    let apart = a.iter().zip(b).filter(|(a, b)| a != b);
    let mut orders = apart.map(|(&a, &b)| cells[a].least().cmp(&cells[b].greatest()));
    orders.find(|order| order.is_ne()).map_or(may_tie, Ordering::is_lt)
}

/// Makes it so, at the first place where the two may differ.
fn precede(cells: &mut [Digits], a: &[usize], b: &[usize], may_tie: bool) {
    let are_equal = |at: usize| a[at] == b[at] || cells[a[at]] == cells[b[at]] && cells[a[at]].len() == 1;
    if let Some(at) = (0..a.len()).find(|&at| !are_equal(at)) {
        let gap = i64::from(!can_precede(cells, &a[at + 1..], &b[at + 1..], may_tie));
        let (low, high) = (cells[a[at]].least(), cells[b[at]].greatest());
        cells[a[at]] &= Digits::between(1, high - gap);
        cells[b[at]] &= Digits::between(low + gap, 64);
    }
}

/// Of all rows and columns, read as numbers from either end, this one has `rank` from the least, and
/// no other is equal to it.
pub fn full_rank(cells: impl IntoIterator<Item = Cell>, rank: u32) -> Clue {
    FULL_RANK.clue(cells, rank)
}

/// As [`full_rank`], but others may be equal to it: `rank - 1` are less.
pub fn tied_rank(cells: impl IntoIterator<Item = Cell>, rank: u32) -> Clue {
    TIED_RANK.clue(cells, rank)
}

/// No two rows or columns read the same, from either end.
pub fn no_rank_ties() -> Clue {
    NO_RANK_TIES.on([])
}
