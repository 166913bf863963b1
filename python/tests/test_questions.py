"""Each question, against brute force."""

import itertools
import math
import random
import typing

import pytest

import csp_core as cp
from csp_core import Model, Stopped

EVERYTHING = list(itertools.product(range(4), repeat=4))


def random_rules(rng, count):
    def rule():
        (i, j, k), n = rng.sample(range(4), 3), rng.randint(0, 5)
        return rng.choice(
            [
                lambda v: v[i] + v[j] <= n,
                lambda v: v[i] * v[j] >= n,
                lambda v: v[i] < v[j],
                lambda v: (v[i] == v[j]) | (v[k] + 2 == n),
            ]
        )

    return {f"rule {number}": rule() for number in range(count)}


def stated(rules):
    model = Model()
    xs = tuple(model.vars(4, range(4)))
    for name, rule in rules.items():
        model.post(rule(xs), name=name)
    return model, xs


def allowed(rules, names=None):
    return [
        v for v in EVERYTHING if all(rules[it](v) for it in (rules if names is None else names))
    ]


@pytest.mark.parametrize("seed", range(30))
def test_solutions_and_optima(seed):
    rules = random_rules(random.Random(seed), 2 + seed % 6)
    (model, xs), expected = stated(rules), allowed(rules)
    assert model.count() == len(expected) and model.count(up_to=3) == min(3, len(expected))
    assert sorted(it[xs] for it in model.solutions()) == expected
    assert model.count(distinct_on=xs[:2]) == len({v[:2] for v in expected})
    assert model.count(assume=xs[0] >= 2) == sum(v[0] >= 2 for v in expected)
    assert model.uniqueness().status == ["none", "one", "several"][min(2, len(expected))]
    assert model.possible_values(xs) == [sorted({v[i] for v in expected}) for i in range(4)]

    def worth(v):
        return 3 * v[0] - v[1] * v[2]

    def cost(v):
        return 2 * abs(v[3] - 1) + 5 * (v[0] != 0)

    model.prefer(xs[3] == 1, 2)
    model.prefer(xs[0] == 0, 5, flat=True)
    model.set_objective("maximize", worth(xs))
    found = [model.solve(), model.minimize(worth(xs), threads=2), model.maximize(worth(xs))]
    found += [model.optimize(), model.minimize_in_order([xs[1], -xs[2]])]
    if not expected:
        assert found == [None] * 5
        return
    first, least, most, own, ordered = found
    assert all(it[xs] in expected for it in found) and model.cost(first) == cost(first[xs])
    assert least.objective == least.bound == min(worth(v) + cost(v) for v in expected)
    assert (
        most.objective == most.bound == own.objective == max(worth(v) - cost(v) for v in expected)
    )
    assert (ordered[xs[1]], ordered.objective) == min((v[1], cost(v) - v[2]) for v in expected)
    assert least.is_optimal and not first.is_optimal

    earlier = first[xs]
    model.post(xs[0] != earlier[0], name="moved")
    assert [it.name for it in model.violations(first)] == ["moved"]
    changes = [sum(map(int.__ne__, v, earlier)) for v in expected if v[0] != earlier[0]]
    repaired = model.fewest_changes(first)
    assert (repaired and repaired[first.distance(xs)]) == min(changes, default=None)


@pytest.mark.parametrize("seed", range(20))
def test_conflicts_and_corrections(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, 8)
    (model, xs), weights = stated(rules), {name: rng.randint(1, 9) for name in rules}
    shrunk = cp.shrink_conflict(rules, lambda names: allowed(rules, names))
    for conflict in model.minimal_conflict(), shrunk:
        assert (conflict is None) == bool(allowed(rules))
        assert conflict is None or not allowed(rules, conflict)
        assert all(allowed(rules, set(conflict) - {name}) for name in conflict or ())

    dropped, solution, is_proved = model.minimal_correction()
    kept = rules.keys() - set(dropped)
    assert is_proved and solution[xs] in allowed(rules, kept)
    assert not any(allowed(rules, kept | {name}) for name in dropped)
    least = min(sum(weights[it] for it in rules if not rules[it](v)) for v in EVERYTHING)
    assert sum(weights[name] for name in model.least_correction(weights).dropped) == least


