"""The built-in constraints. Each is a condition: post it, prefer it, negate it or count it.

Any term may be an expression. Places in a list, nodes and bins count from 0.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Sized
from typing import Any, Literal

from . import _native
from ._choice import Choice, coded, plain
from ._functions import INDEX_ROWS, all_of, condition, count_of, flat
from ._native import Condition, ModelError, Var, flatten
from ._types import Integer, Term, Terms, Truth, Truths

_CONSISTENCIES = ("value", "counting", "bounds", "domain")


def all_different(
    *terms: Term | Choice[Any] | Iterable[Any],
    consistency: Literal["value", "counting", "bounds", "domain"] | None = None,
) -> Condition:
    """No two of the terms, or choices, are equal. `consistency` says how hard to propagate."""
    items, _ = coded(terms)
    if consistency is None:
        return condition("all_different", "T", items)
    if consistency not in _CONSISTENCIES:
        raise ValueError(f"consistency is one of {', '.join(_CONSISTENCIES)}; not {consistency!r}")
    return condition("all_different", "Tt", items, _CONSISTENCIES.index(consistency))


def distinct_sum(
    terms: Terms, total: Integer, plus: Iterable[tuple[Integer, Terms]] = ()
) -> Condition:
    """The terms differ, and add up to the total.

    Each `(factor, group)` of `plus` adds further terms, which differ within their group.
    """
    groups = [part for factor, group in plus for part in (factor, group)]
    return condition("distinct_sum", "Tt" + "tT" * (len(groups) // 2), terms, total, *groups)


def value_set(terms: Terms, sets: Iterable[Iterable[int]]) -> Condition:
    """The terms differ, and together are one of the sets, whose values all lie within 64."""
    listed = [set(map(operator.index, values)) for values in sets]
    first = min((min(values) for values in listed if values), default=0)
    if any(value - first >= 64 for values in listed for value in values):
        raise ModelError("in `value_set`, the values must lie within 64: use a `table`")
    masks = [sum(1 << (value - first) for value in values) for values in listed]
    return condition("value_set", "TtT", terms, first, [m - (m >> 63 << 64) for m in masks])


def same_values(a: Iterable[Any], b: Iterable[Any]) -> Condition:
    """One list is a rearrangement of the other."""
    left = flatten(a)
    items, _ = coded([left, b])
    return condition("same_values", "TT", items[: len(left)], items[len(left) :])


def inverse(a: Terms, b: Terms) -> Condition:
    """`a[i] == j` exactly when `b[j] == i`."""
    return condition("inverse", "TT", a, b)


def element(terms: Terms, index: Term, result: Term) -> Condition:
    """`terms[index] == result`."""
    return condition("element", "Ttt", flat("element", terms, INDEX_ROWS), index, result)


def _listing(name: str, terms: Iterable[Any], tuples: Iterable[Iterable[Any]]) -> Condition:
    items = flatten(terms)
    rows = tuples.to_numpy() if hasattr(tuples, "to_numpy") else tuples
    rows = rows.tolist() if hasattr(rows, "tolist") else rows
    choices = {place: item for place, item in enumerate(items) if isinstance(item, Choice)}
    if choices:
        rows = [[choices[i].code(v) if i in choices else v for i, v in enumerate(r)] for r in rows]
    return condition(name, "TR", plain(items), rows)


def table(terms: Iterable[Any], tuples: Iterable[Iterable[Any]]) -> Condition:
    """The terms, or choices, are one of the tuples."""
    return _listing("table", terms, tuples)


def forbidden(terms: Iterable[Any], tuples: Iterable[Iterable[Any]]) -> Condition:
    """The terms, or choices, are none of the tuples."""
    return _listing("forbidden", terms, tuples)


def count(terms: Iterable[Any], value: object, total: Term | range) -> Condition:
    """So many of the terms, or choices, equal the value. The total may be a `range`."""
    if isinstance(total, range):
        return count_of(terms, value).isin(total)
    items, code = coded(terms)
    return condition("count", "Ttt", items, code(value), total)


def global_cardinality(
    terms: Iterable[Any], counts: Mapping[Any, Term | range] | Iterable[tuple[Any, Term | range]]
) -> Condition:
    """`count` for each of several values, as `{value: total}`. Other values may occur too."""
    given = flatten(terms)
    items, code = coded(given)
    pairs = list(counts.items() if isinstance(counts, Mapping) else counts)
    exact = [(code(value), total) for value, total in pairs if not isinstance(total, range)]
    ranged = [count(given, value, total) for value, total in pairs if isinstance(total, range)]
    values, totals = [value for value, _ in exact], [total for _, total in exact]
    whole = condition("global_cardinality", "TTT", items, values, totals)
    return all_of(whole, ranged) if ranged else whole


def lex_less(a: Terms, b: Terms) -> Condition:
    """One list comes before the other in dictionary order."""
    return condition("lex_less", "TT", a, b)


def lex_less_or_equal(a: Terms, b: Terms) -> Condition:
    """One list does not come after the other in dictionary order."""
    return condition("lex_less_or_equal", "TT", a, b)


def regular(
    word: Iterable[Any],
    start: Hashable,
    transitions: Iterable[Sequence[Any]],
    accepting: Iterable[Hashable],
) -> Condition:
    """An automaton accepts the terms, or choices, in order.

    A transition is `(state, symbol, next_state)`, and a state is any value that can be a key.
    """
    items, code = coded(word)
    numbers = {start: 0}

    def number(state: Hashable) -> int:
        return numbers.setdefault(state, len(numbers))

    if isinstance(accepting, str):
        raise TypeError(f"the accepting states are a list: write [{accepting!r}]")
    moves = [(number(a), code(symbol), number(b)) for a, symbol, b in transitions]
    columns = [[move[column] for move in moves] for column in range(3)]
    return condition("regular", "TF", items, (0, [number(state) for state in accepting], *columns))


def parity(conditions: Truths, odd: Truth = True) -> Condition:
    """`odd` says whether an odd number of the conditions hold."""
    return condition("parity", "CC", conditions, odd)


def _with_optional(name: str, kinds: str, optional: Truths | None, *arguments: object) -> Condition:
    if optional is None:
        return condition(name, kinds, *arguments)
    return condition(name, kinds + "C", *arguments, optional)


def disjunctive(
    starts: Terms,
    durations: Terms,
    *,
    optional: Truths | None = None,
    setup_times: Iterable[Iterable[Integer]] | None = None,
) -> Condition:
    """No two tasks overlap. One of duration 0 is free.

    `optional` has a condition for each task, under which it takes part. The machine stands idle
    for `setup_times[a][b]` when `b` is the next task after `a`.
    """
    if setup_times is None:
        return _with_optional("disjunctive", "TT", optional, starts, durations)
    tasks = flatten(starts)
    present = [True] * len(tasks) if optional is None else optional
    return condition("disjunctive", "TTCR", tasks, durations, present, setup_times)


def cumulative(
    starts: Terms,
    durations: Terms,
    demands: Terms,
    capacity: Term,
    *,
    optional: Truths | None = None,
) -> Condition:
    """The running tasks never demand more than the capacity. `optional` is as in `disjunctive`."""
    return _with_optional("cumulative", "TTTt", optional, starts, durations, demands, capacity)


def diffn(
    x: Terms, y: Terms, widths: Terms, heights: Terms, *, optional: Truths | None = None
) -> Condition:
    """No two rectangles overlap. `optional` is as in `disjunctive`."""
    return _with_optional("diffn", "TTTT", optional, x, y, widths, heights)


def bin_packing(bins: Terms, sizes: Terms, loads: Terms) -> Condition:
    """Item `i` is in bin `bins[i]`, and each load is the total size of its bin's items."""
    return condition("bin_packing", "TTT", bins, sizes, loads)


