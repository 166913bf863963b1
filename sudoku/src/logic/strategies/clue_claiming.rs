//! If a house has room for a digit only within a clue, the clue must use that digit there.

use csp_core::LeanSort;

use crate::Digits;
use crate::logic::board::Unit;
use crate::logic::statements::{combinations, statement};
use crate::logic::{Marks, Rating, Scan, Step, Strategy};
use crate::model::Origin;

pub struct ClueClaiming;

/// For a sum that has first to be worked out.
const HIDDEN: Rating = Rating::from_tenths(42);

impl Strategy for ClueClaiming {
    named!("clue-claiming", 30);

    fn needs_rules(&self) -> bool {
        true
    }

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        // The stated clues come first among the parts.
        (0..marks.parts().len()).find_map(|at| {
            let part = &marks.parts()[at];
            let rating = if let Origin::Rule(_) = part.origin { self.rating() } else { HIDDEN };
            (rating <= scan.ceiling() && scan.aim().may_rest_on(&part.cells)).then_some(())?;
            let seats = part.cells.iter().flat_map(|&cell| marks.layout().seats(cell));
            let mut seats: Vec<_> = seats.map(|seat| (seat.unit(), seat.bit())).collect();
            seats.sort_lean();
            seats.chunk_by(|a, b| a.0 == b.0).filter(|shared| shared.len() > 1).find_map(|shared| {
                let inside = shared.iter().map(|seat| seat.1).sum();
                claim(marks, scan, at, (&marks.units()[shared[0].0], inside), rating)
            })
        })
    }
}

fn claim(
    marks: &Marks,
    scan: &Scan,
    at: usize,
    (unit, inside): (&Unit, u64),
    rating: Rating,
) -> Option<Step> {
    let part = &marks.parts()[at];
    let elsewhere =
        marks.missing(unit).iter().any(|digit| marks.positions(unit, digit) & !inside != 0);
    elsewhere.then_some(())?;
    let mut confined =
        marks.missing(unit).iter().filter(|&it| marks.positions(unit, it) & !inside == 0);
    confined.find_map(|digit| {
        let places = unit.cells_at(marks.positions(unit, digit));
        let with = |place, cell| match marks.options(cell) {
            _ if cell == place => digit.into(),
            own if marks.sees(cell, place) => own - digit,
            own => own,
        };
        // Which of its places the digit takes is another question.
        let is_place = |cell| places.clone().any(|place| place == cell);
        let own = |&cell: &_| if is_place(cell) { digit.into() } else { Digits::NONE };
        let mut kept: Vec<_> = part.cells.iter().map(own).collect();
        for place in places.clone() {
            if let Some(left) = scan.narrower(at).narrow(|cell| with(place, cell)) {
                kept.iter_mut().zip(left).for_each(|(kept, (_, digits))| *kept |= digits);
            }
        }
        let step = scan.step().narrow(part.cells.iter().copied().zip(kept)).rated(rating);
        step.rests_on(part.cells.iter().copied()).because(|words| {
            let fits = |set| {
                let fits_at =
                    |place| scan.narrower(at).narrow(|cell| with(place, cell) & set).is_some();
                places.clone().any(fits_at)
            };
            let sets = combinations(marks, part, words, fits);
            format!(
                "{} In {}, {} must go in {}{}.",
                statement(marks, part, words),
                unit.house,
                words.digit(digit),
                words.either(places.clone()),
                sets.map(|sets| format!(", which leaves {sets}")).unwrap_or_default()
            )
        })
    })
}
