//! Where to branch, chosen in every lane at once.
//!
//! A guess says that a box has a digit in one of its triads; the other branch, that it has not.
//! It is made on a digit that has just two ways to go in a chute, so that either branch settles it
//! there. Branching on chutes rather than cells is an idea of Tom Dillon's, from tdoku.
//!
//! A guess is good if it reaches into the chutes that cross its own. A box *passes it on* if no
//! line across the chute has the digit twice there: each branch then takes it from crossing triads.
//! A box *blocks* it if the digit is in just one line across: no branch tells that chute anything.
//!
//! ```text
//!   a digit's cells      passes on      neither       blocks
//!   in a box of a band     d . d         d . d         d . .
//!                          . d .         d . .         d . .
//!                          . . .         . . .         . . .
//! ```
//!
//! Each chute puts its best digit forward, and the one with the lowest score has the guess.

use super::board::{Triads, first_triad, of_box};
use super::sets::{Square, Three, either, flipped, in_all, in_any, in_several, without_lowest};
use super::vector::Vector;

/// A chute's score starts as the number of its open digits, with those that are wide open counted
/// twice, so that guesses build on each other. These are added for what its best digit lacks. They
/// come from a regression of the logarithm of a subtree's size, on hard puzzles.
const NO_BOX_PASSES_ON: u16 = 6;
const NO_SECOND_BOX_PASSES_ON: u16 = 6;
const A_BOX_BLOCKS: u16 = 4;

/// A guess for each lane. It means something only in a lane that is stuck.
pub(super) struct Guesses<V: Vector> {
    /// The digit, as a set. It is empty if every digit is settled in every chute.
    pub(super) digit: V,
    /// The first triad of the box.
    pub(super) first_triad: V,
    /// Which triad is to have the digit: 0 or 1.
    pub(super) line: V,
}

/// What the boxes of one chute say of each digit.
#[derive(Clone, Copy)]
struct Survey<V> {
    /// In two triads of some box, or more.
    open: V,
    /// In all three triads of some box: *wide open*.
    wide: V,
    passed_on: V,
    passed_on_twice: V,
    blocked: V,
}

/// A chute's best digits, and its score.
struct Shortlist<V> {
    digits: V,
    score: V,
}

/// The best chute so far.
struct Best<V> {
    list: Shortlist<V>,
    /// Its first triad.
    start: V,
    /// The digits that are open in its first box.
    open_at_start: V,
    /// The digits in the first triad of the box where they would be guessed.
    in_first_line: V,
}

/// `cells` are those of each box, in reading order.
#[inline(never)]
pub(super) fn choose<V: Vector>(triads: &Triads<V>, cells: &[Square<V>; 9]) -> Guesses<V> {
    triads[0].vectorize(
        #[inline(always)]
        || {
            let zero = triads[0].splat(0);
            let mut best = Best {
                list: Shortlist { digits: zero, score: !zero },
                start: zero,
                open_at_start: zero,
                in_first_line: zero,
            };
            let mut stacks = [Survey::new(zero); 3];
            for band in 0..3 {
                let mut survey = Survey::new(zero);
                for stack in 0..3 {
                    let (rows, columns) =
                        (of_box(triads, band, stack), of_box(triads, 3 + stack, band));
                    let cells = cells[3 * band + stack];
                    survey.add(rows, columns, flipped(cells));
                    stacks[stack].add(columns, rows, cells);
                }
                best.consider(triads, band, survey.shortlist());
            }
            let [left, middle, right] = stacks;
            best.consider(triads, 3, left.shortlist());
            best.consider(triads, 4, middle.shortlist());
            best.consider(triads, 5, right.shortlist());
            best.guesses()
        },
    )
}

impl<V: Vector> Best<V> {
    #[inline(always)]
    fn consider(&mut self, triads: &Triads<V>, chute: usize, list: Shortlist<V>) {
        let is_better = list.score.is_below(self.list.score);
        self.list.score = self.list.score.min(list.score);
        self.list.digits = V::select(is_better, list.digits, self.list.digits);
        let start = self.start.splat(first_triad(chute, 0) as u16);
        self.start = V::select(is_better, start, self.start);

        let (first, second) = (of_box(triads, chute, 0), of_box(triads, chute, 1));
        let open = in_several(first);
        self.open_at_start = V::select(is_better, open, self.open_at_start);
        let in_first_line = open & first[0] | !open & second[0];
        self.in_first_line = V::select(is_better, in_first_line, self.in_first_line);
    }

    /// At a fixed point, an open digit is open in one of the first two boxes. Short of one, a guess
    /// may be in vain, but its branches still share no solution and miss none.
    #[inline(always)]
    fn guesses(self) -> Guesses<V> {
        let Self { list: Shortlist { digits, .. }, start, .. } = self;
        let digit = digits ^ without_lowest(digits);
        let is_settled_at_start = (digit & self.open_at_start).is_zero();
        Guesses {
            digit,
            first_triad: V::select(is_settled_at_start, start + start.splat(3), start),
            line: (digit & !self.in_first_line).min(digit.splat(1)),
        }
    }
}

impl<V: Vector> Survey<V> {
    #[inline(always)]
    fn new(zero: V) -> Self {
        Self { open: zero, wide: zero, passed_on: zero, passed_on_twice: zero, blocked: zero }
    }

    /// Takes in a box: its triads along the chute and across it, and the cells of those across.
    #[inline(always)]
    fn add(&mut self, along: Three<V>, across: Three<V>, [a, b, c]: Square<V>) {
        let open = in_several(along);
        let passed_on = open & !in_any([in_several(a), in_several(b), in_several(c)]);
        self.open = self.open | open;
        self.wide = self.wide | in_all(along);
        self.passed_on_twice = self.passed_on_twice | self.passed_on & passed_on;
        self.passed_on = self.passed_on | passed_on;
        self.blocked = self.blocked | open & !in_several(across);
    }

    #[inline(always)]
    fn shortlist(&self) -> Shortlist<V> {
        let Self { open, wide, .. } = *self;
        let score = open.count_ones() + wide.count_ones();
        let mut list = Shortlist { digits: either(open & !wide, open), score };
        list.prefer(self.passed_on & !wide, NO_BOX_PASSES_ON);
        list.prefer(self.passed_on_twice & !wide, NO_SECOND_BOX_PASSES_ON);
        list.prefer(!self.blocked, A_BOX_BLOCKS);
        Shortlist { score: V::select(open.is_zero(), open.splat(u16::MAX), list.score), ..list }
    }
}

impl<V: Vector> Shortlist<V> {
    /// Keeps the digits that are also in a set. If none is, it keeps all, and adds to the score.
    #[inline(always)]
    fn prefer(&mut self, digits: V, penalty: u16) {
        let kept = self.digits & digits;
        self.score = V::select(kept.is_zero(), self.score + kept.splat(penalty), self.score);
        self.digits = either(kept, self.digits);
    }
}
