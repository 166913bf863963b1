//! An alternating inference chain through cells that have two candidates.

use crate::logic::patterns::{Link, shortest_chain};
use crate::logic::{Marks, Scan, Step, Strategy};

pub struct XyChain;

impl Strategy for XyChain {
    named!("xy-chain", 70);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        shortest_chain(marks, scan, &Link::in_cells(marks), self.rating())
    }
}
