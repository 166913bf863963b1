//! Lines whose digits match a regular expression, or are accepted by an automaton.

use std::collections::BTreeMap;

use crate::Cell;
use crate::rules::machine::{BREAK, Machine};
use crate::rules::{Clue, Exchange, Extent, Holds, Key, Kind, Value, pattern};

pub(crate) static REGEX: Kind = Kind {
    name: "regex",
    noun: "pattern line",
    extent: Extent::List,
    keys: &[Key::new("pattern", Holds::Text).such_as("1.*[34]")],
    exchange: Exchange::Never,
    post: |clue, poster| match pattern::compile(clue.text(), poster.puzzle.values()) {
        Ok(machine) => poster.run(&[&clue.cells], machine),
        Err(fault) => poster.refuse(format!("this line's pattern {fault}")),
    },
    demand: |clue| format!("its digits must match {}", bare(clue)),
    draw: |clue, puzzle| clue.tagged(puzzle, 'P', &format!("matches {}", bare(clue))),
};

pub(crate) static AUTOMATON: Kind = Kind {
    name: "automaton",
    noun: "automaton line",
    keys: &[
        Key::new("moves", Holds::Rows).such_as("0 1 1; 1 2 1; 1 3 1"),
        Key::new("accept", Holds::Integers).such_as("1"),
        Key::optional("others", Holds::Groups),
        Key::optional("label", Holds::Text),
    ],
    post: |clue, poster| {
        // States may have any numbers.
        let mut numbers = BTreeMap::from([(0, 0)]);
        let mut number = |state: i64| {
            let next = numbers.len();
            *numbers.entry(state).or_insert(next)
        };
        let mut machine = Machine::default();
        for row in clue.rows() {
            let &[from, digit, to] = &row[..] else {
                return poster.refuse(format!("{row:?} is not a state, a digit and the next state"));
            };
            if digit != BREAK {
                poster.digit(digit);
            }
            machine.moves.push((number(from), digit, number(to)));
        }
        machine.accepting = clue.integers().iter().map(|&state| number(state)).collect();
        poster.run(&clue.all_groups().collect::<Vec<_>>(), machine);
    },
    demand: |clue| format!("its digits must be accepted by {}", title(clue)),
    draw: |clue, puzzle| clue.tagged(puzzle, 'N', &format!("accepted by {}", title(clue))),
    ..REGEX
};

fn bare(clue: &Clue) -> String {
    clue.text().split_whitespace().collect()
}

fn title(clue: &Clue) -> String {
    if clue.text().is_empty() { "its automaton".into() } else { format!("{:?}", clue.text()) }
}

/// The digits of the line, in order, match the whole of a regular expression.
pub fn regex(cells: impl IntoIterator<Item = Cell>, pattern: &str) -> Clue {
    REGEX.clue(cells, Value::Text(pattern.into()))
}

/// From state 0, some moves read the stretches and end in a state to `accept`. A move is a state, a
/// digit and the next state. Between two stretches it reads -1.
pub fn automaton(
    stretches: impl IntoIterator<Item: Into<Vec<Cell>>>,
    moves: impl IntoIterator<Item = [i64; 3]>,
    accept: impl IntoIterator<Item = i64>,
) -> Clue {
    let mut stretches = stretches.into_iter().map(Into::into);
    let moves = Value::Rows(moves.into_iter().map(Vec::from).collect());
    let (first, accept) = (stretches.next(), Value::Integers(accept.into_iter().collect()));
    AUTOMATON.with(first.unwrap_or_default(), [moves, accept, Value::groups(stretches)])
}
