//! What a variant's clue says, or where a hidden sum comes from, in words.

use csp_core::LeanSort;

use super::{Marks, Words};
use crate::model::{HiddenSum, Origin, Part, Source};
use crate::puzzle::Sum;
use crate::rules::digit_sets::each_set;
use crate::{Digits, House};

/// More combinations than this are not listed.
pub(super) const MOST_LISTED: usize = 6;

/// More clues than this are counted, not named.
const MOST_NAMED: usize = 8;

/// What a part says, in whole sentences.
pub(super) fn statement(marks: &Marks, part: &Part, words: Words) -> String {
    match &part.origin {
        Origin::Rule(rule) => capitalised(&format!("{}: {}.", rule.name(), rule.demand())),
        Origin::Sum(hidden) => derivation(marks, hidden, words),
        Origin::Leftovers(leftovers) => {
            let ([lines, regions], [inside, outside]) = (&leftovers.houses, &leftovers.sides);
            format!(
                "The same digits are in {} as in {}. Without the cells that they share, the same are in {} as in {}.",
                houses(lines, words),
                houses(regions, words),
                words.list(inside),
                words.list(outside)
            )
        }
    }
}

/// What to call a part in a sentence.
pub(super) fn name(marks: &Marks, part: &Part, words: Words) -> String {
    match &part.origin {
        Origin::Rule(rule) => rule.name(),
        Origin::Sum(hidden) => {
            let used: Vec<_> =
                [1, -1].iter().flat_map(|&sign| houses_of(marks, hidden, sign)).collect();
            let sum = as_read(marks, &hidden.sum);
            match &used[..] {
                [] => format!("the hidden sum {sum}"),
                _ => format!("the sum {sum} that is left of {}", houses(&used, words)),
            }
        }
        Origin::Leftovers(leftovers) => {
            format!("the leftovers of {}", houses(&leftovers.houses[0], words))
        }
    }
}

/// The combinations of a cage that pass a test, as `1+5 or 2+4`, unless they are too many to list.
pub(super) fn combinations(
    marks: &Marks,
    part: &Part,
    words: Words,
    mut fits: impl FnMut(Digits) -> bool,
) -> Option<String> {
    let mut fitting = Vec::new();
    each_set(marks.digits(), part.cells.len(), part.cage_sum?, &mut |set: Digits| {
        if fitting.len() <= MOST_LISTED && fits(set) {
            fitting.push(set.iter().map(|digit| words.digit(digit)).collect::<Vec<_>>().join("+"));
        }
    });
    (part.cells.len() > 1 && (1..=MOST_LISTED).contains(&fitting.len()))
        .then(|| words.either(&fitting))
}

pub(super) fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// `rows 1 and 2`, or `row 1 and box 3`.
fn houses(houses: &[House], words: Words) -> String {
    let names: Vec<_> = houses.iter().map(House::to_string).collect();
    let parts: Vec<_> = names.iter().filter_map(|name| name.rsplit_once(' ')).collect();
    match &parts[..] {
        [(kind, _), _, ..]
            if parts.iter().all(|it| it.0 == *kind && it.1.parse::<u8>().is_ok()) =>
        {
            let plural = if kind.ends_with('x') { "es" } else { "s" };
            format!("{kind}{plural} {}", words.list(parts.iter().map(|it| it.1)))
        }
        _ => words.list(names),
    }
}

/// An equation in the digits that the solver sees.
fn as_read(marks: &Marks, sum: &Sum) -> Sum {
    sum.worth(marks.symbols().offset())
}

fn sources(hidden: &HiddenSum, sign: i64) -> impl Iterator<Item = Source> {
    hidden.sources.iter().filter(move |it| it.1 == sign).map(|it| it.0)
}

fn houses_of(marks: &Marks, hidden: &HiddenSum, sign: i64) -> Vec<House> {
    let house =
        |source| if let Source::House(at) = source { Some(marks.units()[at].house) } else { None };
    sources(hidden, sign).filter_map(house).collect()
}

/// The houses and clues that are added up, those that are taken away, and what that leaves.
fn derivation(marks: &Marks, hidden: &HiddenSum, words: Words) -> String {
    let sum = as_read(marks, &hidden.sum);
    let (added, taken) = (side(marks, hidden, 1, words), side(marks, hidden, -1, words));
    let [inner, outer] = [1, -1].map(|sign| !houses_of(marks, hidden, sign).is_empty());
    let is_cage = |(_, sum): (_, &Sum)| sum.is_plain();
    let are_cages = hidden.sources.iter().all(|it| marks.stated_sum(it.0).is_none_or(is_cage));
    let one = sum.terms.len() == 1;
    let left = match (sum.is_plain(), inner) {
        _ if !are_cages || inner == outer => "",
        (true, true) if one => " the innie:",
        (true, true) => " the innies:",
        (true, false) if one => " the outie:",
        (true, false) => " the outies:",
        (false, true) => " innies less outies:",
        (false, false) => " outies less innies:",
    };
    match (added, taken) {
        (Some(added), Some(taken)) => {
            format!("Add up {added}. Take away {taken}. That leaves{left} {sum}.")
        }
        (Some(all), None) | (None, Some(all)) => format!("Add up {all}. That gives {sum}."),
        (None, None) => "Two clues on one line disagree.".into(),
    }
}

/// `rows 1 and 2 (90)`, or `the cages at r1c1 and r1c4 (31)`.
fn side(marks: &Marks, hidden: &HiddenSum, sign: i64, words: Words) -> Option<String> {
    let own = houses_of(marks, hidden, sign);
    let size = marks.digits().len() as i64;
    let whole =
        Sum::new(marks.units()[0].cells.iter().map(|&cell| (cell, 1)), size * (size + 1) / 2);
    let mut lists = Vec::new();
    if !own.is_empty() {
        let total = own.len() as i64 * as_read(marks, &whole).total;
        lists.push(format!("{} ({total})", houses(&own, words)));
    }
    let mut clues: Vec<_> = sources(hidden, sign).filter_map(|it| marks.stated_sum(it)).collect();
    clues.sort_lean_by_key(|(_, sum)| sum.terms.first());
    let (plain, others): (Vec<_>, Vec<_>) = clues.into_iter().partition(|(_, sum)| sum.is_plain());
    let total: i64 = plain.iter().map(|(_, sum)| as_read(marks, sum).total).sum();
    let names: Vec<_> = plain.iter().map(|(rule, _)| rule.name()).collect();
    let corners: Vec<_> =
        names.iter().filter_map(|name| name.strip_prefix("the cage at ")).collect();
    let noun = if corners.len() == names.len() { "cages" } else { "clues" };
    lists.extend(match names.len() {
        0 => None,
        count if count > MOST_NAMED => Some(format!("the {count} {noun} there ({total})")),
        2.. if noun == "cages" => Some(format!("the cages at {} ({total})", words.list(corners))),
        _ => Some(format!("{} ({total})", words.list(&names))),
    });
    // An arrow, say, has no total: it is an equation.
    lists.extend(
        others.iter().map(|(rule, sum)| format!("{} ({})", rule.name(), as_read(marks, sum))),
    );
    (!lists.is_empty()).then(|| words.list(lists))
}
