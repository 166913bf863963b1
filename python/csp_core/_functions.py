"""Functions of expressions, and connectives of conditions.

Python's own `sum` and `abs` work. Its `min`, `max`, `any` and `all` ask for a truth value, which a
condition lacks until the model is solved, so they have counterparts here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any, overload

import numpy as np

from ._choice import coded
from ._native import Condition, Expr, ModelError, call, flatten
from ._types import Term, Terms, Truth, Truths

# The one bridge, by the type of its result.
_expr: Callable[..., Expr] = call
condition: Callable[..., Condition] = call

INDEX_ROWS = "write array(rows)[i, j], or array(rows).ravel()[k] to count along them all"


def refuse_set(name: str, *lists: object) -> None:
    if any(isinstance(it, set | frozenset) for it in lists):
        raise TypeError(f"in `{name}`, the order matters, and a set has none: pass a list")


def flat(name: str, terms: Any, remedy: str) -> list[Any]:
    """A list whose places matter, and so would be misread if it had rows."""
    refuse_set(name, terms)
    items = list(terms) if isinstance(terms, Iterator) else terms
    leaves = flatten(items)
    if isinstance(items, Sized) and len(leaves) != len(items):
        raise ModelError(f"in `{name}`, the list has rows: {remedy}")
    return leaves


def sum_of(*terms: Term | Terms) -> Expr:
    """The sum, of nested lists too. Unlike `sum([])`, it is always an expression."""
    return sum(flatten(terms), _expr("", "t", 0))


def product(*terms: Term | Terms) -> Expr:
    """The product of some terms."""
    factors = [_expr("", "t", factor) for factor in flatten(terms) or [1]]
    # In pairs, so that a long product does not nest deeply.
    while len(factors) > 1:
        pairs = zip(factors[::2], factors[1::2], strict=False)
        factors = [a * b for a, b in pairs] + factors[len(factors) // 2 * 2 :]
    return factors[0]


def _shape(terms: object) -> tuple[int, ...]:
    """That of an array, or of nested lists as far as the first items tell."""
    if isinstance(terms, np.ndarray):
        return tuple(terms.shape)
    if isinstance(terms, list | tuple) and terms:
        return (len(terms), *_shape(terms[0]))
    return ()


def dot(a: Terms, b: Terms) -> Expr:
    """The sum of each term of one list times that of the other."""
    refuse_set("dot", a, b)
    shapes = _shape(a), _shape(b)
    if min(map(len, shapes)) > 1 and shapes[0] != shapes[1]:
        raise ModelError("in `dot`, one table has the shape {}, and the other {}".format(*shapes))
    left, right = flatten(a), flatten(b)
    if len(left) != len(right):
        raise ModelError(f"in `dot`, one list has {len(left)} items, and the other {len(right)}")
    return sum_of(_expr("", "t", x) * y for x, y in zip(left, right, strict=True))


def min_of(*terms: Term | Terms) -> Expr:
    """The least of some terms."""
    return _expr("min", "T", terms)


def max_of(*terms: Term | Terms) -> Expr:
    """The greatest of some terms."""
    return _expr("max", "T", terms)


def count_of(terms: Iterable[Any], value: object) -> Expr:
    """How many of the terms, or choices, equal the value."""
    items, code = coded(terms)
    wanted = _expr("", "t", code(value))
    return sum_of(wanted == item for item in items)


def select(terms: Terms, index: Term) -> Expr:
    """`terms[index]`. An index below 0 or past the end gives no value."""
    return _expr("select", "Tt", flat("select", terms, INDEX_ROWS), index)


@overload
def if_then_else(test: Truth, then: Condition, otherwise: Condition) -> Condition: ...
@overload
def if_then_else(test: Truth, then: Term, otherwise: Term) -> Expr: ...
def if_then_else(test: Truth, then: Term, otherwise: Term) -> Expr:
    """`then if test else otherwise`. Of two conditions, it is a condition."""
    if isinstance(then, Condition) and isinstance(otherwise, Condition):
        premise = all_of(test)
        return premise.implies(then) & (~premise).implies(otherwise)
    return _expr("if_then_else", "ctt", test, then, otherwise)


def quotient(dividend: Term, divisor: Term) -> Expr:
    """Division that rounds toward zero, as in C and MiniZinc, where `//` rounds down."""
    return _expr("/", "tt", dividend, divisor)


def remainder(dividend: Term, divisor: Term) -> Expr:
    """What `quotient` leaves. It has the sign of the dividend, where `%` has the divisor's."""
    return _expr("%", "tt", dividend, divisor)


def any_of(*conditions: Truth | Truths) -> Condition:
    """At least one of the conditions holds."""
    return condition("any_of", "C", conditions)


def all_of(*conditions: Truth | Truths) -> Condition:
    """Each of the conditions holds."""
    return condition("all_of", "C", conditions)


def negate(test: Truth) -> Condition:
    """`~test`, but right for `True` and `False` too."""
    return ~(test if isinstance(test, Condition) else all_of(test))


def implies(premise: Truth | Truths, conclusion: Truth | Truths) -> Condition:
    """If the premise holds, so does the conclusion. A list stands for all of its conditions."""
    return condition("implies", "cc", premise, conclusion)


def iff(a: Truth | Truths, b: Truth | Truths) -> Condition:
    """Both hold, or neither does."""
    return condition("iff", "cc", a, b)


def _how_many(conditions: object) -> Expr:
    items = flatten(conditions)
    return sum_of(item if isinstance(item, Condition) else all_of(item) for item in items)


def exactly_one(*conditions: Truth | Truths) -> Condition:
    """Just one of the conditions holds."""
    return _how_many(conditions) == 1


def at_most_one(*conditions: Truth | Truths) -> Condition:
    """No two of the conditions hold."""
    return _how_many(conditions) <= 1
