//! Vectors of AVX-512, through `pulp`, because `fearless_simd` asks for extensions that the first
//! processors with AVX-512 lack. Those that have them count bits and move bytes faster.

use std::arch::x86_64::__m512i;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use fearless_simd::{Level, Simd, Sse4_2, prelude::*, u16x32};
use pulp::bytemuck::{cast_mut, cast_ref};
use pulp::x86::V4;

use super::{LaneSet, Vector};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512<S> {
    words: __m512i,
    v4: V4,
    simd: S,
}

/// The first AVX-512. SSE4.2 is the widest level of `fearless_simd` that can be inlined under it.
pub(crate) type Skylake = Avx512<Sse4_2>;

/// AVX-512 since Ice Lake and Zen 4.
pub(crate) type IceLake = Avx512<fearless_simd::Avx512>;

impl Skylake {
    /// A vector of zeros, if the processor has the instructions.
    pub(in super::super) fn zero() -> Option<Self> {
        Self::zero_with(Level::new().as_sse4_2()?)
    }
}

impl IceLake {
    /// A vector of zeros, if the processor has the instructions.
    pub(in super::super) fn zero() -> Option<Self> {
        Self::zero_with(Level::new().as_avx512()?)
    }
}

impl<S: Simd> Avx512<S> {
    const IS_ICE_LAKE: bool = S::u16s::LEN == 32;

    fn zero_with(simd: S) -> Option<Self> {
        Some(Self { words: pulp::cast([0u16; 32]), v4: V4::try_new()?, simd })
    }

    /// Any function of three bits, by its truth table. Left to itself, the compiler shares the
    /// halves of such functions, and so takes two instructions for each.
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, second: Self, third: Self) -> Self {
        let avx512f = self.v4.avx512f;
        self.with(avx512f._mm512_ternarylogic_epi32::<TABLE>(self.words, second.words, third.words))
    }

    #[inline(always)]
    fn with(self, words: __m512i) -> Self {
        Self { words, ..self }
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident => $feature:ident.$instruction:ident,)*) => {$(
        impl<S: Simd> $operator for Avx512<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(self.v4.$feature.$instruction(self.words, other.words))
            }
        }
    )*};
}

operators! {
    Add::add => avx512bw._mm512_add_epi16,
    Sub::sub => avx512bw._mm512_sub_epi16,
    BitAnd::bitand => avx512f._mm512_and_si512,
    BitOr::bitor => avx512f._mm512_or_si512,
    BitXor::bitxor => avx512f._mm512_xor_si512,
}

impl<S: Simd> Not for Avx512<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.splat(!0)
    }
}

/// How many bits are set in each value of four bits.
const ONES_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

impl<S: Simd> Vector for Avx512<S> {
    const LANES: usize = 32;
    const COUNTS_AT_ONCE: bool = Self::IS_ICE_LAKE;
    type Mask = LaneSet;
    type Simd = S;

    #[inline(always)]
    fn simd(self) -> S {
        self.simd
    }

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        if Self::IS_ICE_LAKE { self.simd.vectorize(work) } else { self.v4.vectorize(work) }
    }

    #[inline(always)]
    fn splat(self, word: u16) -> Self {
        self.with(self.v4.avx512f._mm512_set1_epi16(word.cast_signed()))
    }

    #[inline(always)]
    fn words(&self) -> &[u16] {
        cast_ref::<_, [u16; 32]>(&self.words)
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u16] {
        cast_mut::<_, [u16; 32]>(&mut self.words)
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        self.with(self.v4.avx512bw._mm512_subs_epu16(self.words, other.words))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.with(self.v4.avx512bw._mm512_min_epu16(self.words, other.words))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        if Self::IS_ICE_LAKE {
            let counts = u16x32::from_slice(self.simd, self.words()).count_ones();
            return self.with(pulp::cast(<[u16; 32]>::from(counts)));
        }
        let (bw, nibble) = (self.v4.avx512bw, self.splat(0x0f0f));
        let (low, high) =
            (self & nibble, self.with(bw._mm512_srli_epi16::<4>(self.words)) & nibble);
        let in_bytes = low.looked_up(ONES_IN_NIBBLE) + high.looked_up(ONES_IN_NIBBLE);
        self.with(bw._mm512_maddubs_epi16(in_bytes.words, self.splat(0x0101).words))
    }

    #[inline(always)]
    fn up_a_byte(self) -> Self {
        self.with(self.v4.avx512bw._mm512_slli_epi16::<8>(self.words))
    }

    #[inline(always)]
    fn down_a_byte(self) -> Self {
        self.with(self.v4.avx512bw._mm512_srli_epi16::<8>(self.words))
    }

    #[inline(always)]
    fn looked_up(self, table: [u8; 16]) -> Self {
        self.with(self.v4.avx512bw._mm512_shuffle_epi8(pulp::cast([table; 4]), self.words))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> LaneSet {
        self.v4.avx512bw._mm512_cmpeq_epi16_mask(self.words, other.words)
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> LaneSet {
        self.v4.avx512bw._mm512_cmplt_epu16_mask(self.words, other.words)
    }

    #[inline(always)]
    fn any_of(self, second: Self, third: Self) -> Self {
        self.ternary::<0b1111_1110>(second, third)
    }

    #[inline(always)]
    fn majority(self, second: Self, third: Self) -> Self {
        self.ternary::<0b1110_1000>(second, third)
    }

    #[inline(always)]
    fn select(mask: LaneSet, if_yes: Self, if_no: Self) -> Self {
        if_no.with(if_no.v4.avx512bw._mm512_mask_blend_epi16(mask, if_no.words, if_yes.words))
    }

    #[inline(always)]
    fn lanes_of(mask: LaneSet) -> LaneSet {
        mask
    }

    #[inline(always)]
    fn mask_of(self, lanes: LaneSet) -> LaneSet {
        lanes
    }

    #[inline(always)]
    fn zip_runs(self, other: Self) -> [Self; 2] {
        [
            self.with(self.v4.avx512bw._mm512_unpacklo_epi16(self.words, other.words)),
            self.with(self.v4.avx512bw._mm512_unpackhi_epi16(self.words, other.words)),
        ]
    }
}
