//! A sum whose cells come in groups, and differ within each. It shares the total out by the groups'
//! ranges, tries the sets of a group that is left few sums, and is exact once three cells are open.
//!
//! Digits count from 0 here.

use csp_core::Conflict;
use fearless_simd::prelude::*;

use super::cages::{Trials, narrow_cage};
use super::marks::{LARGEST, only};
use super::pad::Pad;
use super::sets::SetsBySum;
use crate::bits::ones;

pub(super) const MOST_GROUPS: usize = 32;

/// With more sums or sets than this, going through them seldom removes enough to pay.
const FEW_SUMS: i32 = 4;
const FEW_SETS: usize = 64;

pub(super) struct GroupedSum {
    /// Each with its coefficient.
    pub groups: Vec<(i32, Vec<u8>)>,
    pub total: i32,
    pub sets: &'static SetsBySum,
}

/// What a group can add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Range {
    min: i32,
    max: i32,
    /// The least digits that its open cells can have all together, and the greatest.
    lowest: u32,
    highest: u32,
    placed: u32,
}

impl Range {
    /// Each cell takes the first free digit from its least upward, as cars park along a street. The
    /// digits taken do not depend on the order, and no filling has a smaller sum.
    #[inline(always)]
    fn of<S>(pad: &Pad<S>, cells: &[u8]) -> Result<Self, Conflict> {
        let (mut range, mut possible) = (Self::default(), 0);
        for &cell in cells {
            possible |= u32::from(pad.marks[cell]);
            range.placed |= u32::from(only(pad.marks[cell]));
        }
        for &cell in cells {
            let digits = u32::from(pad.marks[cell]);
            let above = possible & !range.lowest & (digits | digits.wrapping_neg());
            let below = possible & !range.highest & u32::MAX >> (digits | 1).leading_zeros();
            if above == 0 || below == 0 {
                return Err(Conflict);
            }
            range.lowest |= above & above.wrapping_neg();
            range.highest |= 1 << below.ilog2();
            range.min += above.trailing_zeros() as i32;
            range.max += below.ilog2() as i32;
        }
        range.lowest &= !range.placed;
        range.highest &= !range.placed;
        Ok(range)
    }
}

