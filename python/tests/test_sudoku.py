"""`csp_core.sudoku`, against a plain backtracker and plain checks of the rules."""

import io
import json
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from csp_core import ReadError, Stopped, sudoku

EXAMPLES = Path(__file__).parents[2] / "examples"
LINE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
SMALL = "1.....2..3.....4"
UNREAD = json.dumps({"grid": [[{}] * 4] * 4, "ruleset": "Primes touch."})


def square(line):
    side = int(len(line) ** 0.5)
    return np.array([int(cell) for cell in line.replace(".", "0")]).reshape(side, side)


def all_solutions(grid, box=2):
    """Those of a small grid, by trying every digit in every blank."""
    grid, size = np.array(grid), box * box
    boxes = grid.reshape(box, box, box, box).swapaxes(1, 2).reshape(size, size)
    filled = ([digit for digit in house if digit] for house in (*grid, *grid.T, *boxes))
    if any(len(set(house)) < len(house) for house in filled):
        return []
    if grid.all():
        return [grid.tolist()]
    blank, found = tuple(np.argwhere(grid == 0)[0]), []
    for grid[blank] in range(1, size + 1):
        found += all_solutions(grid, box)
    return found


def random_grids(count):
    rng = random.Random(1)
    cell = [0] * 9 + [1, 2, 3, 4]
    grids = [[rng.choices(cell, k=4) for _ in range(4)] for _ in range(count)]
    return np.array([*grids, square(SMALL)])


def digit_at(grid, cell):
    return grid[int(cell[1]) - 1][int(cell[3]) - 1]


ROWS = square(LINE)
FORMS = {
    "line": LINE,
    "bytes": LINE.encode("utf-16"),
    "rows of text": [LINE[at : at + 9] for at in range(0, 81, 9)],
    "rows of characters": [list(LINE[at : at + 9]) for at in range(0, 81, 9)],
    "rows": ROWS.tolist(),
    "rows with None": [[digit or None for digit in row] for row in ROWS.tolist()],
    "rows of arrays": list(ROWS),
    "flat": tuple(ROWS.flat),
    "array": ROWS.astype(np.int8),
    "masked array": np.ma.masked_equal(np.where(ROWS == 0, 77, ROWS), 77),
    "array as printed": repr(ROWS),
    "floats": np.where(ROWS == 0, np.nan, ROWS),
    "frame": pd.DataFrame(ROWS).replace(0, np.nan),
    "nullable frame": pd.DataFrame(ROWS, dtype="Int64").replace(0, pd.NA),
    "dict": {"puzzle": LINE},
    "puzzle": sudoku.Puzzle(LINE),
    "grid": sudoku.Puzzle(LINE).givens,
}


@pytest.mark.parametrize("form", FORMS)
def test_a_puzzle_is_the_same_in_every_form(form):
    result = sudoku.solve(FORMS[form])
    assert (result.status, str(result.solution)) == ("unique", SOLVED)
    assert str(result.puzzle) == LINE
    assert (sudoku.solve_many([FORMS[form]] * 2).solutions == square(SOLVED)).all()


