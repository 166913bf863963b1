//! How the search shares out its effort. Work is in steps, of about a nanosecond each.

pub(crate) mod work {
    /// The steps that a decision or a propagation counts as, and one unit of the engine's own effort.
    pub(crate) const PROPAGATION: u64 = 50;
    pub(crate) const EFFORT: u64 = 4;
    /// Reading the clock costs about as much as one small propagation. So the propagations between
    /// looks double up to this many while they come quickly, and a slow one sets that back to one.
    pub(crate) const LONGEST_STRIDE: u64 = 32;
    pub(crate) const QUICKLY: std::time::Duration = std::time::Duration::from_micros(200);
}

pub(crate) mod scheduler {
    /// The steps of one time slice: some milliseconds.
    pub(crate) const TURN: u64 = 1 << 22;
    /// The share of a worker that is unlikely to win, where one that is likely has 1.
    pub(crate) const UNDERDOG: f64 = 0.125;
    /// The part of the budget left that goes to an objective with others after it.
    pub(crate) const PRIORITY_SHARE: f64 = 0.5;
    /// The steps between two reports of the status.
    pub(crate) const REPORTING_INTERVAL: u64 = 100_000_000;
    /// So many solutions of a question are checked, then one in so many, and always the best. Of
    /// those that are listed, and not only counted or bettered, far more are.
    pub(crate) const LISTED_AND_CHECKED: u64 = 100_000;
    pub(crate) const ALWAYS_CHECKED: u64 = 16;
    pub(crate) const CHECKING_INTERVAL: u64 = 256;
    /// How many changes at the root are remembered. Bounds that chase each other make any number of
    /// them, and nothing but an observer's question needs their history.
    pub(crate) const ROOT_HISTORY: usize = 1 << 20;
}

pub(crate) mod hybrid {
    /// The steps that it takes to set up complete search, for each place in a constraint's scope.
    pub(crate) const SETTING_UP: u64 = 5000;
    /// A model that did not look worth presolving is presolved after this many steps, and as many
    /// as it takes to set up.
    pub(crate) const BEFORE_PRESOLVE: u64 = 10_000_000;
    /// With more such places than this, compiling for local search ends when the budget does.
    pub(crate) const LARGE: u64 = 100_000;
    /// Complete search's share beside local search, where the model suits the latter.
    pub(crate) const MINOR_SHARE: f64 = 0.25;
    /// What that is multiplied by while complete search has the best solution, and has not yet spent
    /// as much effort again, and these steps besides.
    pub(crate) const WINNERS_BOOST: f64 = 4.0;
    pub(crate) const FORM: u64 = 100_000_000;
    /// The bound on the cost of tables runs once in about this many propagations. It is not worth
    /// running beside local search if it takes more than this many steps.
    pub(crate) const PROPAGATIONS_TO_A_BOUND: u64 = 20;
    pub(crate) const DEAREST_BOUND: u64 = 200_000;
}

pub(crate) mod decomposition {
    /// The steps before a model is taken apart: this many for each place in a constraint's scope, and
    /// at least this many.
    pub(crate) const OPENING: u64 = 2000;
    pub(crate) const SHORTEST_OPENING: u64 = 2_000_000;
    /// The most parts that it is taken into at once, and how much longer each round of them is.
    pub(crate) const MOST_PARTS: usize = 32;
    pub(crate) const GROWTH: u64 = 4;
}

pub(crate) mod probing {
    /// How many solutions are listed before values are asked about one by one.
    pub(crate) const FEW_SOLUTIONS: u64 = 200;
    /// The listing also ends once this part of all values is supported.
    pub(crate) const MOSTLY: f64 = 0.7;
    /// The wrong guesses that a symmetry may make at first, and for each right one.
    pub(crate) const FAILED_GUESSES: u32 = 8;
    /// The conflicts of a query after which values are no longer picked for lacking a support.
    pub(crate) const STEERED_CONFLICTS: u64 = 900;
    /// A refuted range of up to this many values is removed for later queries.
    pub(crate) const WIDEST_GAP: i64 = 64;
    /// Under a limit, the steps that each view gets at first, and how many times as many next.
    pub(crate) const FIRST_EFFORT: u64 = 5_000_000;
    pub(crate) const GROWTH: u64 = 4;
}

