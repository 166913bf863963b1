"""An array of variables does what the array of their values does."""

import numpy as np
import pandas as pd
import pytest

from csp_core import Array, Expr, Model, all_different, array

VALUES = np.array([[3, -1, 4], [1, -5, 9]])
WEIGHTS = np.array([2, 0, -7])


@pytest.fixture
def fixed():
    model = Model()
    grid = model.grid(2, 3, range(-9, 10))
    model.post(grid == VALUES)
    return model, grid


@pytest.mark.parametrize(
    "formula",
    [
        "g + 1",
        "w * g - g",
        "g @ w",
        "np.dot(w, g.T)",
        "g // 2 + g % 3",
        "abs(-g) ** 2",
        "g <= w",
        "w > g",
        "3 == g",
        "g != g[::-1]",
        "np.int8(100) * g",
        "np.int64(3) <= g",
        "np.int64(3) <= g[0, 0]",
        "np.int32(3) - g[0, 0]",
        "np.True_ & (g[0, 0] > 1)",
        "w <= g[0, 0]",
        "g[1, 2] - w",
        "w * g[0, 1]",
        "g + g[0, 0]",
        "g[0, 0] >= g",
        "(g > 0) & ~(g > 3) | (w == 0)",
        "np.logical_or(g > 3, np.logical_not(g > -2))",
        "g.sum()",
        "(g > 0).sum(axis=0)",
        "g.cumsum()",
        "g.prod(axis=1)",
        "g.max()",
        "np.min(g, axis=1, keepdims=True)",
        "np.maximum(g, w)",
        "(g > 0).all(axis=0)",
        "np.any(g < -4)",
        "np.diff(g) > 0",
        "np.concatenate([g, g]) > 0",
        "np.vstack([g, w]) >= 1",
        "g[:, w > 0] == 3",
    ],
)
def test_numpy_computes_the_same_on_variables(fixed, formula):
    model, grid = fixed
    expected = eval(formula, {"np": np, "w": WEIGHTS, "g": VALUES})
    terms = eval(formula, {"np": np, "w": WEIGHTS, "g": grid})
    assert isinstance(terms, Array if np.ndim(expected) else Expr)
    assert np.array_equal(model.solve()[terms], expected)


def test_arithmetic_in_place(fixed):
    model, grid = fixed
    total = grid.copy()
    total += WEIGHTS
    total *= grid[0, 0]
    assert np.array_equal(model.solve()[total], (VALUES + WEIGHTS) * 3)


@pytest.mark.parametrize(
    "index", ["i", "i, j", "1, j", "i, -1", ":, j", "i, 1:", "i][j", "1 - i, j"]
)
@pytest.mark.parametrize("of_constants", [False, True])
def test_an_index_may_be_a_variable(fixed, index, of_constants):
    model, grid = fixed
    i, j = model.var(range(2)), model.var(range(3))
    picked = eval(f"g[{index}]", {"g": array(VALUES) if of_constants else grid, "i": i, "j": j})
    solutions = list(model.solutions())
    assert len(solutions) == 6
    for it in solutions:
        assert np.array_equal(
            it[picked], eval(f"g[{index}]", {"g": VALUES, "i": it[i], "j": it[j]})
        )


def test_a_row_is_a_list_that_takes_a_variable_index_and_compares_each():
    model = Model()
    row, i = model.vars(3, range(9)), model.var(range(-5, 5))
    model.post(row[:2] + row[2:] == [4, 7, 8], row[1:][i] == 8, row != 0, i < row)
    assert [it[i, row, WEIGHTS @ row] for it in model.solutions()] == [(1, [4, 7, 8], -48)]


def test_a_solution_keeps_the_shape_and_the_type():
    model = Model()
    flags, colour = model.bools((2, 2)), model.choice([("red", 1)])
    model.post(flags == np.eye(2, dtype=bool))
    solution = model.solve()
    assert solution[flags].dtype == bool and solution[flags].sum() == 2
    assert solution[flags + 1].dtype == np.int64
    assert solution[{"a": [flags[0, 0], [colour]]}] == {"a": [True, [("red", 1)]]}
    assert solution[(it for it in flags[1])] == [False, True]


def test_the_labels_of_a_data_frame_never_pass_for_its_terms(fixed):
    model, grid = fixed
    frame = pd.DataFrame(np.asarray(grid), index=["a", "b"])
    assert model.solve()[frame].equals(pd.DataFrame(VALUES, index=["a", "b"]))
    assert model.solve()[(frame.loc["a"] * pd.Series(WEIGHTS)).sum()] == VALUES[0] @ WEIGHTS
    with pytest.raises(TypeError, match="values"):
        all_different(frame)
