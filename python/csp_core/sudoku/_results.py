"""Answers about one puzzle, as plain data. A cell is named as in "r1c2", from 1."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape
from typing import Literal

from .._display import table
from ._puzzle import Grid, Puzzle

Status = Literal["unique", "multiple", "solved", "none", "unknown"]
Level = Literal["easy", "medium", "hard", "diabolical"]
_Halt = Literal["solved", "wrong", "none", "multiple", "stuck", "unknown"]


@dataclass(frozen=True)
class Reason:
    """Clues and givens that cannot hold together."""

    text: str
    clues: tuple[str, ...]
    cells: tuple[str, ...]
    minimal: bool
    """Whether it is proved that, without any one of them, the rest can hold."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Result:
    """What is known of a puzzle's solutions. It is true if one was found."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    """It is "solved" where uniqueness was not checked, and "unknown" if a limit came first."""
    solution: Grid | None = None
    reason: Reason | None = None
    """Why there is none."""

    def __bool__(self) -> bool:
        return self.solution is not None

    def _repr_html_(self) -> str:
        why = "" if self.reason is None else f": {self.reason}"
        picture = (self.solution or self.puzzle)._repr_svg_()
        return f"<div><p>{escape(self.status + why)}</p>{picture}</div>"


@dataclass(frozen=True)
class Step:
    """One deduction."""

    strategy: str
    rating: float
    text: str
    place: tuple[tuple[str, int], ...]
    """Cells, and the digits that go in them."""
    remove: tuple[tuple[str, int], ...]
    """Cells, and the candidates that they lose."""
    cells: tuple[str, ...]
    """Those of its pattern."""

    def __str__(self) -> str:
        return f"{self.strategy} ({self.rating}): {self.text}"


@dataclass(frozen=True)
class Hint:
    """The way to the next digit, if `status` is "step". Otherwise `text` says why there is none."""

    status: Literal["step"] | _Halt
    text: str
    steps: tuple[Step, ...] = ()
    cells: tuple[str, ...] = ()
    """Those of the pattern, or those that are wrong."""
    diagram: str = field(default="", repr=False)
    """The grid as text, with the steps marked on it."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps)) or self.text

    def _repr_html_(self) -> str:
        words = "".join(f"<p>{escape(line)}</p>" for line in str(self).splitlines())
        return f"<div>{words}<pre>{escape(self.diagram)}</pre></div>"


@dataclass(frozen=True)
class Explanation:
    """Every step that the strategies find, and in `text`, how they end."""

    status: _Halt
    text: str
    steps: tuple[Step, ...] = field(default=(), repr=False)
    grid: Grid | None = None
    """The digits after the last step."""

    def __str__(self) -> str:
        return "\n".join([*(f"{n}. {step}" for n, step in enumerate(self.steps, 1)), self.text])

    def _repr_html_(self) -> str:
        rows = ((n, it.strategy, it.rating, it.text) for n, it in enumerate(self.steps, 1))
        return table(rows, ("step", "strategy", "rating", "why"), self.text)


@dataclass(frozen=True)
class Difficulty:
    """How hard a puzzle is: as hard as its hardest step, on Sudoku Explainer's scale."""

    rating: float
    level: Level
    hardest: str | None
    """The strategy of that step; None for a full grid."""

    def __str__(self) -> str:
        return f"{self.rating} {self.level} {self.hardest or '-'}"
