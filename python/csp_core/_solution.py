"""A value for every variable, and how terms are read from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _display, _habits, _native
from ._arrays import Row, Values
from ._choice import Choice
from ._functions import sum_of
from ._native import Bool, Condition, Expr, Var

K = TypeVar("K")
T = TypeVar("T", bound=Hashable)


class Labels:
    """How a model's variables are shown: their names, and what their values stand for.

    A pickle has these without the model, so that a solution travels light.
    """

    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.options: dict[int, Mapping[int, object]] = {}

    def copy(self) -> Labels:
        copy = Labels()
        copy.names, copy.options = dict(self.names), dict(self.options)
        return copy


class Solution:
    """A value for each variable of a model. `solution[x]` reads one.

    The key may be any expression, condition or choice; or a list, generator, dictionary or array
    of those, which gives its values in the same shape.
    """

    __slots__ = ("_labels", "_values", "bound", "is_optimal", "objective")

    def __init__(self, values: _native.Assignment, labels: Labels) -> None:
        self._values = values
        self._labels = labels
        self.objective: int | None = None
        """If it is from an optimisation: the last objective, with the cost of the preferences."""
        self.bound: int | None = None
        """It is proved that no solution has a better objective than this."""
        self.is_optimal = False
        """Whether it is proved that no solution is better."""

    @overload
    def __getitem__(self, key: Condition) -> bool: ...
    @overload
    def __getitem__(self, key: Expr | int) -> int: ...
    @overload
    def __getitem__(self, key: Choice[T]) -> T: ...
    @overload
    def __getitem__(self, key: NDArray[Any]) -> NDArray[Any]: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: Mapping[K, Any]) -> dict[K, Any]: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: tuple[Any, ...]) -> tuple[Any, ...]: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: Row[Bool]) -> list[bool]: ...
    @overload
    def __getitem__(self, key: Row[Var]) -> list[int]: ...
    @overload
    def __getitem__(self, key: Iterable[Any]) -> list[Any]: ...
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, Expr):
            return self._values.value(key)
        if isinstance(key, Choice):
            return key.option(self._values.value(key.var))
        if isinstance(key, np.ndarray):
            return self._array(key)
        if isinstance(key, Mapping):
            return {label: self[item] for label, item in key.items()}
        if hasattr(key, "iloc"):
            # A series or a data frame of pandas keeps its labels.
            return key.map(self.__getitem__)
        if isinstance(key, str):
            raise TypeError(f"index by the variable itself, or read solution.as_dict()[{key!r}]")
        if not isinstance(key, Iterable):
            return self._values.value(key)
        items = list(key)
        try:
            values: list[Any] = self._values.values(items)
        except TypeError:
            values = [self[item] for item in items]
        return tuple(values) if isinstance(key, tuple) else values

    def _array(self, terms: NDArray[Any]) -> NDArray[Any]:
        values = self[terms.ravel().tolist()]
        is_numeric = all(isinstance(value, int) and abs(value) < 2**63 for value in values)
        result = np.array(values) if is_numeric else np.fromiter(values, object, len(values))
        result = result.reshape(terms.shape)
        return result.view(Values) if result.ndim == 2 else result

    def __iter__(self) -> NoReturn:
        raise TypeError("a solution is not a list: read solution[variables] or solution.as_dict()")

    def as_dict(self) -> dict[str, Any]:
        """The value of each variable, by its name. A repeated name is given as `name#index`."""
        shown = self._shown(None)
        uses = Counter(name for name, _ in shown)
        return {
            name if uses[name] == 1 else f"{name}#{index}": value
            for index, (name, value) in enumerate(shown)
        }

    def _shown(self, most: int | None) -> list[tuple[str, Any]]:
        names, options = self._labels.names, self._labels.options
        return [
            (names.get(at, f"x{at}"), options[at][value] if at in options else value)
            for at, value in enumerate(self._values.all()[:most])
        ]

    def distance(self, variables: Iterable[Any]) -> Expr:
        """How many of these variables differ from their values here, to minimise or to limit."""
        return sum_of(var != self[var] for var in _native.flatten(variables))

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            raise _habits.no_attribute(self, name, _habits.SOLUTION)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[int, ...]:
        return (self._values.family, *self._values.all())

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"objective": self.objective, "bound": self.bound, "is_optimal": self.is_optimal}
        return Solution, (self._values, self._labels), (None, state)

    def _verdict(self) -> str:
        if self.objective is None:
            return ""
        proof = "optimal" if self.is_optimal else f"bound {self.bound}"
        return f"objective {self.objective}, {proof}"

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in self._shown(_display.MOST_ROWS + 1)]
        shown[_display.MOST_ROWS :] = ["..."] * (len(shown) > _display.MOST_ROWS)
        return f"Solution({'; '.join(filter(None, [', '.join(shown), self._verdict()]))})"

    def _repr_html_(self) -> str:
        rows = self._shown(_display.MOST_ROWS + 1)
        return _display.table(rows, ("variable", "value"), self._verdict())
