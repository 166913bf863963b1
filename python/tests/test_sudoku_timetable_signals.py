"""Long calls of `sudoku` and `timetable` leave the GIL to others, and Ctrl-C ends them."""

import signal
import threading
import time

import numpy as np
import pytest

from csp_core import Interrupted, sudoku, timetable


def interrupted(call, after=0.3):
    """The best so far. The signal comes from a Python thread, which so must have had the GIL."""
    timer = threading.Timer(after, signal.raise_signal, [signal.SIGINT])
    start = time.monotonic()
    timer.start()
    try:
        with pytest.raises(Interrupted) as caught:
            call()
    finally:
        timer.cancel()
    assert time.monotonic() - start < after + 5
    return caught.value.best


def test_a_count_keeps_its_number():
    assert interrupted(lambda: sudoku.count("." * 81)) > 0


def test_a_batch_keeps_what_it_has_solved():
    blanks = np.zeros((200_000, 16, 16), np.uint8)
    batch = interrupted(lambda: sudoku.solve_many(blanks, threads=2))
    done = batch.status == "multiple"
    assert batch.counts["unknown"] + done.sum() == len(blanks) and not done.all()
    assert (np.sort(batch.solutions[done]) == np.arange(1, 17)).all()


def test_a_generator_keeps_what_it_has_made():
    puzzles = interrupted(lambda: sudoku.generate_many(10**9, box=(2, 2)))
    assert puzzles and sudoku.solve(puzzles[-1]).status == "unique"


def test_a_search_for_a_timetable_keeps_its_best():
    students = {n: [f"E{(n * step + step) % 41}" for step in (1, 2, 7)] for n in range(40)}
    problem = timetable.Problem(slots=20, students=students)
    result = interrupted(lambda: timetable.solve(problem, time_limit=100), after=1.5)
    assert (result.status, result.proved) == ("solved", False)
    assert timetable.check(problem, result).feasible
