"""Solving, repairing, checking and publishing."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .._calls import Limits, decoded, unless_signalled, warn
from .._native import timetable as native
from .._search import seconds, whole
from ._problem import Problem, ProblemLike, as_problem
from ._results import Finding, Reason, Remedy, Result, Score
from ._rows import Rows
from ._timetable import Timetable, files_of, source_of, wrapped

_TABLES = {
    "moves": ("exam", "to_another_slot", "to_another_room", "students", "text"),
    "changes": ("student", "exam", "slot", "room", "seat", "change"),
}


def solve(
    problem: ProblemLike,
    *,
    min_slots: bool = False,
    fewest_clashes: bool = False,
    time_limit: float | None = None,
    work_limit: int | None = None,
    remedy_time: float | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> Result:
    """The cheapest timetable that time allows; or why there is none, and what would give one.

    `min_slots` uses as few slots as it can. `fewest_clashes` allows clashes where it must.
    With no `time_limit`, in seconds, it takes a time that fits the problem, a minute at most, on
    all cores. With a `work_limit` instead, in millions of steps, the same `seed` and `threads` give
    the same timetable. `remedy_time` is for remedies; 0 looks for none.
    After Ctrl-C, the exception's `best` is the result so far.
    """
    if min_slots and fewest_clashes:
        raise ValueError("ask for min_slots or for fewest_clashes, and not both")
    question = {"min_slots": bool(min_slots), "fewest_clashes": bool(fewest_clashes)}
    limits = Limits(time_limit, threads, seed)
    return _search(as_problem(problem), question, limits, work_limit, remedy_time)


def repair(
    problem: ProblemLike,
    earlier: Any,
    *,
    time_limit: float | None = None,
    work_limit: int | None = None,
    remedy_time: float | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> Result:
    """Mends an earlier timetable for a problem that has changed, with as few moves as it can.

    `earlier` is a `Timetable`, its file or a table. The result's `moves` and `changes` say what has
    moved, and whom to tell. The limits are those of `solve`.
    """
    own, limits = as_problem(problem), Limits(time_limit, threads, seed)
    question = {"earlier": source_of(_unwrapped(earlier), "timetable", own)}
    return _search(own, question, limits, work_limit, remedy_time)


def _findings(findings: Iterable[Mapping[str, Any]]) -> tuple[Finding, ...]:
    return tuple(Finding(**finding) for finding in findings)


def _search(
    problem: Problem,
    question: Mapping[str, object],
    limits: Limits,
    work_limit: int | None,
    remedy_time: float | None,
) -> Result:
    if not problem.slots and not question.get("min_slots"):
        raise ValueError(
            "the problem does not say how many slots there are: "
            "give it slots=N as you load or build it, or solve it with min_slots=True"
        )
    request = {"min_slots": False, "fewest_clashes": False, "earlier": None, **question}
    request["work_limit"] = None if work_limit is None else whole("work_limit", work_limit, 1)
    request["remedy_time"] = seconds("remedy_time", remedy_time)
    (answer, timetable, proofs), signal = native.solve(problem._native, request, limits)

    fields = decoded(answer)
    warn(fields.pop("warnings", ()))
    if (slots := fields.pop("slots", 0)) > len(problem.slots):
        problem = _lengthened(problem, slots)
    if reason := fields.get("reason"):
        fields["reason"] = Reason(**{**reason, "causes": _findings(reason["causes"])})
    fields["clashes"] = _findings(fields.get("clashes", ()))
    fields["remedies"] = tuple(
        Remedy(timetable=wrapped(problem._changed(changed), proof), **remedy)
        for remedy, (changed, proof) in zip(fields["remedies"], proofs, strict=True)
    )
    for name, columns in _TABLES.items():
        rows = (tuple(row[column] for column in columns) for row in fields.get(name, ()))
        fields[name] = Rows(columns, tuple(rows))
    result = Result(timetable=timetable and wrapped(problem, timetable), **fields)
    return unless_signalled(result, signal)


def _lengthened(problem: Problem, slots: int) -> Problem:
    if problem.slots:
        warn([f"the timetable takes {slots} slots, and the problem has {len(problem.slots)}"])
    try:
        return problem.with_slots(slots)
    except ValueError:
        # Slots that have dates cannot be added by number.
        return problem


def _unwrapped(timetable: Any) -> Any:
    if isinstance(timetable, Result) and timetable.timetable is None:
        raise ValueError(f"this result has no timetable: its status is {timetable.status!r}")
    return timetable.timetable if isinstance(timetable, Result) else timetable


def _as_timetable(problem: ProblemLike, timetable: Any) -> Timetable:
    own, timetable = as_problem(problem), _unwrapped(timetable)
    is_its_own = isinstance(timetable, Timetable) and timetable.problem is own
    return timetable if is_its_own else Timetable(own, timetable)


def check(problem: ProblemLike, timetable: Any, *, duties: Any = None) -> Score:
    """Every rule that a timetable breaks, and its cost, counted with no use of the solver.

    `timetable` is a `Timetable`, a `Result`, a file or a table; `duties` a file or a table.
    """
    own = _as_timetable(problem, timetable)
    rota = None if duties is None else source_of(duties, "duties", own.problem)
    fields = decoded(native.check(own.problem._native, own._native, rota))
    warn(fields["warnings"])
    lists = (_findings(fields[name]) for name in ("breaches", "concessions", "intrusions"))
    return Score(fields["cost"], fields["costs"], *lists)


def publish(
    problem: ProblemLike,
    timetable: Any,
    folder: str | os.PathLike[str],
    *,
    students: bool = False,
    duties: Any = None,
    since: Any = None,
) -> Path:
    """Writes the report, spreadsheets, lists and calendars, and gives the path of the report.

    No file names a student unless `students` is true; only then can it have the `duties`. It marks
    what has changed `since` an earlier timetable, by default the one that is in the folder.
    """
    if duties is not None and not students:
        raise ValueError("duties are only in a private publication: pass students=True")
    own = _as_timetable(problem, timetable)
    request = {
        "folder": Path(folder),
        "inputs": [*own.problem.files, *files_of(own), *files_of(duties)],
        "students": students,
        "duties": None if duties is None else source_of(duties, "duties", own.problem),
        "since": None if since is None else source_of(_unwrapped(since), "timetable", own.problem),
    }
    warn(native.publish(own.problem._native, own._native, request))
    return Path(folder, "timetable.html")
