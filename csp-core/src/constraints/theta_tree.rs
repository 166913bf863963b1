//! The tree behind every rule of the form "these do not fit in that window" (Vilím, "O(n log n)
//! filtering algorithms for unary resource constraint", 2004).
//!
//! The leaves are tasks in order of earliest start. The root sums up those that are present, and
//! adding or removing one costs the tree's height.

/// What a subtree knows about its leaves.
pub(super) trait Summary: Copy {
    /// Of no leaves.
    const EMPTY: Self;

    /// Of these leaves followed by some later ones.
    fn then(self, later: Self) -> Self;
}

/// Some work, and how soon it can all be done.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub(super) work: i64,
    /// The greatest sum of a leaf's start and all the work from that leaf on.
    pub(super) finish: i64,
    /// The earliest start that gives `finish`.
    pub(super) since: i64,
}

impl Load {
    pub(super) fn new(start: i64, work: i64) -> Self {
        Self { work, finish: start + work, since: start }
    }
}

impl Summary for Load {
    const EMPTY: Self = Self { work: 0, finish: i64::MIN, since: 0 };

    // A sum that saturates is beyond every deadline already.
    #[inline]
    fn then(self, later: Self) -> Self {
        let work = self.work.saturating_add(later.work);
        let finish = self.finish.saturating_add(later.work);
        if finish >= later.finish { Self { work, finish, ..self } } else { Self { work, ..later } }
    }
}

/// Node 1 is the root, and the children of `k` are `2k` and `2k + 1`.
pub(super) struct ThetaTree<S>(Vec<S>);

impl<S: Summary> ThetaTree<S> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    /// Starts again with this many leaves, all absent.
    pub(super) fn reset(&mut self, leaves: usize) {
        self.0.clear();
        self.0.resize(2 * leaves.next_power_of_two(), S::EMPTY);
    }

    #[inline]
    pub(super) fn set(&mut self, leaf: usize, summary: S) {
        let mut node = self.0.len() / 2 + leaf;
        self.0[node] = summary;
        while node > 1 {
            node /= 2;
            self.0[node] = self.0[2 * node].then(self.0[2 * node + 1]);
        }
    }

    #[inline]
    pub(super) fn root(&self) -> S {
        self.0[1]
    }
}
