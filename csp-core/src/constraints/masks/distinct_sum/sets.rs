//! Every set of small numbers, by its size and its sum.

use std::sync::OnceLock;

use crate::constraints::masks::ones;

/// Sets of numbers below this have a table. It doubles with each one more.
const WIDEST: usize = 16;

pub(super) struct SetsBySum {
    sums: usize,
    sets: Vec<Vec<u16>>,
}

impl SetsBySum {
    /// The table for the numbers below `width`, unless there are too many.
    pub(super) fn of(width: u32) -> Option<&'static Self> {
        static TABLES: [OnceLock<SetsBySum>; WIDEST + 1] = [const { OnceLock::new() }; WIDEST + 1];
        Some(TABLES.get(width as usize)?.get_or_init(|| Self::new(width as usize)))
    }

    fn new(width: usize) -> Self {
        let sums = width * width / 2 + 1;
        let mut sets = vec![Vec::new(); (width + 1) * sums];
        for set in 0..1_u64 << width {
            let (size, sum) = (set.count_ones() as usize, ones(set).sum::<u32>() as usize);
            sets[size * sums + sum].push(set as u16);
        }
        Self { sums, sets }
    }

    #[inline]
    pub(super) fn get(&self, size: usize, sum: i64) -> &[u16] {
        &self.sets[size * self.sums + sum as usize]
    }
}
