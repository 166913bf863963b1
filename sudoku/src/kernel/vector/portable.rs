//! Vectors of any instruction set that `fearless_simd` knows.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use fearless_simd::prelude::*;

use super::{LaneSet, RUN};

#[derive(Clone, Copy)]
pub(in super::super) struct Portable<S: Simd>(S::u16s);

impl<S: Simd> Portable<S> {
    #[inline(always)]
    pub(in super::super) fn zero(simd: S) -> Self {
        Self(S::u16s::splat(simd, 0))
    }

    /// Four words of each run, from `START` on, taken from the two vectors in turn. The compiler
    /// makes one unpacking instruction of it.
    #[inline(always)]
    fn zipped<const START: usize>(self, other: Self) -> Self {
        let simd = self.0.token();
        let each_twice =
            S::u8s::from_fn(simd, |byte| (2 * START + byte % 16 / 4 * 2 + byte % 2) as u8);
        let odd_words = S::mask16s::from_bitmask(simd, 0xaaaa_aaaa);
        Self(odd_words.select(
            other.0.swizzle_dyn_within_blocks(each_twice),
            self.0.swizzle_dyn_within_blocks(each_twice),
        ))
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl<S: Simd> $operator for Portable<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

operators!(Add::add, Sub::sub, BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<S: Simd> Not for Portable<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> super::Vector for Portable<S> {
    const LANES: usize = S::u16s::LEN;
    type Mask = S::mask16s;
    type Simd = S;

    #[inline(always)]
    fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.token().vectorize(work)
    }

    #[inline(always)]
    fn splat(self, word: u16) -> Self {
        Self(S::u16s::splat(self.0.token(), word))
    }

    #[inline(always)]
    fn words(&self) -> &[u16] {
        self.0.as_slice()
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u16] {
        self.0.as_mut_slice()
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones())
    }

    #[inline(always)]
    fn up_a_byte(self) -> Self {
        Self(self.0 << 8)
    }

    #[inline(always)]
    fn down_a_byte(self) -> Self {
        Self(self.0 >> 8)
    }

    #[inline(always)]
    fn looked_up(self, table: [u8; 16]) -> Self {
        let table = S::u8s::from_fn(self.0.token(), |byte| table[byte % 16]);
        Self(table.swizzle_dyn_within_blocks(self.0.bitcast::<S::u8s>()).bitcast())
    }

    #[inline(always)]
    fn equals(self, other: Self) -> S::mask16s {
        self.0.simd_eq(other.0)
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> S::mask16s {
        self.0.simd_lt(other.0)
    }

    #[inline(always)]
    fn select(mask: S::mask16s, if_yes: Self, if_no: Self) -> Self {
        Self(mask.select(if_yes.0, if_no.0))
    }

    #[inline(always)]
    fn lanes_of(mask: S::mask16s) -> LaneSet {
        mask.to_bitmask() as LaneSet
    }

    #[inline(always)]
    fn mask_of(self, lanes: LaneSet) -> S::mask16s {
        S::mask16s::from_bitmask(self.0.token(), lanes.into())
    }

    #[inline(always)]
    fn zip_runs(self, other: Self) -> [Self; 2] {
        if Self::LANES == RUN {
            [Self(self.0.zip_low(other.0)), Self(self.0.zip_high(other.0))]
        } else {
            [self.zipped::<0>(other), self.zipped::<4>(other)]
        }
    }
}
