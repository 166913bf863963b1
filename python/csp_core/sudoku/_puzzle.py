"""Puzzles and grids."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _toml
from .._calls import decoded, warn
from .._native import ReadError
from .._native import sudoku as native
from ._reading import TEXT, Box, Names, ReadOptions, cells, contents, listed, native_options, shape

if TYPE_CHECKING:
    from typing_extensions import Unpack

Form = Literal["line", "grid", "json", "toml", "link", "svg"]
_Origin = tuple[bytes, ReadOptions, int]


class Puzzle:
    """A puzzle with its rules, and any pencil marks and entered digits. It never changes.

    `source` is text in any form that the `sudoku` command reads, a link, a file, rows of numbers
    with 0, None or NaN for a blank, a NumPy array or a DataFrame. Raises `ReadError` unless it
    holds just one puzzle.
    """

    __slots__ = ("_native", "_origin")
    _native: native.Puzzle
    _origin: _Origin | None

    def __init__(self, source: PuzzleLike, **options: Unpack[ReadOptions]) -> None:
        only = as_puzzle(source, options)
        self._native, self._origin = only._native, only._origin

    @property
    def size(self) -> int:
        """The number of its rows."""
        return self._native.size()

    @property
    def title(self) -> str | None:
        """What its file or link calls it."""
        return self._native.title()

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of its rules and clues, beyond rows, columns and boxes."""
        return tuple(self._native.rules())

    @property
    def givens(self) -> Grid:
        """The digits that the setter gave."""
        return Grid(self, **decoded(self._native.givens()))

    def write(self, form: Form = "toml") -> str:
        """The puzzle as text. Raises `ValueError` if that form would lose any of it."""
        text = self._native.write(form)
        if text is None:
            raise ValueError(f'the form "{form}" cannot hold all of this puzzle: use "toml"')
        return text

    def __str__(self) -> str:
        return (self._native.write("line") or self.write()).rstrip()

    def __repr__(self) -> str:
        if self._native.is_variant():
            return f"<Puzzle: a {self.size}x{self.size} variant with {len(self.rules)} rules>"
        return f"Puzzle({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self.write("svg")

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.givens())

    def __reduce__(self) -> tuple[Any, ...]:
        # Its origin may be a long file, but TOML lacks such things as a link's unread rules.
        origin: _Origin = ((self._native.write("toml") or "").encode(), {}, 0)
        if self._origin is not None and not (origin[0] and _restored(*origin) == self):
            origin = self._origin
        return _restored, origin


@dataclass(frozen=True)
class Grid:
    """Digits on a puzzle: `grid[row, column]`, counted from 0; `str(grid)`; `numpy.array(grid)`."""

    puzzle: Puzzle = field(repr=False, compare=False)
    rows: tuple[tuple[int | None, ...], ...] = field(repr=False)
    """A blank is 0, or None in a puzzle where 0 is a digit."""
    line: str = field(compare=False)
    """The cells on one line, in the puzzle's own symbols."""

    def __str__(self) -> str:
        return self.line

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[tuple[int | None, ...]]:
        return iter(self.rows)

    @overload
    def __getitem__(self, place: int) -> tuple[int | None, ...]: ...
    @overload
    def __getitem__(self, place: tuple[int, int]) -> int | None: ...
    def __getitem__(self, place: int | tuple[int, int]) -> object:
        if isinstance(place, tuple):
            row, column = place
            return self.rows[row][column]
        return self.rows[place]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.rows, dtype)

    def _repr_svg_(self) -> str:
        return self.puzzle._native.draw([digit for row in self.rows for digit in row])


PuzzleLike: TypeAlias = Puzzle | str | bytes | os.PathLike[str] | Iterable[Any]


def wrapped(puzzle: native.Puzzle, origin: _Origin | None = None) -> Puzzle:
    own = object.__new__(Puzzle)
    own._native, own._origin = puzzle, origin
    return own


def _restored(data: bytes, options: ReadOptions, place: int) -> Puzzle:
    puzzles, _ = native.read(data, TEXT, native_options(options), place + 1, None)
    return wrapped(puzzles[place], (data, options, place))


def _read(
    source: object, options: ReadOptions, most: int, original: Puzzle | None = None
) -> list[Puzzle]:
    data, name, options = contents(source, {**options, "rules": listed(options.get("rules"))})
    like = None if original is None else original._native
    puzzles, slips = native.read(data, name, native_options(options), most, like)
    warn(slips)
    return [wrapped(puzzle, (data, options, place)) for place, puzzle in enumerate(puzzles)]


def as_puzzle(source: PuzzleLike, options: ReadOptions, original: Puzzle | None = None) -> Puzzle:
    if isinstance(source, Puzzle):
        if not options:
            return source
        data, own, place = source.__reduce__()[1]
        rules = [listed(each.get("rules")) or "" for each in (own, options)]
        merged: Any = {**own, **options, "rules": ",".join(rules)}
        return _restored(data, merged, place)
    only, *others = _read(source, options, 2, original)
    if others:
        raise ReadError("there are several puzzles here: use solve_many, or read them as a list")
    return only


def read(source: PuzzleLike, **options: Unpack[ReadOptions]) -> list[Puzzle]:
    """Every puzzle in a file or a text. Raises `ReadError` at the first that cannot be read."""
    if isinstance(source, Puzzle):
        return [as_puzzle(source, options)]
    return _read(source, options, sys.maxsize)


def variant(
    grid: str | Iterable[Iterable[object]] | None = None,
    *,
    box: Box | None = None,
    rules: Names | None = None,
    **keys: object,
) -> Puzzle:
    """A puzzle from the keys of a variant's TOML file, with `_` for `-`. Each clue is a dict.

    >>> variant(box=(2, 2), rules="diagonals", cage=[{"cells": "r1c1 r1c2", "sum": 3}]).size
    4
    """
    if grid is not None and not isinstance(grid, str):
        grid = "\n".join(
            row if isinstance(row, str) else " ".join("." if it is None else str(it) for it in row)
            for row in cells(grid)
        )
    names = [name.strip() for name in (listed(rules) or "").split(",") if name.strip()]
    sides = None if box is None else [int(side) for side in shape(box).lower().split("x")]
    if grid is None and box is None:
        keys.setdefault("size", 9)
    return Puzzle(_toml.document({"rules": names, "box": sides, "grid": grid, **keys}).encode())
