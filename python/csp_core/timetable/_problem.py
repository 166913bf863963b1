"""A timetabling problem."""

from __future__ import annotations

import os
import pickle
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from .. import _toml
from .._calls import warn
from .._cells import cell
from .._display import table
from .._native import ReadError
from .._native import timetable as native
from .._search import whole
from ._sheets import Sheets

_NAME = "<problem>"
_LARGEST_TOML = 16 << 20


class Problem:
    """Exams, slots, rooms, students, and the rules between them. It never changes.

    The keywords are the keys of a problem's TOML file, with `_` for `-`, and `rules` for its list
    of `[[rule]]`. Each takes what it does there, as dicts, lists, numbers, dates and times.
    `enrolments`, `names`, `exams`, `rooms`, `slots`, `tags`, `requests`, `invigilators` and
    `same_slot` also take a table: a file, a DataFrame, rows as dicts, a dict of columns, or a
    `Table`. That is read as a file would be, and any doubt about it raises `ReadError`.
    """

    _native: native.Problem
    summary: tuple[str, ...]
    """A line on what was taken from each table."""
    files: tuple[Path, ...]
    """Those that it was read from. Saving and publishing never replace them."""

    def __init__(
        self,
        *,
        rules: Iterable[Mapping[str, Any]] | None = None,
        costs: Mapping[str, Any] | None = None,
        encoding: str | None = None,
        **keys: Any,
    ) -> None:
        if rules is not None and keys.setdefault("rule", rules) is not rules:
            raise TypeError("give rules or rule, and not both")
        if hasattr(rules, "columns"):
            raise TypeError("rules is a list of dicts: pass a table of rules as requests")
        settings = _toml.fields({**keys, "costs": costs and _toml.fields(costs)})
        sheets = Sheets(_zone(settings))
        named = {key: sheets.setting(key, value) for key, value in settings.items()}
        source = native.Source(_NAME, _toml.document(named, partial(cell, zone=sheets.zone)))
        try:
            self._take(*native.from_tables(source, sheets.sources, encoding))
        except ReadError as error:
            if '{ file = "<' not in str(error):
                raise
            how = "In Python, `{ file = …, columns = … }` is `timetable.Table(data, columns=…)`."
            raise ReadError(f"{error}\n{how}") from None

    def _take(
        self, problem: native.Problem, warnings: list[str], summary: list[str], files: list[Path]
    ) -> Problem:
        warn(warnings)
        self._native, self.summary = problem, tuple(summary)
        self.files = tuple(Path(file).absolute() for file in files)
        return self

    @staticmethod
    def from_toml(text: str) -> Problem:
        """Reads the text of a TOML file. Any files that it names are in the current folder."""
        read = native.from_tables(native.Source(_NAME, text), [], None)
        return object.__new__(Problem)._take(*read)

    def to_toml(self) -> str:
        """The whole problem as one TOML file."""
        return self._native.to_toml()

    def with_slots(self, count: int) -> Problem:
        """The same with only its first slots, or with numbered ones added."""
        return self._changed(self._native.with_slots(whole("the number of slots", count, 1)))

    def _changed(self, problem: native.Problem) -> Problem:
        return object.__new__(Problem)._take(problem, [], list(self.summary), list(self.files))

    @property
    def exams(self) -> list[str]:
        """Their names."""
        return self._native.exams()

    @property
    def students(self) -> list[str]:
        """Their IDs."""
        return self._native.students()

    @property
    def slots(self) -> list[str]:
        """Their names, in order of time."""
        return self._native.slots()

    @property
    def rooms(self) -> list[str]:
        """Their names."""
        return self._native.rooms()

    def _sizes(self) -> dict[str, int]:
        return {part: len(getattr(self, part)) for part in ("exams", "students", "slots", "rooms")}

    def __repr__(self) -> str:
        return f"<Problem: {', '.join(f'{part}={n}' for part, n in self._sizes().items())}>"

    def _repr_html_(self) -> str:
        rows = [*self._sizes().items(), *(("table", line) for line in self.summary)]
        return table(rows, caption=self._native.title() or "")

    def __reduce__(self) -> tuple[Any, ...]:
        text = self.to_toml()
        if len(text.encode()) > _LARGEST_TOML:
            raise pickle.PicklingError("this problem is over 16 MiB as TOML: pickle its tables")
        return _restored, (text, list(self.summary), list(self.files))


ProblemLike: TypeAlias = Problem | str | os.PathLike[str]


def _zone(settings: Mapping[str, Any]) -> str | None:
    slots = settings.get("slots")
    zone = settings.get("time-zone") or (
        _toml.fields(slots).get("time-zone") if isinstance(slots, Mapping) else None
    )
    return None if zone is None else str(zone)


def _restored(text: str, summary: list[str], files: list[Path]) -> Problem:
    problem, *_ = native.from_tables(native.Source(_NAME, text), [], None)
    return object.__new__(Problem)._take(problem, [], summary, files)


def load(
    path: str | os.PathLike[str], *, slots: int | None = None, encoding: str | None = None
) -> Problem:
    """Reads a TOML file, a CSV or XLSX file of enrolments, or a Toronto or ITC 2007 benchmark.

    `slots` takes the place of its own number of slots. Raises `ReadError`, with all its errors.
    """
    os.stat(path)
    read, warnings, summary, files = native.load(Path(path), encoding)
    problem = object.__new__(Problem)._take(read, warnings, summary, [Path(path), *files])
    return problem if slots is None else problem.with_slots(slots)


def as_problem(problem: ProblemLike) -> Problem:
    if not isinstance(problem, Problem | str | os.PathLike):
        raise TypeError(
            f"a problem is a Problem or a file, not a {type(problem).__name__}: "
            "build one with timetable.Problem(enrolments=…, slots=…)"
        )
    if isinstance(problem, str) and "\n" in problem:
        return Problem.from_toml(problem)
    return problem if isinstance(problem, Problem) else load(problem)
