//! `n` cells of a house with only `n` candidates between them take those digits from the rest.

use crate::logic::patterns::cell_subset;
use crate::logic::{Marks, Scan, Step, Strategy};

pub struct NakedSubset {
    name: &'static str,
    tenths: u8,
    size: usize,
}

pub const PAIR: NakedSubset = NakedSubset { name: "naked-pair", tenths: 30, size: 2 };
pub const TRIPLE: NakedSubset = NakedSubset { name: "naked-triple", tenths: 36, size: 3 };
pub const QUAD: NakedSubset = NakedSubset { name: "naked-quad", tenths: 50, size: 4 };

impl Strategy for NakedSubset {
    named!(by fields);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let mut roomy = marks.units().iter().filter(|unit| marks.missing(unit).len() > self.size);
        roomy.find_map(|unit| {
            cell_subset(marks, (unit, 0), self.size, self.size, |inside, digits| {
                let places = digits.iter().fold(0, |all, d| all | marks.positions(unit, d));
                let step = scan.step().remove(unit.cells_at(places & !inside), digits);
                step.rests_on(unit.cells_at(inside)).because(|words| {
                    let (cells, digits) = (words.list(unit.cells_at(inside)), words.digits(digits));
                    format!(
                        "{cells} can hold only {digits}, which uses those up in {}.",
                        unit.house
                    )
                })
            })
        })
    }
}
