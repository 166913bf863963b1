//! Two strong links on one digit, with an end of each in sight of the other. Those two ends cannot
//! both hold it, so one of the far ends does. The names tell the houses of the links apart.

use crate::logic::board::Unit;
use crate::logic::{Marks, Scan, Step, Strategy};

pub struct TurbotFish {
    name: &'static str,
    tenths: u8,
    grouped: bool,
    houses: fn(&Unit, &Unit) -> bool,
}

pub const SKYSCRAPER: TurbotFish = TurbotFish {
    name: "skyscraper",
    tenths: 40,
    grouped: false,
    houses: |a, b| !has_box(a, b) && a.is_like(b),
};
pub const KITE: TurbotFish = TurbotFish {
    name: "two-string-kite",
    tenths: 41,
    grouped: false,
    houses: |a, b| !has_box(a, b) && !a.is_like(b),
};
pub const TURBOT_FISH: TurbotFish =
    TurbotFish { name: "turbot-fish", tenths: 41, grouped: false, houses: has_box };
pub const EMPTY_RECTANGLE: TurbotFish =
    TurbotFish { name: "empty-rectangle", tenths: 43, grouped: true, houses: has_box };
pub const GROUPED: TurbotFish = TurbotFish {
    name: "grouped-turbot-fish",
    tenths: 43,
    grouped: true,
    houses: |a, b| !has_box(a, b),
};

fn has_box(a: &Unit, b: &Unit) -> bool {
    a.is_box() || b.is_box()
}

impl Strategy for TurbotFish {
    named!(by fields);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let all = scan.strong_links(self.grouped);
        marks.digits().iter().find_map(|digit| {
            let links = all.on(digit);
            links.iter().enumerate().find_map(|(n, first)| {
                // Each link is there in both directions, so each pair need come in one order only.
                let second = links[n + 1..].iter().find(|second| {
                    first.leads_to(second)
                        && first.traps_with(second)
                        && (first.is_grouped() || second.is_grouped()) == self.grouped
                        && (self.houses)(first.unit, second.unit)
                })?;
                all.step(scan.step(), digit, &[first, second])
            })
        })
    }
}
