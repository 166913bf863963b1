"""What can be asked of one puzzle. A `time_limit` is in seconds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._calls import Limits, decoded, unless_signalled, warn
from .._errors import Stopped
from .._native import sudoku as native
from .._search import whole
from ._puzzle import Grid, Puzzle, PuzzleLike, as_puzzle
from ._reading import Names, ReadOptions, listed
from ._results import Difficulty, Explanation, Hint, Reason, Result, Step

if TYPE_CHECKING:
    from typing_extensions import Unpack

_REMEDY = "if the rules that were read are the whole puzzle, pass rules_as_read=True"


def _weighed(answer: str) -> tuple[dict[str, Any], str | None]:
    """The answer's fields; or why there is no verdict, where some rules were not read."""
    fields = decoded(answer)
    if doubt := fields.get("doubt"):
        return {}, f"no verdict: {doubt}; {_REMEDY}"
    if warning := fields.pop("warning"):
        warn([f"{warning}; {_REMEDY}"])
    return fields, None


def solve(
    puzzle: PuzzleLike,
    *,
    first: bool = False,
    time_limit: float | None = None,
    seed: int = 0,
    **options: Unpack[ReadOptions],
) -> Result:
    """Solves one puzzle, and unless `first`, checks that the solution is unique.

    For a list or an array of puzzles, `solve_many` is much faster than a loop.
    """
    own = as_puzzle(puzzle, options)
    answer, signal = native.solve(own._native, first, Limits(time_limit, seed=seed))
    fields, doubt = _weighed(answer)
    warn([doubt] if doubt else [])
    solution, reason = fields.get("solution"), fields.get("reason")
    status = fields.get("status", "unknown")
    result = Result(own, status, solution and Grid(own, **solution), reason and Reason(**reason))
    return unless_signalled(result, signal)


def count(
    puzzle: PuzzleLike,
    up_to: int | None = None,
    *,
    time_limit: float | None = None,
    **options: Unpack[ReadOptions],
) -> int:
    """The number of its solutions, or `up_to` if it has as many.

    At the time limit it raises `Stopped`, whose `best` is the count so far.
    """
    most = 2**64 - 1 if up_to is None else whole("up_to", up_to, 1)
    answer, signal = native.count(as_puzzle(puzzle, options)._native, most, Limits(time_limit))
    fields, doubt = _weighed(answer)
    found: int = unless_signalled(fields.get("count", 0), signal)
    if doubt:
        raise ValueError(doubt)
    if fields["stopped"]:
        raise Stopped("time", found)
    return found


def rate(
    puzzle: PuzzleLike, *, time_limit: float | None = None, **options: Unpack[ReadOptions]
) -> Difficulty:
    """How hard it is. Raises `ValueError` unless it has one solution, or `Stopped` at the limit."""
    answer, signal = native.rate(as_puzzle(puzzle, options)._native, Limits(time_limit))
    fields, doubt = _weighed(answer)
    unless_signalled(None, signal)
    if doubt:
        raise ValueError(doubt)
    if fields.get("halt") == "unknown":
        raise Stopped("time")
    if halt := fields.get("halt"):
        why = {"none": "it has no solution", "multiple": "it has several solutions"}
        raise ValueError(f"the puzzle has no rating: {why.get(halt, 'no strategy finishes it')}")
    return Difficulty(**fields)


def _progress(
    grid: PuzzleLike, givens: PuzzleLike | None, options: ReadOptions
) -> tuple[Puzzle, Puzzle, native.Puzzle | None]:
    """The grid, the puzzle as it was set, and that again if it was given apart."""
    original = None if givens is None else as_puzzle(givens, options)
    own = as_puzzle(grid, options, original)
    return own, original or own, None if original is None else original._native


def hint(
    grid: PuzzleLike,
    *,
    givens: PuzzleLike | None = None,
    strategies: Names | None = None,
    one_step: bool = False,
    partial_marks: bool = False,
    time_limit: float | None = None,
    **options: Unpack[ReadOptions],
) -> Hint:
    """The shortest easy way to the next digit, or else what is wrong with your work.

    Your own digits are those written `+5`, or those that are not in `givens`, the puzzle as it was
    set. `strategies` is such as "singles, x-wing" or "up to 3.2". `one_step` gives the easiest
    step, even if it places nothing. With `partial_marks`, what your marks lack is not ruled out.
    """
    own, _, original = _progress(grid, givens, options)
    progress = (own._native, original, bool(partial_marks), listed(strategies))
    answer, signal = native.hint(progress, one_step, Limits(time_limit))
    fields, doubt = _weighed(answer)
    steps = tuple(Step(**step) for step in fields.pop("steps", ()))
    return unless_signalled(
        Hint("unknown", doubt) if doubt else Hint(steps=steps, **fields), signal
    )


def explain(
    grid: PuzzleLike,
    *,
    givens: PuzzleLike | None = None,
    strategies: Names | None = None,
    partial_marks: bool = False,
    time_limit: float | None = None,
    **options: Unpack[ReadOptions],
) -> Explanation:
    """Every step to the solution. With `givens`, it checks your work and goes on from there.

    The options are those of `hint`.
    """
    own, as_set, original = _progress(grid, givens, options)
    progress = (own._native, original, bool(partial_marks), listed(strategies))
    answer, signal = native.explain(progress, Limits(time_limit))
    fields, doubt = _weighed(answer)
    if doubt:
        return unless_signalled(Explanation("unknown", doubt), signal)
    steps, end = tuple(Step(**step) for step in fields["steps"]), Grid(as_set, **fields["grid"])
    return unless_signalled(Explanation(fields["status"], fields["text"], steps, end), signal)
