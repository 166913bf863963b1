"""Python's, NumPy's and pandas' values as the text that a file would hold."""

from __future__ import annotations

import math
import numbers
import os
import sys
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np


def is_list(value: object) -> bool:
    """Whether it holds several values, which have no keys."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def is_missing(value: object) -> bool:
    """Whether it is one of the ways of having no value."""
    if isinstance(value, float | np.floating | Decimal):
        return math.isnan(value)
    if isinstance(value, np.datetime64 | np.timedelta64):
        return bool(np.isnat(value))
    pandas = sys.modules.get("pandas")
    return value is None or (pandas is not None and (value is pandas.NA or value is pandas.NaT))


def cell(value: Any, zone: str | None = None) -> str:
    """A value as text. A moment that has a time zone is given as the clocks of `zone` show it."""
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    if isinstance(value, np.datetime64 | np.timedelta64):
        value = value.astype(f"{value.dtype.char}8[us]").item()
    if isinstance(value, bool | np.bool_):
        return str(bool(value)).lower()
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, float | np.floating | Decimal):
        return _number(value)
    if isinstance(value, timedelta):
        return f"{_number(value / timedelta(minutes=1))} min"
    if isinstance(value, datetime):
        return _moment(value, zone)
    if isinstance(value, time):
        if value.tzinfo is not None:
            raise ValueError(f"the time {value} has a zone but no date: leave its zone out")
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    raise TypeError(f"{value!r} is not text, a number, a date or a time: convert it to one")


def _number(value: Any) -> str:
    if math.isinf(value) or value != int(value):
        return str(value)
    # A column of IDs becomes one of floats if any is missing, and long IDs then run together.
    if not isinstance(value, Decimal) and abs(value) >= 2 ** (np.finfo(type(value)).nmant + 1):
        raise ValueError(
            f"the float {value} has lost its last digits: read its column as text, with dtype=str"
        )
    return str(int(value))


def _moment(value: datetime, zone: str | None) -> str:
    if value.tzinfo is not None:
        if zone is None:
            raise ValueError(
                f"{value} has a time zone, and the problem has none: "
                'pass the one where the exams are, such as time_zone="Europe/Dublin"'
            )
        try:
            value = value.astimezone(ZoneInfo(zone))
        except KeyError:
            raise ValueError(
                f"unknown time zone {zone!r}: give one such as Europe/Dublin"
            ) from None
    # pandas has no dates but midnights.
    day, clock = value.date().isoformat(), cell(value.time())
    return day if clock == "00:00" else f"{day} {clock}"
