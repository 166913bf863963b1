//! Simple colouring. Cells joined by houses with two places for a digit take two colours in turn,
//! and the digit is in all of one colour. A colour that sees itself is false (a wrap), and so is
//! any other cell that sees both colours (a trap).

use crate::logic::{Marks, Scan, Step, Strategy};
use crate::{Cell, Digit, House};

pub struct SimpleColouring;

impl Strategy for SimpleColouring {
    named!("simple-colouring", 54);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let layout = marks.layout();
        marks.digits().iter().find_map(|digit| {
            let mut coloured = layout.set_of(std::iter::empty());
            marks.seeing_all([], digit).find_map(|seed| {
                let mut is_new = |cell| {
                    let new = !coloured.contains(layout.index(cell));
                    new.then(|| coloured.toggle(layout.index(cell))).is_some()
                };
                let mut cluster = Cluster::new();
                cluster.extend(is_new(seed).then_some((seed, false)));
                let mut next = 0;
                while let Some(&(cell, colour)) = cluster.get(next) {
                    let partners = partners(marks, cell, digit)
                        .map(|(other, _)| other)
                        .filter(|&other| is_new(other));
                    cluster.extend(partners.map(|other| (other, !colour)));
                    next += 1;
                }
                if cluster.len() > 2 { step(marks, scan, digit, &cluster) } else { None }
            })
        })
    }
}

type Cluster = smallvec::SmallVec<[(Cell, bool); 32]>;

/// The cells that share with this one a house that has no third place for the digit, each
/// with that house.
fn partners(marks: &Marks, cell: Cell, digit: Digit) -> impl Iterator<Item = (Cell, House)> {
    marks.layout().seats(cell).iter().filter_map(move |seat| {
        let unit = &marks.units()[seat.unit()];
        let others = marks.positions(unit, digit) & !seat.bit();
        others.is_power_of_two().then(|| (unit.first_at(others), unit.house))
    })
}

fn step(marks: &Marks, scan: &Scan, digit: Digit, cluster: &Cluster) -> Option<Step> {
    let layout = marks.layout();
    let of = |colour| cluster.iter().filter(move |(_, c)| *c == colour).map(|&(cell, _)| cell);
    let sets = [false, true].map(|colour| layout.set_of(of(colour)));
    let sees = |cell, colour: bool| layout.peers(cell).intersects(&sets[usize::from(colour)]);

    let wrap = cluster.iter().find(|&&(cell, colour)| sees(cell, colour));
    let trapped = marks.seeing_all([], digit).filter(|&cell| sees(cell, false) && sees(cell, true));
    let step = match wrap {
        Some(&(_, colour)) => scan.step().remove(of(colour), digit),
        None => scan.step().remove(trapped, digit),
    };
    step.rests_on(of(false).chain(of(true))).because(|words| {
        let link = |(n, &(cell, _)): (usize, &(Cell, bool))| {
            let is_earlier = |other| cluster[..n].contains(&(other, !cluster[n].1));
            let (from, house) = partners(marks, cell, digit).find(|&(at, _)| is_earlier(at))?;
            Some(format!("{house} ({from} or {cell})"))
        };
        let result = match wrap {
            Some(&(cell, colour)) => {
                let twins = words.list(of(colour).filter(|&other| marks.sees(cell, other)));
                format!("But {cell} sees {twins}, of its own colour.")
            }
            None => "No cell that sees both colours can hold it.".into(),
        };
        format!(
            "{} has only two places in each of {}. Colour each pair differently: it is \
             either in {}, or in {}. {result}",
            words.digit(digit),
            words.list(cluster.iter().enumerate().filter_map(link)),
            words.list(of(false)),
            words.list(of(true)),
        )
    })
}