def test_suspects_come_back_as_they_were_given():
    model = Model()
    x, y = model.var(range(5), name="x"), model.var(range(5), name="y")
    low, free, high = model.post(x < 2), model.post(y > 0), model.post([x > y, y > 1])
    assert model.minimal_conflict([(low,), high]) == [(low,), high]
    assert model.minimal_conflict([free]) == []
    assert model.minimal_correction([free]) is None
    assert repr(model.minimal_conflict()) == "[x <= 1, y >= 1, x > y]"


def test_a_variable_with_no_values_is_a_conflict_by_itself():
    model = Model()
    model.post(model.var(range(3)) < model.var(5, 4, name="late"), name="order")
    assert model.minimal_conflict() == ["late"]


def test_failed_assumptions_are_those_that_were_given():
    model = Model()
    a, b, c = model.bools(3)
    model.post(a.implies(b))
    assumed = [c, a, ~b]
    assert model.solve(assume=assumed) is None
    assert list(map(id, model.last.failed_assumptions)) == list(map(id, assumed[1:]))
    assert model.solve(assume=[a, False]) is None and model.last.failed_assumptions == [False]


def queens(n):
    model = Model()
    rows = model.vars(n, range(n))
    model.post(cp.all_different(q + k * i for i, q in enumerate(rows)) for k in (-1, 0, 1))
    return model, rows


def test_every_option_leaves_the_count_as_it_is():
    model, rows = queens(6)
    choices = {
        "var_order": typing.get_args(cp._search.VarOrder),
        "value_order": typing.get_args(cp._search.ValueOrder),
        "learning": ["auto", "always", "never"],
        "presolve": ["auto", "always", "never"],
        "strength": ["check_only", "forward_checking", "full"],
        "restarts": ["never", ("luby", 2), ("geometric", 2)],
        "hint": [{rows[0]: 5}, model.solve(), [rows[1] > 2]],
        "strictly": [True, False],
        "seed": [7, None],
        "time_limit": [math.inf, 1000],
    }
    for name, values in choices.items():
        assert [model.count(**{name: value}) for value in values] == [4] * len(values)
    with pytest.raises(ValueError, match="fail_first"):
        model.solve(var_order="first_fail")


def test_phases_and_hints_steer_the_search():
    model, rows = queens(6)
    assert model.solve(branch_on=[(rows, "input", "max")], strictly=True)[rows] == [
        4,
        2,
        0,
        5,
        3,
        1,
    ]
    for solution in model.solutions():
        assert model.solve(hint=solution) == solution


def test_a_limit_is_never_taken_for_a_proof():
    model, _ = queens(12)
    for question in model.solve, model.uniqueness, model.minimize, model.minimal_conflict:
        with pytest.raises(Stopped, match="work limit"):
            question(work_limit=1)
    with pytest.raises(Stopped) as stopped:
        model.count(work_limit=100_000)
    assert 0 < stopped.value.best < 14_200 and model.last.stop == "work"
    for limit in {"work_limit": 10_000}, {"time_limit": 0}:
        with pytest.raises(Stopped):
            list(model.solutions(**limit))


def test_a_long_list_has_each_solution_once():
    model, _ = queens(11)
    listed = list(model.solutions())
    assert len(listed) == len(set(listed)) == model.last.stats.solutions == 2680


def test_counts_that_are_too_large_are_estimated():
    model = Model()
    model.vars(30, range(10))
    with pytest.raises(OverflowError, match="estimate_count"):
        model.count()
    assert float(model.estimate_count()) == pytest.approx(1e30, rel=0.3)


def test_the_least_size():
    def colouring(colours):
        model = Model()
        ring = model.vars(5, range(colours))
        model.post(ring[i - 1] != ring[i] for i in range(5))
        return model.solve()

    assert cp.least_size(range(1, 9), colouring)[0] == 3
    assert cp.least_size(range(1, 3), colouring) is None
    with pytest.raises(ZeroDivisionError):
        cp.least_size(range(9), lambda size: 1 // (size // 8))


def test_the_constraint_graph():
    model = Model()
    a, b, c, d, alone = model.vars(5, range(3), name="v")
    model.post(cp.all_different(a, b, c), c < d)
    graph = model.graph()
    assert graph.components() == [[a, b, c, d], [alone]]
    assert set(graph.neighbours(c)) == {a, b, d}
    assert graph.largest_clique() == [a, b, c] and len(graph.cliques()) == 3
    assert "v[3]" in graph.to_dot()
