//! Every set of digits, in order of size and then of sum, so that those of some sums in a row lie
//! side by side. Digits count from 0.

use std::sync::OnceLock;

use super::cages::AT_ONCE;
use super::marks::LARGEST;
use crate::bits::ones;

/// More than any set adds up to.
const SUMS: usize = 128;

pub(super) struct SetsBySum {
    sets: Vec<u16>,
    starts: Vec<u32>,
}

impl SetsBySum {
    pub(super) fn of(digits: usize) -> &'static Self {
        static TABLES: [OnceLock<SetsBySum>; LARGEST] = [const { OnceLock::new() }; LARGEST];
        TABLES[digits - 1].get_or_init(|| Self::new(digits))
    }

    /// A counting sort.
    fn new(digits: usize) -> Self {
        let key = |set: u64| ones(set).map(|digit| SUMS + digit).sum();
        let keys: Vec<usize> = (0..1 << digits).map(key).collect();
        let (mut starts, mut total) = (vec![0; (digits + 1) * SUMS + 1], 0);
        keys.iter().for_each(|&key| starts[key] += 1);
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut sets = vec![0; keys.len() + AT_ONCE];
        for (set, &key) in keys.iter().enumerate() {
            starts[key] -= 1;
            sets[starts[key] as usize] = set as u16;
        }
        Self { sets, starts }
    }

    /// The table from the first set of a size that adds up to `low`, and how many there are up to the
    /// last of `high`.
    #[inline(always)]
    pub(super) fn get(&self, size: usize, low: i32, high: i32) -> (&[u16], usize) {
        let start =
            |sum: i32| self.starts[size * SUMS + sum.clamp(0, SUMS as i32) as usize] as usize;
        (&self.sets[start(low)..], start(high + 1) - start(low))
    }
}