def test_a_file_is_read_by_its_name_and_a_missing_one_is_named(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(f"# Café\n{LINE}\n", encoding="latin-1")
    for source in (path, str(path), io.BytesIO(path.read_bytes())):
        assert str(sudoku.solve(source, encoding="latin-1").solution) == SOLVED
    assert sudoku.solve_many([str(path)] * 3, encoding="latin-1").counts == {"unique": 3}
    with pytest.raises(FileNotFoundError, match=r"absent\.txt"):
        sudoku.solve("absent.txt")


def test_the_empty_grid_has_several_solutions():
    assert sudoku.solve("." * 81).status == "multiple"
    assert sudoku.solve("." * 81, first=True).status == "solved"
    assert (sudoku.count("." * 16), sudoku.count("." * 81, 50)) == (288, 50)


def test_verdicts_and_counts_agree_with_backtracking():
    grids = random_grids(40)
    batch = sudoku.solve_many(grids, threads=3)
    for grid, status, solution in zip(grids, batch.status, batch.solutions, strict=True):
        expected, result = all_solutions(grid), sudoku.solve(grid)
        assert status == result.status == ["none", "unique", "multiple"][min(len(expected), 2)]
        assert sudoku.count(grid) == len(expected)
        if expected:
            assert solution.tolist() in expected
            assert np.array(result.solution).tolist() in expected
        else:
            assert not result and not solution.any()
            blamed = np.zeros_like(grid)
            for cell in result.reason.cells:
                blamed[int(cell[1]) - 1, int(cell[3]) - 1] = digit_at(grid, cell)
            assert not all_solutions(blamed)
    assert batch.counts.keys() == {"none", "unique", "multiple"}


@pytest.mark.parametrize(
    "form",
    [
        lambda array: array,
        lambda array: array.astype(np.uint8).reshape(-1, 81),
        lambda array: array.astype(np.int32),
        lambda array: array.astype(">i2"),
        np.asfortranarray,
        lambda array: np.where(array == 0, np.nan, array),
        lambda array: pd.DataFrame(array.reshape(-1, 81)),
        lambda array: ["".join(map(str, grid.flat)) for grid in array],
        lambda array: pd.Series(["".join(map(str, grid.flat)) for grid in array]),
        lambda array: "\n".join("".join(map(str, grid.flat)) for grid in array),
        iter,
    ],
)
def test_a_batch_keeps_its_order_in_every_form(form):
    # Renaming the digits makes each puzzle, and its solution, another.
    rng = np.random.default_rng(0)
    names = [np.array([0, *rng.permutation(9) + 1]) for _ in range(70)]
    batch = sudoku.solve_many(form(np.array([name[ROWS] for name in names])), threads=2)
    assert (batch.status == "unique").all() and len(batch) == 70
    assert (batch.solutions.reshape(-1, 9, 9) == [name[square(SOLVED)] for name in names]).all()


def test_a_table_gives_its_column_of_puzzles_and_loses_no_row():
    frame = pd.DataFrame({"solutions": [SOLVED] * 2, "quizzes": ["." * 81, LINE]})
    assert sudoku.solve_many(frame).status.tolist() == ["multiple", "unique"]
    with pytest.raises(ReadError):
        sudoku.solve_many(frame.reindex([0, 5, 1]))


@pytest.mark.parametrize("first", [False, True])
def test_every_kind_of_verdict_keeps_its_row(first):
    # The kernel hands this one over, for it has no solution and few givens to show it.
    sparse = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
    lines = [LINE, "." * 81, "55" + LINE[2:], sparse, SOLVED, "531" + LINE[3:]]
    statuses = ["unique", "multiple", "none", "none", "unique", "none"]
    expected = ["solved" if first and status != "none" else status for status in statuses]
    mixed = [line if place % 2 else " ".join(line) for place, line in enumerate(lines)]
    for puzzles in (np.array([square(line) for line in lines] * 3), mixed * 3):
        batch = sudoku.solve_many(puzzles, first=first, threads=1)
        assert batch.status.tolist() == expected * 3
        assert (batch.solutions[[0, 4, 12]] == square(SOLVED)).all()
        assert all_solutions(batch.solutions[7], box=3) and not batch.solutions[[2, 3, 5]].any()


def test_an_empty_batch_has_no_answers():
    assert len(sudoku.solve_many([])) == len(sudoku.solve_many(np.zeros((0, 9, 9), int))) == 0


@pytest.mark.parametrize("value", [10, -1, 257, 2**40 + 1, 1.5, np.inf])
def test_a_value_that_is_no_digit_is_refused_with_its_place(value):
    array = np.array([ROWS] * 40, dtype=type(value))
    array[[31, 37], 2, 3] = value
    with pytest.raises(ReadError, match=rf"puzzles\[31\]: .* holds {value}"):
        sudoku.solve_many(array, threads=4)
    with pytest.raises(ReadError):
        sudoku.solve(array[31])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: sudoku.solve(LINE[:-1]), ReadError, "80"),
        (lambda: sudoku.solve(""), ReadError, "no puzzle"),
        (lambda: sudoku.solve([LINE, LINE]), ReadError, "solve_many"),
        (lambda: sudoku.solve(7), TypeError, "a puzzle is"),
        (lambda: sudoku.solve(LINE, rules="anti-night"), ValueError, "anti-knight"),
        (lambda: sudoku.solve(LINE, rule="diagonals"), TypeError, "'rule'"),
        (lambda: sudoku.solve(LINE, time_limit=-1), ValueError, "time_limit"),
        (lambda: sudoku.solve_many([LINE, "", LINE]), ReadError, r"puzzles\[1\]"),
        (lambda: sudoku.solve_many([LINE, None]), TypeError, r"puzzles\[1\]"),
        (lambda: sudoku.solve_many([LINE, SMALL]), ReadError, "4x4, among those of 9x9"),
        (lambda: sudoku.solve_many(ROWS), ValueError, "9 cells"),
        (lambda: sudoku.solve_many(ROWS.ravel()), ValueError, "shape"),
        (lambda: sudoku.solve_many([LINE], threads=0), ValueError, "threads"),
        (lambda: sudoku.hint(LINE, strategies="x-wang"), ValueError, "x-wing"),
        (lambda: sudoku.hint(LINE, givens=SMALL), ValueError, "4x4"),
        (lambda: sudoku.rate("." * 16), ValueError, "several solutions"),
        (lambda: sudoku.generate(difficulty="tough"), ValueError, "diabolical"),
        (lambda: sudoku.generate(rules="sandwich"), ValueError, "cannot be made"),
        (lambda: sudoku.variant(cage=[{"cells": "r1c1 r0c1"}]), ReadError, "r0c1"),
        (lambda: sudoku.variant(cages=[{"cells": "r1c1"}]), ReadError, "cage"),
    ],
)
def test_a_mistake_says_what_is_wrong(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_variant_keeps_just_the_solutions_that_obey_it():
    def obeys(grid):
        return len({grid[at][at] for at in range(4)}) == 4 and grid[0][0] + grid[0][1] == 3

    expected = [grid for grid in all_solutions(square("." * 15 + "4")) if obeys(grid)]
    cage = {"cells": "r1c1 r1c2", "sum": np.int64(3)}
    puzzle = sudoku.variant(square("." * 15 + "4"), rules=["diagonal-down"], cage=[cage])
    assert sudoku.count(puzzle) == len(expected) > 0
    caged = sudoku.variant("." * 15 + "4", box=(2, 2), cage=[cage])
    assert sudoku.count(caged, rules="diagonal-down") == len(expected)
    batch = sudoku.solve_many(np.zeros((2, 16), int), rules="diagonal-down")
    assert len(set(batch.solutions[1, ::5])) == 4


def test_digits_from_zero_are_given_as_they_are_worth():
    puzzle = sudoku.variant("0...\n..1.\n.2..\n...3", box=(2, 2), digits="0-3")
    expected = np.array(all_solutions(square(SMALL))[0]) - 1
    assert (np.array(sudoku.solve(puzzle).solution) == expected).all()
    assert (sudoku.solve_many([puzzle]).solutions == expected).all()
    assert puzzle.givens[0] == (0, None, None, None)


def test_rules_that_were_not_read_give_no_verdict():
    puzzle = pickle.loads(pickle.dumps(sudoku.Puzzle(UNREAD)))
    with pytest.warns(UserWarning, match="rules_as_read") as caught:
        assert sudoku.solve(puzzle).status == "unknown"
    assert caught[0].filename == __file__
    assert sudoku.hint(puzzle).status == sudoku.explain(puzzle).status == "unknown"
    assert sudoku.solve_many([UNREAD], first=True).counts == {"unknown": 1}
    with pytest.raises(ValueError, match="no verdict"):
        sudoku.count(puzzle)
    assert sudoku.count(puzzle, rules_as_read=True) == 288


def test_every_step_is_true_of_the_solution():
    puzzle = "..9748...7.........2.1.9.....7...24..64.1.59..98...3.....8.3.2.........6...2759.."
    solution, path = sudoku.solve(puzzle).solution, sudoku.explain(puzzle)
    placed = [pair for step in path.steps for pair in step.place]
    assert len(placed) == puzzle.count(".") and (path.status, path.grid) == ("solved", solution)
    assert all(digit_at(solution, cell) == digit for cell, digit in placed)
    removed = [pair for step in path.steps for pair in step.remove]
    assert removed and all(digit_at(solution, cell) != digit for cell, digit in removed)
    assert sudoku.rate(puzzle).rating == max(step.rating for step in path.steps)
    assert sudoku.explain(puzzle, strategies=["naked-single"]).status == "stuck"


def test_hints_lead_to_the_solution_and_catch_a_mistake():
    grid = square(SMALL)
    while (hint := sudoku.hint(grid, givens=SMALL)).status == "step":
        [(cell, digit)] = hint.steps[-1].place
        grid[int(cell[1]) - 1, int(cell[3]) - 1] = digit
    assert hint.status == "solved" and [grid.tolist()] == all_solutions(square(SMALL))
    wrong = sudoku.hint("1+4....2..3.....4")
    assert (wrong.status, wrong.cells) == ("wrong", ("r1c2",))


def test_generated_puzzles_are_unique_minimal_and_repeat_for_a_seed():
    puzzles = sudoku.generate_many(3, box=(2, 2), minimal=True, seed=5)
    assert puzzles == sudoku.generate_many(3, box="2x2", minimal=True, seed=5, threads=1)
    assert len(set(puzzles)) == 3
    for grid in (np.array(puzzle.givens) for puzzle in puzzles):
        assert len(all_solutions(grid)) == 1
        for cell in map(tuple, np.argwhere(grid)):
            fewer = grid.copy()
            fewer[cell] = 0
            assert len(all_solutions(fewer)) > 1


def test_a_generated_puzzle_is_what_was_asked_for():
    puzzle = sudoku.generate(difficulty="medium", symmetry="rotational", seed=1)
    pattern = np.array(puzzle.givens) > 0
    assert (pattern == pattern[::-1, ::-1]).all() and sudoku.rate(puzzle).level == "medium"
    killer = sudoku.generate(box=(2, 2), rules="killer", seed=1)
    assert "cage" in killer.rules[0] and sudoku.solve(killer).status == "unique"


def test_a_time_limit_keeps_the_count_so_far():
    with pytest.raises(Stopped) as stopped:
        sudoku.count("." * 81, time_limit=0.05)
    assert stopped.value.best > 0


def test_answers_pickle():
    puzzles = [sudoku.Puzzle(EXAMPLES / "killer.toml"), sudoku.Puzzle("1+2....2..3.....4")]
    answers = [ask(SMALL) for ask in (sudoku.solve, sudoku.hint, sudoku.explain, sudoku.rate)]
    for value in [*puzzles, *answers, sudoku.solve("11" + "." * 14)]:
        assert pickle.loads(pickle.dumps(value)) == value
    batch = pickle.loads(pickle.dumps(sudoku.solve_many([LINE])))
    assert batch.status.tolist() == ["unique"] and (batch.solutions == square(SOLVED)).all()
    assert len(pickle.dumps(sudoku.read(f"{LINE}\n" * 1000)[-1])) < 1000
    assert str(pickle.loads(pickle.dumps(ReadError("why")))) == "why"


def test_a_notebook_shows_every_digit_in_well_formed_markup():
    result = sudoku.solve(LINE)
    for markup, line in ((result._repr_html_(), SOLVED), (result.puzzle._repr_svg_(), LINE)):
        texts = ElementTree.fromstring(markup).findall(".//{*}text")
        assert sorted(text.text for text in texts) == sorted(line.replace(".", ""))
    for answer in (sudoku.hint(SMALL), sudoku.explain(SMALL)):
        assert answer.steps[0].text in "".join(
            ElementTree.fromstring(answer._repr_html_()).itertext()
        )