pub(crate) mod splitting {
    /// The steps that a question takes alone, before it starts other threads.
    pub(crate) const OPENING: u64 = 1_000_000;
    /// With this many, the threads end together although some cubes are far harder than others.
    pub(crate) const CUBES_PER_THREAD: usize = 24;
    /// The steps between looks at whether the other threads have found enough.
    pub(crate) const SLICE: u64 = 100_000;
}

pub(crate) mod estimation {
    /// The independent descents of a round, whose spread gives the error.
    pub(crate) const DESCENTS: usize = 12;
    /// The nodes that a descent keeps at each depth: in the first round, and at most.
    pub(crate) const FIRST_WIDTH: usize = 8;
    pub(crate) const MOST_WIDTH: usize = 1 << 14;
    /// A domain that spans more values than this is halved, not taken value by value.
    pub(crate) const WIDEST_SPLIT: i64 = 64;
}

pub(crate) mod shrinking {
    /// The steps that a test of feasibility gets at first, and how many times as many when repeated.
    pub(crate) const FIRST_EFFORT: u64 = 50_000_000;
    pub(crate) const GROWTH: u64 = 4;
}

pub(crate) mod perturbation {
    /// The part of the budget left that goes to a priority with others after it.
    pub(crate) const PRIORITY_SHARE: f64 = 0.7;
    /// Of what is left of that: for the model without its bins, for a walk that keeps to its answer,
    /// and for turns of complete search and of a walk.
    pub(crate) const RELAXATION: f64 = 0.25;
    pub(crate) const GUIDED_WALK: f64 = 0.25;
    pub(crate) const TURNS: [(f64, f64); 2] = [(0.6, 0.5), (0.7, 1.0)];
    /// The part of the whole budget for a walk before those turns, unless it has found nothing.
    pub(crate) const FIRST_WALK: f64 = 0.25;
    /// With up to this many stays, complete search goes first.
    pub(crate) const SMALL: usize = 40;
    /// Bins give all their variables as the reason for each step, so learning from one conflict takes
    /// the square of their number. With more than this, complete search gets only a part of its turn.
    pub(crate) const VAST: usize = 2000;
    pub(crate) const VAST_SHARE: f64 = 0.3;
    /// To a walk, a stay weighs this many of the next priority.
    pub(crate) const PRECEDENCE: u64 = 6;
}

pub(crate) mod branching {
    /// Beyond this many values, trying them one by one is hopeless.
    pub(crate) const SPLIT_ABOVE: u64 = 4096;
    /// A conflict in a constraint larger than this says nothing about any one of its variables.
    pub(crate) const LARGEST_BLAMED: usize = 1024;
}

pub(crate) mod cover {
    /// A model is an exact cover if this part of the places in its scopes are in "exactly one" and "at
    /// most one", and a Boolean is in this many of those on average. In an assignment it is in two.
    pub(crate) const DOMINANCE: f64 = 0.75;
    pub(crate) const ROWS_PER_WAY: f64 = 2.5;
    /// Backtracking then has this share beside learning, for so many steps.
    pub(crate) const SHARE: f64 = 4.0;
    pub(crate) const TRIAL: u64 = 1 << 32;
}

pub(crate) mod backtracking {
    /// It searches alone until it has had this many conflicts, or this much effort.
    pub(crate) const OPENING_CONFLICTS: u64 = 200;
    pub(crate) const OPENING_EFFORT: u64 = 1 << 28;
    /// Once it has found this many solutions, it is left to find the rest.
    pub(crate) const PLENTY: u64 = 100;
    /// The conflicts before its first restart.
    pub(crate) const FIRST_RUN: u64 = 100;
}

