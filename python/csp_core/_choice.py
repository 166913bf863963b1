"""Variables over any of Python's values, which the solver knows by integer codes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Generic, NoReturn, TypeVar, final

from . import _native
from ._native import Condition, Expr, ModelError, Var

T = TypeVar("T", bound=Hashable)


@final
class Choice(Generic[T]):
    """A variable that takes one of your own values. `Model.choice` makes one.

    It compares with `==` and `!=`, to a value or to another choice. It has no order and no size:
    `map` makes a number of it.
    """

    __array_priority__ = 100.0

    def __init__(self, var: Var, options: Iterable[T], codes: dict[Hashable, int]) -> None:
        self.var = var
        """The integer variable that holds its code."""
        self._codes = codes
        self._options = {codes[option]: option for option in options}

    @property
    def options(self) -> list[T]:
        """The values that it may take."""
        return list(self._options.values())

    def option(self, code: int) -> T:
        """The value that a code of its `var` stands for."""
        return self._options[code]

    def code(self, value: object) -> Var | int:
        """The code of a value, or the variable of another choice."""
        if isinstance(value, Choice):
            return value.var
        if isinstance(value, Expr) or not isinstance(value, Hashable):
            raise TypeError("a choice compares with one of its values, or with another choice")
        if value not in self._codes:
            raise ModelError(
                f"no choice of the model has the value {value!r}: "
                "check its spelling, and make the choices first"
            )
        return self._codes[value]

    def map(self, number: Mapping[T, int] | Callable[[T], int]) -> Expr:
        """The number that a dictionary or a function gives for its value."""
        of = number.__getitem__ if isinstance(number, Mapping) else number
        first, last = min(self._options, default=0), max(self._options, default=0)
        numbers = {code: of(option) for code, option in self._options.items()}
        filler = numbers.get(first, 0)
        entries = [numbers.get(code, filler) for code in range(first, last + 1)]
        result: Expr = _native.call("select", "Tt", entries, self.var - first)
        return result

    def isin(self, values: Iterable[T]) -> Condition:
        """The condition that it has one of these values."""
        return self.var.isin(self.code(value) for value in values)

    def __eq__(self, other: T | Choice[T]) -> Condition:  # type: ignore[override]
        if isinstance(other, Choice):
            return self.var == other.var if other is self else _flat(self.var == other.var)
        # Negation makes it a literal.
        return ~(self.var != self.code(other))

    def __ne__(self, other: T | Choice[T]) -> Condition:  # type: ignore[override]
        return self.var != self.code(other)

    def _no_size(self, other: NoReturn) -> NoReturn:
        raise TypeError("a choice has no order or size: give each value a number, with its `map`")

    __lt__ = __le__ = __gt__ = __ge__ = _no_size
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _no_size

    def __hash__(self) -> int:
        return hash((self.var, "choice"))

    def __bool__(self) -> NoReturn:
        raise TypeError("a choice has no value until the model is solved: read solution[choice]")

    def __repr__(self) -> str:
        return self.var.name


def _flat(equality: Condition) -> Condition:
    """Codes are no distance apart, so a preference that is broken must cost just its weight."""
    result: Condition = _native.call("all_of", "C", equality)
    return result


def plain(terms: object) -> list[Any]:
    """A list with each choice as its variable."""
    return [item.var if isinstance(item, Choice) else item for item in _native.flatten(terms)]


def _itself(value: object) -> object:
    return value


def coded(terms: object) -> tuple[list[Any], Callable[[Any], Any]]:
    """A list with each choice as its variable, and the way to say a value in the same terms."""
    items = _native.flatten(terms)
    if Choice not in map(type, items):
        return items, _itself
    choice = next(item for item in items if isinstance(item, Choice))
    return [choice.code(item) for item in items], choice.code
