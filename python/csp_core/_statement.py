"""Stating a problem: variables, constraints, preferences and an objective."""

from __future__ import annotations

import builtins
import itertools
import math
import operator
import secrets
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeAlias, TypeVar, overload

import numpy as np

from . import _habits, _native
from ._arrays import Array, Row
from ._bins import Bins, Item
from ._choice import Choice
from ._functions import all_of
from ._native import MAX_VALUE, Bool, Condition, Expr, ModelError, Store, Var
from ._search import whole
from ._solution import Labels
from ._types import Integer, Term, Truth, Truths

T = TypeVar("T", bound=Hashable)
Domain: TypeAlias = Iterable[Integer | range] | Integer
Shape: TypeAlias = tuple[int, ...]

# Of variables in one call, and of listed values in a domain. More is a slip that fills memory.
_MOST = 50_000_000


class Constraint:
    """What one call of `Model.post` added. It stands for that in conflicts and corrections."""

    __slots__ = ("_first", "_last", "_store")

    def __init__(self, store: Store, first: int, last: int) -> None:
        self._store, self._first, self._last = store, first, last

    @property
    def _numbers(self) -> range:
        return range(self._first, self._last)

    @property
    def name(self) -> str | None:
        """The name that it was posted with."""
        return _native.constraint(self._store, self._first)[1] if self._numbers else None

    @property
    def conditions(self) -> list[Condition]:
        """What it says."""
        return [_native.constraint(self._store, number)[0] for number in self._numbers]

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            raise _habits.no_attribute(self, name, _habits.CONSTRAINT)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Constraint):
            return NotImplemented
        return (self._store.family, self._numbers) == (other._store.family, other._numbers)

    def __hash__(self) -> int:
        return hash(self._numbers)

    def __repr__(self) -> str:
        text = " and ".join(map(repr, self.conditions)) or "true"
        return text if self.name is None else f"{self.name!r}: {text}"


