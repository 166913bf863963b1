"""An operator means on variables what it means on their values."""

import functools
import operator
import pickle
import random
import time

import numpy as np
import pytest
from oracle import agree

import csp_core as cp
from csp_core import Model, ModelError

ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def random_term(rng, depth):
    """A function of three values, which may as well be variables."""
    if depth == 0:
        place, constant = rng.randrange(3), rng.randint(-3, 3)
        return lambda v: v[place] + constant
    a, b, k = random_term(rng, depth - 1), random_term(rng, depth - 1), rng.choice([-3, -2, 2, 5])
    op = rng.choice(ARITHMETIC)
    return rng.choice(
        [
            lambda v: op(a(v), b(v)),
            lambda v: op(a(v), k),
            lambda v: op(k, b(v)),
            lambda v: abs(a(v)) - b(v),
            lambda v: -(a(v) ** 2),
        ]
    )


@pytest.mark.parametrize("seed", range(150))
def test_random_arithmetic_agrees_with_pythons(seed):
    rng = random.Random(seed)
    left, right, compare = random_term(rng, 2), random_term(rng, 1), rng.choice(COMPARISONS)

    def state(*values):
        return compare(left(values), right(values))

    def holds(*values):
        try:
            return state(*values)
        except ZeroDivisionError:
            return False

    agree([range(low, low + 4) for low in rng.choices(range(-5, 4), k=3)], state, holds)


@pytest.mark.parametrize("op", [operator.floordiv, operator.mod])
@pytest.mark.parametrize("xs", [range(-7, 8), range(8), range(-7, 1)])
@pytest.mark.parametrize("ys", [range(-3, 4), range(4), range(-3, 1)])
def test_division_rounds_down_whatever_the_signs(op, xs, ys):
    agree(
        [xs, ys, range(-7, 8)],
        lambda x, y, z: op(x, y) == z,
        lambda x, y, z: y != 0 and op(x, y) == z,
    )


@pytest.mark.parametrize(
    ("state", "holds"),
    [
        (lambda a, b, x: a | b & (x > 1), lambda a, b, x: a or (b and x > 1)),
        (lambda a, b, x: (x == 0) | (a | ~b), lambda a, b, x: x == 0 or a or not b),
        (lambda a, b, x: a ^ (x < 1) ^ True, lambda a, b, x: a == (x < 1)),
        (lambda a, b, x: (a & b) == (x > 0), lambda a, b, x: (a and b) == (x > 0)),
        (lambda a, b, x: (x > 0) != a, lambda a, b, x: (x > 0) != a),
        (lambda a, b, x: a.implies([b, x == 2]), lambda a, b, x: not a or (b and x == 2)),
        (lambda a, b, x: cp.iff(a, [b, x < 0]), lambda a, b, x: a == (b and x < 0)),
        (lambda a, b, x: 2 * ~a + b + (x > 0) == 2, lambda a, b, x: 2 * (not a) + b + (x > 0) == 2),
        (lambda a, b, x: cp.exactly_one(a, b, x == 1), lambda a, b, x: a + b + (x == 1) == 1),
        (lambda a, b, x: cp.at_most_one([a, True], b), lambda a, b, x: not (a or b)),
        (lambda a, b, x: x.isin({-2, a}), lambda a, b, x: x in (-2, a)),
        (lambda a, b, x: x.isin(range(-1, 2)), lambda a, b, x: x in range(-1, 2)),
        (lambda a, b, x: cp.if_then_else(a, x, b) == 1, lambda a, b, x: (x if a else b) == 1),
        (
            lambda a, b, x: cp.min_of(a, x) == cp.max_of([b, -x]),
            lambda a, b, x: min(a, x) == max(b, -x),
        ),
        (lambda a, b, x: cp.product(x, x, a + 1, 2, 1) == 4, lambda a, b, x: x * x * (a + 1) == 2),
        (lambda a, b, x: cp.dot([3, x], [a, b]) == 2, lambda a, b, x: 3 * a + x * b == 2),
        (lambda a, b, x: cp.count_of([a, b, x], 1) == 2, lambda a, b, x: [a, b, x].count(1) == 2),
        (lambda a, b, x: cp.select([a, b], x) == 1, lambda a, b, x: x in (0, 1) and [a, b][x]),
        (lambda a, b, x: cp.quotient(x, 2) == a, lambda a, b, x: int(x / 2) == a),
        (lambda a, b, x: cp.remainder(x, 2) == -a, lambda a, b, x: x - 2 * int(x / 2) == -a),
        (lambda a, b, x: 2 ** (a + b) == x, lambda a, b, x: 2 ** (a + b) == x),
    ],
)
def test_logic_and_functions(state, holds):
    some, everything = agree([bool, bool, range(-2, 3)], state, holds)
    assert 0 < some < everything


