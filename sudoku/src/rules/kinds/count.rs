//! How many cells hold certain digits, and look-and-say cages, which say so for several.

use crate::english::join;
use crate::rules::{Clue, Exchange, Extent, Holds, Key, Kind, Poster, Value};
use crate::{Cell, Digits};

pub(crate) static COUNT: Kind = Kind {
    name: "count",
    noun: "count",
    extent: Extent::Area,
    keys: &[Key::new("count", Holds::Number), Key::new("digits", Holds::Digits)],
    exchange: Exchange::Never,
    post: |clue, poster| {
        let digits = clue.digits().iter().filter_map(|&value| poster.digit(value.into())).collect();
        post(&clue.cells, poster, digits, clue.amount() as usize);
    },
    demand: |clue| format!("exactly {} of its digits must be {}", clue.amount(), join(clue.digits(), "or")),
    draw: |clue, _| {
        let digits: Vec<_> = clue.digits().iter().map(u8::to_string).collect();
        clue.caged(format!("{}×{}", clue.amount(), digits.join("/")), "2×5: exactly two 5s")
    },
};

pub(crate) static LOOK_AND_SAY: Kind = Kind {
    name: "look-and-say",
    noun: "look-and-say cage",
    keys: &[Key::new("clue", Holds::Text).such_as("1213")],
    post: |clue, poster| {
        let text = clue.text();
        if text.is_empty() || text.len() % 2 == 1 || !text.bytes().all(|it| it.is_ascii_digit()) {
            return poster.refuse(format!("{text:?} is not pairs of a count and a digit"));
        }
        let (mut all, mut total) = (Digits::NONE, 0);
        for (count, value) in said(clue) {
            let Some(digit) = poster.digit(value.into()) else { return };
            if all.contains(digit) {
                return poster.refuse(format!("{text:?} counts the {value}s twice"));
            }
            post(&clue.cells, poster, digit.into(), count.into());
            (all, total) = (all | digit, total + usize::from(count));
        }
        post(&clue.cells, poster, all, total);
    },
    demand: |clue| {
        let counts = said(clue).map(|(count, digit)| format!("{count} of the digit {digit}"));
        format!("it must hold exactly {}", join(counts, "and"))
    },
    draw: |clue, _| clue.caged(format!("“{}”", clue.text()), "“ ” look and say"),
    ..COUNT
};

fn said(clue: &Clue) -> impl Iterator<Item = (u8, u8)> {
    clue.text().as_bytes().as_chunks().0.iter().map(|[count, digit]| (count - b'0', digit - b'0'))
}

fn post(cells: &[Cell], poster: &mut Poster, wanted: Digits, count: usize) {
    poster.narrowing(cells, move |cells| {
        let must = cells.iter().filter(|&&digits| (digits - wanted).is_empty()).count();
        let may = cells.iter().filter(|&&digits| !(digits & wanted).is_empty()).count();
        if !(must..=may).contains(&count) {
            return cells.fill(Digits::NONE);
        }
        for digits in cells {
            let (inside, outside) = (*digits & wanted, *digits - wanted);
            if count == may && !inside.is_empty() {
                *digits = inside;
            } else if count == must && !outside.is_empty() {
                *digits = outside;
            }
        }
    });
}

/// Exactly `count` of the cells hold one of the digits.
pub fn count(cells: impl IntoIterator<Item = Cell>, digits: impl IntoIterator<Item = u8>, count: u32) -> Clue {
    COUNT.with(cells, [count.into(), Value::Digits(digits.into_iter().collect())])
}

/// The clue is pairs of a count and a digit: with `"2315"` the cells hold just two 3s and one 5.
pub fn look_and_say(cells: impl IntoIterator<Item = Cell>, clue: &str) -> Clue {
    LOOK_AND_SAY.clue(cells, Value::Text(clue.into()))
}