pub(crate) mod branch_and_bound {
    /// A solution came easily if it took fewer conflicts than this.
    pub(crate) const EASY: u64 = 16;
    /// A leap costs a restart, so a gain smaller than this is not worth one.
    pub(crate) const SMALLEST_LEAP: i64 = 8;
}

pub(crate) mod sharing {
    /// A clause goes to the other threads if it is this short, or if it has at most this LBD and this
    /// length.
    pub(crate) const SHORT: usize = 3;
    pub(crate) const HIGHEST_LBD: u32 = 3;
    pub(crate) const LONGEST: usize = 16;
    /// How many may wait for a thread. More would fill its store at once.
    pub(crate) const POOL: usize = 2000;
}

pub(crate) mod feasibility_jump {
    /// The steps that complete search has to itself: so many, and so many for each constraint.
    pub(crate) const HEAD_START: u64 = 50_000_000;
    pub(crate) const HEAD_START_EACH: u64 = 2000;
    /// Its share, and what that is multiplied by once it has gone without a new record for as long
    /// again as the last one took, and these steps besides.
    pub(crate) const SHARE: f64 = 0.25;
    pub(crate) const STALLED: f64 = 0.125;
    pub(crate) const FORM: u64 = 50_000_000;
    /// The steps that it takes to compile a term, to update one, and to evaluate a rule.
    pub(crate) const SETTING_UP: u64 = 100;
    pub(crate) const TERM_STEPS: u64 = 4;
    pub(crate) const RULE_STEPS: u64 = 20;
    /// It leaves a model alone if its counting constraints come to more terms than this, or if a
    /// constraint that it can only check has more views than this.
    pub(crate) const MOST_COUNTED: u64 = 1 << 21;
    pub(crate) const LONGEST_CHECK: usize = 1024;
    /// The values of a variable that spans up to this many are all alike to try.
    pub(crate) const NARROW: i64 = 256;
    /// The most entries of an array that are looked at for one jump.
    pub(crate) const LONGEST_SCAN: usize = 64;
    /// Sampling ends once it has drawn this many more blanks and repeats than new jumps, or after
    /// this many steps, for limits are looked at only between chains.
    pub(crate) const MOST_MISSES: usize = 4;
    pub(crate) const LONGEST_SAMPLING: u64 = 1 << 20;
    /// The most jumps that are compared for one move, and the lengths that a chain may be held to.
    pub(crate) const SAMPLE: usize = 24;
    pub(crate) const CHAINS: [usize; 4] = [1, 2, 4, 8];
    /// A weight starts at 1. Each failure to mend its rule multiplies it and adds to it, by so little
    /// that the walk gets near a local minimum before it is pushed out.
    pub(crate) const GROWTH: f64 = 1.01;
    pub(crate) const RISE: f64 = 0.04;
    pub(crate) const HEAVIEST: f64 = 1e6;
    /// The chains in a row that may leave no fewer rules broken, before its first restart.
    pub(crate) const PATIENCE: u64 = 20_000;
}

pub(crate) mod cost_bound {
    /// A variable with more values than this is charged nothing until it has fewer.
    pub(crate) const WIDEST: u64 = 128;
}

