//! The two layouts of the lanes' words, and the transposition between them.
//!
//! A sweep wants one word of every lane in a vector. The search wants one lane's words together,
//! to copy them. So each square of 8 words by 8 lanes is transposed, which leaves a lane's words in
//! *runs* of 16 bytes. No word leaves its 128 bits of the vector, and such shuffles are the cheapest.
//!
//! ```text
//!             to sweep                              turned
//!   vector 0  a0 b0 .. h0 | i0 j0 .. p0             a0 a1 .. a7 | i0 i1 .. i7
//!   vector 1  a1 b1 .. h1 | i1 j1 .. p1     <->     b0 b1 .. b7 | j0 j1 .. j7
//!      :                                                                        lanes a to p
//!   vector 7  a7 b7 .. h7 | i7 j7 .. p7             h0 h1 .. h7 | p0 p1 .. p7   words 0 to 7
//! ```

use fearless_simd::{prelude::*, u16x8};

use super::vector::{RUN, Vector};

/// `N` words for each lane, in runs.
pub(super) struct Turned<V: Vector, const N: usize>([V; N]);

impl<V: Vector, const N: usize> Turned<V, N> {
    #[inline(always)]
    pub(super) fn new(zero: V) -> Self {
        Self([zero; N])
    }

    /// Takes every lane's words from the layout of a sweep.
    #[inline(always)]
    pub(super) fn read(&mut self, words: &[V; N]) {
        transpose(words, &mut self.0);
    }

    /// The reverse.
    #[inline(always)]
    pub(super) fn write(&self, words: &mut [V; N]) {
        transpose(&self.0, words);
    }

    /// Every lane's words from `RUN * square` on, in the layout of a sweep.
    #[inline(always)]
    pub(super) fn square(&self, square: usize) -> [V; RUN] {
        transposed(self.0.as_chunks().0[square])
    }

    /// A lane's words from `RUN * square` on.
    #[inline(always)]
    pub(super) fn run(&self, lane: usize, square: usize) -> u16x8<V::Simd> {
        let (vector, start) = Self::place(lane);
        let vector = &self.0[RUN * square + vector];
        u16x8::from_slice(vector.simd(), &vector.words()[start..start + RUN])
    }

    /// It writes in place, because a wide copy of words that were just stored in runs would stall.
    #[inline(always)]
    pub(super) fn get(&self, lane: usize, words: &mut [u16; N]) {
        for square in 0..N / RUN {
            self.run(lane, square).store_slice(&mut words[RUN * square..][..RUN]);
        }
    }

    #[inline(always)]
    pub(super) fn set_run(&mut self, lane: usize, square: usize, run: u16x8<V::Simd>) {
        let (vector, start) = Self::place(lane);
        run.store_slice(&mut self.0[RUN * square + vector].words_mut()[start..start + RUN]);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, words: &[u16; N]) {
        for square in 0..N / RUN {
            let run = u16x8::from_slice(self.0[0].simd(), &words[RUN * square..][..RUN]);
            self.set_run(lane, square, run);
        }
    }

    #[inline(always)]
    pub(super) fn word(&mut self, lane: usize, word: usize) -> &mut u16 {
        let (vector, start) = Self::place(lane);
        &mut self.0[word - word % RUN + vector].words_mut()[start + word % RUN]
    }

    /// Which vector of each square has a lane's run, and where.
    #[inline(always)]
    fn place(lane: usize) -> (usize, usize) {
        // The remainder changes nothing, but proves the run in range.
        (lane % RUN, lane % V::LANES / RUN * RUN)
    }
}

#[inline(always)]
fn transpose<V: Vector>(from: &[V], to: &mut [V]) {
    for (from, to) in from.as_chunks().0.iter().zip(to.as_chunks_mut().0) {
        *to = transposed(*from);
    }
}

/// A *riffle* interleaves the two halves of a square's 64 words. That rotates the six bits of each
/// word's place by one, so three riffles exchange row and column.
#[inline(always)]
fn transposed<V: Vector>(square: [V; RUN]) -> [V; RUN] {
    riffled(riffled(riffled(square)))
}

#[inline(always)]
fn riffled<V: Vector>(vectors: [V; RUN]) -> [V; RUN] {
    let mut riffled = vectors;
    for pair in 0..RUN / 2 {
        [riffled[2 * pair], riffled[2 * pair + 1]] =
            vectors[pair].zip_runs(vectors[pair + RUN / 2]);
    }
    riffled
}
