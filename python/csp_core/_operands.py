"""What the native operators do with an operand that is not a term. They call these by name."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from numbers import Number
from typing import Any

import numpy as np

from . import _arrays
from ._choice import Choice
from ._display import shortened
from ._functions import any_of
from ._native import Condition, Expr, ModelError, flatten


def elementwise(name: str, left: object, right: object) -> Any:
    """An operator between an expression and something else, which must be an array."""
    other = right if isinstance(left, Expr) else left
    is_comparison = name in ("eq", "ne", "lt", "le", "gt", "ge")
    if isinstance(other, np.generic) or not (
        hasattr(other, "__array__") or (is_comparison and isinstance(other, _arrays.Row))
    ):
        # Not `NotImplemented`, by which `x != 2.5` would be `True`.
        raise not_a_term(other)
    return _arrays.elementwise(name, left, right)


def isin(term: Expr, values: Iterable[Any]) -> Condition:
    if isinstance(values, range) and values.step == 1:
        return (term >= values.start) & (term < values.stop)
    return any_of(term == value for value in flatten(values))


def _shown(value: object) -> str:
    return f"`{shortened(repr(value), 80)}`"


def not_a_term(value: object) -> TypeError:
    if isinstance(value, Number):
        advice = "a model has only integers, so scale it, and convert it with int() or round()"
    elif isinstance(value, Choice):
        advice = "a choice has no size, so give each value a number, with choice.map(...)"
    elif isinstance(value, list | tuple | range | set | np.ndarray):
        advice = (
            "write x.isin(values) for one of several, array(values) for each in turn, "
            "or sum(values) for their total"
        )
    else:
        advice = "expected a variable, an expression or an integer"
    return TypeError(f"{_shown(value)} is a {type(value).__name__}: {advice}")


def not_a_condition(value: object) -> TypeError:
    if isinstance(value, Expr | Number):
        return TypeError(f"{_shown(value)} is a number, not a condition: compare it, as in x != 0")
    if callable(value):
        return TypeError("to make a function a constraint, write predicate(variables, function)")
    return TypeError(f"{_shown(value)} is a {type(value).__name__}, not a condition")


def not_joinable(value: object) -> TypeError:
    return TypeError(
        f"&, |, ^ and ~ are for conditions, and {_shown(value)} is a number: "
        "put brackets round each comparison, as in (x == 1) | (y == 2)"
    )


def not_a_variable(value: object) -> TypeError:
    return TypeError(f"{_shown(value)} is not a variable: make it one, with model.define(...)")


def no_truth(value: object) -> Exception:
    # pandas takes a TypeError here to mean "unequal", so `series != 1` would be `True` throughout.
    if sys._getframe(1).f_globals.get("__name__") == "pandas.core.ops.array_ops":
        return ModelError("pandas cannot compare variables: write array(series) != 1, and so on")
    return TypeError(
        f"{_shown(value)} is neither true nor false until the model is solved. Instead of\n"
        "  if c: ...         write  model.post(c.implies(...)), or read solution[c]\n"
        "  0 <= x <= 5              (0 <= x) & (x <= 5)\n"
        "  and, or, not             &, |, ~\n"
        "  x in values              x.isin(values)\n"
        "  min, max, any, all       min_of, max_of, any_of, all_of\n"
        "  np.array(xs) <= 5        array(xs) <= 5"
    )