pub(crate) mod learning {
    /// How far back clause minimisation looks for a proof that a literal is redundant.
    pub(crate) const DEEPEST: u32 = 24;
    /// The most literals of reasons that the analysis of one conflict reads.
    pub(crate) const LONGEST_ANALYSIS: u64 = 1 << 22;
    /// Each conflict counts this part as much as the next.
    pub(crate) const VSIDS_DECAY: f32 = 0.95;
    /// How many learned clauses may be stored at first, and how many more after each reduction. So
    /// the store grows as the square root of the conflicts.
    pub(crate) const FIRST_CAPACITY: usize = 4000;
    pub(crate) const MORE_CAPACITY: usize = 300;
    /// Clauses that are longer than this on average fill the store sooner.
    pub(crate) const USUAL_LENGTH: usize = 200;
    /// The conflicts of a strategy's first run.
    pub(crate) const SHORTEST_RUN: u64 = 50;
    /// For each lane, the shares of its strategies: own, VSIDS, cores, unphased, neighbourhoods,
    /// probes, and the three with the relaxation. The first lane must do alone; the others specialise.
    pub(crate) const SHARES: [[f64; 9]; 4] = [
        [2.0, 4.0, 2.0, 1.0, 1.0, 1.0, 1.0, 0.3, 0.4],
        [0.1, 1.0, 0.0, 0.5, 8.0, 0.0, 0.05, 0.0, 0.0],
        [0.1, 4.0, 8.0, 0.1, 0.0, 2.0, 0.0, 0.5, 1.0],
        [4.0, 1.0, 0.0, 2.0, 1.0, 0.0, 2.0, 0.0, 0.0],
    ];
    /// What the share of neighbourhoods is multiplied by while they bring better solutions.
    pub(crate) const NEIGHBOURHOOD_BOOST: f64 = 8.0;
    /// After this many conflicts, learning is futile if under one in `RARELY` was in a learned clause.
    pub(crate) const FAIR_TRIAL: u64 = 5000;
    pub(crate) const RARELY: u64 = 16;
    /// The store is reduced between runs, so a run is cut short once the store is this many percent full.
    pub(crate) const OVERFULL: usize = 150;
}

pub(crate) mod neighbourhoods {
    /// A constraint on more variables than this does not make them neighbours.
    pub(crate) const LARGEST_LINK: usize = 24;
    /// A neighbourhood that takes more conflicts than this is too large.
    pub(crate) const MOST_CONFLICTS: u64 = 50;
    /// How much one outcome changes the part that is freed.
    pub(crate) const STEP: f64 = 1.1;
}

pub(crate) mod annealing {
    /// The work of the first round of the breakout method, and of the first cooling, for each variable.
    pub(crate) const OPENING: u64 = 30_000;
    pub(crate) const LONGEST_BREAKOUT_ROUND: u64 = 100_000_000;
    /// A model is small, and its optimum may be proved, if moves start from this many variables or fewer.
    pub(crate) const PROVABLE: usize = 40;
    /// A quick cooling takes at most one part in this many of the budget, and is this many times as long
    /// as the last; and the same for a small model.
    pub(crate) const QUICK_PART: u64 = 16;
    pub(crate) const GROWTH: u64 = 8;
    pub(crate) const SMALL_QUICK_PART: u64 = 6;
    pub(crate) const SMALL_GROWTH: u64 = 3;
    /// Past this work, times the square of the variables, two coolings do better than a slower one.
    pub(crate) const SLOWEST: u64 = 400_000;
    /// The work between two looks at the shared state: about a quarter of a second.
    pub(crate) const ROUND: u64 = 250_000_000;
}

pub(crate) mod population {
    /// The walks of a slow cooling together have a bulk of this many times the square root of its
    /// work, and no more than some 300 MB. Each thread has one at least.
    pub(crate) const BREADTH: f64 = 0.1;
    pub(crate) const MOST_ROOM: f64 = 200_000.0;
    pub(crate) const MOST_WALKS: usize = 256;
    /// A walk that shares its thread has this much work at least, in this many rounds.
    pub(crate) const SHORTEST_WALK: f64 = 1e8;
    pub(crate) const FEWEST_ROUNDS: u64 = 32;
    /// The logarithm of the greatest ratio between two walks' weights. It must be above that of 2.
    pub(crate) const UNEVENNESS: f64 = 1.4;
    /// From this much progress on, their number falls geometrically to one for each thread.
    pub(crate) const THINNING: f64 = 0.45;
}

pub(crate) mod breakout {
    /// Energies here are in broken constraints, before any multiplier has risen.
    pub(crate) const UNITS_TO_A_VIOLATION: f64 = 64.0;
    pub(crate) const TEMPERATURE: f64 = 0.12;
    /// The share of the moves that start from a variable in a broken constraint.
    pub(crate) const FOCUS: f64 = 0.5;
    /// The work between two rises of the multipliers, for each variable, and the size of a rise.
    pub(crate) const SWEEP: u64 = 200;
    pub(crate) const RISE: f64 = 0.05;
    /// Once in this many rises, every multiplier keeps only this share of its height.
    pub(crate) const EASING: (u64, f64) = (32, 0.9);
}

