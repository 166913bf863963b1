//! A cell with one candidate left.

use crate::logic::{Marks, Scan, Step, Strategy};

pub struct NakedSingle;

impl Strategy for NakedSingle {
    named!("naked-single", 23);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let (cell, digit) =
            marks.open_cells().find_map(|(cell, left)| Some((cell, left.only()?)))?;
        let step = scan.step().place(cell, digit).rests_on([cell]);
        step.because(|words| {
            format!("{} is the only candidate left in {cell}.", words.digit(digit))
        })
    }
}
