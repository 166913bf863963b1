//! Sorting for places where it takes little of the time.

use std::cmp::Ordering;

use crate::tuning::IS_COMPACT;

/// The standard sorts, which cost several kilobytes of code for each type and comparison. With the
/// feature `compact`, these share one slower instance, and give the same order.
pub trait LeanSort<T> {
    /// As [`slice::sort_by`].
    fn sort_lean_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As [`slice::sort_by_key`].
    fn sort_lean_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.sort_lean_by(|a, b| key(a).cmp(&key(b)));
    }

    /// As [`slice::sort_unstable`].
    fn sort_lean(&mut self)
    where
        T: Ord;
}

impl<T> LeanSort<T> for [T] {
    fn sort_lean_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if IS_COMPACT { sort_by_places(self, compare) } else { self.sort_by(compare) }
    }

    fn sort_lean(&mut self)
    where
        T: Ord,
    {
        if IS_COMPACT { sort_by_places(self, T::cmp) } else { self.sort_unstable() }
    }
}

fn sort_by_places<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let swaps = swaps_to_sort(items.len(), &mut |a, b| compare(&items[a], &items[b]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the one to swap it with.
fn swaps_to_sort(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that began at an earlier place has been swapped away from it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn the_shared_sort_is_stable() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        for count in 0..200 {
            let mut items: Vec<(u8, u8)> =
                (0..count).map(|at| (random.random_range(0..20), at)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            sort_by_places(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