def _successors(name: str, successors: Terms) -> list[Any]:
    """A grid is read row by row, which would make nonsense of arcs `(from, to, literal)`."""
    given = list(successors) if isinstance(successors, Iterator) else successors
    items = flatten(given)
    has_rows = isinstance(given, Sized) and len(given) != len(items)
    if has_rows and any(isinstance(item, Condition) for item in items):
        raise ModelError(
            f"`{name}` takes each node's successor, not arcs: make after = model.vars(n, range(n)), "
            "and write after[i] == j for the arc from i to j"
        )
    return items


def circuit(successors: Terms) -> Condition:
    """Going from `i` to `successors[i]` tours every node."""
    return condition("circuit", "T", _successors("circuit", successors))


def subcircuit(successors: Terms) -> Condition:
    """As `circuit`, without the nodes that are their own successors."""
    return condition("subcircuit", "T", _successors("subcircuit", successors))


def routes(first: Truths, successors: Terms, *, optional: Truths | None = None) -> Condition:
    """Tours through the depot, node 0, visit each of the customers 1, 2, ... once.

    Each list has an entry for each customer: whether a route starts with it, and the node that
    follows. One that `optional` leaves out follows itself.
    """
    return _with_optional("routes", "CT", optional, first, successors)


def connected(nodes: Truths, edges: Iterable[Sequence[Any]]) -> Condition:
    """The nodes whose conditions hold are one piece. An edge is `(a, b)` or `(a, b, condition)`."""
    listed = [tuple(edge) if len(edge) != 2 else (*edge, True) for edge in edges]
    if any(len(edge) != 3 for edge in listed):
        raise ModelError("in `connected`, an edge is (a, b) or (a, b, condition)")
    return condition("connected", "CTTC", nodes, *([e[i] for e in listed] for i in range(3)))


