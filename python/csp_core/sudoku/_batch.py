"""Many puzzles at once, on the kernel and all cores."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._calls import Limits, unless_signalled, warn
from .._display import table
from .._native import ReadError
from .._native import sudoku as native
from ._puzzle import as_puzzle
from ._reading import ReadOptions, contents, listed, names_file, native_options

if TYPE_CHECKING:
    from typing_extensions import Unpack

_FEWEST_CELLS = 16


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """The answers to many puzzles, in their order."""

    solutions: NDArray[np.uint8]
    """A square for each puzzle, or from an array, in that array's shape. All 0 with no solution."""
    _codes: NDArray[np.uint8] = field(repr=False)

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """That of each puzzle, as a `Result` has it: `batch.status == "unique"` is a mask."""
        return np.array(native.STATUSES)[self._codes]

    @property
    def counts(self) -> dict[str, int]:
        """How many puzzles have each status that occurs."""
        counts = np.bincount(self._codes, minlength=len(native.STATUSES))
        return {status: int(n) for status, n in zip(native.STATUSES, counts, strict=True) if n}

    def __len__(self) -> int:
        return len(self._codes)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} puzzles: {self.counts}>"

    def _repr_html_(self) -> str:
        return table(self.counts.items(), ("status", "puzzles"))


def solve_many(
    puzzles: Iterable[Any] | str | bytes | os.PathLike[str],
    *,
    first: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    seed: int = 0,
    **options: Unpack[ReadOptions],
) -> Batch:
    """Solves puzzles of one size: a list of any that `solve` takes, a file, or a NumPy array.

    An array is of shape `(n, 9, 9)` or `(n, 81)`, or likewise for other sizes, with 0 or NaN for a
    blank. One of `uint8` is the fastest. `time_limit` is in seconds for each puzzle. After Ctrl-C,
    the exception's `best` is the batch, with the status "unknown" for those not reached.
    """
    options = {**options, "rules": listed(options["rules"])} if "rules" in options else options
    limits, how = Limits(time_limit, threads, seed), native_options(options)
    if hasattr(puzzles, "to_numpy"):
        puzzles = _values(puzzles, options)
    if isinstance(puzzles, np.ndarray) and puzzles.dtype.kind in "iuf":
        cells = _rows(puzzles)
        batch = Batch(np.zeros(puzzles.shape, np.uint8), np.zeros(len(cells), np.uint8))
        job = (bool(first), limits, batch._codes, batch.solutions.reshape(-1))
        return unless_signalled(batch, native.solve_array(cells, how, job))

    items = _items(puzzles, options)
    size = _parsed(items[0], 0, options).size() if items else 9
    batch = Batch(np.zeros((len(items), size, size), np.uint8), np.zeros(len(items), np.uint8))
    job = (bool(first), limits, batch._codes, batch.solutions.reshape(-1))
    return unless_signalled(batch, native.solve_list(items, how, job))


def _values(frame: Any, options: ReadOptions) -> NDArray[Any] | list[Any]:
    """The puzzles of a Series, or of a DataFrame with a column of texts or one for each cell."""
    values: NDArray[Any] = frame.to_numpy()
    if values.ndim == 1 or values.shape[1] >= _FEWEST_CELLS:
        return values
    if values.shape[1] == 1:
        return values[:, 0]
    # The library finds the column, as it does in a file.
    puzzles = _items(frame.to_csv(index=False), options)
    if len(puzzles) != len(values):
        raise ReadError(f"this table has {len(values)} rows, but {len(puzzles)} puzzles")
    return puzzles


def _rows(array: NDArray[Any]) -> NDArray[Any]:
    """A row for each puzzle, of a type that is read where it lies."""
    if not (array.ndim == 2 or (array.ndim == 3 and array.shape[1] == array.shape[2])):
        raise ValueError(f"an array of puzzles has a shape such as (n, 9, 9), not {array.shape}")
    rows = np.asarray(np.ma.filled(array, 0)).reshape(len(array), math.prod(array.shape[1:]))
    if rows.dtype not in (np.uint8, np.int32, np.int64):
        with np.errstate(invalid="ignore"):
            narrow = rows.astype(np.uint8)
        changed = narrow != rows
        if rows.dtype.kind == "f" and changed.any():
            blank = np.isnan(rows)
            narrow[blank], changed[blank] = 0, False
        if changed.any():
            place, at = np.unravel_index(changed.argmax(), changed.shape)
            message = f"puzzles[{place}]: a cell holds {rows[place, at]}"
            raise ReadError(f"{message}; write a digit, or 0 for a blank")
        rows = narrow
    return np.require(rows, requirements=["C", "A"])


def _items(puzzles: Any, options: ReadOptions) -> list[Any]:
    """Native puzzles, and texts, which are read on all cores."""
    if isinstance(puzzles, str | bytes | os.PathLike) or hasattr(puzzles, "read"):
        data, name, options = contents(puzzles, options)
        read, slips = native.read(data, name, native_options(options), sys.maxsize, None)
        warn(slips)
        return read
    items = puzzles.tolist() if isinstance(puzzles, np.ndarray) else list(puzzles)
    # A list of texts is taken to be all puzzles, or all files.
    if set(map(type, items)) == {str} and not names_file(items[0]):
        return items
    return [_parsed(item, place, options) for place, item in enumerate(items)]


def _parsed(item: Any, place: int, options: ReadOptions) -> native.Puzzle:
    try:
        return item if isinstance(item, native.Puzzle) else as_puzzle(item, options)._native
    except (ReadError, TypeError) as error:
        raise type(error)(f"puzzles[{place}]: {error}") from None
