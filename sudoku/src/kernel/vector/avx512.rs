//! Vectors of AVX-512, through `pulp`. `fearless_simd` would ask for extensions that the first
//! processors with AVX-512 lack, and that the kernel does not need.

use std::arch::x86_64::__m512i;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use fearless_simd::{Level, Sse4_2};
use pulp::bytemuck::{cast_mut, cast_ref};
use pulp::x86::V4;

use super::{LaneSet, Vector};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512 {
    words: __m512i,
    v4: V4,
    /// The widest level of `fearless_simd` that can be inlined under `V4`.
    narrow: Sse4_2,
}

impl Avx512 {
    /// A vector of zeros, if the processor has AVX-512.
    pub(in super::super) fn zero() -> Option<Self> {
        let (v4, narrow) = (V4::try_new()?, Level::new().as_sse4_2()?);
        Some(Self { words: pulp::cast([0u16; 32]), v4, narrow })
    }

    #[inline(always)]
    fn with(self, words: __m512i) -> Self {
        Self { words, ..self }
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident => $feature:ident.$instruction:ident,)*) => {$(
        impl $operator for Avx512 {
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

impl Not for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.splat(!0)
    }
}

/// How many bits are set in each value of four bits, once for each run.
const ONES_IN_NIBBLE: [[u8; 16]; 4] = [[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 4];

impl Vector for Avx512 {
    const LANES: usize = 32;
    type Mask = LaneSet;
    type Simd = Sse4_2;

    #[inline(always)]
    fn simd(self) -> Sse4_2 {
        self.narrow
    }

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        self.v4.vectorize(work)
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
        let (bw, nibble) = (self.v4.avx512bw, self.splat(0x0f0f));
        let (low, high) =
            (self & nibble, self.with(bw._mm512_srli_epi16::<4>(self.words)) & nibble);
        let in_bytes = bw._mm512_add_epi8(
            bw._mm512_shuffle_epi8(pulp::cast(ONES_IN_NIBBLE), low.words),
            bw._mm512_shuffle_epi8(pulp::cast(ONES_IN_NIBBLE), high.words),
        );
        self.with(bw._mm512_maddubs_epi16(in_bytes, self.splat(0x0101).words))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> LaneSet {
        self.v4.avx512bw._mm512_cmpeq_epi16_mask(self.words, other.words)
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
    fn zip_runs(self, other: Self) -> [Self; 2] {
        [
            self.with(self.v4.avx512bw._mm512_unpacklo_epi16(self.words, other.words)),
            self.with(self.v4.avx512bw._mm512_unpackhi_epi16(self.words, other.words)),
        ]
    }
}
