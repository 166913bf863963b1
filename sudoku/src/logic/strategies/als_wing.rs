//! The larger wings: an almost locked set, and a cell with two of its digits, by the XZ rule.

use crate::logic::patterns::{AlmostLocked, xz_rule};
use crate::logic::{Marks, Scan, Step, Strategy};

pub struct AlsWing {
    name: &'static str,
    tenths: u8,
    /// The cells in the set.
    size: usize,
}

pub const WXYZ_WING: AlsWing = AlsWing { name: "wxyz-wing", tenths: 55, size: 3 };
pub const VWXYZ_WING: AlsWing = AlsWing { name: "vwxyz-wing", tenths: 63, size: 4 };
pub const UVWXYZ_WING: AlsWing = AlsWing { name: "uvwxyz-wing", tenths: 66, size: 5 };

impl Strategy for AlsWing {
    named!(by fields);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let cells = AlmostLocked::of_size(marks, scan, 1);
        let sets = AlmostLocked::of_size(marks, scan, self.size);
        sets.into_iter().take_while(|_| !scan.should_stop()).find_map(|set| {
            let mut within = cells.iter().filter(|cell| cell.is_covered_by(set));
            within.find_map(|&cell| xz_rule(marks, scan, set, cell))
        })
    }
}
