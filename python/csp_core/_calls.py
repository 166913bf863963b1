"""What goes into a native call of `sudoku` or `timetable`, and what comes out of one."""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from ._errors import Interrupted
from ._search import seconds, whole

T = TypeVar("T")

_MOST_THREADS = 1024


@dataclass(frozen=True)
class Limits:
    """The limits of a search, checked."""

    time_limit: float | None = None
    threads: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        seconds("time_limit", self.time_limit)
        whole("seed", self.seed)
        if self.threads is not None:
            whole("threads", self.threads, 1, _MOST_THREADS)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def decoded(answer: str) -> Any:
    """A native answer, with tuples for its lists."""
    return json.loads(answer, object_pairs_hook=lambda pairs: {k: _frozen(v) for k, v in pairs})


def unless_signalled(best: T, signal: BaseException | None) -> T:
    """The result, unless a signal cut the work short. After Ctrl-C the exception holds it."""
    if signal is None:
        return best
    raise Interrupted(best) if isinstance(signal, KeyboardInterrupt) else signal


def warn(messages: Iterable[str]) -> None:
    """Gives each warning at the line that called into this package."""
    for message in messages:
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__name__", "").startswith("csp_core."):
            frame, level = frame.f_back, level + 1
        warnings.warn(message, stacklevel=level)
