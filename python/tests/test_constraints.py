"""Each constraint, its negation and its pickle, against a definition in plain Python."""

import itertools
import re
from pathlib import Path

import numpy as np
import pytest
from oracle import agree

import csp_core as cp
from csp_core import Item, Model, ModelError

SMALL = [range(4)] * 4


def apart(starts, durations):
    tasks = [range(start, start + length) for start, length in zip(starts, durations, strict=True)]
    return all(not set(a) & set(b) for a, b in itertools.combinations(tasks, 2))


def cycle(after, start):
    seen = [start]
    while after[seen[-1]] not in seen:
        seen.append(after[seen[-1]])
    return set(seen) if after[seen[-1]] == start else set()


def is_subcircuit(*after):
    moved = {node for node in range(4) if after[node] != node}
    return not moved or cycle(after, min(moved)) == moved


CASES = {
    "all_different": (
        lambda a, b, c, d: cp.all_different(a, [b + 1, c * d], consistency="domain"),
        lambda a, b, c, d: len({a, b + 1, c * d}) == 3,
    ),
    "absolute": (lambda a, b, c, d: cp.absolute(a - b, c), lambda a, b, c, d: abs(a - b) == c),
    "times": (lambda a, b, c, d: cp.times(a, b, c), lambda a, b, c, d: a * b == c),
    "power": (lambda a, b, c, d: cp.power(a, b, c), lambda a, b, c, d: a**b == c),
    "divide": (lambda a, b, c, d: cp.divide(-a, b, -c), lambda a, b, c, d: b and a // b == c),
    "modulo": (lambda a, b, c, d: cp.modulo(-a, b, -c), lambda a, b, c, d: b and a % b == c),
    "minimum": (lambda *v: cp.minimum(v[1:], v[0]), lambda *v: min(v[1:]) == v[0]),
    "maximum": (lambda *v: cp.maximum(v[1:], v[0]), lambda *v: max(v[1:]) == v[0]),
    "circuit": (lambda *v: cp.circuit(v), lambda *v: len(cycle(v, 0)) == 4),
    "subcircuit": (lambda *v: cp.subcircuit(v), is_subcircuit),
    "routes": (
        lambda a, b, c, d: cp.routes([a > 0, b > 0], [c, d]),
        lambda a, b, c, d: (a > 0, b > 0, c, d) in [(1, 1, 0, 0), (1, 0, 2, 0), (0, 1, 0, 1)],
    ),
    "connected": (
        lambda a, b, c, d: cp.connected([a > 1, b > 1, c > 1], [(0, 1), (1, 2), (0, 2, d == 0)]),
        lambda a, b, c, d: not (a > 1 and c > 1 and b <= 1 and d != 0),
    ),
    "bin_packing": (
        lambda a, b, c, d: cp.bin_packing([a, b], [1, 2], [c, d]),
        lambda a, b, c, d: max(a, b) < 2 and (c, d) == (3 - a - 2 * b, a + 2 * b),
    ),
    "global_cardinality": (
        lambda *v: cp.global_cardinality(v[1:], {0: v[0], 2: range(1, 3)}),
        lambda *v: v[1:].count(0) == v[0] and v[1:].count(2) in (1, 2),
    ),
    "count": (lambda *v: cp.count(v[2:], v[0], v[1]), lambda *v: v[2:].count(v[0]) == v[1]),
    "element": (
        lambda a, b, c, d: cp.element([a, 2, b], c, d),
        lambda a, b, c, d: c < 3 and [a, 2, b][c] == d,
    ),
    "inverse": (lambda *v: cp.inverse(v[:2], v[2:]), lambda *v: v in [(0, 1, 0, 1), (1, 0, 1, 0)]),
    "lex_less": (lambda *v: cp.lex_less(v[:2], v[2:]), lambda *v: v[:2] < v[2:]),
    "lex_less_or_equal": (lambda *v: cp.lex_less_or_equal(v[:2], v[2:]), lambda *v: v[:2] <= v[2:]),
    "distinct_sum": (
        lambda *v: cp.distinct_sum(v[:2], 1, plus=[(-1, v[2:])]),
        lambda a, b, c, d: a != b and c != d and a + b - c - d == 1,
    ),
    "same_values": (
        lambda *v: cp.same_values(iter(v[:2]), iter(v[2:])),
        lambda *v: sorted(v[:2]) == sorted(v[2:]),
    ),
    "value_set": (
        lambda a, b, c, d: cp.value_set([a, 21 * b], [{0, 63}, (1, 21)]),
        lambda a, b, c, d: {a, 21 * b} in [{0, 63}, {1, 21}],
    ),
    "parity": (
        lambda a, b, c, d: cp.parity([a > 0, b == c, True], d < 2),
        lambda a, b, c, d: ((a > 0) + (b == c) + 1) % 2 == (d < 2),
    ),
    "regular": (
        lambda *v: cp.regular(v, "a", [("a", 1, "b"), ("b", 1, "a"), ("b", 2, "b")], ["b"]),
        lambda *v: re.fullmatch("12*(112*)*", "".join(map(str, v))),
    ),
    "cumulative": (
        lambda a, b, c, d: cp.cumulative([a, b], [2, 2], [1, 2], c + 2, optional=[True, d > 0]),
        lambda a, b, c, d: c > 0 or d == 0 or apart([a, b], [2, 2]),
    ),
    "diffn": (
        lambda *v: cp.diffn(v[:2], v[2:], [2, 1], [1, 3]),
        lambda *v: apart(v[:2], [2, 1]) or apart(v[2:], [1, 3]),
    ),
    "disjunctive": (
        lambda a, b, c, d: (
            cp.disjunctive([a, b], [1, 1], setup_times=np.array([[0, 2], [0, 0]]))
            & cp.disjunctive([a, c], [2, d])
        ),
        lambda a, b, c, d: (b >= a + 3 or a > b) and apart([a, c], [2, d]),
    ),
    "table": (
        lambda *v: cp.table(v[:2], np.array([[0, 1], [3, 3]])) | cp.table(v[2:], []),
        lambda *v: v[:2] in [(0, 1), (3, 3)],
    ),
    "forbidden": (lambda *v: cp.forbidden(v[:2], {(0, 1)}), lambda *v: v[:2] != (0, 1)),
    "predicate": (
        lambda a, b, c, d: cp.predicate([a, b + c, d], lambda x, y, z: x * x == y + z),
        lambda a, b, c, d: a * a == b + c + d,
    ),
    "binary": (lambda a, b, c, d: cp.binary(a, b, lambda x, y: x & y), lambda a, b, c, d: a & b),
    "value_costs": (lambda *v: cp.value_costs(v[:2], [0, 5]), lambda *v: 1 not in v[:2]),
    "pair_costs": (
        lambda a, b, c, d: cp.pair_costs([[0, 7], [0, 0]], [(a, b, 2)]),
        lambda a, b, c, d: (a, b) != (0, 1),
    ),
    "window_limit": (
        lambda *v: cp.window_limit(1, [range(2)], [(v[:3], 1)]),
        lambda *v: sum(value < 2 for value in v[:3]) <= 1,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_constraint_means_what_it_says(name):
    some, everything = agree(SMALL, *CASES[name])
    assert 0 < some < everything


def test_every_constraint_of_the_library_is_here():
    source = Path(__file__).parents[2] / "csp-core" / "src" / "constraints" / "mod.rs"
    lines = re.findall(
        r"^    \w+::\w+: (\w[\w, ]*);$", source.read_text(encoding="utf-8"), re.MULTILINE
    )
    names = {name for line in lines for name in line.split(", ")}
    assert len(names) > 30 and names <= CASES.keys()


def test_choices_compare_by_value_across_their_lists():
    lists = [["tea", "coffee", 7], [7, "juice", "tea"], ["coffee", None, "tea"]]
    model = Model()
    a, b, c = choices = [model.choice(options) for options in lists]
    for condition, holds in [
        (cp.all_different(choices), lambda *v: len(set(v)) == 3),
        ((a == b) | (c != "tea"), lambda x, y, z: x == y or z != "tea"),
        (a == "juice", lambda *v: False),
        (c.isin([None, 7]), lambda x, y, z: z is None),
        (cp.count(choices, "tea", 2), lambda *v: v.count("tea") == 2),
        (cp.table([a, b], [("tea", 7)]), lambda x, y, z: (x, y) == ("tea", 7)),
        (c.map(lambda it: len(str(it))) == 4, lambda x, y, z: z is None),
        (cp.predicate([a, c], lambda x, z: x == z), lambda x, y, z: x == z),
    ]:
        copy = model.copy()
        copy.post(condition)
        expected = {values for values in itertools.product(*lists) if holds(*values)}
        assert {it[a, b, c] for it in copy.solutions()} == expected
    with pytest.raises(ModelError, match="spelling"):
        model.post(a == "cofee")
    with pytest.raises(TypeError):
        model.post(a < b)


def test_a_preference_about_a_choice_costs_just_its_weight():
    model = Model()
    a, b = model.choice("abcd"), model.choice("abcd")
    model.post(a == "a", b == "d")
    model.prefer([a == "d", a == b], 5)
    assert model.minimize().objective == 10


def test_bins_hold_their_items():
    sizes, model = [7, 5, 5, 3], Model()
    vans = model.bins([[10, 10, 10]], [Item(size) for size in sizes])
    model.post(vans.within_capacity(), vans.closed([(0, 1)]))
    places = [parts[0].bin for parts in vans.parts]
    assert sorted(it[places] for it in model.solutions()) == [[0, 2, 2, 0], [2, 0, 0, 2]]
    model.prefer(vans.unused(), 4)
    assert model.minimize(local=True, time_limit=20).objective == 8
    with pytest.raises(ModelError, match="only 1 bins"):
        model.bins([[1]], [Item(1), Item(1, among=[4])])
    assert len(model.variables()) == 4


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        (lambda bins: bins.unmixed(), 2 * 9 + 2 * 6),
        (lambda bins: bins.alone([1]), 36),
        (lambda bins: bins.uncrowded([0], 3), 2 * 9 + 2 * 6),
        (lambda bins: bins.zoned(["north", "north", "south"]), 4 * 5),
    ],
)
def test_rules_about_bins(rule, count):
    model = Model()
    times = model.vars(2, range(2))
    items = [Item(2, time=time, kind=kind, owner=1) for kind, time in enumerate(times)]
    model.post(rule(model.bins([[9] * 3] * 2, items)))
    assert model.count() == count
