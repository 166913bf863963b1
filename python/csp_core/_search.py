"""The options of a search, and the wait for its answer.

The search runs on a thread of its own, without the GIL. This thread hears Ctrl-C, watches the
`cancel` event, and runs the callback.
"""

from __future__ import annotations

import difflib
import operator
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

import numpy as np

from . import _native
from ._choice import plain
from ._errors import Interrupted, Reason, Stopped
from ._habits import OPTIONS
from ._native import Condition, Expr, Store
from ._solution import Labels, Solution
from ._types import Terms, Truths

if TYPE_CHECKING:
    from ._native import _News

# How long an interrupted search has, to hand over what it has found.
_GRACE = 0.25
_MOST_THREADS = 256

VarOrder = Literal[
    "fail_first",
    "smallest_domain",
    "largest_domain",
    "degree",
    "input",
    "random",
    "smallest_min",
    "largest_max",
    "max_regret",
]
ValueOrder = Literal[
    "auto", "min", "max", "middle", "split", "random", "median", "upper_half", "not_min", "not_max"
]
Listener = Callable[[Solution], object]


class Options(TypedDict, total=False):
    """The keywords that every question takes. `None` is the same as leaving one out."""

    time_limit: float | None
    """In seconds."""
    work_limit: int | None
    """Tries and propagations. It stops at the same point on every machine."""
    cancel: threading.Event | None
    """Stops the search once it is set, from any thread."""
    threads: int | None
    """For a first or a best solution."""
    seed: int | None
    assume: Truths | None
    """Booleans, and comparisons of a variable with a number, that hold for this question only."""
    hint: Solution | Mapping[Any, Any] | Truths | None
    """Values to try first. They may be partial or wrong."""
    distinct_on: Iterable[Any] | None
    """The variables that make one solution differ from another."""
    local: bool
    """Has local search lead. Give it a limit."""
    learning: Literal["auto", "always", "never"] | None
    presolve: Literal["auto", "always", "never"] | None
    strength: Literal["check_only", "forward_checking", "full"] | None
    var_order: VarOrder | None
    value_order: ValueOrder | None
    branch_on: Iterable[tuple[Terms, VarOrder, ValueOrder]] | None
    """Phases of the search, each on some variables with two orders of their own."""
    strictly: bool
    """Has a search that learns keep to your orders."""
    restarts: Literal["never"] | tuple[Literal["luby", "geometric"], int] | None


class Stats(NamedTuple):
    """The effort of a search."""

    tries: int = 0
    conflicts: int = 0
    propagations: int = 0
    restarts: int = 0
    learned: int = 0
    steps: int = 0
    solutions: int = 0
    max_depth: int = 0
    time: float = 0.0


@dataclass
class Report:
    """How a question went. `Model.last` is that of the latest, even one that was interrupted."""

    best: Solution | None = None
    """The best, or latest, solution that it found."""
    stop: Reason | None = None
    """The limit that stopped it, if one did."""
    bounds: list[int] = field(default_factory=list)
    """What is proved of each objective that it reached."""
    failed_assumptions: list[Condition] = field(default_factory=list)
    """If there is no solution: those of `assume` that leave none."""
    stats: Stats = field(default_factory=Stats)

    @property
    def bound(self) -> int | None:
        """It is proved that no solution is better than this, by the first objective."""
        return self.bounds[0] if self.bounds else None


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    """An argument that must be an integer within limits."""
    if isinstance(value, Expr) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def seconds(name: str, value: Any) -> float | None:
    """An argument that must be a length of time, if it is given."""
    if value is None:
        return None
    if not isinstance(value, Real):
        raise TypeError(f"{name} is a number of seconds, not {value!r}")
    if not float(value) >= 0:
        raise ValueError(f"{name} is in seconds from 0 up, not {value}")
    return float(value)


