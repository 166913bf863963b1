//! Unique rectangles and loops. If some cells held only the digits `ab`, and every house had two of
//! those cells or none, the digits could be swapped for a second solution. So at least one of the
//! cells holds something else.
//!
//! Every cell of the pattern must still have both candidates. The swap then agrees with the
//! puzzle's own pencil marks, even where those are what makes it unique.

use smallvec::SmallVec;

use crate::logic::board::Unit;
use crate::logic::patterns::cell_subset;
use crate::logic::{Draft, Marks, Rating, Scan, Step, Strategy, Words};
use crate::{Cell, Digits};

pub struct UniqueLoop {
    name: &'static str,
    tenths: u8,
    highest: u8,
    lengths: [usize; 2],
}

pub const RECTANGLE: UniqueLoop =
    UniqueLoop { name: "unique-rectangle", tenths: 45, highest: 48, lengths: [4, 4] };
pub const LOOP: UniqueLoop =
    UniqueLoop { name: "unique-loop", tenths: 46, highest: 53, lengths: [6, 12] };

impl Strategy for UniqueLoop {
    named!(by fields, up to highest);

    fn needs_uniqueness(&self) -> bool {
        true
    }

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let mut best: Option<Step> = None;
        for (cell, pair) in marks.bivalue_cells().take_while(|_| !scan.should_stop()) {
            let mut pattern =
                Pattern { marks, scan, pair, cells: SmallVec::new(), open: SmallVec::new() };
            pattern.add(cell, false);
            pattern.grow(self.lengths, &mut |step| {
                if best.as_ref().is_none_or(|best| step.rating() < best.rating()) {
                    best = Some(step);
                }
            });
        }
        best
    }
}

#[derive(Clone)]
struct Pattern<'a, 'b> {
    marks: &'a Marks,
    scan: &'a Scan<'b>,
    pair: Digits,
    /// Each cell, and which of the two digits it would hold.
    cells: SmallVec<[(Cell, bool); 12]>,
    /// The units that have just one of the cells, with that cell's side.
    open: SmallVec<[(u16, bool); 16]>,
}

impl Pattern<'_, '_> {
    fn add(&mut self, cell: Cell, side: bool) {
        self.cells.push((cell, side));
        for seat in self.marks.layout().seats(cell) {
            match self.open.iter().position(|&(unit, _)| usize::from(unit) == seat.unit()) {
                Some(place) => _ = self.open.remove(place),
                None => self.open.push((seat.unit() as u16, side)),
            }
        }
    }

    /// Tries each cell that could complete the first open unit.
    fn grow(&self, lengths @ [shortest, longest]: [usize; 2], found: &mut impl FnMut(Step)) {
        let marks = self.marks;
        let Some(&(unit, taken)) = self.open.first() else {
            return self
                .step()
                .filter(|_| self.cells.len() >= shortest)
                .into_iter()
                .for_each(found);
        };
        if self.cells.len() == longest || self.scan.should_stop() {
            return;
        }
        let unit = &marks.units()[usize::from(unit)];
        let places = self.pair.iter().fold(u64::MAX, |all, d| all & marks.positions(unit, d));
        for cell in unit.cells_at(places) {
            let fits = |&(other, side): &(Cell, bool)| {
                other != cell && (side == taken || !marks.sees(cell, other))
            };
            // No rule below applies to more than two exits, unless they offer the same one digit.
            let exits = self.exits().chain(Some(cell).filter(|&cell| self.is_exit(cell)));
            if self.cells.iter().all(fits)
                && (exits.clone().count() <= 2 || self.extras(exits).len() == 1)
            {
                let mut longer = self.clone();
                longer.add(cell, !taken);
                longer.grow(lengths, found);
            }
        }
    }

    /// An exit is a cell that could hold something other than the pair.
    fn is_exit(&self, cell: Cell) -> bool {
        self.marks.candidates(cell) != self.pair
    }

