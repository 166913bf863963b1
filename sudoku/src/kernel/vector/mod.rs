//! A word for each lane, and the few things that the kernel does to all of them at once.
//!
//! The compiler may use an instruction set only under [`Vector::vectorize`], so all that is called
//! there is inlined. No closure or iterator adapter does vector work: it might not be.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use fearless_simd::Simd;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx512::{IceLake, Skylake};
pub(super) use portable::Portable;

/// A set of lanes, with a bit for each.
pub(super) type LaneSet = u32;

/// The words in 128 bits. Shuffles within such a *run* are the cheapest.
pub(super) const RUN: usize = 8;

/// A vector of 16-bit words, whose arithmetic wraps. To hold one is to know that the processor has
/// its instructions, so even a constant is made from another vector.
pub(super) trait Vector:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const LANES: usize;
    /// Whether [`count_ones`](Self::count_ones) is one instruction.
    const COUNTS_AT_ONCE: bool = false;
    /// A yes or a no for each lane.
    type Mask: Copy;
    /// The instructions for work on the words of a single lane.
    type Simd: Simd;

    fn simd(self) -> Self::Simd;
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;

    /// A vector with this word in every lane.
    fn splat(self, word: u16) -> Self;
    fn words(&self) -> &[u16];
    fn words_mut(&mut self) -> &mut [u16];

    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    fn up_a_byte(self) -> Self;
    fn down_a_byte(self) -> Self;
    /// Replaces each byte by its entry in a table. One that is too large becomes anything.
    fn looked_up(self, table: [u8; 16]) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    fn is_below(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, if_yes: Self, if_no: Self) -> Self;
    fn lanes_of(mask: Self::Mask) -> LaneSet;
    fn mask_of(self, lanes: LaneSet) -> Self::Mask;

    /// In each run, the words of the two vectors in turn: their first halves, and their second.
    fn zip_runs(self, other: Self) -> [Self; 2];

    #[inline(always)]
    fn any_of(self, second: Self, third: Self) -> Self {
        self | second | third
    }

    /// The bits that are set in two of the vectors, or in all three.
    #[inline(always)]
    fn majority(self, second: Self, third: Self) -> Self {
        self & second | (self | second) & third
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.equals(self.splat(0))
    }

    #[inline(always)]
    fn less_one(self) -> Self {
        self - self.splat(1)
    }
}
