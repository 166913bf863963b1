//! An alternating inference chain through strong links of both kinds, in cells and in houses.

use crate::logic::patterns::{Link, shortest_chain};
use crate::logic::{Marks, Scan, Step, Strategy};

pub struct Aic;

impl Strategy for Aic {
    named!("aic", 70);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        shortest_chain(marks, scan, &Link::all(marks), self.rating())
    }
}