    fn exits(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells.iter().map(|&(cell, _)| cell).filter(|&cell| self.is_exit(cell))
    }

    fn extras(&self, exits: impl Iterator<Item = Cell>) -> Digits {
        exits.fold(Digits::NONE, |all, cell| all | self.marks.candidates(cell)) - self.pair
    }

    fn step(&self) -> Option<Step> {
        let (marks, extras) = (self.marks, self.extras(self.exits()));
        if self.exits().count() == 1 {
            return self
                .finish(self.scan.step().remove(self.exits(), self.pair), 0, |_| ".".into());
        }
        let one_extra = extras.only().and_then(|extra| {
            let step = self.scan.step().remove(marks.seeing_all(self.exits(), extra), extra);
            self.finish(step, 0, |_| ".".into())
        });
        let first = self.exits().next()?;
        let seats = marks.layout().seats(first).iter();
        let in_shared_units = seats.filter_map(|seat| {
            let unit = &marks.units()[seat.unit()];
            let position = |exit| unit.cells.iter().position(|&cell| cell == exit);
            let exits = self.exits().try_fold(0, |all, exit| Some(all | 1 << position(exit)?))?;
            self.hidden_step(unit, exits).or_else(|| self.naked_step(unit, exits, extras))
        });
        one_extra.or_else(|| in_shared_units.min_by_key(Step::rating))
    }

    /// Type 4, and type 3 with a hidden pair: the two exits cannot take both digits of the pair.
    fn hidden_step(&self, unit: &Unit, exits: u64) -> Option<Step> {
        let elsewhere = |digit| self.marks.positions(unit, digit) & !exits;
        if let Some(bound) = self.pair.iter().find(|&digit| elsewhere(digit) == 0) {
            let step = self.scan.step().remove(self.exits(), self.pair - bound);
            return self.finish(step, 0, |words| {
                format!(". The other must be the {} of {}.", words.digit(bound), unit.house)
            });
        }
        let others = self.pair.iter().fold(0, |all, digit| all | elsewhere(digit));
        let cell = others.is_power_of_two().then(|| unit.first_at(others))?;
        let step = self.scan.step().remove([cell], self.marks.digits() - self.pair);
        self.finish(step.rests_on([cell]), 0, |words| {
            let pair = words.any_digit(self.pair);
            format!(". Then {} needs {pair} in its only other place, {cell}.", unit.house)
        })
    }

    /// Type 3: the two exits act as one cell that has their extra digits, in a naked subset.
    fn naked_step(&self, unit: &Unit, exits: u64, extras: Digits) -> Option<Step> {
        (1..=3).find_map(|size| {
            cell_subset(self.marks, (unit, exits), size, size + 1, |inside, digits| {
                let digits = Some(digits | extras).filter(|all| all.len() == size + 1)?;
                let rest = unit.cells_at(self.marks.digits().0 & !inside & !exits);
                let step = self.scan.step().remove(rest, digits).rests_on(unit.cells_at(inside));
                self.finish(step, size as u8, |words| {
                    let (cells, digits) = (words.list(unit.cells_at(inside)), words.digits(digits));
                    format!(". With {cells}, that uses up {digits} in {}.", unit.house)
                })
            })
        })
    }

    fn finish(&self, step: Draft, tenths: u8, rest: impl FnOnce(Words) -> String) -> Option<Step> {
        let base = match self.cells.len() {
            ..=4 => 45,
            5..=6 => 46,
            7..=8 => 47,
            _ => 50,
        };
        let cells = self.cells.iter().map(|&(cell, _)| cell);
        step.rated(Rating::from_tenths(base + tenths)).rests_on(cells.clone()).because(|words| {
            format!(
                "If {} held only {}, the two could be swapped for a second solution. To prevent \
                 that, {} must be {}{}",
                words.list(cells),
                words.digits(self.pair),
                words.either(self.exits()),
                words.any_digit(self.extras(self.exits())),
                rest(words),
            )
        })
    }
}
