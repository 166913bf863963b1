//! Naked and hidden singles in every house, as one propagator.
//!
//! It infers just what an all-different for each house does. But it follows a run of singles on its
//! own copy of the candidates, and so wakes the other propagators once for each cell that changed.

use csp_core::{
    Attachment, Builder, Conflict, Constraint, Context, On, Propagator, Reversible, Var, View,
};

use super::Facts;
use crate::logic::ones;

/// A power of two, so that a mask spares the bounds checks.
const MOST_CELLS: usize = 256;

pub(super) struct Houses {
    vars: Vec<Var>,
    size: usize,
    /// The cells of each house, one house after another.
    members: Vec<u8>,
    /// For each cell, a bit for each of its houses.
    homes: Box<[u64; MOST_CELLS]>,
}

impl Houses {
    /// The constraint on a variable for each cell, unless there are too many cells or houses.
    pub(super) fn new(facts: &Facts, vars: &[Var]) -> Option<Self> {
        (vars.len() <= MOST_CELLS && facts.houses.len() <= 64).then_some(())?;
        let (mut members, mut homes) = (Vec::new(), Box::new([0; MOST_CELLS]));
        for (house, (_, cells)) in facts.houses.iter().enumerate() {
            for index in cells.iter().map(|&cell| facts.shape.index(cell)) {
                members.push(index as u8);
                homes[index] |= 1 << house;
            }
        }
        Some(Self { vars: vars.into(), size: facts.shape.size(), members, homes })
    }
}

impl Constraint for Houses {
    fn scope(&self) -> Vec<View> {
        self.vars.iter().map(View::from).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let digits = |house: &[u8]| {
            house.iter().fold(0_u64, |all, &cell| all | 1 << values[usize::from(cell)])
        };
        self.members.chunks(self.size).all(|house| digits(house).count_ones() as usize == self.size)
    }

    fn lower<'m>(&'m self, builder: &mut Builder<'m>) {
        let (last_run, digits) = (builder.reversible(u64::MAX), [0; MOST_CELLS]);
        builder.add(Singles {
            houses: self,
            digits,
            changed: [0; MOST_CELLS / 64],
            runs: 0,
            last_run,
        });
    }
}

struct Singles<'m> {
    houses: &'m Houses,
    digits: [u32; MOST_CELLS],
    /// The cells whose variables have yet to be told.
    changed: [u64; MOST_CELLS / 64],
    /// Backtracking restores `last_run` and not `runs`, so if they differ, `digits` is stale.
    runs: u64,
    last_run: Reversible,
}

#[inline(always)]
fn is_lone(digits: u32) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

impl Singles<'_> {
    /// Works through some houses, and those that their changes touch. With a constant `size`, the
    /// loops over a house unroll.
    #[inline(always)]
    fn settle(&mut self, mut houses: u64, size: usize) -> Result<(), Conflict> {
        let mut turn = 0;
        while houses != 0 {
            // In turns, so that each house gathers several changes before it is looked at again.
            turn = (turn + houses.rotate_right(turn).trailing_zeros()) % 64;
            houses ^= 1 << turn;
            let cells = &self.houses.members[turn as usize * size..][..size];
            turn += 1;
            let (mut once, mut twice, mut placed, mut clashing) = (0, 0, 0, 0);
            for digits in cells.iter().map(|&cell| self.digits[usize::from(cell)]) {
                let digit = digits * u32::from(is_lone(digits));
                twice |= once & digits;
                once |= digits;
                clashing |= placed & digit;
                placed |= digit;
            }
            if clashing != 0 || once != (1 << size) - 1 {
                return Err(Conflict);
            }
            let hidden = once & !twice & !placed;
            if hidden | placed & twice == 0 {
                continue;
            }
            let mut is_broken = false;
            for cell in cells.iter().map(|&cell| usize::from(cell)) {
                let old = self.digits[cell];
                let own = old & hidden;
                let new = if own != 0 { own } else { old & !placed };
                let is_changed = (new != old) & !is_lone(old);
                is_broken |= !is_lone(own) | is_changed & (new == 0);
                let is_kept = is_changed & (new != 0);
                self.digits[cell] = if is_kept { new } else { old };
                self.changed[cell / 64] |= u64::from(is_kept) << (cell % 64);
                houses |= self.houses.homes[cell] * u64::from(is_kept);
            }
            if is_broken {
                return Err(Conflict);
            }
        }
        Ok(())
    }
}

impl Propagator for Singles<'_> {
    fn attach(&self, attachment: &mut Attachment) {
        attachment.watch(&self.houses.vars, On::Domain).list_changes().idempotent();
    }

    fn propagate(&mut self, cx: &mut Context) -> Result<(), Conflict> {
        let (Houses { vars, homes, size, .. }, mut houses) = (self.houses, 0);
        if cx.get(self.last_run) != self.runs {
            self.digits
                .iter_mut()
                .zip(vars)
                .for_each(|(digits, var)| *digits = cx.window(var, 1) as u32);
        }
        self.runs += 1;
        cx.set(self.last_run, self.runs);
        for cell in cx.changed() {
            self.digits[cell] = cx.window(vars[cell], 1) as u32;
            houses |= homes[cell];
        }
        let outcome = if *size == 9 { self.settle(houses, 9) } else { self.settle(houses, *size) };
        // Even on a conflict, for the search looks at the cells that were filled on the way to it.
        for (word, changed) in std::mem::take(&mut self.changed).into_iter().enumerate() {
            for cell in ones(changed).map(|bit| 64 * word + bit) {
                cx.remove_window(vars[cell], 1, !u64::from(self.digits[cell]))?;
            }
        }
        outcome
    }
}
