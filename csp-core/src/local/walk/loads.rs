//! What is in each bin in each period, and the price of putting in one part more.

use super::draft::Draft;
use crate::local::landscape::{Packing, Piece, Price};

/// One part of a piece, where it is.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub(super) piece: u32,
    pub(super) time: i64,
    pub(super) bin: usize,
    pub(super) amount: i64,
}

/// One bin in one period.
#[derive(Clone)]
pub(super) struct Cell {
    /// Below 0 if it is overfull.
    pub(super) space: i64,
    /// The piece and class of each part in it.
    pub(super) contents: Vec<(u32, u32)>,
    /// How many of them mind company.
    loners: u32,
}

pub(super) struct Loads<'a> {
    pub(super) packing: &'a Packing<'a>,
    cells: Vec<Cell>,
    /// What the move so far has put in (`true`) and taken out.
    journal: Vec<(Load, bool)>,
}

impl<'a> Loads<'a> {
    /// The loads for these values, and their price.
    pub(super) fn new(packing: &'a Packing, draft: &Draft) -> (Self, Price) {
        let empty = |&space: &i64| Cell { space, contents: Vec::new(), loners: 0 };
        let cells = packing.layout.capacities.iter().map(empty).collect();
        let (mut loads, mut price) =
            (Self { packing, cells, journal: Vec::new() }, Price::default());
        for piece in 0..packing.pieces.len() as u32 {
            loads.of(piece, |var| draft.values[var]).for_each(|load| price += loads.put(load));
        }
        loads.keep();
        (loads, price)
    }

    /// The parts of a piece that are in use, when its variables have these values.
    #[inline]
    pub(super) fn of<F: Fn(usize) -> i64>(
        &self,
        piece: u32,
        value: F,
    ) -> impl Iterator<Item = Load> + use<'a, F> {
        let Piece { item, time, parts, .. } = &self.packing.pieces[piece as usize];
        let (time, bins) = (value(*time), self.packing.layout.bins);
        let load = move |&(bin, amount): &(usize, Option<usize>)| Load {
            piece,
            time,
            bin: value(bin) as usize,
            amount: amount.map_or(item.size, &value),
        };
        parts.iter().map(load).filter(move |load| load.bin < bins)
    }

    #[inline]
    fn places(&self, load: Load) -> impl Iterator<Item = usize> + use<> {
        let (item, bins) =
            (self.packing.pieces[load.piece as usize].item, self.packing.layout.bins);
        item.periods(load.time).map(move |period| period * bins + load.bin)
    }

    #[inline]
    pub(super) fn cells(&self, load: Load) -> impl Iterator<Item = &Cell> {
        self.places(load).map(|place| &self.cells[place])
    }

    /// How much would fit.
    #[inline]
    pub(super) fn space(&self, load: Load) -> i64 {
        self.cells(load).map(|cell| cell.space).min().unwrap_or(load.amount)
    }

    /// The price of putting in a load that is out.
    #[inline]
    pub(super) fn price(&self, load: Load) -> Price {
        self.price_beside(load, false)
    }

    /// What taking out a load that is in would save.
    #[inline]
    pub(super) fn saving(&self, load: Load) -> Price {
        self.price_beside(load, true)
    }

    #[inline]
    fn price_beside(&self, load: Load, is_in: bool) -> Price {
        let packing = self.packing;
        let closure = packing.closures.get(load.time as usize * packing.layout.bins + load.bin);
        let mut price = closure.copied().unwrap_or_default();
        let own = &packing.pieces[load.piece as usize];
        for cell in self.cells(load) {
            let space = cell.space + if is_in { load.amount } else { 0 };
            if space < load.amount {
                price += packing.excess * (load.amount - space.max(0));
                price += packing.overfull * i64::from(space >= 0);
            }
            if cell.contents.len() == usize::from(is_in) {
                continue;
            }
            let mut others = cell.contents.iter().filter(|&&(piece, _)| piece != load.piece);
            if packing.minds_mixing && others.clone().all(|&(_, class)| class != own.item.class) {
                price += packing.mixing;
            }
            if cell.loners > 0 || own.minds_company {
                for other in others.by_ref().map(|&(piece, _)| &packing.pieces[piece as usize]) {
                    if other.item.owner != own.item.owner {
                        price += own.company + other.company;
                    }
                }
            }
        }
        price
    }

    #[inline]
    pub(super) fn put(&mut self, load: Load) -> Price {
        let price = self.price(load);
        self.journal.push((load, true));
        self.apply(load, true);
        price
    }

    #[inline]
    pub(super) fn take(&mut self, load: Load) -> Price {
        self.journal.push((load, false));
        self.apply(load, false);
        -self.price(load)
    }

    #[inline]
    fn apply(&mut self, load: Load, is_put: bool) {
        let Piece { item, minds_company, .. } = self.packing.pieces[load.piece as usize];
        for place in self.places(load) {
            let cell = &mut self.cells[place];
            if is_put {
                cell.space -= load.amount;
                cell.loners += u32::from(minds_company);
                cell.contents.push((load.piece, item.class));
            } else if let Some(at) =
                cell.contents.iter().position(|&(piece, _)| piece == load.piece)
            {
                cell.space += load.amount;
                cell.loners -= u32::from(minds_company);
                cell.contents.swap_remove(at);
            }
        }
    }

    #[inline]
    pub(super) fn keep(&mut self) {
        self.journal.clear();
    }

    #[inline]
    pub(super) fn discard(&mut self) {
        while let Some((load, was_put)) = self.journal.pop() {
            self.apply(load, !was_put);
        }
    }
}