def minimum(terms: Terms, result: Term) -> Condition:
    """`min_of(terms) == result`."""
    return condition("minimum", "Tt", terms, result)


def maximum(terms: Terms, result: Term) -> Condition:
    """`max_of(terms) == result`."""
    return condition("maximum", "Tt", terms, result)


def absolute(x: Term, result: Term) -> Condition:
    """`abs(x) == result`."""
    return condition("absolute", "tt", x, result)


def times(x: Term, y: Term, result: Term) -> Condition:
    """`x * y == result`."""
    return condition("times", "ttt", x, y, result)


def power(x: Term, y: Term, result: Term) -> Condition:
    """`x ** y == result`."""
    return condition("power", "ttt", x, y, result)


def divide(x: Term, y: Term, result: Term) -> Condition:
    """`quotient(x, y) == result`, which rounds toward zero."""
    return condition("divide", "ttt", x, y, result)


def modulo(x: Term, y: Term, result: Term) -> Condition:
    """`remainder(x, y) == result`, which has the sign of `x`."""
    return condition("modulo", "ttt", x, y, result)


def _function(items: list[Any], test: Callable[..., object], is_tabulated: bool) -> Condition:
    if not callable(test):
        raise TypeError("the terms come first, and then a function of their values")
    if not any(isinstance(item, Choice) for item in items):
        return _native.function(items, test, is_tabulated)
    # Only the options are kept: the model would be held by its own constraint, and never freed.
    options = [
        {item.code(it): it for it in item.options} if isinstance(item, Choice) else None
        for item in items
    ]

    def decoded(*values: int) -> object:
        return test(*(own[v] if own else v for own, v in zip(options, values, strict=True)))

    return _native.function(plain(items), decoded, is_tabulated)


def predicate(terms: Iterable[Any], test: Callable[..., object]) -> Condition:
    """`test(*values)` is true of the values of the terms, or choices.

    It must always give the same answer for the same values. What it raises ends the search, and
    is raised to you. A model that has one is searched on one thread, and cannot be pickled.
    """
    return _function(flatten(terms), test, False)


def binary(x: Term | Choice[Any], y: Term | Choice[Any], test: Callable[..., object]) -> Condition:
    """A `predicate` of two terms that is tabulated before the search, and so is far faster."""
    return _function([x, y], test, True)


def _costs(name: str, costs: object) -> list[int]:
    numbers = [operator.index(cost) for cost in flatten(costs)]
    if any(cost < 0 for cost in numbers):
        raise ModelError(f"in `{name}`, no cost, weight or limit may be negative")
    return numbers


def value_costs(variables: Iterable[Var], costs: Iterable[Integer]) -> Condition:
    """To prefer: each variable costs `costs[value]`. A value outside the list costs nothing."""
    return condition("value_costs", "TT", variables, _costs("value_costs", costs))


def pair_costs(
    costs: Iterable[Iterable[Integer]], edges: Iterable[tuple[Var, Var, Integer]]
) -> Condition:
    """To prefer: each edge `(x, y, weight)` costs its weight times `costs[x][y]`."""
    rows, listed = [_costs("pair_costs", row) for row in costs], list(edges)
    if any(len(row) != len(rows) for row in rows):
        raise ModelError("in `pair_costs`, the table must be square")
    weights = _costs("pair_costs", [weight for _, _, weight in listed])
    ends = [x for x, _, _ in listed], [y for _, y, _ in listed]
    return condition("pair_costs", "TTTT", *ends, weights, rows)


def window_limit(
    most: int, windows: Iterable[range], groups: Iterable[tuple[Iterable[Var], Integer]]
) -> Condition:
    """In each `(variables, weight)`, at most so many have a value in any one window.

    As a preference, each one too many costs its group's weight.
    """
    spans = list(windows)
    if not all(isinstance(span, range) and span.step == 1 for span in spans):
        raise TypeError("a window is a range with no step")
    rest = [it for group, weight in groups for it in (group, *_costs("window_limit", weight))]
    ends = [span.start for span in spans], [span.stop for span in spans]
    kinds = "tTT" + "Tt" * (len(rest) // 2)
    return condition("window_limit", kinds, *_costs("window_limit", most), *ends, *rest)
