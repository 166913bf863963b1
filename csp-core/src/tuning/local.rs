//! How local search compiles a model, and how it moves.

pub(crate) mod tables {
    /// The widest domains for which a check on two variables is turned into a table, and how many
    /// calls of such checks that may take in all.
    pub(crate) const WIDEST_CHECKED: usize = 128;
    pub(crate) const MOST_CHECKS: usize = 50_000_000;
    /// The most variables, and values, for which a relation on every pair becomes edges.
    pub(crate) const LARGEST_CLIQUE: usize = 1024;
    /// How many entries the tables made here may have in all, and how many links the cliques of more
    /// than [`SMALL_CLIQUE`] variables. Both grow as a square; the terms that come later are tracked.
    pub(crate) const MOST_ENTRIES: usize = 4_000_000;
    pub(crate) const MOST_LINKS: usize = 3_200_000;
    pub(crate) const SMALL_CLIQUE: usize = 64;
}

pub(crate) mod moves {
    pub(crate) const MOST_KICKED: usize = 3;
    /// How many pieces one move may push aside.
    pub(crate) const MOST_EVICTED: usize = 3;
    /// The work of one round of all the neighbourhoods: some 20 microseconds.
    pub(crate) const BATCH: f64 = 20_000.0;
    /// How much the last batch counts in the measure of how tight a model is.
    pub(crate) const ADAPTATION: f64 = 0.05;
}

pub(crate) mod focus {
    /// How many variables are looked at before each batch, while the walk is focused.
    pub(crate) const ROUND_UP: usize = 100;
}

pub(crate) mod attention {
    /// The claim of a variable with no impact, where one with enough has 1.
    pub(crate) const LEAST: f64 = 0.03;
    /// How many refused moves cost as much as one that is made.
    pub(crate) const DEARNESS: f64 = 4.0;
    pub(crate) const TICKETS_EACH: f64 = 4.0;
    /// The work between two deals, for each variable, and how much of its record outlives one.
    pub(crate) const INTERVAL: u64 = 2000;
    pub(crate) const MEMORY: f32 = 0.8;
}

pub(crate) mod trades {
    /// How often a piece heads for the bin that it has now, and not for any.
    pub(crate) const SAME_BIN: f64 = 0.4;
    /// The temperatures by which the first piece, and then all of them, may overdraw the threshold:
    /// the tables do not know what the others will save.
    pub(crate) const FIRST_OVERDRAFT: f64 = 1.0;
    pub(crate) const OVERDRAFT: f64 = 3.0;
    /// How often a trade ends though a bin is still overfull, and by how many typical violations it
    /// may be more so than it was.
    pub(crate) const CUT_SHORT: f64 = 0.1;
    pub(crate) const MOST_EXCESS: f64 = 0.3;
}

pub(crate) mod survey {
    pub(crate) const SAMPLES: usize = 16;
}
