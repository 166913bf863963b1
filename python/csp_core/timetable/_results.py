"""Answers, as plain data in the problem's own names."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import astuple, dataclass, field, fields
from html import escape
from typing import Literal

from .._display import table
from ._rows import Rows
from ._timetable import Timetable


@dataclass(frozen=True)
class Finding:
    """A rule that is broken, or a demand that helps to leave no timetable."""

    kind: str
    text: str
    exams: tuple[str, ...]
    students: tuple[str, ...]
    where: tuple[str, ...]
    """The files and lines that state it."""
    cost: float
    """What it costs, if its rule has a weight."""

    def __str__(self) -> str:
        return f"{self.text} ({', '.join(self.where)})" if self.where else self.text


def _as_rows(findings: Iterable[Finding]) -> Rows:
    return Rows(tuple(it.name for it in fields(Finding)), tuple(map(astuple, findings)))


@dataclass(frozen=True)
class Reason:
    """Why there is no timetable."""

    text: str
    exams: tuple[str, ...]
    """Those that cannot be timetabled even by themselves."""
    causes: tuple[Finding, ...] = field(repr=False)
    """The demands on them that cannot all be met."""
    minimal: bool
    """Whether it is proved that, without any one of those, the rest could be."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Remedy:
    """A change after which there is a timetable."""

    text: str
    students: tuple[str, ...]
    """Any who would sit an exam separately."""
    timetable: Timetable = field(repr=False)
    """The proof of it. Its `problem` is the changed one, which `solve` can lower the cost of."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Result:
    """How a search ended. It is true if it has a timetable that breaks no hard rule."""

    status: Literal["solved", "relaxed", "infeasible", "unknown"]
    """It is "relaxed" if the timetable has a clash, and "unknown" if a limit came first."""
    timetable: Timetable | None = None
    cost: float | None = None
    proved: bool = False
    """Whether none is cheaper; or if that was asked, has fewer slots, clashes or exams moved."""
    least_cost: float | None = field(default=None, repr=False)
    """Proved: no timetable in these slots costs less."""
    lower_bound: int | None = field(default=None, repr=False)
    """The fewest slots, or exams moved to another slot, that there can be."""
    reason: Reason | None = None
    """Why there is no timetable, or none without a clash."""
    remedies: tuple[Remedy, ...] = field(default=(), repr=False)
    """Any one is enough."""
    clashes: tuple[Finding, ...] = field(default=(), repr=False)
    moves: Rows = field(default=Rows(), repr=False)
    """After a repair, each exam that is new or is elsewhere."""
    changes: Rows = field(default=Rows(), repr=False)
    """After a repair, whom to tell what: a row for each student and exam."""

    def __bool__(self) -> bool:
        return self.status == "solved"

    def _lines(self) -> list[str]:
        if self.timetable is None and self.reason is None:
            return ["Unknown: the search stopped before it found a timetable."]
        if self.timetable is None:
            return [
                f"There is no timetable: {self.reason}.",
                *(f"  - {cause}" for cause in (self.reason.causes if self.reason else ())),
                *(f"Remedy: {remedy}" for remedy in self.remedies),
            ]
        verdict = "Solved: no hard rule is broken." if self else "NOT CLASH-FREE."
        notes = [*self.clashes, *(move["text"] for move in self.moves)]
        return [f"{verdict} Its cost is {self.cost:.10g}.", *(f"  - {note}" for note in notes)]

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        first, *rest = self._lines()
        notes = table([line.removeprefix("  - ")] for line in rest) if rest else ""
        rows = self.timetable.rows.html() if self.timetable else ""
        return f"<div><p>{escape(first)}</p>{notes}{rows}</div>"


@dataclass(frozen=True)
class Score:
    """What a timetable breaks and costs. It is true if it is feasible."""

    cost: float
    costs: dict[str, float]
    """By kind of rule."""
    breaches: tuple[Finding, ...]
    """Of hard rules."""
    concessions: tuple[Finding, ...] = field(repr=False)
    """Breaches of rules that have a weight."""
    intrusions: tuple[Finding, ...] = field(repr=False)
    """Students with no tag in a room for special arrangements, which is a last resort."""

    @property
    def feasible(self) -> bool:
        """Whether no hard rule is broken."""
        return not self.breaches

    def __bool__(self) -> bool:
        return self.feasible

    @property
    def rows(self) -> Rows:
        """Every finding, with its `severity`: "breach", "concession" or "intrusion"."""
        lists = {"breach": self.breaches, "concession": self.concessions}
        lists["intrusion"] = self.intrusions
        rows = ((name, *row) for name, own in lists.items() for row in _as_rows(own).values)
        return Rows(("severity", *_as_rows(()).columns), tuple(rows))

    def _verdict(self) -> str:
        return f"{'Feasible' if self else 'Not feasible'}. Its cost is {self.cost:.10g}."

    def __str__(self) -> str:
        return "\n".join([self._verdict(), *(f"  - {breach}" for breach in self.breaches)])

    def _repr_html_(self) -> str:
        rows = ((row["severity"], row["text"], row["cost"] or "") for row in self.rows)
        return table(rows, caption=self._verdict())
