from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from .._calls import Limits

__all__ = [
    "STATUSES",
    "Options",
    "Puzzle",
    "count",
    "explain",
    "generate",
    "hint",
    "is_puzzle_text",
    "rate",
    "read",
    "solve",
    "solve_array",
    "solve_list",
]

_Answer: TypeAlias = tuple[str, BaseException | None]
_Progress: TypeAlias = tuple[Puzzle, Puzzle | None, bool, str | None]
_Job: TypeAlias = tuple[bool, Limits, NDArray[np.uint8], NDArray[np.uint8]]

STATUSES: list[str]

@final
class Options:
    def __new__(
        cls,
        shape: str | None,
        rules: str,
        symbols: str | None,
        encoding: str | None,
        ignore_drawings: bool,
        rules_as_read: bool,
    ) -> Options: ...

@final
class Puzzle:
    def size(self) -> int: ...
    def title(self) -> str | None: ...
    def is_variant(self) -> bool: ...
    def rules(self) -> list[str]: ...
    def givens(self) -> str: ...
    def write(self, form: str) -> str | None: ...
    def draw(self, digits: Sequence[int | None]) -> str: ...

def is_puzzle_text(text: str) -> bool: ...
def read(
    bytes: bytes, name: str, options: Options, most: int, original: Puzzle | None
) -> tuple[list[Puzzle], list[str]]: ...
def solve(puzzle: Puzzle, first: bool, limits: Limits) -> _Answer: ...
def count(puzzle: Puzzle, most: int, limits: Limits) -> _Answer: ...
def rate(puzzle: Puzzle, limits: Limits) -> _Answer: ...
def hint(progress: _Progress, one_step: bool, limits: Limits) -> _Answer: ...
def explain(progress: _Progress, limits: Limits) -> _Answer: ...
def solve_array(cells: NDArray[Any], options: Options, job: _Job) -> BaseException | None: ...
def solve_list(items: list[Any], options: Options, job: _Job) -> BaseException | None: ...
def generate(
    count: int, request: Mapping[str, object], limits: Limits
) -> tuple[list[Puzzle], BaseException | None]: ...
