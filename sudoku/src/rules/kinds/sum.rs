//! Sums in which digits may repeat, and each may count several times or be taken away.

use crate::Cell;
use crate::puzzle::Sum;
use crate::rules::{Clue, Exchange, Extent, Figure, Holds, Key, Kind, Point, Value};

/// Within these, no sum of sums overflows.
const MOST_TIMES: u64 = 1_000_000;
const GREATEST_SUM: u64 = 1_000_000_000_000;

pub(crate) static SUM: Kind = Kind {
    name: "sum",
    noun: "sum",
    extent: Extent::List,
    keys: &[Key::new("sum", Holds::Integer), Key::optional("times", Holds::Integers).such_as("1 1 2 -1")],
    exchange: Exchange::Never,
    post: |clue, poster| {
        let (times, cells) = (clue.integers(), clue.cells.len());
        if *clue.value(1) != Value::None && times.len() != cells {
            poster.refuse(format!("this sum has {cells} cells, but {} factors", times.len()));
        } else if times.iter().any(|it| it.unsigned_abs() > MOST_TIMES) {
            poster.refuse(format!("a factor is at most {MOST_TIMES} either way"));
        } else if total(clue).unsigned_abs() > GREATEST_SUM {
            poster.refuse(format!("a sum is at most {GREATEST_SUM} either way"));
        } else {
            poster.sum(terms(clue), total(clue));
        }
    },
    demand: |clue| match Sum::new(terms(clue), total(clue)) {
        sum if sum.is_plain() && sum.terms.len() == clue.cells.len() => {
            format!("its digits must add up to {}", sum.total)
        }
        sum => format!("its digits must make {sum}"),
    },
    draw: |clue, _| {
        let factors = Sum::new(terms(clue), 0).terms.into_iter().filter(|term| term.1 != 1);
        let factors = factors.map(|(cell, times)| {
            Figure::Text(Point::from(cell).moved(0.2, 0.3), 0.2, format!("×{times}"))
        });
        let cage = clue.caged(format!("={}", total(clue)), "= a sum in which digits may repeat");
        cage.into_iter().chain(factors).collect()
    },
};

fn total(clue: &Clue) -> i64 {
    if let Value::Integer(total) = clue.value(0) { *total } else { 0 }
}

fn terms(clue: &Clue) -> impl Iterator<Item = (Cell, i64)> {
    clue.cells.iter().copied().zip(clue.integers().iter().copied().chain(std::iter::repeat(1)))
}

/// The cells' digits, each times its factor, add up to `total`. They may repeat.
pub fn sum(terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> Clue {
    let (cells, times): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
    let times = times.iter().any(|&it| it != 1).then_some(Value::Integers(times));
    SUM.with(cells, [Value::Integer(total)].into_iter().chain(times))
}