pub(crate) mod anchored {
    /// The energy of a unit of cost, in broken constraints.
    pub(crate) const PULL: f64 = 1.0;
    /// The rises of the multipliers in one round, and the range of their size.
    pub(crate) const SWEEPS: u64 = 32;
    pub(crate) const GENTLEST_RISE: f64 = 0.05;
    pub(crate) const STEEPEST_RISE: f64 = 1.0;
    /// What that size is multiplied by after a round with no solution, and divided by after any other.
    pub(crate) const HASTE: f64 = 1.2;
    /// The share of its height that a multiplier keeps, after a round with a solution and without.
    pub(crate) const KEPT_IF_FEASIBLE: f64 = 0.8;
    pub(crate) const KEPT_OTHERWISE: f64 = 0.98;
}

pub(crate) mod temperature {
    /// A cooling starts at this share of a large change in cost, and ends at this share of a small one.
    pub(crate) const HOT: f64 = 0.2;
    pub(crate) const COLD: f64 = 0.2;
    /// Where "large" and "small" lie among the changes that random moves make, as quantiles.
    pub(crate) const LARGE: f64 = 0.9;
    pub(crate) const SMALL: f64 = 0.04;
    /// The last part of a cooling, in which the temperature falls to 0.
    pub(crate) const QUENCH: f64 = 0.08;
    /// The slow part ends sooner, at this share of what a variable costs on average, if that is warmer.
    pub(crate) const THERMAL: f64 = 0.04;
    /// How many penalty units make the greatest impact.
    pub(crate) const UNITS_TO_AN_IMPACT: f64 = 8192.0;
}

pub(crate) mod cooling {
    /// How often the multipliers of broken constraints are raised, at most, and all of them eased.
    pub(crate) const REWEIGHTINGS: f64 = 3000.0;
    pub(crate) const EASINGS: f64 = 60.0;
    /// The moves get this many times the work that the multipliers do, or more.
    pub(crate) const MOVING: u64 = 6;
    /// How many impacts a multiplier gains if its constraint stays broken, and the most at one time.
    pub(crate) const RISE: f64 = 60.0;
    pub(crate) const STEEPEST_RISE: f64 = 0.3;
    /// Until a walk must land, those of bins rise only this much as fast. A small excess can pass
    /// from bin to bin until it finds room, and that is how a tight packing gets tighter.
    pub(crate) const ON_BINS: f64 = 0.05;
    /// How fast multipliers decay at the start. That slows to nothing at the end.
    pub(crate) const DECAY: f64 = 8.0;
    /// From here on a walk must touch solutions, or its urgency grows; and from here on, ever faster.
    pub(crate) const LANDING: f64 = 0.7;
    pub(crate) const LATE: f64 = 0.8;
    /// From here on, a walk that has landed keeps to solutions.
    pub(crate) const FINISH: f64 = 0.9;
    /// How fast urgency grows, and how fast it ebbs while the walk touches solutions.
    pub(crate) const HASTE: f64 = 20.0;
    pub(crate) const RELIEF: f64 = 80.0;
    /// Up to here urgency speeds the rise of multipliers. Beyond, it scales all of them at once, for in
    /// a large model some constraint that has never been pressed is always broken.
    pub(crate) const STERN_URGENCY: f64 = 3.0;
    pub(crate) const MOST_URGENCY: f64 = 9.0;
    /// The share of the moves that start from a broken constraint, for each unit of urgency above 1.
    pub(crate) const FOCUS: f64 = 0.08;
    /// The sternness at which no cost is worth a broken constraint.
    pub(crate) const STRICT: f64 = 1e15;
    /// A variable with less impact than this many temperatures is moved less often.
    pub(crate) const LEAST_IMPACT: f64 = 5.0;
}
