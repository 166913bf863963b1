"""Searches in which each step is a model of its own, that a function of yours builds and solves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from . import _native

T = TypeVar("T")


def shrink_conflict(
    items: Iterable[T], has_solution: Callable[[list[T]], object]
) -> list[T] | None:
    """A minimal set of the items that has no solution, by your test. `None` if all have one."""
    listed = list(items)
    if has_solution(list(listed)):
        return None
    places = _native.shrink_conflict(len(listed), lambda at: has_solution([listed[i] for i in at]))
    return [listed[place] for place in places or ()]


def least_size(sizes: range, attempt: Callable[[int], T | None]) -> tuple[int, T] | None:
    """The least of the sizes for which `attempt` gives a solution, with that; or `None`.

    It bisects, so every size that is larger must have one too.
    """
    if sizes.step != 1 or sizes.start < 0:
        raise ValueError("the sizes are a range from 0 or more, with no step")
    first = attempt(sizes[-1]) if sizes else None
    return None if first is None else _native.least_size(sizes.start, sizes[-1], first, attempt)
