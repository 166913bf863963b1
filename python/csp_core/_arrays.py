"""Lists and NumPy arrays of terms, which compare elementwise and take a variable as an index."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeVar, overload

import numpy as np

from . import _display
from ._functions import all_of, any_of, max_of, min_of, negate, refuse_set, select
from ._native import Condition, Expr, ModelError, flatten

T = TypeVar("T")

if TYPE_CHECKING:
    _Objects = np.ndarray[Any, np.dtype[Any]]
else:
    _Objects = np.ndarray

_NO_MEMBERSHIP = (
    "`in` needs a truth value, which a variable lacks until the model is solved: "
    "write any_of(x == value for x in xs), or x.isin(values)"
)

# NumPy would ask each of these for a truth value.
_ELEMENTWISE: dict[np.ufunc, Callable[..., Any]] = {
    np.equal: operator.eq,
    np.not_equal: operator.ne,
    np.less: operator.lt,
    np.less_equal: operator.le,
    np.greater: operator.gt,
    np.greater_equal: operator.ge,
    np.invert: negate,
    np.logical_not: negate,
    np.logical_xor: operator.xor,
}
_ASSOCIATIVE: dict[np.ufunc, Callable[..., Any]] = {
    np.minimum: min_of,
    np.maximum: max_of,
    np.logical_and: all_of,
    np.logical_or: any_of,
}


class Array(_Objects):
    """A NumPy array of terms. `Model.grid` and `array` make one.

    Comparisons give arrays of conditions, which `Model.post` takes whole. `min`, `max`, `any` and
    `all` give expressions, and an index may be one, or an array of them: `distances[i, j]`.
    """

    __array_priority__ = 10.0

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        inputs = tuple(_objects(item) for item in inputs)
        if "out" in options:
            options["out"] = tuple(np.asarray(item) for item in options["out"])
        if method == "reduce" and ufunc in _ASSOCIATIVE:
            return _wrapped(_reduced(_ASSOCIATIVE[ufunc], inputs[0], **options))
        function = _ELEMENTWISE.get(ufunc) or _ASSOCIATIVE.get(ufunc)
        if function:
            ufunc = np.frompyfunc(function, ufunc.nin, 1)
        return _wrapped(getattr(ufunc, method)(*inputs, **options))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, Array | Row):
            if any(isinstance(place, Condition) for place in flatten(index)):
                raise TypeError("conditions cannot pick items out: write (xs * conditions).sum()")
            return array([self[place] for place in index])
        parts = index if isinstance(index, tuple) else (index,)
        varying = [axis for axis, part in enumerate(parts) if isinstance(part, Expr)]
        if not varying:
            return super().__getitem__(index)
        if len(parts) > self.ndim or not all(map(_is_simple_index, parts)):
            raise IndexError("beside a variable, each axis takes one integer or slice at most")
        items = np.asarray(self)
        for axis in reversed(range(len(parts))):
            part = parts[axis]
            if axis in varying:
                items = _along(lambda line, part=part: select(line, part), items, (axis,))
            else:
                items = items[(*[slice(None)] * axis, part, ...)]
        return _wrapped(items)

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "an array of conditions has no truth value until the model is solved: post it, or "
            "join it with all_of or any_of. For a <= xs <= b, write (a <= xs) & (xs <= b)"
        )

    def __contains__(self, value: object) -> NoReturn:
        raise TypeError(_NO_MEMBERSHIP)

    def _repr_html_(self) -> str | None:
        return grid_html(self)


class Values(_Objects):
    """A NumPy array of the values of a grid, which a notebook shows as one."""

    def __array_wrap__(self, result: Any, context: Any = None, scalar: bool = False) -> Any:
        return result[()] if result.ndim == 0 else np.asarray(result)

    def _repr_html_(self) -> str | None:
        return grid_html(self)


def grid_html(grid: _Objects) -> str | None:
    if grid.ndim != 2 or max(grid.shape) > _display.MOST_ROWS:
        return None
    return _display.table(np.asarray(grid).tolist())


def _is_simple_index(part: object) -> bool:
    return isinstance(part, Expr | slice | int | np.integer)


def _objects(items: Any) -> _Objects:
    """With Python's integers in place of NumPy's, which overflow in silence."""
    return np.asarray(items, dtype=object)


def _wrapped(result: Any) -> Any:
    if not isinstance(result, np.ndarray):
        return result
    return result[()] if result.ndim == 0 else result.view(Array)


def _along(function: Callable[..., Any], items: _Objects, axes: tuple[int, ...]) -> _Objects:
    items = np.moveaxis(items, axes, tuple(range(-len(axes), 0)))
    result = np.empty(items.shape[: items.ndim - len(axes)], dtype=object)
    for place in np.ndindex(result.shape):
        result[place] = function(items[(*place, ...)].ravel().tolist())
    return result


def _reduced(
    function: Callable[..., Any],
    items: _Objects,
    axis: int | tuple[int, ...] | None = 0,
    keepdims: bool = False,
    dtype: object = None,
    where: object = True,
) -> _Objects:
    if where is not True:
        raise TypeError("an array of terms is not reduced with `where`: index it first")
    axes = tuple(range(items.ndim)) if axis is None else tuple(np.atleast_1d(axis).tolist())
    result = _along(function, items, axes)
    return np.expand_dims(result, axes) if keepdims else result


def array(items: Iterable[Any]) -> Array:
    """Terms or numbers as an `Array`: for arithmetic on them all, or to index by a variable."""
    if isinstance(items, Mapping):
        raise TypeError("expected a list: pass the values, without the keys")
    refuse_set("array", items)
    if not hasattr(items, "__array__"):
        items = list(items)
    result = np.array(items, dtype=object)
    if any(isinstance(item, list | tuple | np.ndarray) for item in result.flat):
        raise ValueError("the rows of an array must be equally long")
    return result.view(Array)


def elementwise(name: str, left: object, right: object) -> Any:
    return _wrapped(np.frompyfunc(getattr(operator, name), 2, 1)(_objects(left), _objects(right)))


class Row(list[T]):
    """A list of variables. An index may be a variable, and a comparison is of each in turn.

    As in any list, `+` joins two. For arithmetic on each, make it an `array`.
    """

    @overload
    def __getitem__(self, index: SupportsIndex, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> Row[T]: ...
    @overload
    def __getitem__(self, index: Expr, /) -> Expr: ...
    def __getitem__(self, index: Any, /) -> Any:
        if type(index) is int:
            return list.__getitem__(self, index)
        if isinstance(index, slice):
            return Row(list.__getitem__(self, index))
        if isinstance(index, Expr):
            return select(list[Any](self), index)
        return list.__getitem__(self, index)

    def copy(self) -> Row[T]:
        return Row(self)

    # There is no `__radd__`, by which `plain += row` would no longer change the plain list.
    def __add__(self, other: list[Any], /) -> Row[Any]:
        if isinstance(other, Expr | int | np.integer):
            raise TypeError("`+` joins two lists: to add to each, write array(xs) + 1")
        return Row([*self, *other]) if isinstance(other, list) else NotImplemented

    def __mul__(self, other: object, /) -> Any:
        if isinstance(other, np.ndarray):
            return array(self) * other
        raise TypeError("`*` would repeat the list: to multiply each, write array(xs) * factor")

    __rmul__ = __imul__ = __mul__

    def __eq__(self, other: object, /) -> Array:  # type: ignore[override]
        return self._compared("eq", other)

    def __ne__(self, other: object, /) -> Array:  # type: ignore[override]
        return self._compared("ne", other)

    def __lt__(self, other: object, /) -> Array:  # type: ignore[override]
        return self._compared("lt", other)

    def __le__(self, other: object, /) -> Array:  # type: ignore[override]
        return self._compared("le", other)

    def __gt__(self, other: object, /) -> Array:  # type: ignore[override]
        return self._compared("gt", other)

    def __ge__(self, other: object, /) -> Array:  # type: ignore[override]
        return self._compared("ge", other)

    def __contains__(self, value: object, /) -> NoReturn:
        raise TypeError(_NO_MEMBERSHIP)

    def _compared(self, name: str, other: object) -> Array:
        if isinstance(other, list | tuple | range) and len(other) != len(self):
            raise ModelError(f"one list has {len(self)} items, and the other {len(other)}")
        result: Array = elementwise(name, self, other)
        return result
