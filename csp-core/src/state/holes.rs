//! The missing values inside domains too large for one word.
//!
//! A narrow domain has a bit set in one flat arena, and a wide one a sorted list of gaps. Neither
//! is touched when a bound moves, so a value is in a domain if it is within the bounds *and* is no
//! hole. Every query here ignores the bounds.

use super::low_bits;
use crate::terms::Domain;

/// The widest span that gets a bit set.
const NARROW: i64 = 4096;

#[derive(Clone, Copy)]
pub(super) enum HoleSet {
    /// Bit `start + value` of the arena is set where the value is present.
    Bits {
        start: i64,
        span: u16,
    },
    Gaps {
        list: usize,
    },
}

#[derive(Default)]
pub(super) struct Holes {
    arena: Vec<u64>,
    /// Disjoint runs in order, each with both of its ends. Neighbours may touch.
    gaps: Vec<Vec<(i64, i64)>>,
}

impl Holes {
    pub(super) fn add(&mut self, domain: &Domain) -> HoleSet {
        let span = domain.max - domain.min + 1;
        if span > NARROW {
            self.gaps.push(domain.gaps.clone());
            return HoleSet::Gaps { list: self.gaps.len() - 1 };
        }
        let set =
            HoleSet::Bits { start: 64 * self.arena.len() as i64 - domain.min, span: span as u16 };
        self.arena.resize(self.arena.len() + (span as usize).div_ceil(64), u64::MAX);
        for &gap in &domain.gaps {
            self.punch(set, gap);
        }
        set
    }

    /// Whether the value that lies so far above the declared minimum may be asked about.
    #[inline]
    pub(super) fn spans(&self, set: HoleSet, offset: i64) -> bool {
        match set {
            HoleSet::Bits { span, .. } => (0..span.into()).contains(&offset),
            HoleSet::Gaps { .. } => true,
        }
    }

    #[inline]
    pub(super) fn is_hole(&self, set: HoleSet, value: i64) -> bool {
        match set {
            HoleSet::Bits { start, .. } => self.bits_from(start + value) & 1 == 0,
            HoleSet::Gaps { list } => {
                self.gaps_from(list, value).first().is_some_and(|gap| gap.0 <= value)
            }
        }
    }

    /// The least value from `value` up that is no hole. There must be one.
    pub(super) fn at_or_above(&self, set: HoleSet, mut value: i64) -> i64 {
        match set {
            HoleSet::Bits { start, .. } => loop {
                match self.bits_from(start + value) {
                    0 => value += 64 - (start + value) % 64,
                    bits => return value + i64::from(bits.trailing_zeros()),
                }
            },
            HoleSet::Gaps { list } => {
                for &(first, last) in self.gaps_from(list, value) {
                    if first > value {
                        break;
                    }
                    value = last + 1;
                }
                value
            }
        }
    }

    /// The greatest value from `value` down that is no hole. There must be one.
    pub(super) fn at_or_below(&self, set: HoleSet, mut value: i64) -> i64 {
        match set {
            HoleSet::Bits { start, .. } => loop {
                let bit = (start + value) as usize;
                match self.arena[bit / 64] << (63 - bit % 64) {
                    0 => value -= bit as i64 % 64 + 1,
                    bits => return value - i64::from(bits.leading_zeros()),
                }
            },
            HoleSet::Gaps { list } => {
                let gaps = &self.gaps[list];
                for &(first, last) in
                    gaps[..gaps.partition_point(|gap| gap.0 <= value)].iter().rev()
                {
                    if last < value {
                        break;
                    }
                    value = first - 1;
                }
                value
            }
        }
    }

    /// Where the unbroken run that starts at `first` ends, looking no further than `last`.
    pub(super) fn end_of_run(&self, set: HoleSet, first: i64, last: i64) -> i64 {
        match set {
            HoleSet::Bits { .. } => {
                (first..last).find(|&value| self.is_hole(set, value + 1)).unwrap_or(last)
            }
            HoleSet::Gaps { list } => {
                self.gaps_from(list, first).first().map_or(last, |gap| last.min(gap.0 - 1))
            }
        }
    }

    /// How many values from `first` to `last` are no holes.
    pub(super) fn count(&self, set: HoleSet, first: i64, last: i64) -> u64 {
        match set {
            HoleSet::Bits { start, .. } => words(start + first, start + last)
                .map(|(word, mask)| u64::from((self.arena[word] & mask).count_ones()))
                .sum(),
            HoleSet::Gaps { list } => {
                let inside = self.gaps_from(list, first).iter().take_while(|gap| gap.0 <= last);
                let missing: i64 = inside.map(|gap| gap.1.min(last) - gap.0.max(first) + 1).sum();
                (last - first + 1 - missing) as u64
            }
        }
    }

    /// Bit `i` says whether `first + i` is no hole, for fewer than 65 values up to `last`.
    pub(super) fn window(&self, set: HoleSet, first: i64, last: i64) -> u64 {
        match set {
            HoleSet::Bits { start, .. } => {
                let (low, high) = ((start + first) as usize, (start + last) as usize);
                let both =
                    u128::from(self.arena[high / 64]) << 64 | u128::from(self.arena[low / 64]);
                (both >> (low % 64)) as u64 & low_bits(last - first + 1)
            }
            HoleSet::Gaps { .. } => (first..=last)
                .filter(|&value| !self.is_hole(set, value))
                .map(|value| 1 << (value - first))
                .sum(),
        }
    }

    /// Makes holes of a run that has none.
    pub(super) fn punch(&mut self, set: HoleSet, run: (i64, i64)) {
        self.toggle(set, run, |gaps, place| gaps.insert(place, run));
    }

    /// Undoes a [`Self::punch`].
    pub(super) fn mend(&mut self, set: HoleSet, run: (i64, i64)) {
        self.toggle(set, run, |gaps, place| _ = gaps.remove(place));
    }

    fn toggle(
        &mut self,
        set: HoleSet,
        run: (i64, i64),
        edit: impl FnOnce(&mut Vec<(i64, i64)>, usize),
    ) {
        match set {
            HoleSet::Bits { start, .. } => {
                words(start + run.0, start + run.1)
                    .for_each(|(word, mask)| self.arena[word] ^= mask);
            }
            HoleSet::Gaps { list } => {
                let place = self.gaps[list].partition_point(|&gap| gap < run);
                edit(&mut self.gaps[list], place);
            }
        }
    }

    /// The rest of the arena's word, from this bit up.
    #[inline]
    fn bits_from(&self, bit: i64) -> u64 {
        self.arena[bit as usize / 64] >> (bit as usize % 64)
    }

    /// The gaps that end at or after a value.
    fn gaps_from(&self, list: usize, value: i64) -> &[(i64, i64)] {
        let gaps = &self.gaps[list];
        &gaps[gaps.partition_point(|gap| gap.1 < value)..]
    }
}

/// Each word of the arena that the bits from `first` to `last` touch, with their mask in it.
fn words(first: i64, last: i64) -> impl Iterator<Item = (usize, u64)> {
    (first / 64..last / 64 + 1).map(move |word| {
        let (low, high) = ((first - 64 * word).max(0), (last - 64 * word).min(63));
        (word as usize, low_bits(high - low + 1) << low)
    })
}
