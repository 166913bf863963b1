//! Two cells with the same two candidates, `xy`. If both were `x`, they would leave some house
//! with no place for it, so one of them is `y`.

use smallvec::SmallVec;

use crate::logic::{Marks, Scan, Step, Strategy};
use crate::{Cell, Digit};

pub struct WWing;

impl Strategy for WWing {
    named!("w-wing", 70);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let bivalue: SmallVec<[_; 32]> = marks.bivalue_cells().collect();
        bivalue.iter().enumerate().find_map(|(n, &(a, digits))| {
            let twins = bivalue[n + 1..].iter().filter(|(_, theirs)| *theirs == digits);
            twins.filter(|&&(b, _)| !marks.sees(a, b)).find_map(|&(b, _)| {
                digits.iter().find_map(|x| step(marks, scan, [a, b], x, (digits - x).only()?))
            })
        })
    }
}

fn step(marks: &Marks, scan: &Scan, [a, b]: [Cell; 2], x: Digit, y: Digit) -> Option<Step> {
    marks.seeing_all([a, b], y).next()?;
    let (house, places) = marks.units().iter().find_map(|unit| {
        let places = unit.cells_at(marks.positions(unit, x));
        let emptied = places.clone().all(|cell| marks.sees(a, cell) || marks.sees(b, cell));
        (emptied && marks.missing(unit).contains(x)).then_some((unit.house, places))
    })?;
    let step = scan.step().remove(marks.seeing_all([a, b], y), y);
    step.rests_on([a, b]).rests_on(places.clone()).because(|words| {
        let (x, y, places) = (words.digit(x), words.digit(y), words.either(places));
        format!(
            "{a} and {b} are each {x} or {y}. They cannot both be {x}, because {house} needs its \
             {x} in {places}. One of them is {y}."
        )
    })
}
