"""Tables in memory as sheets of CSV, so that the library reads them just as it does a file."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from typing import Any, Literal

import numpy as np

from .._cells import cell, is_list
from .._native import ReadError
from .._native import timetable as native

# What the rows of each table are, which is what an index with no name must hold.
_ROWS_OF = {
    "enrolments": "student",
    "students": "student",
    "names": "student",
    "tags": "student",
    "exams": "exam",
    "same-slot": "exam",
    "rooms": "room",
    "slots": "slot",
    "invigilators": "invigilator",
    "requests": "exam",
}

Columns = tuple[list[Any], list[Sequence[Any]]]


@dataclass(frozen=True, eq=False)
class Table:
    """A table, and how to read it where that is in doubt: the keys of `{ file = … }` in TOML.

    `data` is a file, a DataFrame, a dict of columns, or rows: dicts, or lists under a header.
    """

    data: Any
    _: KW_ONLY
    columns: Mapping[str, Any] | None = None
    """The header, or the number from 1, of each field's column: `{"student": "Matrikel"}`."""
    ignore: Sequence[str] | None = None
    """Columns that do not matter, whatever they look like."""
    leave_out: Mapping[str, Any] | None = None
    """For a column, the values whose rows are left out: `{"Status": ["W"]}`."""
    date_order: Literal["day-first", "month-first"] | None = None
    sheet: str | Sequence[str] | None = None
    """Of a workbook."""


def _is_frame(value: Any) -> bool:
    return hasattr(value, "columns") and not isinstance(value, Table | Mapping)


def _is_series(value: Any) -> bool:
    return hasattr(value, "to_frame") and hasattr(value, "iloc")


def _has_header(key: str, cells: Iterable[object]) -> bool:
    return any(isinstance(text, str) and native.is_header(key, text) for text in cells)


def _is_numbered(index: Any) -> bool:
    """Whether an index only tells rows apart, as it does after a filter or a merge."""
    return index.name is None and index.nlevels == 1 and index.dtype.kind in "iu"


def _values(column: Any) -> Sequence[Any]:
    # A narrow float must keep its type, which says how many of its digits can be trusted.
    return list(column.to_numpy() if column.dtype.kind == "f" else column)


def _frame_columns(frame: Any, key: str) -> Columns:
    header = [
        " ".join(filter(None, map(cell, name))) if isinstance(name, tuple) else name
        for name in frame.columns
    ]
    columns = [_values(frame.iloc[:, place]) for place in range(len(header))]
    if list(frame.columns) == list(range(len(header))):
        header = [None] * len(header)
    for level in reversed(range(frame.index.nlevels)):
        index = frame.index.get_level_values(level)
        name, values = index.name, _values(index)
        if _is_numbered(index) or (name in header and values == columns[header.index(name)]):
            continue
        if name is None and not _has_header(key, header):
            name = "start" if index.dtype.kind == "M" else _ROWS_OF.get(key)
        header, columns = [name, *header], [values, *columns]
    return header, columns


def _header_and_rows(data: Any, key: str) -> tuple[list[Any], Iterable[Sequence[Any]]]:
    """With no header apart from the rows, that is empty."""
    if _is_series(data):
        data = data.to_frame()
    if hasattr(data, "iloc"):
        header, columns = _frame_columns(data, key)
        return header, zip(*columns, strict=True)
    if isinstance(data, Mapping):
        columns = [list(column) for column in data.values() if is_list(column)]
        if len(columns) < len(data) or len(set(map(len, columns))) > 1:
            raise ReadError(f"the columns of <{key}> must be lists of one length")
        return list(data), zip(*columns, strict=True)
    rows = _as_list(data)
    if all(isinstance(row, Mapping) for row in rows):
        header = list(dict.fromkeys(name for row in rows for name in row))
        return header, ([row.get(name) for name in header] for row in rows)
    if not all(is_list(row) for row in rows):
        raise ReadError(f"the rows of <{key}> must be all dicts, or all lists")
    return [], rows


def _as_list(data: Any) -> list[Any]:
    """Items or rows. Those that name their fields become dicts."""
    if isinstance(data, np.ndarray) and data.dtype.names:
        return [dict(zip(data.dtype.names, row, strict=True)) for row in data]
    # The tables of Polars and Arrow iterate over their columns.
    for method in ("to_dicts", "to_pylist"):
        if hasattr(data, method):
            return list(getattr(data, method)())
    if not is_list(data):
        raise TypeError(f"a table is a file, a DataFrame, or rows, not {data!r}")
    items = sorted(data, key=str) if isinstance(data, set | frozenset) else data
    return [item._asdict() if hasattr(item, "_asdict") else item for item in items]