impl GroupedSum {
    /// Says whether a second run would change nothing.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(
        &self,
        pad: &mut Pad<S>,
        ranges: &mut [Range; MOST_GROUPS],
        trials: &mut Trials,
    ) -> Result<bool, Conflict> {
        // How far the sum must be above its least, and below its greatest.
        let (mut rise, mut fall) = (self.total, -self.total);
        let (mut open, mut is_weighted) = (0, false);
        for ((weight, cells), range) in self.groups.iter().zip(&mut *ranges) {
            *range = Range::of(pad, cells)?;
            rise -= (weight * range.min).min(weight * range.max);
            fall += (weight * range.min).max(weight * range.max);
            open += range.lowest.count_ones();
            is_weighted |= (range.lowest != 0) & (weight.abs() != 1);
        }
        if rise < 0 || fall < 0 {
            return Err(Conflict);
        } else if open == 0 {
            return Ok(true);
        } else if open <= 3 && !is_weighted {
            return self.narrow_few(pad).map(|()| true);
        }
        for (&(weight, ref cells), range) in self.groups.iter().zip(&*ranges) {
            if weight.abs() * (range.max - range.min) <= rise.min(fall) {
                continue;
            }
            let (rise, fall) = match weight {
                1 => (rise, fall),
                -1 => (fall, rise),
                0.. => (rise / weight, fall / weight),
                _ => (fall / -weight, rise / -weight),
            };
            let (low, high) = (range.min.max(range.max - fall), range.max.min(range.min + rise));
            if low > high || range.lowest == 0 || range.highest == 0 {
                return Err(Conflict);
            }
            if high - low < FEW_SUMS && !range.lowest.is_power_of_two() {
                let (mut open, mut count, mut placed) = ([0; LARGEST], 0, 0);
                for &cell in cells {
                    let digit = only(pad.marks[cell]);
                    open[count % LARGEST] = cell;
                    count += usize::from(digit == 0);
                    // An open cell has no bit, so 16 zeros, and adds nothing.
                    placed += digit.trailing_zeros() as i32 % 16;
                }
                let sets = self.sets.get(count, low - placed, high - placed);
                if count > 0 && sets.1 <= FEW_SETS {
                    narrow_cage(pad, &open[..count], sets, trials)?;
                    continue;
                }
            }
            // The others can save no more than the greatest of the lowest digits by the absence of
            // one cell, so that cell can exceed it by the slack at most.
            let greatest = (range.lowest.ilog2() as i32 + high - range.min).min(15);
            let least = (range.highest.trailing_zeros() as i32 - (range.max - low)).max(0);
            let digits = u16::MAX >> (15 - greatest) & u16::MAX << least;
            for &cell in cells {
                pad.keep(cell, digits | only(pad.marks[cell]));
            }
        }
        Ok(false)
    }

    /// For one to three open cells, each added or taken away. For each digit of `a`, a shift lines the
    /// digits of `b` up with those that they leave for `c`. A missing cell holds 0.
    #[inline(always)]
    fn narrow_few<S: Simd>(&self, pad: &mut Pad<S>) -> Result<(), Conflict> {
        let (mut cells, mut signs, mut count, mut rest) = ([0; 4], [0; 4], 0, self.total);
        for &(weight, ref group) in &self.groups {
            for &cell in group {
                let digit = only(pad.marks[cell]);
                (cells[count % 4], signs[count % 4]) = (cell, weight);
                count += usize::from(digit == 0);
                rest -= weight * (digit.trailing_zeros() as i32 % 16);
            }
        }
        if count == 0 {
            return if rest == 0 { Ok(()) } else { Err(Conflict) };
        }
        let ([c, b, a, _], has_b, has_a) = (cells, count > 1, count > 2);
        let (of_a, of_b) =
            (if has_a { pad.marks[a] } else { 1 }, if has_b { pad.marks[b] } else { 1 });
        let (rest, sign_a, is_mirrored) =
            (rest * signs[0], signs[2] * signs[0], signs[1] == signs[0]);
        // Where `b` and `c` add up, one rises as the other falls: digit d of `b` is then bit 15 - d.
        let turned = |digits: u16| if is_mirrored { digits.reverse_bits() } else { digits };
        let apart = |is_there: bool, x, y| u64::from(is_there & pad.peers.sees(x, y));
        let (ab, ac, bc) = (apart(has_a, a, b), apart(has_a, a, c), apart(has_b, b, c));
        let (of_b, of_c) = (u64::from(turned(of_b)), u64::from(pad.marks[c]));
        let (mirror, mut kept_a, mut kept_b, mut kept_c) = (15 * usize::from(is_mirrored), 0, 0, 0);
        for digit in ones(of_a.into()) {
            let left = rest - sign_a * digit as i32;
            let shift = (16 + left - mirror as i32).clamp(0, 32);
            // The digits of `c` that would need the same digit in `b`, where the two see each other.
            let equal = match is_mirrored {
                true => (bc & !left as u64) << (left / 2).clamp(0, 16),
                false => (bc & u64::from(left == 0)).wrapping_neg(),
            };
            // The shift may be either way, so it goes 16 too far and comes back.
            let partners = (of_b & !(ab << (digit ^ mirror))) << shift >> 16;
            let matches = partners & of_c & !(ac << digit) & !equal;
            kept_a |= u16::from(matches != 0) << digit;
            kept_b |= matches << 16 >> shift;
            kept_c |= matches;
        }
        pad.keep(c, kept_c as u16);
        pad.keep(b, if has_b { turned(kept_b as u16) } else { u16::MAX });
        pad.keep(a, if has_a { kept_a } else { u16::MAX });
        if kept_c == 0 { Err(Conflict) } else { Ok(()) }
    }
}
