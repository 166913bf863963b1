//! Small sets side by side in one word, and the questions that can be put to all of them at once.
//!
//! ```text
//! word     0110 0000 0100     three lanes of four bits
//! occupied 1000 0000 1000     a yes is the lane's top bit
//! several  1000 0000 0000
//! fill     1111 0000 1111     of `occupied`
//! ```

#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub(super) width: u32,
    /// The lowest bit of each lane.
    bottoms: u64,
    tops: u64,
}

impl Lanes {
    /// As many lanes of 1 to 64 bits as fit.
    pub(super) fn new(width: u32) -> Self {
        let bottoms: u64 = (0..64 / width).map(|lane| 1 << (lane * width)).sum();
        Self { width, bottoms, tops: bottoms << (width - 1) }
    }

    /// One set in every lane.
    #[inline]
    pub(super) fn splat(self, set: u64) -> u64 {
        set * self.bottoms
    }

    /// Each lane less one. Setting its top bit first keeps it from borrowing of the next.
    #[inline]
    fn decremented(self, word: u64) -> u64 {
        (word | self.tops) - self.bottoms
    }

    /// The lanes with any member.
    #[inline]
    pub(super) fn occupied(self, word: u64) -> u64 {
        (self.decremented(word) | word) & self.tops
    }

    /// The lanes with more than one.
    #[inline]
    pub(super) fn several(self, word: u64) -> u64 {
        self.occupied(word & self.decremented(word))
    }

    /// All the bits of the lanes that say yes.
    #[inline]
    pub(super) fn fill(self, answers: u64) -> u64 {
        (answers - (answers >> (self.width - 1))) | answers
    }

    /// The members of any lane, as one set.
    #[inline]
    pub(super) fn union(self, mut word: u64) -> u64 {
        let mut shift = self.width;
        while shift < 64 {
            word |= word >> shift;
            shift *= 2;
        }
        word & u64::MAX >> (64 - self.width)
    }
}