def _field(value: Any, zone: str | None) -> str:
    if isinstance(value, str) or not is_list(value):
        return cell(value, zone)
    items = [cell(item, zone) for item in _as_list(value)]
    if any(mark in item for item in items for mark in ";|\n"):
        raise ValueError(f"an item of the list {value!r} has a ; or a |: give it a row of its own")
    # Without a semicolon, a comma would part the items.
    return "; ".join(items) + (";" if len(items) == 1 and "," in items[0] else "")


def _refuse_enrolments(header: list[Any], rows: list[Sequence[Any]], name: str) -> None:
    """A sheet of exams has no field for their students, and would pass over the lists."""
    for place, title in enumerate(header):
        if _has_header("enrolments", [title]) and any(is_list(row[place]) for row in rows):
            raise ReadError(
                f"{name}: {title!r} holds lists of students: "
                "move that column, with the exams' codes, to a table of enrolments"
            )


def sheet(data: Any, key: str, name: str, zone: str | None, headed: bool = True) -> native.Source:
    """A table as CSV, in which the header is line 1."""
    header, rows = _header_and_rows(data, key)
    if key == "exams" and _has_header("enrolments", header):
        rows = list(rows)
        _refuse_enrolments(header, rows, name)
    text = io.StringIO()
    writer, line = csv.writer(text, lineterminator="\n"), 0
    try:
        for row in ([header] if headed and any(it is not None for it in header) else [], rows):
            for cells in row:
                line += 1
                writer.writerow([_field(value, zone) for value in cells])
    except (TypeError, ValueError) as error:
        raise ReadError(f"{name}:{line}: {error}") from None
    return native.Source(name, text.getvalue())


def _is_number(choice: Any) -> bool:
    if isinstance(choice, Mapping):
        return _is_number(choice.get("join", choice.get("each")))
    return all(map(_is_number, choice)) if is_list(choice) else cell(choice).isdigit()


class Sheets:
    """Takes the tables out of a problem's keys, and leaves their names there."""

    def __init__(self, zone: str | None) -> None:
        self.zone = zone
        self.sources: list[native.Source] = []
        self._names: list[str] = []

    def setting(self, key: str, value: Any) -> Any:
        """The value of one of the problem's own keys."""
        if key not in _ROWS_OF or isinstance(value, str | Table) or _is_frame(value):
            return self._within(key, value)
        if _is_series(value) and not _is_numbered(value.index):
            if value.name is not None or value.index.has_duplicates:
                return self._mention(key, Table(value))
            value = value.to_dict()
        if isinstance(value, Mapping):
            are_columns = _has_header(key, value) and all(map(is_list, value.values()))
            if not are_columns and key == "enrolments" and "file" not in value:
                raise ReadError(
                    "this dict of enrolments has no column of students: pass each student's exams "
                    "as students=, or name the columns with Table(enrolments, columns=…)"
                )
            return self._mention(key, Table(value)) if are_columns else self._within(key, value)
        if not is_list(value):
            return self._within(key, value)
        items = _as_list(value)
        if key == "slots":
            # A bare date or time would be taken for a slot's name.
            items = [{"start": it} if isinstance(it, date | np.datetime64) else it for it in items]
        first: Any = items[0] if items else None
        is_table = (isinstance(first, Mapping) and self._are_rows(key, items)) or (
            is_list(first) and not _is_frame(first) and _has_header(key, first)
        )
        return self._mention(key, Table(items)) if is_table else self._within(key, items)

    @staticmethod
    def _are_rows(key: str, items: list[Any]) -> bool:
        """Whether dicts are rows under headers, and not records that have a `name` as in TOML."""
        first = items[0]
        is_record = "name" in first and not _has_header(key, first.keys() - {"name"})
        return "file" not in first and not (is_record and key in ("exams", "rooms"))

    def _within(self, key: str, value: Any) -> Any:
        if isinstance(value, os.PathLike):
            return {"file": value}
        if isinstance(value, Table) or _is_frame(value):
            return self._mention(key, value if isinstance(value, Table) else Table(value))
        if isinstance(value, Mapping):
            return {
                name: own if name == "file" else self._within(key, own)
                for name, own in value.items()
            }
        return [self._within(key, item) for item in _as_list(value)] if is_list(value) else value

    def _mention(self, key: str, table: Table) -> dict[str, Any]:
        options = {name: value for name, value in vars(table).items() if value is not None}
        data = options.pop("data")
        if isinstance(data, str | os.PathLike):
            return {"file": data, **options}
        self._names.append(key)
        name = f"<{key}>" if self._names.count(key) == 1 else f"<{key} {self._names.count(key)}>"
        # Where every column is given by its number, the library looks for no header.
        headed = not table.columns or not all(map(_is_number, table.columns.values()))
        self.sources.append(sheet(data, key, name, self.zone, headed))
        return {"file": name, **options}
