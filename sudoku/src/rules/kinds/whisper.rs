//! Whispers: German with a gap of 5, Dutch with 4.

use crate::Cell;
use crate::rules::{Clue, Colour, Exchange, Extent, Figure, Holds, Key, Kind};

pub(crate) static WHISPER: Kind = Kind {
    name: "whisper",
    noun: "whisper",
    extent: Extent::Line,
    key: Key::new("gap", Holds::NumberOr(5)),
    exchange: Exchange::ScriptLines("whispers", "German Whispers"),
    post: |clue, poster| {
        poster.pairs(clue.cells.array_windows().copied(), |a, b| (a - b).abs() >= clue.amount());
    },
    demand: |clue| format!("neighbours on it must differ by {} or more", clue.amount()),
    draw: |clue, _| {
        let colour = Colour(if clue.amount() == 4 { 0xff_9a_00 } else { 0x3c_d0_4c });
        let caption =
            clue.unusual_number().map(|gap| Figure::Caption(format!("whisper gap {gap}")));
        [Figure::through(&clue.cells, 0.2, colour)].into_iter().chain(caption).collect()
    },
};

/// Neighbours on the line differ by `gap` or more.
pub fn whisper(cells: impl IntoIterator<Item = Cell>, gap: u32) -> Clue {
    WHISPER.clue(cells, gap)
}