def _runs(domain: Any, high: Any) -> list[tuple[int, int]]:
    """A domain as runs of values, each with both of its ends."""
    if high is not None:
        if isinstance(high, str):
            raise TypeError(f"a name is given by keyword: name={high!r}")
        runs = [(_value(domain), _value(high))]
    elif isinstance(domain, tuple) and len(domain) == 2 and not isinstance(domain[0], range):
        low, high = domain
        raise TypeError(
            f"{domain} could be two values or two bounds: write [{low}, {high}] for just those, "
            f"or {low}, {high} without brackets for all from one to the other"
        )
    elif isinstance(domain, Iterable):
        runs = []
        for part in [domain] if isinstance(domain, range) else domain:
            if not isinstance(part, range):
                runs.append((_value(part),) * 2)
            elif abs(part.step) == 1:
                runs += [(min(part[0], part[-1]), max(part[0], part[-1]))] if part else []
            elif part[_MOST // 10 :]:
                raise ModelError("that range is too long to have a step: scale a variable instead")
            else:
                runs += [(value, value) for value in part]
    else:
        raise TypeError("a domain is a range, a list of values, or the least and greatest value")
    for first, last in runs:
        if not (-MAX_VALUE <= first <= MAX_VALUE and -MAX_VALUE <= last <= MAX_VALUE):
            raise ModelError(f"no value may be beyond {MAX_VALUE}: narrow the domain")
    return runs


def _value(value: Any) -> int:
    if isinstance(value, Expr) or not hasattr(value, "__index__"):
        raise TypeError(
            f"a domain has integers, not {value!r}: for other values, use model.choice(values)"
        )
    return operator.index(value)


def _stated(conditions: Any) -> Any:
    """pandas has ways of comparing that never ask a variable, and give `True` or `False`."""
    for it in conditions if isinstance(conditions, tuple) else (conditions,):
        if hasattr(it, "iloc") and getattr(getattr(it, "dtype", None), "kind", None) == "b":
            raise ModelError(
                "pandas has made this all True and False, so that it says nothing of any variable: "
                "compare array(series) instead"
            )
    return conditions


class Statement:
    """The half of `Model` that states a problem."""

    def __init__(self) -> None:
        self._store = Store(secrets.randbits(64))
        self._labels = Labels()
        self._codes: dict[Hashable, int] = {}

    def _add(self, shape: Any, runs: list[tuple[int, int]] | None, name: str | None) -> Any:
        is_array = isinstance(shape, tuple)
        sizes = [whole("a size", size, 0, _MOST) for size in (shape if is_array else [shape])]
        count = whole("the number of variables", math.prod(sizes), 0, _MOST)
        places = itertools.product(*map(range, sizes)) if name is not None else ()
        names = [f"{name}{list(place)}" for place in places]
        variables = _native.add_variables(self._store, count, runs, names)
        self._labels.names.update(enumerate(names, variables[0].index) if names else ())
        if is_array:
            return np.fromiter(variables, object, count).reshape(sizes).view(Array)
        return Row(variables)

    def _add_one(self, runs: list[tuple[int, int]] | None, name: str | None) -> Any:
        (var,) = _native.add_variables(self._store, 1, runs, () if name is None else (name,))
        return self._named(var, name)

    def _named(self, var: Any, name: str | None) -> Any:
        if name is not None:
            self._labels.names[var.index] = name
        return var

    def var(
        self, domain: Domain, high: Integer | None = None, /, *, name: str | None = None
    ) -> Var:
        """Adds a variable: `var(range(10))`, `var([2, 3, 5])`, or `var(1, 9)` for 1 to 9."""
        var: Var = self._add_one(_runs(domain, high), name)
        return var

    @overload
    def vars(
        self, shape: int, domain: Domain, high: Integer | None = None, /, *, name: str | None = None
    ) -> Row[Var]: ...
    @overload
    def vars(
        self,
        shape: Shape,
        domain: Domain,
        high: Integer | None = None,
        /,
        *,
        name: str | None = None,
    ) -> Array: ...
    def vars(
        self, shape: Any, domain: Domain, high: Integer | None = None, /, *, name: str | None = None
    ) -> Any:
        """Adds variables of one domain: a list of so many, or a NumPy array of a tuple's shape."""
        return self._add(shape, _runs(domain, high), name)

    def grid(
        self,
        height: int,
        width: int,
        domain: Domain,
        high: Integer | None = None,
        /,
        *,
        name: str | None = None,
    ) -> Array:
        """The same as `vars((height, width), domain)`."""
        return self.vars((height, width), domain, high, name=name)

    def bool(self, *, name: str | None = None) -> Bool:
        """Adds a Boolean variable: a condition, and 1 or 0 in arithmetic."""
        var: Bool = self._add_one(None, name)
        return var

    @overload
    def bools(self, shape: int, *, name: str | None = None) -> Row[Bool]: ...
    @overload
    def bools(self, shape: Shape, *, name: str | None = None) -> Array: ...
    def bools(self, shape: Any, *, name: str | None = None) -> Any:
        """Adds Boolean variables: a list of so many, or a NumPy array of a tuple's shape."""
        return self._add(shape, None, name)

    def bool_grid(self, height: int, width: int, *, name: str | None = None) -> Array:
        """The same as `bools((height, width))`."""
        return self.bools((height, width), name=name)

    def choice(self, options: Iterable[T], *, name: str | None = None) -> Choice[T]:
        """Adds a variable that takes one of any values that can be the keys of a dictionary."""
        listed = list(options)
        codes = [self._codes.setdefault(option, len(self._codes)) for option in listed]
        var = self.var(codes, name=name)
        self._labels.options[var.index] = dict(zip(codes, listed, strict=True))
        return Choice(var, listed, self._codes)

    def define(self, term: Term, *, name: str | None = None) -> Var:
        """A variable that equals an expression, which must then have a value."""
        var: Var = self._named(_native.define(self._store, term, False, name), name)
        return var

    def indicator(self, condition: Truth, *, name: str | None = None) -> Bool:
        """A Boolean variable that is true exactly when a condition holds."""
        var: Bool = self._named(_native.define(self._store, condition, True, name), name)
        return var

    def bins(self, capacities: Iterable[Iterable[int]], items: Iterable[Item]) -> Bins:
        """Adds the variables that put items in bins, which hold `capacities[period][bin]`."""
        return Bins(self._store, capacities, items)

    def post(self, *conditions: Truth | Truths, name: str | None = None) -> Constraint:
        """Adds constraints: one, or lists, generators and arrays of them.

        `minimal_conflict` reports them by the name. If any has a mistake, none is added.
        """
        store = self._store
        is_single = len(conditions) == 1 and isinstance(conditions[0], Condition)
        first, last = _native.post(store, conditions[0] if is_single else _stated(conditions), name)
        return Constraint(store, first, last)

    def prefer(
        self, conditions: Truth | Truths, weight: Integer = 1, *, flat: builtins.bool = False
    ) -> None:
        """Adds a constraint that may be broken, or each of a list. Optimisation counts the cost.

        That is the weight times the violation: for a comparison its distance from holding, for
        `all_different` the equal pairs, and for most others 1. With `flat`, it is always 1.
        """
        conditions = _stated(conditions)
        if flat:
            conditions = [all_of(it) for it in _native.flatten(conditions)]
        _native.prefer(self._store, conditions, whole("a weight", weight))

    def set_objective(self, sense: Literal["minimize", "maximize"], term: Term) -> None:
        """Makes an objective part of the model, to be saved with it and asked for by `optimize`."""
        if not isinstance(sense, str) or sense not in ("minimize", "maximize"):
            raise ValueError('the sense comes first, and is "minimize" or "maximize"')
        _native.set_objective(self._store, term, sense == "maximize")

    def bounds(self, term: Term) -> tuple[int, int]:
        """The least and greatest value that the domains allow a term, or bounds beyond them."""
        return _native.bounds(self._store, term)

    def variables(self) -> list[Var]:
        """Every variable, in the order made. Booleans and choices are here as integers."""
        return _native.variables(self._store)

    def constraints(self) -> list[Constraint]:
        """Every constraint, in the order posted."""
        _, count, _ = self._store.sizes()
        return [Constraint(self._store, number, number + 1) for number in range(count)]
