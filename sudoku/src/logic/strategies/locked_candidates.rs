//! Pointing and claiming. If a digit's places in one house all lie in a second, the rest of the
//! second loses it. The direct forms place the hidden single that this leaves in a neighbour of the
//! first house, which can be seen without pencil marks.

use crate::logic::board::{Crossing, Unit};
use crate::logic::{Marks, Scan, Step, Strategy, Words};
use crate::{Digit, Shape};

pub struct LockedCandidates {
    name: &'static str,
    tenths: u8,
    from_box: bool,
    direct: bool,
}

pub const DIRECT_POINTING: LockedCandidates =
    LockedCandidates { name: "direct-pointing", tenths: 17, from_box: true, direct: true };
pub const DIRECT_CLAIMING: LockedCandidates =
    LockedCandidates { name: "direct-claiming", tenths: 19, from_box: false, direct: true };
pub const POINTING: LockedCandidates =
    LockedCandidates { name: "pointing", tenths: 26, from_box: true, direct: false };
pub const CLAIMING: LockedCandidates =
    LockedCandidates { name: "claiming", tenths: 28, from_box: false, direct: false };

impl Strategy for LockedCandidates {
    named!(by fields);

    /// A direct claiming leaves two rows with no place in the third box of their band. That box
    /// then points along the third row, and leaves the same single. A fourth box spoils this.
    fn forestalled_by(&self, shape: Shape) -> &'static [&'static str] {
        let bands_are_small = shape.box_width().max(shape.box_height()) <= 3;
        if self.direct && !self.from_box && bands_are_small {
            &["hidden-single", DIRECT_POINTING.name]
        } else {
            &[]
        }
    }

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        for source in marks.units().iter().filter(|unit| unit.is_box() == self.from_box) {
            for digit in marks.missing(source).iter() {
                let places = marks.positions(source, digit);
                for crossing in source.crossings.iter().filter(|c| places & !c.here == 0) {
                    let cover = &marks.units()[crossing.other];
                    let lost = marks.positions(cover, digit) & !crossing.there;
                    if lost != 0
                        && let Some(step) = self.step(marks, scan, [source, cover], digit, lost)
                    {
                        return Some(step);
                    }
                }
            }
        }
        None
    }
}

impl LockedCandidates {
    fn step(
        &self,
        marks: &Marks,
        scan: &Scan,
        [source, cover]: [&Unit; 2],
        digit: Digit,
        lost: u64,
    ) -> Option<Step> {
        let cells = source.cells_at(marks.positions(source, digit));
        let reason = |words: Words| {
            let (digit, cells) = (words.digit(digit), words.either(cells.clone()));
            let (source, cover) = (source.house, cover.house);
            format!("In {source}, {digit} must go in {cells}, and so nowhere else in {cover}.")
        };
        if !self.direct {
            let step = scan.step().remove(cover.cells_at(lost), digit);
            return step.rests_on(cells.clone()).because(reason);
        }
        let (neighbour, cell) =
            cover.crossings.iter().find_map(|&Crossing { other, here, there }| {
                let neighbour = &marks.units()[other];
                let left = marks.positions(neighbour, digit) & !there;
                let cleared = here & lost != 0 && marks.positions(cover, digit) & here & !lost == 0;
                (cleared && neighbour.is_like(source) && left.is_power_of_two())
                    .then(|| (neighbour.house, neighbour.first_at(left)))
            })?;
        scan.step().place(cell, digit).rests_on(cells.clone()).because(|words| {
            format!("{} That leaves {cell} as its only place in {neighbour}.", reason(words))
        })
    }
}
