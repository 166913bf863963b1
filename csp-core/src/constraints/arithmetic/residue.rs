//! Residue classes, the values of the congruence domain (Granger, "Static analysis of arithmetical
//! congruences", 1989).

use crate::terms::{MAX_VALUE, gcd};

/// The values that leave `rest` when divided by `modulus`. With a modulus of 0, `rest` alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Residue {
    pub(super) rest: i128,
    pub(super) modulus: i128,
}

const LARGEST: i128 = MAX_VALUE as i128;

impl Residue {
    pub(super) const ANY: Self = Self { rest: 0, modulus: 1 };

    /// `None` if no variable could have such a value. A class with room for just one becomes that
    /// value, so that the product of two moduli never overflows.
    pub(super) fn new(rest: i128, modulus: i128) -> Option<Self> {
        if (1..=2 * LARGEST).contains(&modulus) {
            return Some(Self { rest: rest.rem_euclid(modulus), modulus });
        }
        let only = Self { rest, modulus }.at_or_above(-LARGEST);
        (only.abs() <= LARGEST).then_some(Self { rest: only, modulus: 0 })
    }

    /// The least member from a value on. A class of one has only that to offer.
    pub(super) fn at_or_above(self, value: i128) -> i128 {
        (self.rest - value).checked_rem_euclid(self.modulus).map_or(self.rest, |up| value + up)
    }

    pub(super) fn negated(self) -> Self {
        Self { rest: -self.rest, ..self }
    }

    /// The members `x` for which `factor * x - rest` is a multiple of `modulus`, if there are any:
    /// the Chinese remainder theorem. If the numbers are too large to tell, all members.
    pub(super) fn such_that(self, factor: i128, rest: i128, modulus: i128) -> Option<Self> {
        // Solves `step * k = gap`, for `x = self.rest + self.modulus * k`.
        let (step, gap) = (factor * self.modulus, rest - factor * self.rest);
        let common = gcd(step, modulus).abs();
        if gap.checked_rem(common).unwrap_or(gap) != 0 {
            return None;
        } else if step == 0 || modulus > 2 * LARGEST {
            return Some(self);
        }
        let period = modulus / common;
        let k = match period {
            0 => gap / step,
            _ => (gap / common) % period * inverse(step / common, period) % period,
        };
        Self::new(self.rest + self.modulus * k, self.modulus * period)
    }
}

/// Of a number that has no factor in common with the modulus, by the extended Euclidean algorithm.
fn inverse(number: i128, modulus: i128) -> i128 {
    let (mut rests, mut factors) = ([modulus, number.rem_euclid(modulus)], [0, 1]);
    while rests[1] != 0 {
        let quotient = rests[0] / rests[1];
        [rests, factors] = [rests, factors].map(|[a, b]| [b, a - quotient * b]);
    }
    factors[0]
}

#[cfg(test)]
mod tests {
    use super::Residue;

    #[test]
    fn a_congruence_keeps_exactly_the_members_that_meet_it() {
        let divides = |modulus: i128, n: i128| n.checked_rem(modulus).unwrap_or(n) == 0;
        for case in 0..7 * 7 * 9 * 9 * 7_i128 {
            let (own, own_rest, factor) = (case % 7, case / 7 % 7 - 3, case / 49 % 9 - 4);
            let (rest, modulus) = (case / 441 % 9 - 4, case / 3969);
            let class = Residue::new(own_rest, own).unwrap().such_that(factor, rest, modulus);
            for x in -40..=40 {
                assert_eq!(
                    class.is_some_and(|class| divides(class.modulus, x - class.rest)),
                    divides(own, x - own_rest) && divides(modulus, factor * x - rest),
                    "case {case} at {x}"
                );
            }
        }
    }
}
