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

pub(super) const RUN: usize = 8;

/// `N` words for each lane, in runs.
pub(super) struct Turned<S: Simd, const N: usize>([S::u16s; N]);

impl<S: Simd, const N: usize> Turned<S, N> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self([S::u16s::splat(simd, 0); N])
    }

    /// Takes every lane's words from the layout of a sweep.
    #[inline(always)]
    pub(super) fn read(&mut self, words: &[S::u16s; N]) {
        transpose::<S>(words, &mut self.0);
    }

    /// The reverse.
    #[inline(always)]
    pub(super) fn write(&self, words: &mut [S::u16s; N]) {
        transpose::<S>(&self.0, words);
    }

    /// A lane's words from `RUN * square` on.
    #[inline(always)]
    pub(super) fn run(&self, lane: usize, square: usize) -> u16x8<S> {
        let (vector, start) = Self::place(lane);
        let vector = &self.0[RUN * square + vector];
        u16x8::from_slice(vector.token(), &vector.as_slice()[start..start + RUN])
    }

    /// It writes in place, because a wide copy of words that were just stored in runs would stall.
    #[inline(always)]
    pub(super) fn get(&self, lane: usize, words: &mut [u16; N]) {
        for square in 0..N / RUN {
            self.run(lane, square).store_slice(&mut words[RUN * square..][..RUN]);
        }
    }

    #[inline(always)]
    pub(super) fn set_run(&mut self, lane: usize, square: usize, run: u16x8<S>) {
        let (vector, start) = Self::place(lane);
        run.store_slice(&mut self.0[RUN * square + vector].as_mut_slice()[start..start + RUN]);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, words: &[u16; N]) {
        for square in 0..N / RUN {
            let run = u16x8::from_slice(self.0[0].token(), &words[RUN * square..][..RUN]);
            self.set_run(lane, square, run);
        }
    }

    #[inline(always)]
    pub(super) fn word(&mut self, lane: usize, word: usize) -> &mut u16 {
        let (vector, start) = Self::place(lane);
        &mut self.0[word - word % RUN + vector][start + word % RUN]
    }

    /// Which vector of each square has a lane's run, and where.
    #[inline(always)]
    fn place(lane: usize) -> (usize, usize) {
        // The remainder changes nothing, but proves the run in range.
        (lane % RUN, lane % S::u16s::LEN / RUN * RUN)
    }
}

/// A *riffle* interleaves the two halves of a square's 64 words. That rotates the six bits of each
/// word's place by one, so three riffles exchange row and column.
#[inline(always)]
fn transpose<S: Simd>(from: &[S::u16s], to: &mut [S::u16s]) {
    for (from, to) in from.as_chunks().0.iter().zip(to.as_chunks_mut().0) {
        *to = riffled::<S>(riffled::<S>(riffled::<S>(*from)));
    }
}

#[inline(always)]
fn riffled<S: Simd>(vectors: [S::u16s; RUN]) -> [S::u16s; RUN] {
    let mut riffled = vectors;
    for pair in 0..RUN / 2 {
        let (first, second) = (vectors[pair], vectors[pair + RUN / 2]);
        riffled[2 * pair] = zipped::<S, 0>(first, second);
        riffled[2 * pair + 1] = zipped::<S, 4>(first, second);
    }
    riffled
}

/// Four words of each run, from `START` on, taken from the two vectors in turn. The compiler makes
/// one unpacking instruction of it.
#[inline(always)]
fn zipped<S: Simd, const START: usize>(first: S::u16s, second: S::u16s) -> S::u16s {
    if S::u16s::LEN == RUN {
        return if START == 0 { first.zip_low(second) } else { first.zip_high(second) };
    }
    let simd = first.token();
    let each_twice = S::u8s::from_fn(simd, |byte| (2 * START + byte % 16 / 4 * 2 + byte % 2) as u8);
    let odd_words = S::mask16s::from_bitmask(simd, 0xaaaa_aaaa);
    odd_words.select(
        second.swizzle_dyn_within_blocks(each_twice),
        first.swizzle_dyn_within_blocks(each_twice),
    )
}
