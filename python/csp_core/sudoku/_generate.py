"""Making puzzles."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Literal, TypedDict

from .._calls import Limits, unless_signalled
from .._errors import Stopped
from .._native import sudoku as native
from .._search import whole
from ._puzzle import Puzzle, wrapped
from ._reading import Box, Names, listed, shape
from ._results import Level

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Request(TypedDict, total=False):
    """What puzzles to make. Each is the flag of `sudoku generate` of that name."""

    difficulty: Level | None
    box: Box
    """The width and height of a box: (3, 3)."""
    rules: Names | None
    """Rules for the whole grid, and clues to make up: killer, thermo, jigsaw, kropki or xv."""
    strategies: Names | None
    """Solvable by these alone."""
    needs: str | None
    """Not solvable without this strategy."""
    symmetry: Literal["none", "rotational", "mirror", "diagonal"] | None
    minimal: bool
    attempts: int | None
    """For each puzzle. If they all fail, it raises `LookupError`."""
    seed: int | None
    """The same seed gives the same puzzles. Without one, each call gives others."""
    time_limit: float | None
    """For each puzzle. At it, it raises `Stopped`, whose `best` is the puzzles so far."""
    threads: int | None


def generate_many(count: int, **request: Unpack[Request]) -> list[Puzzle]:
    """So many puzzles, each with exactly one solution, made on all cores."""
    if unknown := request.keys() - Request.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    seed, attempts = request.get("seed"), request.get("attempts")
    kind = {
        "shape": shape(request.get("box", "3x3")),
        "rules": listed(request.get("rules")) or "",
        "difficulty": request.get("difficulty"),
        "strategies": listed(request.get("strategies")),
        "needs": request.get("needs"),
        "symmetry": request.get("symmetry") or "none",
        "minimal": bool(request.get("minimal")),
        "attempts": None if attempts is None else whole("attempts", attempts, 1),
    }
    seed = secrets.randbits(64) if seed is None else seed
    limits = Limits(request.get("time_limit"), request.get("threads"), seed)
    made, signal = native.generate(whole("count", count), kind, limits)
    puzzles = unless_signalled([wrapped(puzzle) for puzzle in made], signal)
    if len(puzzles) < count:
        raise Stopped("time", puzzles)
    return puzzles


def generate(**request: Unpack[Request]) -> Puzzle:
    """A puzzle with exactly one solution.

    >>> generate(difficulty="hard", symmetry="rotational", seed=7).size
    9
    """
    return generate_many(1, **request)[0]