@pytest.mark.parametrize(
    "slip",
    [
        "1 if x == y else 0",
        "0 <= x <= 5",
        "x == 1 or y == 2",
        "b and x > 1",
        "not b",
        "x == 1 | y == 2",
        "~x",
        "x in [1, 2]",
        "x in range(3)",
        "3 in row",
        "3 in grid",
        "max(x, y)",
        "sorted(row)",
        "any(row)",
        "all(it > 0 for it in row)",
        "1 if row == 3 else 0",
        "0 <= grid <= 5",
        "np.array([x, y]) <= 3",
        "[1, 2, 3][x]",
        "int(x)",
        "x / 2",
        "x * 0.5",
        "x != 2.5",
        "2.5 != x",
        "np.float64(2) * x",
        "x != None",
        "x != 'a'",
        "x != [1, 2]",
        "grid * np.array([0.5, 1])",
        "row * 2",
        "model.post(x)",
        "model.post(1)",
        "model.post(None)",
        "model.post('x < 3')",
        "model.post(lambda: x < 3)",
        "cp.all_different({0: x, 1: y})",
        "model.var((1, 9))",
        "model.var([0.5])",
        "model.var(5)",
        "model.prefer(b, 0.5)",
        "model.solve(timeout=1)",
        "model.solve(distinct_on=[x + y])",
    ],
)
def test_a_slip_raises_and_adds_nothing(slip):
    model = Model()
    row, grid, b = model.vars(2, range(5)), model.grid(2, 2, range(5)), model.bool()
    before = str(model)
    names = {
        "model": model,
        "row": row,
        "grid": grid,
        "b": b,
        "x": row[0],
        "y": row[1],
        "np": np,
        "cp": cp,
    }
    with pytest.raises(TypeError):
        eval(slip, names)
    assert str(model) == before


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("x < stranger", "another model"),
        ("model.post(x > 0, stranger > 0)", "another model"),
        ("model.post(x > 0, later > 0)", "another model"),
        ("model.minimize(stranger)", "another model"),
        ("model.solve(assume=[stranger == 1])", "another model"),
        ("model.solve(hint={later: 1})", "another model"),
        ("model.solve()[stranger]", "another model"),
        ("model.solve()[later]", "another model"),
        ("model.solve()[x // (x - x)]", "no value"),
        ("model.solve(assume=[x * x > 1])", "indicator"),
        ("x < 10**30", "largest value"),
        ("x * np.uint64(2**63)", "largest value"),
        ("model.post(x * 10**18 * 10**18 > 0)", "largest value"),
        ("model.maximize(x * 10**18)", "largest value"),
        ("model.var(range(10**30))", "narrow"),
        ("model.var(range(0, 10**15, 2))", "step"),
        ("cp.all_different(x, range(10**9))", "at most"),
        ("x ** -1", "no integer"),
        ("cp.inverse([x], [x, x])", "one list has 1"),
        ("cp.table([x], [(1, 2)])", "table"),
        ("model.minimal_conflict(['nobody'])", "nobody"),
        ("Model.from_json('{')", "not a model"),
    ],
)
def test_a_mistake_says_what_is_wrong_and_adds_nothing(slip, words):
    model = Model()
    x = model.var(range(5))
    later, stranger = model.copy().var(range(5)), Model().var(range(5))
    before = str(model)
    with pytest.raises(ModelError, match=words):
        eval(slip, dict(locals(), np=np, cp=cp, Model=Model))
    assert str(model) == before


def test_variables_are_keys():
    model = Model()
    x, y = model.vars(2, range(3))
    prices = {x: 1, y: 2}
    assert [prices[var] for var in model.variables()] == [1, 2]
    assert len({x, y, x + 0}) == 3


def test_a_sum_that_is_extended_twice_stays_itself():
    model = Model()
    xs = model.vars(40, [1])
    base = sum(xs)
    longer, other = base + 5, base + xs[0] + xs[1]
    assert model.solve()[base, longer, other, longer - base] == (40, 45, 42, 5)


@pytest.mark.parametrize(
    "step", [operator.add, lambda a, b: b + a, operator.or_, lambda a, b: b & a]
)
def test_long_chains_are_flat_and_take_linear_time(step):
    model = Model()
    flags = model.bools(100_000)
    start = time.process_time()
    chain = functools.reduce(step, flags)
    model.post(chain >= 1)
    # A copy at each step would take minutes.
    assert time.process_time() - start < 10
    assert pickle.loads(pickle.dumps(model)).bounds(chain)[1] in (1, 100_000)


def test_a_recurrence_does_not_double_in_size():
    model = Model()
    x = model.var([-1])
    a = b = abs(x) + x + 1
    numbers = [1, 1]
    for _ in range(80):
        a, b = b, a + b
        numbers.append(sum(numbers[-2:]))
    assert model.solve()[b] == numbers[-1]


@pytest.mark.parametrize(
    "deepen",
    [lambda e, x: abs(e - x), lambda e, x: ((e > 0) | (x > 1)) & (x < 5), lambda e, x: e * x],
)
def test_deep_nesting_is_refused_and_overflows_no_stack(deepen):
    model = Model()
    deep = x = model.var([0, 1])
    for _ in range(50_000):
        deep = deepen(deep, x)
    assert repr(deep)
    for use in (
        lambda: model.post(deep >= 0),
        lambda: pickle.dumps(deep),
        lambda: model.solve()[deep],
    ):
        with pytest.raises(ModelError, match="nest"):
            use()


def test_the_deepest_nesting_that_is_allowed_pickles_and_solves():
    model = Model()
    deep = x = model.var(range(3))
    for _ in range(390):
        deep = abs(deep - 1)
    model.post(deep == 1)
    assert pickle.loads(pickle.dumps(model)).possible_values([x]) == [[1]]
