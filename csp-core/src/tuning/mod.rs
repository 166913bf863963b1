//! The engine's tuning constants, by the part that uses them. None of them can change which answers
//! are right.

pub(crate) mod flow;
pub(crate) mod local;
pub(crate) mod presolve;
pub(crate) mod propagation;
pub(crate) mod relaxation;
pub(crate) mod search;

/// Whether to do without local search, the linear relaxation, cores, neighbourhoods, implied
/// constraints and the reductions of presolve. The linker then drops them.
pub(crate) const IS_COMPACT: bool = cfg!(feature = "compact");
