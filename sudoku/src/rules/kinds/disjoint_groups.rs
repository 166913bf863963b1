//! Disjoint groups.

use crate::House;
use crate::rules::{Clue, Exchange, Kind};

pub(crate) static DISJOINT_GROUPS: Kind = Kind {
    name: "disjoint-groups",
    noun: "disjoint groups rule",
    exchange: Exchange::Flags(&["disjointgroups"]),
    post: |_, poster| {
        let (regions, size) = (poster.regions(), poster.shape().size());
        if regions.len() != size {
            return poster.refuse("disjoint-groups needs boxes or regions that cover the grid");
        }
        for place in 0..size {
            poster.house(House::Group(0), regions.iter().map(|region| region[place]).collect());
        }
    },
    demand: |_| "digits at the same place in their boxes must differ".into(),
    ..Kind::WHOLE_GRID
};

/// No repeats among cells with the same place in their boxes.
pub fn disjoint_groups() -> Clue {
    DISJOINT_GROUPS.on([])
}
