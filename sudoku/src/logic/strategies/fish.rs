//! If a digit's places in `n` rows lie in `n` columns, those rows use it up in those columns. The
//! same holds with rows and columns exchanged. A row with one place has a hidden single, and is no
//! part of a fish.

use crate::bits::ones;
use crate::logic::board::Unit;
use crate::logic::patterns::find_subset;
use crate::logic::{Marks, Scan, Step, Strategy};

pub struct Fish {
    name: &'static str,
    tenths: u8,
    size: usize,
}

pub const X_WING: Fish = Fish { name: "x-wing", tenths: 32, size: 2 };
pub const SWORDFISH: Fish = Fish { name: "swordfish", tenths: 38, size: 3 };
pub const JELLYFISH: Fish = Fish { name: "jellyfish", tenths: 52, size: 4 };

impl Strategy for Fish {
    named!(by fields);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        marks.digits().iter().find_map(|digit| {
            marks.layout().lines().into_iter().find_map(|[bases, covers]| {
                let places = |line: &Unit| marks.positions(line, digit);
                let open =
                    bases.iter().map(places).map(|all| if all.is_power_of_two() { 0 } else { all });
                find_subset(open, self.size, self.size, |base, cover| {
                    if ones(cover).all(|n| places(&covers[n]) & !base == 0) {
                        return None;
                    }
                    let bases = ones(base).map(|n| &bases[n]);
                    let covers = ones(cover).map(|n| &covers[n]);
                    let body = bases.clone().flat_map(|line| line.cells_at(places(line)));
                    let rest = covers.clone().flat_map(|line| line.cells_at(places(line) & !base));
                    scan.step().remove(rest, digit).rests_on(body.clone()).because(|words| {
                        format!(
                            "In {}, {} fits only in {}. That uses it up in {}.",
                            words.list(bases.map(|line| line.house)),
                            words.digit(digit),
                            words.list(body),
                            words.list(covers.map(|line| line.house)),
                        )
                    })
                })
            })
        })
    }
}
