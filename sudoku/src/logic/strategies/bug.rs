//! BUG+1. If every cell has two candidates and every digit two places in each house (a bivalue
//! universal grave), then giving each cell its other candidate turns one solution into a second.
//! So where a single candidate keeps the grid from that state, it is true.
//!
//! The second solution uses only current candidates, so pencil marks cannot have excluded it.

use crate::logic::{Marks, Scan, Step, Strategy};

pub struct BugPlusOne;

impl Strategy for BugPlusOne {
    named!("bug-plus-one", 56);

    fn needs_uniqueness(&self) -> bool {
        true
    }

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let mut odd = marks.open_cells().filter(|(_, digits)| digits.len() != 2);
        let (cell, digits) = odd.next().filter(|(_, d)| d.len() == 3 && odd.next().is_none())?;
        let digit = digits.iter().find(|&extra| {
            marks.units().iter().all(|unit| {
                marks.missing(unit).iter().all(|digit| {
                    let places = unit.cells_at(marks.positions(unit, digit));
                    places.filter(|&place| (place, digit) != (cell, extra)).count() == 2
                })
            })
        })?;
        scan.step().place(cell, digit).rests_on([cell]).because(|words| {
            format!(
                "Without the {} in {cell}, every empty cell would have two candidates and every \
                 digit two places in each house. Such a grid never has exactly one solution.",
                words.digit(digit)
            )
        })
    }
}
