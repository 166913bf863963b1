//! Why no puzzle was made.

/// Why a [`Generator`](super::Generator) made no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The request was refused before any attempt, for this reason.
    #[error("{0}")]
    Refused(String),
    /// So many attempts all failed: such puzzles are rare, or there are none.
    #[error("no such puzzle turned up in {0} attempts")]
    NotFound(u64),
    /// The time limit was reached, or the token was cancelled.
    #[error("stopped before a puzzle was found")]
    Stopped,
}

/// Why a [`Reducer`](super::Reducer) could not start on a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReduceError {
    /// It has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has several.
    #[error("the puzzle has several solutions")]
    SeveralSolutions,
    /// The chosen strategies do not solve it as it stands.
    #[error("the strategies do not solve the puzzle")]
    Stuck,
    /// The time limit was reached, or the token was cancelled, before it was proved unique.
    #[error("stopped before the puzzle was proved unique")]
    Stopped,
}
