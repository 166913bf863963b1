"""Sudoku of any size, with variants: solve, count, hint, explain, rate and generate.

>>> from csp_core import sudoku
>>> print(sudoku.solve("1.....2..3.....4").solution)
1243342143122134

Wherever a puzzle is taken, it may be text in any form that the `sudoku` command reads, a link, a
file, rows of numbers, a NumPy array, a DataFrame or a `Puzzle`.
"""

from ._batch import Batch, solve_many
from ._generate import generate, generate_many
from ._puzzle import Grid, Puzzle, read, variant
from ._questions import count, explain, hint, rate, solve
from ._results import Difficulty, Explanation, Hint, Reason, Result, Step

__all__ = [
    "Batch",
    "Difficulty",
    "Explanation",
    "Grid",
    "Hint",
    "Puzzle",
    "Reason",
    "Result",
    "Step",
    "count",
    "explain",
    "generate",
    "generate_many",
    "hint",
    "rate",
    "read",
    "solve",
    "solve_many",
    "variant",
]
