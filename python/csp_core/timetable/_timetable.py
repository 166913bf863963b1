"""A timetable."""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Mapping
from datetime import date, time
from functools import cached_property
from pathlib import Path
from typing import Any

from .._calls import warn
from .._cells import is_list
from .._native import timetable as native
from ._problem import Problem, ProblemLike, as_problem
from ._rows import Rows
from ._sheets import sheet

_TIMES = ("date", "start", "end")


class Timetable:
    """Each exam's slot and rooms, and who sits where. It never changes.

    `source` is a file that `save` or the command wrote, or a table with the columns `exam`, `slot`
    and `room`, such as an edited `to_pandas()`; or `{exam: slot}`. It may break rules: see `check`.
    """

    problem: Problem
    _native: native.Timetable
    _files: tuple[Path, ...] = ()

    def __init__(self, problem: ProblemLike, source: Any) -> None:
        self.problem = as_problem(problem)
        text = source_of(source, "timetable", self.problem)
        self._native, warnings = native.read(self.problem._native, text)
        self._files = files_of(source)
        warn(warnings)

    def _written(self, form: str) -> bytes:
        return native.write(self.problem._native, self._native, form)

    @cached_property
    def _exams(self) -> list[dict[str, Any]]:
        exams: list[dict[str, Any]] = json.loads(self._written("json"))["exams"]
        return exams

    @property
    def slots(self) -> dict[str, str]:
        """The name of each exam's slot."""
        return {exam["exam"]: exam["slot"] for exam in self._exams}

    def _rows(self, columns: tuple[str, ...], rows: list[tuple[Any, ...]]) -> Rows:
        is_dated = any("date" in exam for exam in self._exams)
        shown = columns + _TIMES if is_dated else columns
        return Rows(shown, tuple(row[: len(shown)] for row in rows))

    @property
    def rows(self) -> Rows:
        """`exam`, `slot` and `room`, with a row for each of an exam's rooms; its `students` and
        their `tags`; and if the slots have dates, `date`, `start` and `end`.
        """
        rows = []
        for exam in self._exams:
            roomless = {"room": None, "students": len(exam["ids"]) if "ids" in exam else None}
            for it in exam.get("seating") or [roomless]:
                where = (it["room"], it["students"], "; ".join(it.get("tags", ())))
                rows.append((exam["exam"], exam["slot"], *where, *_times(exam)))
        return self._rows(("exam", "slot", "room", "students", "tags"), rows)

    @property
    def seats(self) -> Rows:
        """A row for each `student` and `exam`, with the `slot`, `room` and `seat`; and if the slots
        have dates, `date`, `start` and their own `end`, with any extra time.
        """
        rows = []
        for exam in self._exams:
            for it in exam.get("seating") or [exam]:
                for student in it.get("ids", ()):
                    where = (exam["slot"], it.get("room"), it.get("seats", {}).get(student))
                    rows.append((student, exam["exam"], *where, *_times(exam, student)))
        return self._rows(("student", "exam", "slot", "room", "seat"), rows)

    def to_pandas(self) -> Any:
        """Its `rows` as a DataFrame."""
        return self.rows.to_pandas()

    def to_csv(self) -> str:
        """All of it as the command's CSV. It names the students, and so is private."""
        return self._written("csv").decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it whole or not at all, as .csv, .xlsx, .json, .html, .ics, .sol or .txt."""
        path = Path(path)
        data = self._written(path.suffix.lower().removeprefix("."))
        if path.exists() and any(it.exists() and it.samefile(path) for it in self.problem.files):
            raise ValueError(f"{path} is one of the problem's own files: give another name")
        target = path.resolve()
        draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        finally:
            draft.unlink(missing_ok=True)

    def __str__(self) -> str:
        return self._written("txt").decode().rstrip()

    def __repr__(self) -> str:
        return f"<Timetable: {len(self._exams)} exams in {len(set(self.slots.values()))} slots>"

    def _repr_html_(self) -> str:
        return self.rows.html()

    def __eq__(self, other: object) -> bool:
        return self.to_csv() == other.to_csv() if isinstance(other, Timetable) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_csv())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.problem, self.to_csv())


def _times(exam: dict[str, Any], student: str | None = None) -> tuple[Any, ...]:
    if "date" not in exam:
        return (None, None, None)
    end = exam.get("own_ends", {}).get(student, exam["end"])
    return date.fromisoformat(exam["date"]), *map(time.fromisoformat, (exam["start"], end))


def wrapped(problem: Problem, timetable: native.Timetable) -> Timetable:
    own = object.__new__(Timetable)
    own.problem, own._native = problem, timetable
    return own


def _restored(problem: Problem, text: str) -> Timetable:
    return wrapped(problem, native.read(problem._native, native.Source("<timetable>", text))[0])


def files_of(source: Any) -> tuple[Path, ...]:
    if isinstance(source, Timetable):
        return source._files
    return (Path(source).absolute(),) if isinstance(source, str | os.PathLike) else ()


def source_of(source: Any, what: str, problem: Problem) -> native.Source:
    """A timetable or duties as text, in which a problem that has changed can look up the names."""
    if isinstance(source, Timetable):
        return native.Source(f"<{what}>", source.to_csv())
    if isinstance(source, str | os.PathLike):
        os.stat(source)
        return native.Source.open(Path(source), what == "duties")
    if what != "duties" and isinstance(source, Mapping) and not any(map(is_list, source.values())):
        source = {"exam": list(source), "slot": list(source.values())}
    return sheet(source, "exams", f"<{what}>", problem._native.time_zone())
