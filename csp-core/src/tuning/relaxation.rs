//! The linear relaxation. Effort is in the engine's own units.

pub(crate) mod program {
    /// The most terms that the rows of one model have.
    pub(crate) const MOST_TERMS: usize = 1 << 20;
    /// A row that can pass this is left out: a float could not hold it.
    pub(crate) const LARGEST_ACTIVITY: i128 = 1 << 52;
    /// A row under a condition is left out if switching it off takes more than this.
    pub(crate) const LARGEST_BIG_M: i128 = 1 << 26;
    /// A column of a table with more values than this has one row, and not one for each.
    pub(crate) const FEW_VALUES: u64 = 32;
}

pub(crate) mod simplex {
    /// How far a scaled variable may stray from its bounds, and a reduced cost from its sign.
    pub(crate) const PRIMAL_TOLERANCE: f64 = 1e-7;
    pub(crate) const DUAL_TOLERANCE: f64 = 1e-9;
    /// Costs are changed at random by about this part, which breaks the ties that stall pivoting.
    pub(crate) const PERTURBATION: f64 = 1e-6;
    /// Smaller numbers are taken for 0.
    pub(crate) const NOISE: f64 = 1e-12;
    pub(crate) const SMALLEST_PIVOT: f64 = 1e-8;
    /// A pivot is at least this part of the largest one on offer.
    pub(crate) const STABILITY: f64 = 0.05;
    /// The basis is factorised afresh after this many updates at the latest.
    pub(crate) const MOST_UPDATES: usize = 250;
    pub(crate) const SCALING_PASSES: usize = 3;
}

pub(crate) mod pool {
    /// The effort of one step, between which the search can stop.
    pub(crate) const STEP: u64 = 1 << 17;
    /// A value this near to an integer is taken for it.
    pub(crate) const INTEGRALITY: f64 = 1e-5;
    /// Branching goes up first from this fraction on. A half goes up, which settles more.
    pub(crate) const ROUNDS_UP: f64 = 0.45;
    /// A row is added if the solution is this far from it.
    pub(crate) const LEAST_EFFICACY: f64 = 1e-5;
    /// The rows that one round may add, besides half as many as there are.
    pub(crate) const BATCH: usize = 200;
    /// A row is set aside once it has been slack in this many solutions in a row.
    pub(crate) const IDLE: u32 = 30;
    /// Below the root, the simplex gets up to this many times the effort of looking for rows.
    pub(crate) const SEPARATION_INTERVAL: u64 = 4;
}

pub(crate) mod cuts {
    /// Rounds of cuts end after this many, or after `PATIENCE` that each closed less than
    /// `PROGRESS` of the gap.
    pub(crate) const MOST_ROUNDS: u32 = 50;
    pub(crate) const PATIENCE: u32 = 3;
    pub(crate) const PROGRESS: f64 = 0.01;
    /// The most that cuts may take of the relaxation's effort, beyond a first allowance.
    pub(crate) const CUTTING_SHARE: f64 = 0.25;
    pub(crate) const FIRST_EFFORT: f64 = 1e5;
    /// One round has this many terms, and one more for each so many that the other rows have.
    pub(crate) const ROOM: [usize; 2] = [100, 4];
    /// The cuts of one round, and the rows of the tableau that are tried for it.
    pub(crate) const MOST_CUTS: usize = 100;
    /// A cut must be this far from the solution.
    pub(crate) const LEAST_EFFICACY: f64 = 1e-3;
    /// Of two cuts at an angle with a greater cosine, only the deeper is taken.
    pub(crate) const PARALLEL: f64 = 0.9;
    /// A rounded cut's coefficients are in steps of one part in this many.
    pub(crate) const RESOLUTION: i128 = 360;
    pub(crate) const LARGEST_COEFFICIENT: i128 = 1 << 26;
    /// A rounded cut has at most this many terms.
    pub(crate) const LONGEST: usize = 500;
    /// The divisors that are tried on one row.
    pub(crate) const DIVISORS: usize = 6;
    /// The fractional literals that cliques are sought among.
    pub(crate) const CLIQUE_CANDIDATES: usize = 512;
}

pub(crate) mod packing {
    /// The weight that a bin may hold.
    pub(crate) const FULL: i64 = 5040;
    /// The effort of all the bounds of one model, which must be enough for this many knapsacks each.
    pub(crate) const EFFORT: u64 = 1 << 24;
    pub(crate) const KNAPSACKS: u64 = 64;
}

pub(crate) mod trust {
    /// A run with fewer conflicts than this may show nothing, and is then taken to have been this
    /// part as useful as those before.
    pub(crate) const TELLING_CONFLICTS: f64 = 10.0;
    pub(crate) const FADING: f64 = 0.9;
    /// It is set up after this effort, and this much more for each variable of each constraint.
    pub(crate) const EARLIEST: u64 = 100_000;
    pub(crate) const DELAY: u64 = 30;
    /// In a global constraint a variable counts once for each value, up to this many.
    pub(crate) const COUNTED_VALUES: u64 = 256;
    /// Its shares are multiplied by the first if it has no part in the conflicts of its runs nor in
    /// the bound, and by the second if it has all of both.
    pub(crate) const RANGE: [f64; 2] = [0.1, 100.0];
    /// The part that it is taken to have in conflicts at first, and how much each run changes that.
    pub(crate) const PRIOR: f64 = 0.35;
    pub(crate) const LEARNING_RATE: f64 = 0.3;
    /// How much the bound counts beside the conflicts, at first and in the end. It is halfway
    /// between after the relaxation has had this effort.
    pub(crate) const PROMISE: [f64; 2] = [0.6, 0.15];
    pub(crate) const PROBATION: f64 = 3e7;
    /// With less trust than this, it has only one strategy.
    pub(crate) const TRUSTED: f64 = 0.5;
    /// What having the best bound counts for, however far that is from the best solution.
    pub(crate) const LEADING: f64 = 0.4;
    /// A run with it ends after this effort, and for each unit of trust this part of all so far.
    pub(crate) const SHORTEST_RUN: u64 = 1 << 20;
    pub(crate) const LONGEST_RUN: f64 = 0.08;
}
