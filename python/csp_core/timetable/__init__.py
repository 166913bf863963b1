"""Exam timetables: load a problem or build it from tables; solve, check, repair and publish.

>>> from csp_core import timetable
>>> problem = timetable.Problem(slots=3, students={"ada": ["Maths", "Art"]})
>>> sorted(timetable.solve(problem).timetable.slots.values())
['1', '3']

Wherever a problem or a timetable is taken, it may be the path of its file.
"""

from ._problem import Problem, load
from ._questions import check, publish, repair, solve
from ._results import Finding, Reason, Remedy, Result, Score
from ._rows import Rows
from ._sheets import Table
from ._timetable import Timetable

__all__ = [
    "Finding",
    "Problem",
    "Reason",
    "Remedy",
    "Result",
    "Rows",
    "Score",
    "Table",
    "Timetable",
    "check",
    "load",
    "publish",
    "repair",
    "solve",
]
