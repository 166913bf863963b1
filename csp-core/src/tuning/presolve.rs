//! When presolve runs, and how far it goes.

pub(crate) mod policy {
    /// A model with fewer links than this is searched in about the time that reducing it would take.
    pub(crate) const FEWEST_LINKS: usize = 100;
    /// With more variables than this for each link, most of the model would come through unchanged.
    pub(crate) const VARIABLES_PER_LINK: usize = 8;
}

pub(crate) mod substitution {
    /// One row's going can let another go, but seldom for long.
    pub(crate) const MOST_SWEEPS: usize = 3;
}

pub(crate) mod disjunctive {
    /// With fewer tasks, the pairs say nearly all that there is.
    pub(crate) const SMALLEST_CLIQUE: usize = 4;
    /// How often a task may fail to start a clique. The limit keeps the search for them quick.
    pub(crate) const MOST_FAILURES: usize = 4;
}

pub(crate) mod hull {
    /// With fewer, one decision settles which of them holds.
    pub(crate) const FEWEST_ALTERNATIVES: usize = 3;
    /// A variable whose bounds are closer than this is more likely a name than a quantity, and
    /// bounds on it would hide that its values are interchangeable.
    pub(crate) const NARROWEST: i64 = 16;
}

pub(crate) mod opposites {
    /// A condition is linked to at most this many of the opposite comparison's.
    pub(crate) const MOST_LINKS: usize = 4;
}

pub(crate) mod probing {
    /// A model with more places than this in its rows takes too long to set up a second time.
    pub(crate) const LARGEST_MODEL: u64 = 1 << 19;
    /// The engine's effort for each place, and besides. It is about what setting up a search takes.
    pub(crate) const EFFORT: u64 = 32;
    pub(crate) const LEAST_EFFORT: u64 = 10_000;
    /// While probing finds something it may take this many times as long, up to this effort.
    pub(crate) const PERSISTENCE: u64 = 8;
    pub(crate) const MOST_EFFORT: u64 = 1 << 24;
    /// A variable with more values than this is not probed.
    pub(crate) const MOST_VALUES: u64 = 8;
    /// Of a variable with more values than this, only the bounds are kept.
    pub(crate) const MOST_LISTED: u64 = 256;
}

pub(crate) mod cliques {
    /// Fewer Booleans than this propagate faster in pairs.
    pub(crate) const SMALLEST: usize = 4;
    /// How many neighbours may be looked at: for each literal of the exclusions, and in all.
    pub(crate) const EFFORT: usize = 512;
    pub(crate) const MOST_EFFORT: usize = 1 << 24;
}

pub(crate) mod elimination {
    /// The most terms in a sum that an equation has been put into.
    pub(crate) const LONGEST: usize = 8;
}

pub(crate) mod symmetry {
    /// A variable with more values than this is taken for a number.
    pub(crate) const MOST_VALUES: u64 = 512;
    /// The most variables of a group that are ordered, and the most literals in all the clauses.
    pub(crate) const LONGEST_ORDER: usize = 64;
    pub(crate) const MOST_LITERALS: usize = 1 << 16;
}

pub(crate) mod encoding {
    /// The most tuples in the table of one sum, and in all of them together.
    pub(crate) const LARGEST_TABLE: u64 = 4096;
    pub(crate) const MOST_TUPLES: u64 = 1 << 20;
    /// On this many Booleans, a disequation has few enough cases to forbid one by one.
    pub(crate) const FEW_FLAGS: usize = 4;
    /// Up to this many values, a set is also spelt out value by value, which propagates its holes.
    pub(crate) const FEW_VALUES: u64 = 64;
}

pub(crate) mod summands {
    /// How many terms of equations may be looked at. Each of a long equation's variables would
    /// otherwise look at all the others.
    pub(crate) const MOST_EFFORT: usize = 1 << 22;
}
