//! Almost locked sets: `n` cells of a house with `n + 1` candidates between them. Take one digit
//! from the set, and it must hold all of the others.

use super::cell_subset;
use crate::logic::board::Unit;
use crate::logic::{Draft, Marks, Scan, Step, Words};
use crate::{Cell, Digit, Digits};

/// An almost locked set.
#[derive(Clone, Copy)]
pub struct AlmostLocked<'a> {
    unit: &'a Unit,
    positions: u64,
    digits: Digits,
    /// The digits whose places here are all seen by some candidate elsewhere. Only these can be
    /// restricted, or be removed by way of both sets.
    exposed: Digits,
}

impl<'a> AlmostLocked<'a> {
    /// Every set of so many cells that the XZ rule could use, each once.
    pub fn of_size(marks: &'a Marks, scan: &Scan, size: usize) -> Vec<Self> {
        let mut sets = Vec::new();
        let roomy = marks.units().iter().filter(|unit| marks.missing(unit).len() > size);
        for unit in roomy.take_while(|_| !scan.should_stop()) {
            cell_subset(marks, (unit, 0), size, size + 1, |positions, digits| {
                let repeated = || match size {
                    1 => marks.layout().seats(unit.first_at(positions))[0].unit() != unit.id,
                    _ => unit.repeats(positions),
                };
                if digits.len() == size + 1 && !repeated() {
                    let mut set = Self { unit, positions, digits, exposed: Digits::NONE };
                    let is_exposed =
                        |&d: &Digit| !marks.watchers(set.holding(marks, d), d).is_empty();
                    set.exposed = digits.iter().filter(is_exposed).collect();
                    sets.extend((set.exposed.len() > 1).then_some(set));
                }
                None::<()>
            });
        }
        sets
    }

    /// Whether the other set has every one of this set's digits, and exposes it.
    pub fn is_covered_by(self, other: Self) -> bool {
        (self.digits - other.exposed).is_empty()
    }

    fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.unit.cells_at(self.positions)
    }

    #[inline]
    fn holding(self, marks: &Marks, digit: Digit) -> impl Iterator<Item = Cell> + Clone {
        self.unit.cells_at(self.positions & marks.positions(self.unit, digit))
    }

    fn text(self, words: Words, name: char) -> String {
        let (cells, digits) = (words.list(self.cells()), self.digits);
        match digits.len() {
            2 => format!("Set {name} is {cells}, which is {}.", words.any_digit(digits)),
            _ => format!(
                "Set {name} is {cells}, which hold all but one of {}.",
                words.digits(digits)
            ),
        }
    }
}

/// The XZ rule. A digit is *restricted* if its places in one set all see its places in the other:
/// one of the sets then goes without it, and holds all of its other digits. That holds even if the
/// sets overlap, since no cell sees itself and so no shared cell has a restricted digit.
#[inline]
pub fn xz_rule(marks: &Marks, scan: &Scan, a: AlmostLocked, b: AlmostLocked) -> Option<Step> {
    let shared = a.exposed & b.exposed;
    if shared.len() < 2 {
        return None;
    }
    let is_restricted = |&digit: &Digit| {
        a.holding(marks, digit).all(|x| b.holding(marks, digit).all(|y| marks.sees(x, y)))
    };
    let restricted: Digits = shared.iter().filter(is_restricted).take(2).collect();
    if restricted.is_empty() { None } else { linked_step(marks, scan, [a, b], restricted) }
}

fn linked_step(
    marks: &Marks,
    scan: &Scan,
    sets: [AlmostLocked; 2],
    restricted: Digits,
) -> Option<Step> {
    let [a, b] = sets;
    // Removes each digit from whatever sees all of its places in the sets.
    let confine = |step, sets: &[AlmostLocked], digits: Digits| {
        digits.iter().fold(step, |step: Draft<'_>, digit| {
            let places = sets.iter().flat_map(|set| set.holding(marks, digit));
            step.remove(marks.seeing_all(places, digit), digit)
        })
    };
    let others = (a.digits & b.digits) - restricted;
    let step = if restricted.len() == 1 {
        confine(scan.step(), &sets, others)
    } else {
        let step = confine(scan.step(), &sets, restricted);
        sets.iter().fold(step, |step, &set| confine(step, &[set], set.digits - restricted))
    };
    step.rests_on(a.cells().chain(b.cells())).because(|words| {
        let link = |digit| {
            let [in_a, in_b] = sets.map(|set| words.list(set.holding(marks, digit)));
            let digit = words.digit(digit);
            format!("Every {digit} in A ({in_a}) sees every {digit} in B ({in_b}).")
        };
        let links = restricted.iter().map(link).collect::<Vec<_>>().join(" ");
        let result = match restricted.only() {
            Some(digit) => format!(
                "One set must go without {}, and then holds all of its other digits. Either way, \
                 the two hold {} between them.",
                words.digit(digit),
                words.digits(others)
            ),
            None => format!(
                "Neither set can go without both {}, so they have one each, and each holds all \
                 of its other digits.",
                words.digits(restricted)
            ),
        };
        let rule =
            "A digit that must be in the sets is in no cell that sees all of its places there.";
        format!("{} {} {links} {result} {rule}", a.text(words, 'A'), b.text(words, 'B'))
    })
}
