//! Moves for bins that are nearly full, where a piece can go in only if others come out.

use super::loads::Load;
use super::walker::Walker;
use crate::tuning::local::moves::MOST_EVICTED;
use crate::tuning::local::trades::*;

impl Walker<'_> {
    /// Proposes to move a variable to a time that suits it, and picks a bin there that hinders one
    /// of its pieces. Returns the packing, and that piece's load where it is and where it would be.
    fn intrude(&mut self, slack: f64) -> Option<(usize, Load, Load)> {
        let (var, time) = self.shift(self.weights, slack)?;
        let family = self.rng.below(self.packers.len());
        let loads = &self.packers[family].loads;
        let pieces = &loads.packing.pieces_of[var];
        let number = *pieces.get(self.rng.below(pieces.len()))?;
        let piece =
            Some(&loads.packing.pieces[number as usize]).filter(|piece| piece.time == var)?;
        let here = loads
            .of(number, |var| self.candidate.before(var))
            .next()
            .filter(|here| here.time != time)?;
        let stays = piece.choices.is_empty() || self.rng.fraction() < SAME_BIN;
        let bin = if stays { here.bin } else { self.rng.pick(&piece.choices).into() };
        let there = Load { time, bin, ..here };
        self.work += 40;
        loads.is_hindered(there).then_some((family, here, there))
    }

    /// An ejection chain of one step: those that must leave the bin go to any times that suit them.
    pub(super) fn eject(&mut self, threshold: f64) -> bool {
        let slack = threshold + FIRST_OVERDRAFT * self.temperature;
        let Some((family, _, there)) = self.intrude(slack) else { return false };
        let loads = &self.packers[family].loads;
        let Some(cell) = loads.cells(there).next().filter(|cell| !cell.contents.is_empty()) else {
            return false;
        };
        let mut space = cell.space;
        for _ in 0..MOST_EVICTED {
            let piece = &loads.packing.pieces[self.rng.pick(&cell.contents).0 as usize];
            let (var, from) = (piece.time, self.candidate.before(piece.time));
            let variable = &self.landscape.vars[var];
            if self.candidate.values[var] != from
                || !variable.is_movable
                || variable.chunks.is_empty()
            {
                return false;
            }
            self.work += 30;
            let Some(to) = self.table.pick_within(var, from, self.weights, slack, &mut self.rng)
            else {
                return false;
            };
            self.candidate.set(var, to);
            space += piece.item.size;
            if space >= there.amount {
                break;
            }
        }
        true
    }

    /// A Kempe chain on two bins: pieces leave whichever has less space for the other's time, until
    /// neither is overfull. Only those are taken that the tables say can afford to go.
    pub(super) fn trade(&mut self, threshold: f64) -> bool {
        let slack = threshold + FIRST_OVERDRAFT * self.temperature;
        let Some((family, here, there)) = self.intrude(slack) else { return false };
        let Self { landscape, candidate, table, packers, weights, rng, work, .. } = self;
        let (loads, times) = (&packers[family].loads, [here.time, there.time]);
        let [Some(origin), Some(target)] = [here, there].map(|load| loads.cells(load).next())
        else {
            return false;
        };
        let rise = |var, side: usize| {
            weights.energy(table.entry(var, times[1 - side]) - table.entry(var, times[side]))
        };
        let mut allowance =
            threshold + OVERDRAFT * self.temperature - rise(candidate.changes[0].var, 0);
        let (mut spaces, mut side) = ([origin.space + here.amount, target.space - here.amount], 1);
        loop {
            let contents = &[origin, target][side].contents;
            let (front, back) = contents.split_at(rng.below(contents.len()));
            let mut pieces =
                back.iter().chain(front).map(|&(piece, _)| &loads.packing.pieces[piece as usize]);
            let Some(leaver) = pieces.find(|piece| {
                let var = piece.time;
                *work += 8;
                [candidate.before(var), candidate.values[var]] == [times[side]; 2]
                    && landscape.vars[var].is_movable
                    && landscape.allows(var, times[1 - side])
                    && rise(var, side) <= allowance
            }) else {
                break;
            };
            allowance -= rise(leaver.time, side);
            candidate.set(leaver.time, times[1 - side]);
            spaces[side] += leaver.item.size;
            spaces[1 - side] -= leaver.item.size;
            side = usize::from(spaces[1] < spaces[0]);
            if spaces[side] >= 0 || rng.fraction() < CUT_SHORT {
                break;
            }
        }
        let worsening = origin.space.min(target.space).min(0) - spaces[0].min(spaces[1]);
        candidate.changes.len() > 1
            && worsening as f64 <= MOST_EXCESS * loads.packing.typical_violation as f64
    }
}
