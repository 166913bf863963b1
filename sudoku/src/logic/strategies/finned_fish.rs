//! A fish but for some extra places, its fins, all in one box. Either a fin holds the digit or the
//! fish is real, so what the fish would remove inside that box goes in both cases. This includes
//! sashimi fish, which lack a corner there.

use smallvec::SmallVec;

use crate::Digit;
use crate::bits::ones;
use crate::logic::board::Unit;
use crate::logic::patterns::find_subset;
use crate::logic::{Marks, Scan, Step, Strategy};

pub struct FinnedFish {
    name: &'static str,
    tenths: u8,
    size: usize,
}

pub const X_WING: FinnedFish = FinnedFish { name: "finned-x-wing", tenths: 43, size: 2 };
pub const SWORDFISH: FinnedFish = FinnedFish { name: "finned-swordfish", tenths: 57, size: 3 };
pub const JELLYFISH: FinnedFish = FinnedFish { name: "finned-jellyfish", tenths: 61, size: 4 };

impl Strategy for FinnedFish {
    named!(by fields);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        marks.digits().iter().take_while(|_| !scan.should_stop()).find_map(|digit| {
            let boxes =
                marks.units().iter().filter(|u| u.is_box() && marks.missing(u).contains(digit));
            // Besides its own lines, a fish needs one to remove from.
            boxes.clone().nth(self.size)?;
            boxes.into_iter().find_map(|fin_box| {
                let mut lines = marks.layout().lines().into_iter();
                lines.find_map(|lines| self.with_fins_in(marks, scan, fin_box, digit, lines))
            })
        })
    }
}

impl FinnedFish {
    fn with_fins_in(
        &self,
        marks: &Marks,
        scan: &Scan,
        fin_box: &Unit,
        digit: Digit,
        [bases, covers]: [&[Unit]; 2],
    ) -> Option<Step> {
        let places = |line: &Unit| marks.positions(line, digit);
        // For each base line, its places in the box; and which lines have any.
        let mut inside = SmallVec::<[u64; 16]>::from_elem(0, bases.len());
        let mut touching = 0;
        for crossing in &fin_box.crossings {
            let n = crossing.other.wrapping_sub(bases[0].id);
            if let Some(line) = bases.get(n) {
                inside[n] = places(line) & crossing.there;
                touching |= u64::from(inside[n] != 0) << n;
            }
        }
        let outside = bases.iter().zip(&inside).map(|(line, inside)| {
            // A line with one place has a hidden single.
            if places(line).is_power_of_two() { 0 } else { places(line) & !inside }
        });
        find_subset(outside, self.size, self.size, |base, spanned| {
            let in_box = |lines: u64| ones(lines).fold(0, |all, n| all | inside[n]);
            let fits = |n: &usize| (spanned | 1 << n).count_ones() as usize == self.size;
            let finned = |n: &usize| in_box(base & touching) & !(spanned | 1 << n) != 0;
            let target = ones(in_box(touching & !base)).filter(finned).find(fits)?;
            let cover = spanned | 1 << target;

            let victims = ones(touching & !base).flat_map(|n| bases[n].cells_at(inside[n] & cover));
            let bases = ones(base).map(|n| &bases[n]);
            let cells =
                |part| bases.clone().flat_map(move |line| line.cells_at(places(line) & part));
            scan.step().remove(victims, digit).rests_on(cells(u64::MAX)).because(|words| {
                format!(
                    "In {}, {} fits only in {}, and in {} of {}. Either it is in {}, or it is used \
                     up in {}.",
                    words.list(bases.clone().map(|line| line.house)),
                    words.digit(digit),
                    words.list(cells(cover)),
                    words.list(cells(!cover)),
                    fin_box.house,
                    words.either(cells(!cover)),
                    words.list(ones(cover).map(|n| covers[n].house)),
                )
            })
        })
    }
}
