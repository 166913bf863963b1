//! A pivot with the candidates `xy` sees two pincers, `xz` and `yz`, so one of the pincers is `z`.
//! In an XYZ-wing the pivot may be `z` too.

use smallvec::SmallVec;

use crate::logic::{Marks, Scan, Step, Strategy};
use crate::{Cell, Digits};

pub struct XyWing {
    name: &'static str,
    tenths: u8,
    pivot_size: usize,
}

pub const XY_WING: XyWing = XyWing { name: "xy-wing", tenths: 42, pivot_size: 2 };
pub const XYZ_WING: XyWing = XyWing { name: "xyz-wing", tenths: 44, pivot_size: 3 };

impl Strategy for XyWing {
    named!(by fields);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let bivalue: SmallVec<[_; 32]> = marks.bivalue_cells().collect();
        let mut pivots = marks.open_cells().filter(|(_, digits)| digits.len() == self.pivot_size);
        pivots.find_map(|pivot @ (cell, digits)| {
            let suits = |&&(other, theirs): &&(Cell, Digits)| {
                marks.sees(cell, other) && (theirs & digits).len() == self.pivot_size - 1
            };
            let pincers: SmallVec<[_; 8]> = bivalue.iter().filter(suits).copied().collect();
            pincers.iter().enumerate().find_map(|(n, &a)| {
                pincers[n + 1..].iter().find_map(|&b| step(marks, scan, [pivot, a, b]))
            })
        })
    }
}

fn step(marks: &Marks, scan: &Scan, wing: [(Cell, Digits); 3]) -> Option<Step> {
    let [(pivot, digits), (a, in_a), (b, in_b)] = wing;
    let z = (in_a & in_b).only().filter(|&z| digits - z == (in_a | in_b) - z)?;
    let holders = wing.into_iter().filter(|(_, digits)| digits.contains(z)).map(|(cell, _)| cell);
    let step = scan.step().remove(marks.seeing_all(holders.clone(), z), z);
    step.rests_on([pivot, a, b]).because(|words| {
        let (x, y, z) = (words.digits(in_a - z), words.digits(in_b - z), words.digit(z));
        format!(
            "{pivot} is {}. If it is {x}, {a} is {z}; if it is {y}, {b} is {z}. In every case, {} \
             is {z}.",
            words.any_digit(digits),
            words.either(holders),
        )
    })
}
