"""What each of CPMpy's operators, functions and global constraints is in csp-core.

A rule takes the node, and then its arguments, which are already translated. Both libraries divide
towards zero, count places from 0, and make the nearest condition false where a function has no
value (the relational semantics of Frisch and Stuckey, 2009).
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product
from math import prod
from typing import Any, TypeAlias

import csp_core as csp

Number: TypeAlias = csp.Expr | int
Truth: TypeAlias = csp.Condition | bool
Numbers: TypeAlias = Sequence[Number]
#: When each task takes part, or None for always.
Presence: TypeAlias = Sequence[Truth] | None

#: A constraint is stated value by value while that is at most this many times its length.
#: Beyond, it is stated pair by pair.
_VALUES_PER_TERM = 4
#: A table's wildcards are written out up to this many rows for each of its own.
_ROWS_PER_ROW = 64


@dataclass(frozen=True)
class Node:
    """A CPMpy expression, and the model that it is translated for."""

    source: Any
    model: csp.Model

    def values(self, *numbers: Number) -> range:
        """From the least to the greatest value that any of them may have."""
        ends = [end for it in numbers for end in self.model.bounds(it)]
        return range(min(ends), max(ends) + 1) if ends else range(0)


#: It gives None to leave the node to CPMpy's decomposition.
Rule: TypeAlias = Callable[..., Number | None]


def _plain(function: Callable[..., Number]) -> Rule:
    return lambda _, *arguments: function(*arguments)


def _listed(function: Callable[[Any], Number]) -> Rule:
    return lambda _, *arguments: function(arguments)


def _equal(a: Number, b: Number) -> Truth:
    if isinstance(a, csp.Condition) and isinstance(b, csp.Condition):
        return csp.iff(a, b)
    return a == b


def _not_equal(a: Number, b: Number) -> Truth:
    if isinstance(a, csp.Condition) and isinstance(b, csp.Condition):
        return csp.iff(a, ~b)
    return a != b


def _is_in(x: Number, values: Iterable[int]) -> Truth:
    return x in values if isinstance(x, int) else x.isin(values)


def _nd_element(node: Node, array: list[Any], *indices: Number) -> Number:
    place: Number = 0
    for index, length in zip(indices, node.source.args[0].shape, strict=True):
        values = node.values(index)
        # An index outside its own axis must not reach into the next row.
        is_inside = values.start >= 0 and values.stop <= length
        place = place * length + (index if is_inside else csp.select(range(length), index))
    for _ in indices[1:]:
        array = [entry for row in array for entry in row]
    return csp.select(array, place)


def _nvalue(node: Node, xs: Numbers, ignored: int | None = None) -> Number:
    values = node.values(*xs)
    if len(values) <= _VALUES_PER_TERM * len(xs):
        return csp.sum_of(csp.any_of(x == v for x in xs) for v in values if v != ignored)
    start = [] if ignored is None else [ignored]
    return csp.sum_of(csp.all_of(x != y for y in [*start, *xs[:i]]) for i, x in enumerate(xs))


def _all_different_except(node: Node, xs: Numbers, free: list[int]) -> Truth | None:
    values = node.values(*xs)
    if len(values) > _VALUES_PER_TERM * len(xs):
        return None
    return csp.all_of(csp.count(xs, value, range(2)) for value in values if value not in free)


def _global_cardinality(node: Node, xs: Numbers, values: list[int], counts: Numbers) -> Truth:
    wanted = dict(zip(values, counts, strict=True))
    parts: list[Truth] = [csp.global_cardinality(xs, wanted)]
    # A value may be listed twice.
    parts += [n == wanted[v] for v, n in zip(values, counts, strict=True) if n is not wanted[v]]
    if node.source.closed:
        parts += [_is_in(x, values) for x in xs]
    return csp.all_of(parts)


def _precedence(xs: Numbers, values: list[int]) -> Truth:
    never = len(xs)
    firsts = [
        csp.min_of([never, *(never + (i - never) * (x == value) for i, x in enumerate(xs))])
        for value in values
    ]
    return csp.all_of((a < b) | (b == never) for a, b in pairwise(firsts))


def _short_table(node: Node, xs: Numbers, rows: list[list[int | str]]) -> Truth | None:
    wildcards = [node.values(x) for x in xs]
    choices: list[list[Sequence[int]]] = [
        [any_ if isinstance(it, str) else [it] for it, any_ in zip(row, wildcards, strict=True)]
        for row in rows
    ]
    if sum(prod(map(len, row)) for row in choices) > _ROWS_PER_ROW * len(rows):
        return None
    return csp.table(xs, [written for row in choices for written in product(*row)])


def _automaton(
    xs: Numbers, start: object, moves: dict[tuple[object, int], object], ends: Iterable[object]
) -> Truth:
    numbers = {start: 0}

    def number(state: object) -> int:
        return numbers.setdefault(state, len(numbers))

    transitions = [(number(state), symbol, number(to)) for (state, symbol), to in moves.items()]
    return csp.regular(xs, 0, transitions, [number(state) for state in ends])


def _regular(node: Node, xs: Numbers, _: object, start: object, ends: list[object]) -> Truth:
    return _automaton(xs, start, node.source.trans_dict, ends)


def _mdd(node: Node, xs: Numbers) -> Truth:
    mdd = node.source
    moves = {(state, v): to for state, edges in mdd.mapping.items() for v, to in edges.items()}
    return _automaton(xs, mdd.root_node, moves, [mdd.sink_node])


def _lex_chain(order: Callable[[Numbers, Numbers], Truth], rows: Iterable[Numbers]) -> Truth:
    return csp.all_of(order(a, b) for a, b in pairwise(rows))


def _sizes(node: Node, sizes: Numbers, present: Presence) -> Numbers:
    """In CPMpy, but not here, the duration or demand of an absent task may be negative."""
    if present is None:
        return sizes
    pairs = zip(sizes, present, strict=True)
    return [size if node.values(size).start >= 0 else size * flag for size, flag in pairs]


def _with_ends(
    whole: Truth, starts: Numbers, durations: Numbers, ends: list[Numbers], present: Presence
) -> Truth:
    """``ends`` has one list, or none if they were not given."""
    if not ends:
        return whole
    links = [s + d == e for s, d, e in zip(starts, durations, ends[0], strict=True)]
    return csp.all_of([whole, *(links if present is None else map(csp.implies, present, links))])


def _no_overlap(node: Node, *arguments: Any) -> Truth:
    starts, durations, *ends, present = arguments
    whole = csp.disjunctive(starts, _sizes(node, durations, present), optional=present)
    return _with_ends(whole, starts, durations, ends, present)


def _cumulative(node: Node, *arguments: Any) -> Truth:
    starts, durations, *ends, demands, capacity, present = arguments
    lengths, heights = (_sizes(node, sizes, present) for sizes in (durations, demands))
    whole = csp.cumulative(starts, lengths, heights, capacity, optional=present)
    return _with_ends(whole, starts, durations, ends, present)


#: These have no value, or are false, whenever one of their arguments has no value.
STRICT: dict[str, Rule] = {
    "==": _plain(_equal),
    "!=": _plain(_not_equal),
    "<": _plain(operator.lt),
    "<=": _plain(operator.le),
    ">": _plain(operator.gt),
    ">=": _plain(operator.ge),
    "and": _listed(csp.all_of),
    "or": _listed(csp.any_of),
    "xor": _listed(csp.parity),
    "not": _plain(csp.negate),
    "->": _plain(csp.implies),
    "sum": _listed(csp.sum_of),
    "wsum": _plain(csp.dot),
    "sub": _plain(operator.sub),
    "-": _plain(operator.neg),
    "mul": _plain(operator.mul),
    "pow": _plain(operator.pow),
    "div": _plain(csp.quotient),
    "mod": _plain(csp.remainder),
    "abs": _plain(abs),
    "min": _listed(csp.min_of),
    "max": _listed(csp.max_of),
    "element": _plain(csp.select),
    "nd_element": _nd_element,
    "alldifferent": _listed(csp.all_different),
    "circuit": _listed(csp.circuit),
    "inverse": _plain(csp.inverse),
    "table": _plain(csp.table),
    "negative_table": _plain(csp.forbidden),
    "regular": _regular,
    "mdd": _mdd,
    "lex_less": _plain(csp.lex_less),
    "lex_lesseq": _plain(csp.lex_less_or_equal),
    "gcc": _global_cardinality,
    "no_overlap": lambda *arguments: _no_overlap(*arguments, None),
    "cumulative": lambda *arguments: _cumulative(*arguments, None),
}

#: These put arguments into conditions of their own, so the translator must see to such an argument.
LENIENT: dict[str, Rule] = {
    "count": _plain(csp.count_of),
    "among": lambda _, xs, values: csp.sum_of(_is_in(x, values) for x in xs),
    "nvalue": lambda node, *xs: _nvalue(node, xs),
    "nvalue_except": _nvalue,
    "indomain": _plain(_is_in),
    "alldifferent_except_0": _all_different_except,
    "alldifferent_except_n": _all_different_except,
    "precedence": _plain(_precedence),
    "short_table": _short_table,
    "lex_chain_less": _listed(partial(_lex_chain, csp.lex_less)),
    "lex_chain_lesseq": _listed(partial(_lex_chain, csp.lex_less_or_equal)),
    "no_overlap_optional": _no_overlap,
    "cumulative_optional": _cumulative,
}

#: The functions that may have no value although their arguments have.
PARTIAL = frozenset({"div", "mod", "element", "nd_element"})
