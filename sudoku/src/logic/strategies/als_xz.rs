//! Any two almost locked sets, by the XZ rule.

use crate::logic::patterns::{AlmostLocked, xz_rule};
use crate::logic::{Marks, Scan, Step, Strategy};

pub struct AlsXz;

/// Larger sets are beyond a reader, and on a large grid there are too many of them.
const MOST_CELLS: usize = 6;

impl Strategy for AlsXz {
    named!("als-xz", 75);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let sets: Vec<_> =
            (1..=MOST_CELLS).flat_map(|n| AlmostLocked::of_size(marks, scan, n)).collect();
        let mut larger = sets.iter().enumerate().take_while(|_| !scan.should_stop());
        larger.find_map(|(n, &a)| sets[..n].iter().find_map(|&b| xz_rule(marks, scan, a, b)))
    }
}
