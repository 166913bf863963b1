//! `n` digits with only `n` places in a house leave no room there for others. The direct forms
//! place the hidden single that this leaves in the same house.

use crate::Digits;
use crate::logic::board::Unit;
use crate::logic::patterns::find_subset;
use crate::logic::{Marks, Scan, Step, Strategy, Words};

pub struct HiddenSubset {
    name: &'static str,
    tenths: u8,
    size: usize,
    direct: bool,
}

pub const DIRECT_PAIR: HiddenSubset =
    HiddenSubset { name: "direct-hidden-pair", tenths: 20, size: 2, direct: true };
pub const DIRECT_TRIPLE: HiddenSubset =
    HiddenSubset { name: "direct-hidden-triple", tenths: 25, size: 3, direct: true };
pub const PAIR: HiddenSubset =
    HiddenSubset { name: "hidden-pair", tenths: 34, size: 2, direct: false };
pub const TRIPLE: HiddenSubset =
    HiddenSubset { name: "hidden-triple", tenths: 40, size: 3, direct: false };
pub const QUAD: HiddenSubset =
    HiddenSubset { name: "hidden-quad", tenths: 54, size: 4, direct: false };

impl Strategy for HiddenSubset {
    named!(by fields);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let mut roomy = marks.units().iter().filter(|unit| marks.missing(unit).len() > self.size);
        roomy.find_map(|unit| {
            let places = marks.positions_by_digit(unit).iter().copied();
            find_subset(places, self.size, self.size, |digits, inside| {
                self.step(marks, scan, unit, Digits(digits), inside)
            })
        })
    }
}

impl HiddenSubset {
    fn step(
        &self,
        marks: &Marks,
        scan: &Scan,
        unit: &Unit,
        digits: Digits,
        inside: u64,
    ) -> Option<Step> {
        let cells = unit.cells_at(inside);
        let reason = |words: Words| {
            let (digits, cells) = (words.digits(digits), words.list(cells.clone()));
            format!("In {}, {digits} fit only in {cells}, and so fill those cells.", unit.house)
        };
        let others = marks.missing(unit) - digits;
        let mut evicted = others.iter().filter(|&digit| marks.positions(unit, digit) & inside != 0);
        if !self.direct {
            let step = scan.step().remove(cells.clone(), evicted.collect::<Digits>());
            return step.rests_on(cells.clone()).because(reason);
        }
        let left = |digit| marks.positions(unit, digit) & !inside;
        let digit = evicted.find(|&digit| left(digit).is_power_of_two())?;
        let cell = unit.first_at(left(digit));
        scan.step().place(cell, digit).rests_on(cells.clone()).because(|words| {
            let digit = words.digit(digit);
            format!("{} That leaves {cell} as the only place for {digit}.", reason(words))
        })
    }
}
