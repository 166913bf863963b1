"""The ways in which a search ends without its answer."""

from __future__ import annotations

from typing import Any, Literal

Reason = Literal["time", "work", "cancelled"]

_WORDS = {
    "time": "the time limit was reached",
    "work": "the work limit was reached",
    "cancelled": "the search was cancelled",
}


class Stopped(Exception):
    """A limit stopped a search, which so has proved nothing either way.

    `reason` is "time", "work" or "cancelled". `best` is what it had found by then, if anything.
    """

    def __init__(self, reason: Reason, best: Any = None) -> None:
        super().__init__(reason, best)
        self.reason = reason
        self.best = best

    def __str__(self) -> str:
        return f"{_WORDS[self.reason]} before there was an answer"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `best` is what it had found by then, if anything."""

    def __init__(self, best: Any = None) -> None:
        super().__init__(best)
        self.best = best

    def __str__(self) -> str:
        kept = "" if self.best is None else "; the best so far is this exception's `best`"
        return f"the search was interrupted{kept}"
