"""Items in bins, period by period, in the form that local search moves fastest."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from . import _native
from ._native import Condition, ModelError, Var


@dataclass(frozen=True, eq=False)
class Item:
    """Something to put in a bin. Only its size is needed."""

    size: int
    _: KW_ONLY
    time: Var | None = None
    """The period in which it is there; otherwise 0."""
    spans: Sequence[tuple[int, int]] | None = None
    """For each value of `time`, the first period in which it is there, and that after the last."""
    remaining: Sequence[Sequence[int]] | None = None
    """In the `n`th of its periods, no part of it fills more than `remaining[time][n]`."""
    among: Sequence[int] | None = None
    """The only bins that will do."""
    parts: int = 1
    """Among how many bins it may be divided."""
    kind: int = 0
    """Its class, for `Bins.unmixed`."""
    owner: int | None = None
    """Whose it is, for `Bins.alone` and `Bins.zoned`."""


class Part(NamedTuple):
    """Where a part of an item goes. The bin of one that is not used is the number of bins."""

    bin: Var
    amount: Var | None


class Bins:
    """Bins with their items, and the rules about them, to post or prefer. See `Model.bins`."""

    def __init__(
        self, store: _native.Store, capacities: Iterable[Iterable[int]], items: Iterable[Item]
    ) -> None:
        rows = [list(row) for row in capacities]
        if len({len(row) for row in rows}) > 1:
            raise ModelError("each period needs a capacity for every bin")
        self._packed, parts = _native.pack(store, rows, list(items))
        self._count = len(rows[0])
        self.parts = [[Part(*part) for part in own] for own in parts]
        """The parts of each item."""

    def within_capacity(self) -> Condition:
        """No bin is overfull. The violation is the excess."""
        return self._packed.rule("within_capacity", None)

    def unmixed(self) -> Condition:
        """A bin holds one kind at a time."""
        return self._packed.rule("unmixed", None)

    def unused(self) -> Condition:
        """To prefer: a fixed cost for each bin in each period in which anything is in it."""
        return self._packed.rule("unused", None)

    def alone(self, owners: Iterable[int]) -> Condition:
        """These owners share a bin with nobody else."""
        return self._packed.rule("alone", list(owners))

    def closed(self, closures: Iterable[tuple[int, int]]) -> Condition:
        """No part is in a bin at a time that is listed with it, as `(time, bin)`."""
        return self._packed.rule("closed", [(time, place) for time, place in closures])

    def uncrowded(self, items: Iterable[int], most: int) -> Condition:
        """A bin with a part of any of these items, by their places, holds at most so much."""
        return self._packed.rule("uncrowded", (list(items), most))

    def zoned(self, zones: Sequence[Hashable]) -> Condition:
        """All of an owner's parts are in one zone. The list has the zone of each bin."""
        listed = list(zones)
        if len(listed) != self._count:
            raise ModelError(f"there are {self._count} bins, but {len(listed)} zones")
        return self._packed.rule("zoned", [listed.index(zone) for zone in listed])
