//! When to give up on a tree and grow another. Restarts cut off the long runs that one bad early
//! choice causes (Gomes, Selman and Kautz, 1998). The cutoffs grow, so the search stays complete.

/// How many clashes each run may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restarts {
    /// One run, however long.
    Never,
    /// This many for the first run, and half as many again for each next one.
    Geometric(u64),
    /// This many times 1, 1, 2, 1, 1, 2, 4, 1, ... (Luby, Sinclair and Zuckerman, 1993).
    Luby(u64),
}

impl Restarts {
    pub(super) const USUAL: Self = Self::Geometric(100);

    /// The cutoff of a run, counting runs from 0.
    pub(super) fn cutoff(self, run: u64) -> u64 {
        match self {
            Self::Never => u64::MAX,
            Self::Geometric(first) => {
                (0..run).fold(first.max(1), |cutoff, _| cutoff.saturating_add(cutoff.div_ceil(2)))
            }
            Self::Luby(unit) => unit.max(1).saturating_mul(luby(run + 1)),
        }
    }
}

/// A policy, and how far along it a search is.
pub(super) struct Schedule {
    restarts: Restarts,
    run: u64,
    /// The count of clashes at which the run ends.
    end: u64,
}

impl Schedule {
    pub(super) fn new(restarts: Restarts) -> Self {
        Self { restarts, run: 0, end: restarts.cutoff(0) }
    }

    pub(super) fn ever_restarts(&self) -> bool {
        self.restarts != Restarts::Never
    }

    /// Whether the run has had its clashes. If so, the next one starts.
    pub(super) fn is_due(&mut self, clashes: u64) -> bool {
        let due = clashes >= self.end;
        if due {
            self.run += 1;
            self.end = clashes.saturating_add(self.restarts.cutoff(self.run));
        }
        due
    }
}

/// The sequence up to place `2^k - 1` is two copies of what came before, and then `2^(k-1)`.
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::Restarts;

    #[test]
    fn cutoffs_follow_their_sequences() {
        let cutoffs = |restarts: Restarts, runs| {
            (0..runs).map(|run| restarts.cutoff(run)).collect::<Vec<_>>()
        };
        assert_eq!(cutoffs(Restarts::Luby(1), 15), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
        assert_eq!(cutoffs(Restarts::Geometric(0), 6), [1, 2, 3, 5, 8, 12]);
    }
}