def _checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are set, as the native search reads them."""
    known = list(Options.__annotations__)
    for name in options.keys() - known:
        close = [OPTIONS[name]] if name in OPTIONS else difflib.get_close_matches(name, known, 1)
        advice = f"did you mean `{close[0]}`?" if close else f"there are {', '.join(known)}"
        raise TypeError(f"there is no option `{name}`: {advice}")
    given = {name: value for name, value in options.items() if value is not None}
    for name in ("local", "strictly"):
        if not given.get(name):
            given.pop(name, None)
    seconds("time_limit", given.get("time_limit"))
    if "cancel" in given and not hasattr(given["cancel"], "is_set"):
        raise TypeError(f"cancel is a threading.Event, not {given['cancel']!r}")
    for name, *limits in (("work_limit",), ("seed",), ("threads", 1, _MOST_THREADS)):
        if name in given:
            given[name] = whole(name, given[name], *limits)
    if "assume" in given:
        given["assume"] = _native.flatten(given["assume"])
    if "distinct_on" in given:
        given["distinct_on"] = plain(given["distinct_on"])
    if "branch_on" in given:
        given["branch_on"] = [(plain(terms), *orders) for terms, *orders in given["branch_on"]]
    if isinstance(given.get("hint"), Mapping):
        given["hint"] = [var == value for var, value in given["hint"].items()]
    return given


class Question:
    """One question about a model as it is now."""

    def __init__(
        self,
        store: Store,
        labels: Labels,
        name: str,
        about: object,
        options: Mapping[str, Any],
        listener: Listener | None = None,
    ) -> None:
        given = _checked(options)
        if isinstance(hint := given.get("hint"), Solution):
            if hint._values.family != store.family:
                raise _native.ModelError("the hint is of another model: give {variable: value}")
            given["hint"] = hint._values
        if listener is not None and not callable(listener):
            raise TypeError("on_improvement is a function of a solution")
        self.report = Report()
        self._cancel: threading.Event | None = given.pop("cancel", None)
        self._assumed: list[Condition] = given.get("assume", [])
        self._labels, self._listener = labels, listener
        if self._is_cancelled():
            given["cancelled"] = True
        self._job = _native.ask(store, name, about, given, listener is not None)

    def _is_cancelled(self) -> bool:
        return self._cancel is not None and self._cancel.is_set()

    def _next(self) -> _News | None:
        if self._is_cancelled():
            self._job.cancel()
        news = self._job.wait()
        if news is None:
            return None
        report = self.report
        if news["improvement"]:
            report.best = best = self.solutions(news)[0]
            best.objective, best.bound, priority = news["improvement"]
            report.bounds[priority:] = [best.bound]
            return news
        counts, elapsed = news["stats"]
        report.stats, report.stop = Stats._make([*counts, elapsed]), news["stop"]
        if news["bounds"] or not news["stop"]:
            report.bounds = news["bounds"]
        report.failed_assumptions = [self._assumed[place] for place in news["failed"]]
        if news["solutions"]:
            report.best = Solution(news["solutions"][-1], self._labels)
        return news

    def solutions(self, news: _News) -> list[Solution]:
        return [Solution(values, self._labels) for values in news["solutions"]]

    def answer(self, finish: Callable[[_News], Any]) -> Any:
        """What `finish` makes of the last news. If a limit left that open, it raises `Stopped`."""
        try:
            while not (news := self._next()) or not news["is_last"]:
                if news and self._listener and self.report.best:
                    reply = self._listener(self.report.best)
                    is_enough = reply is True or reply is np.True_
                    if is_enough or self._is_cancelled():
                        self._listener = None
                        self._job.cancel()
                    self._job.resume()
        except KeyboardInterrupt:
            raise Interrupted(self._salvaged(finish)) from None
        finally:
            self._job.cancel()
        return finish(news)

    def _salvaged(self, finish: Callable[[_News], Any]) -> Any:
        """What an interrupted search has found. One that is slow to stop is left to end alone."""
        self._job.cancel()
        self.report.stop = "cancelled"
        deadline = time.monotonic() + _GRACE
        while time.monotonic() < deadline:
            if (news := self._next()) and news["is_last"]:
                try:
                    return finish(news)
                except Stopped as stopped:
                    return stopped.best
        return self.report.best

    def each(self) -> Iterator[Solution]:
        """The solutions, which come in batches."""
        try:
            self._job.resume()
            while True:
                if (news := self._next()) is None:
                    continue
                for solution in self.solutions(news):
                    if self._is_cancelled():
                        self.report.stop = "cancelled"
                        raise Stopped("cancelled")
                    yield solution
                if news["is_last"]:
                    break
                self._job.resume()
        except KeyboardInterrupt:
            self.report.stop = "cancelled"
            raise Interrupted(self.report.best) from None
        finally:
            self._job.cancel()
        if news["stop"]:
            raise Stopped(news["stop"])
