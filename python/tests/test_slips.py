"""What a newcomer writes is either understood or refused, and never read as something else."""

import pickle
import warnings
from itertools import product

import numpy as np
import pandas as pd
import pytest

import csp_core
from csp_core import Model, ModelError, array, circuit, dot, if_then_else, sudoku, timetable


@pytest.mark.parametrize(
    ("slip", "error", "advice"),
    [
        ("pd.Series(xs) != 1", ModelError, r"array\(series\)"),
        ("pd.DataFrame([xs]) != 1", ModelError, r"array\(series\)"),
        ("model.post(~pd.Series(xs).isin([1]))", ModelError, r"array\(series\)"),
        ("model.post(b, pd.Series([1, 2], dtype='Int64') != x)", ModelError, r"array\(series\)"),
        ("model.prefer(pd.Series([1, 2], dtype='category') != x)", ModelError, r"array\(series\)"),
        ("xs == [1]", ModelError, "3 items, and the other 1"),
        ("xs + 1", TypeError, r"array\(xs\) \+ 1"),
        ("circuit([(0, 1, b), (1, 0, ~b)])", ModelError, "not arcs"),
        ("subcircuit([(0, 1, b), (1, 0, ~b)])", ModelError, "not arcs"),
        ("select([[1, 2], [3, 4]], x)", ModelError, "has rows"),
        ("element(np.eye(2, dtype=int), x, 1)", ModelError, "has rows"),
        ("select({7, 1, 3}, x)", TypeError, "a set"),
        ("dot({7, 1, 3}, xs)", TypeError, "a set"),
        ("array({7, 1, 3})", TypeError, "a set"),
        ("array({0: 7, 1: 3})", TypeError, "without the keys"),
        ("dot([[1, 2], [3, 4], [5, 6]], array([xs, xs]))", ModelError, r"\(3, 2\).*\(2, 3\)"),
        ("array(xs)[xs > 1]", TypeError, "cannot pick"),
        ("model.choice([1, 2]) < 2", TypeError, "map"),
        ("2 * model.choice([1, 2])", TypeError, "map"),
        ("model.add(b)", AttributeError, "model.post"),
        ("model += b", TypeError, "model.post"),
        ("model.NewIntVar(0, 1, 'x')", AttributeError, "model.var"),
        ("model.post().only_enforce_if(b)", AttributeError, "implies"),
        ("model.solve().value(x)", AttributeError, r"solution\[x\]"),
        ("model.nothing", AttributeError, "no attribute 'nothing'$"),
        ("model.solve(num_workers=2)", TypeError, "`threads`"),
        ("model.solve(time_limit='3')", TypeError, "seconds"),
        ("sudoku.solve('.' * 16, time_limit='3')", TypeError, "seconds"),
        ("model.solve(cancel=True)", TypeError, "Event"),
    ],
)
def test_a_slip_is_refused_with_advice(slip, error, advice):
    model = Model()
    xs = model.vars(3, range(4))
    names = {"np": np, "pd": pd, "model": model, "xs": xs, "x": xs[0], "b": model.bool()}
    with pytest.raises(error, match=advice):
        exec(slip, {**vars(csp_core), **names})  # noqa: S102
    assert not model.constraints()


def test_what_resembles_those_slips_still_works():
    model = Model()
    after = model.grid(2, 2, range(4))
    model.post(circuit(after), array(pd.Series(after[0])) != 3)
    model.post(pd.Series([-1, -2]) < dot(np.ones((2, 2), int), after))
    assert model.count() == 2


def test_a_copy_of_a_row_compares_each_and_a_row_extends_a_list_in_place():
    model = Model()
    row = model.vars(2, range(3))
    model.post(row.copy() != 1)
    assert model.count() == 4
    alias = gathered = []
    gathered += row
    assert len(alias) == 2


def test_an_array_of_variables_is_an_index():
    model = Model()
    places, costs = model.grid(2, 2, range(3)), np.array([5, 7, 9])
    model.post(places == [[2, 0], [1, 1]])
    assert model.solve()[array(costs)[places]].tolist() == [[9, 5], [7, 7]]


def test_a_choice_between_conditions_is_a_condition():
    model = Model()
    flags = model.bools(3)
    model.post(if_then_else(*flags))
    expected = [[a, b, c] for a, b, c in product([False, True], repeat=3) if (b if a else c)]
    assert sorted(it[flags] for it in model.solutions()) == expected


def test_a_repeated_name_loses_no_value():
    model = Model()
    model.var([4], name="n"), model.var([5], name="n"), model.var([6], name="m")
    assert model.solve().as_dict() == {"n#0": 4, "n#1": 5, "m": 6}


def test_solve_straight_after_an_optimisation_says_that_it_is_not_the_best():
    model = Model()
    x = model.var(range(9))
    model.maximize(x)
    with pytest.warns(UserWarning, match="not the best"):
        model.solve()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        best = model.maximize(x)
        model.copy().solve()
        pickle.loads(pickle.dumps(model)).solve()
        model.post(x == best[x])
        assert model.solve()[x] == 8


@pytest.mark.parametrize("enough", [True, np.True_])
def test_either_kind_of_true_ends_a_search(enough):
    model, seen = Model(), []
    xs = model.vars(6, range(50))
    model.post(csp_core.all_different(xs))

    def listen(solution):
        seen.append(solution)
        return enough

    model.maximize(sum(xs), on_improvement=listen, hint=dict(zip(xs, range(6), strict=True)))
    assert len(seen) == 1


def test_a_grid_takes_a_row_and_a_column():
    grid = sudoku.Puzzle(".3" + "." * 14).givens
    assert (grid[0, 1], grid[1, 0], grid[0][1]) == (3, 0, 3)


def test_the_slots_of_a_timetable_are_a_timetable():
    problem = timetable.Problem(students={"ada": ["Art", "Law"]}, slots=2)
    slots = timetable.solve(problem).timetable.slots
    assert timetable.check(problem, slots).feasible
    assert not timetable.check(problem, {**slots, "Art": slots["Law"]}).feasible
