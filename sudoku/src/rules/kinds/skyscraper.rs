//! Skyscraper clues.

use crate::rules::{Clue, Exchange, Extent, Figure, Holds, Key, Kind};
use crate::{Cell, Digits};

pub(crate) static SKYSCRAPER: Kind = Kind {
    name: "skyscraper",
    noun: "skyscraper clue",
    extent: Extent::Side,
    key: Key::new("seen", Holds::Number),
    exchange: Exchange::Outside("skyscraper"),
    post: |clue, poster| {
        let seen = clue.amount();
        poster.narrowing(&clue.cells, move |cells| narrow(cells, seen));
    },
    demand: |clue| format!("exactly {} of its digits must exceed all before them", clue.amount()),
    draw: |clue, puzzle| clue.numbered(puzzle, "skyscrapers in squares", Some(|at, radius, colour| Figure::Square(at, 1.8 * radius, colour))),
};

/// Follows the states of a walk along the cells, from each end. `states[at][tallest]` has bit `n`
/// if `n + 1` buildings can have been seen up to the cell at `at`, with that tallest among them.
fn narrow(cells: &mut [Digits], seen: i64) {
    let size = cells.len();
    let mut states = vec![vec![0_u64; size]; size];
    cells[0].iter().for_each(|digit| states[0][digit.index()] = 1);
    // From one state, the states that each digit leads to, and whether that digit is seen.
    let moves = |digits: Digits, tallest: usize| {
        let other = digits.iter().filter(move |digit| digit.index() != tallest);
        other.map(move |digit| (digit, digit.index().max(tallest), u32::from(digit.index() > tallest)))
    };
    for (at, tallest) in (1..size).flat_map(|at| (0..size).map(move |tallest| (at, tallest))) {
        for (_, next, more) in moves(cells[at], tallest) {
            states[at][next] |= states[at - 1][tallest] << more;
        }
    }
    let mut ahead = vec![0; size];
    ahead[size - 1] = if (1..=size as i64).contains(&seen) { 1 << (seen - 1) } else { 0 };
    for at in (1..size).rev() {
        let (mut kept, mut here) = (Digits::NONE, vec![0; size]);
        for (tallest, here) in here.iter_mut().enumerate() {
            for (digit, next, more) in moves(cells[at], tallest) {
                let counts = states[at - 1][tallest] & ahead[next] >> more;
                *here |= counts;
                if counts != 0 {
                    kept |= digit;
                }
            }
        }
        (cells[at], ahead) = (kept, here);
    }
    cells[0] = cells[0].iter().filter(|digit| ahead[digit.index()] != 0).collect();
}

/// In a row or column, from the first cell on, `seen` digits exceed all before them.
pub fn skyscraper(cells: impl IntoIterator<Item = Cell>, seen: u32) -> Clue {
    SKYSCRAPER.clue(cells, seen)
}
